use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use crate::Rgba;
use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::ink::Ink;
use crate::particles::{Body, Landing, Launch};
use crate::settings::Obeys;
use crate::totals::Totals;

/// How many sparks one record stands for. The shader scatters them from a seed.
pub const SPARKS_PER_RECORD: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SparkShape {
    Streak,
    Square,
    Dust,
}

/// A burst of sparks. Each travels `speed × (1 − e^(−drag × t)) / drag`, and falls by `gravity × t² / 2`.
#[derive(Clone)]
pub struct Sparks {
    pub count: u32,
    pub shape: SparkShape,
    pub color: Rgba,
    pub end_color: Rgba,
    pub size: f32,
    pub speed: f32,
    /// The cone's whole angle.
    pub spread: f32,
    /// Used where the play has no direction. With neither, sparks fly all round.
    pub direction: Vec2,
    pub reverse: bool,
    pub drag: f32,
    pub gravity: f32,
    /// A picture in place of the shape, and how many frames lie side by side in it.
    pub texture: Option<Asset>,
    pub frames: u32,
}

pub struct SparkSpawn {
    pub launch: Launch,
    pub sparks: Sparks,
    /// The middle of the cone, on the canvas or in the world.
    pub direction: Vec3,
}

impl Sparks {
    fn ink_at(&self, strength: f32, duration: f32) -> Ink {
        let (size, speed) = (self.size * strength.sqrt(), self.speed * strength);
        let each = match self.shape {
            _ if self.texture.is_some() => size * size,
            SparkShape::Streak => size * (size + speed * 0.02) * 0.6,
            SparkShape::Square => size * size,
            SparkShape::Dust => size * size * 0.5,
        };
        let flight = speed * (duration + 0.065).min(1.0 / self.drag) + self.gravity.abs() * duration * duration / 2.0;
        Ink { area: self.count as f32 * each * self.color.w.max(self.end_color.w), reach: flight + size }
    }

    /// Leaves `part` of what it covers.
    pub(crate) fn lessen(&mut self, part: f32) {
        if self.shape == SparkShape::Streak && self.texture.is_none() {
            self.fade(part);
        } else {
            self.size *= part.sqrt();
        }
    }

    fn fade(&mut self, opacity: f32) {
        self.color.w *= opacity;
        self.end_color.w *= opacity;
    }
}

impl Effect for Sparks {
    fn scope(&self) -> Scope {
        Scope::Place
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Nothing, Guarded::Sparks)
    }

    fn ink(&self, strength: f32, duration: f32) -> Option<Ink> {
        Some(self.ink_at(strength, duration))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let (way, room, duration) = (frame.hit.direction_or(self.direction), frame.mix.room, frame.common.duration);
        let mut sparks = Sparks {
            color: frame.hit.tint(self.color),
            end_color: frame.hit.tint(self.end_color),
            size: self.size * frame.strength().sqrt(),
            speed: self.speed * frame.strength(),
            spread: if way == Vec3::ZERO { TAU } else { self.spread },
            ..self.clone()
        };
        if room < 1.0 || frame.settings.flashes < 1.0 {
            let brightest = sparks.color.max(sparks.end_color);
            sparks.fade((0.5 + room / 2.0) * sparks.ink_at(1.0, duration).dimming(brightest, frame.settings.flashes));
            sparks.count = (self.count as f32 * room).ceil() as u32;
            frame.lasting.mixer.held_back.particles += (self.count - sparks.count) as usize;
        }
        if sparks.count > 0 {
            let (launch, direction) =
                (Launch::new(frame, sparks.ink_at(1.0, duration)), if self.reverse { -way } else { way });
            totals.sparks.push(SparkSpawn { launch, sparks, direction });
        }
        Life::Launched
    }
}

impl SparkSpawn {
    /// What `sparks.gdshaderinc` reads, and how many sparks each record holds.
    pub fn bodies(&self, landing: &Landing) -> impl Iterator<Item = (Body, u32)> {
        let sparks = &self.sparks;
        // On a canvas the last is a pixel's size. In a world it is the direction's z, and the angle that of its x and y.
        let world = self.launch.place.in_world;
        let last = if world.is_some() { self.direction.z } else { landing.pixel };
        let aim = Vec4::new(self.direction.truncate().to_angle(), sparks.spread, sparks.drag, last);
        let motion = Vec3::new(sparks.size, sparks.speed, sparks.gravity) * landing.scale;
        let motion = motion.extend(world.map_or(0.0, |world| world.radius));
        (0..sparks.count).step_by(SPARKS_PER_RECORD as usize).map(move |first| {
            let which =
                Vec4::new(first as f32, sparks.count as f32, f32::from(sparks.shape as u8), sparks.frames as f32);
            ([sparks.color, sparks.end_color, aim, motion, which], SPARKS_PER_RECORD.min(sparks.count - first))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn a_burst_follows_the_blow_in_whole_records() {
        let sparks = Sparks {
            count: 30,
            shape: SparkShape::Streak,
            color: Rgba::ONE,
            end_color: Rgba::ONE,
            size: 2.0,
            speed: 100.0,
            spread: 1.0,
            direction: Vec2::Y,
            reverse: false,
            drag: 0.0,
            gravity: 0.0,
            texture: None,
            frames: 1,
        };
        let seen = track(sparks, 0.1, |totals| {
            let bodies = totals.sparks.iter().flat_map(|spawn| spawn.bodies(&Landing::default()).collect::<Vec<_>>());
            bodies.map(|(body, count)| (body[2].x, count)).collect::<Vec<_>>()
        });
        assert_eq!(seen[0], [(0.0, 12), (0.0, 12), (0.0, 6)]);
    }
}

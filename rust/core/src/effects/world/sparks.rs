use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use crate::Rgba;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::particles::{Body, Landing, Launch};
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
#[derive(Clone, Copy, Debug)]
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
}

pub struct SparkSpawn {
    pub launch: Launch,
    pub sparks: Sparks,
    /// The middle of the cone, on the canvas or in the world.
    pub direction: Vec3,
}

impl Effect for Sparks {
    fn scope(&self) -> Scope {
        Scope::Place
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let way = frame.hit.direction_or(self.direction);
        let sparks = Sparks {
            color: frame.hit.tint(self.color),
            end_color: frame.hit.tint(self.end_color),
            size: self.size * frame.strength().sqrt(),
            speed: self.speed * frame.strength(),
            spread: if way == Vec3::ZERO { TAU } else { self.spread },
            ..*self
        };
        let direction = if self.reverse { -way } else { way };
        totals.sparks.push(SparkSpawn { launch: Launch::new(frame), sparks, direction });
        Life::Launched
    }
}

impl SparkSpawn {
    /// What `sparks.gdshaderinc` reads, and how many sparks each record holds.
    pub fn bodies(&self, landing: &Landing) -> impl Iterator<Item = (Body, u32)> {
        let sparks = self.sparks;
        // On a canvas the last is a pixel's size. In a world it is the direction's z, and the angle that of its x and y.
        let world = self.launch.place.in_world;
        let last = if world.is_some() { self.direction.z } else { landing.pixel };
        let aim = Vec4::new(self.direction.truncate().to_angle(), sparks.spread, sparks.drag, last);
        let motion = Vec3::new(sparks.size, sparks.speed, sparks.gravity) * landing.scale;
        let motion = motion.extend(world.map_or(0.0, |world| world.radius));
        (0..sparks.count).step_by(SPARKS_PER_RECORD as usize).map(move |first| {
            let which = Vec4::new(first as f32, sparks.count as f32, f32::from(sparks.shape as u8), 0.0);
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
        };
        let seen = track(sparks, 0.1, |totals| {
            let bodies = totals.sparks.iter().flat_map(|spawn| spawn.bodies(&Landing::default()).collect::<Vec<_>>());
            bodies.map(|(body, count)| (body[2].x, count)).collect::<Vec<_>>()
        });
        assert_eq!(seen[0], [(0.0, 12), (0.0, 12), (0.0, 6)]);
    }
}

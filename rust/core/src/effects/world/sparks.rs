use std::f32::consts::TAU;

use glam::Vec3;

use crate::contact::Anchor;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::hit::Hit;
use crate::ink::Ink;
use crate::particles::sparks::{SparkShape, SparkSpawn, Sparks};
use crate::roles::Role;
use crate::totals::Totals;

/// The narrowest cone of sparks that spray back from a target that would hide them.
const BACK_SPRAY: f32 = 2.8;

impl Sparks {
    /// The middle of the cone, and its whole angle.
    fn cone(&self, hit: &Hit, anchor: Anchor) -> (Vec3, f32) {
        let (way, normal) = (hit.direction_or(self.direction), hit.contact.normal);
        let is_at_hit = anchor == Anchor::Hit;
        if is_at_hit && normal != Vec3::ZERO {
            let glancing = hit.direction.reject_from_normalized(normal);
            return ((normal + glancing * 0.6).normalize(), self.spread);
        }
        let way = if self.reverse { -way } else { way };
        let goes_into_target = is_at_hit && way.dot(hit.contact.to_middle) > 0.0;
        match hit.in_world() {
            _ if way == Vec3::ZERO => (way, TAU),
            Some(world) if goes_into_target && way.dot(world.ahead) > 0.7 => (-way, self.spread.max(BACK_SPRAY)),
            _ => (way, self.spread),
        }
    }

    /// Estimates the screen area that the burst covers, and how far its sparks fly.
    fn ink_at(&self, strength: f32, duration: f32) -> Ink {
        let (size, speed) = (self.size * strength.sqrt(), self.speed * strength);
        let each = match self.shape {
            _ if self.texture.is_some() => size * size,
            SparkShape::Streak => size * (size + speed * 0.02) * 0.6,
            SparkShape::Square => size * size,
            _ => size * size * 0.5,
        };
        let flight = speed * (duration + 0.065).min(1.0 / self.drag) + self.gravity.abs() * duration * duration / 2.0;
        Ink { area: self.count as f32 * each * self.color.w.max(self.end_color.w), reach: flight + size }
    }
}

impl Effect for Sparks {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Place, Obeys::Nothing, Guarded::Sparks, HeldAt::Never)
    }

    fn ink(&self, strength: f32, duration: f32) -> Option<Ink> {
        Some(self.ink_at(strength, duration))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let (hit, room, duration) = (frame.hit, frame.play.mix.room, frame.common.duration);
        let (direction, spread) = self.cone(hit, frame.common.anchor);
        let (paint, is_debris) = (frame.paint(), self.shape.is_debris() && frame.common.role == Role::Debris);
        let [color, end_color] = paint.pair([self.color, self.end_color]);
        let mut sparks = Sparks {
            shape: paint.style().and_then(|style| style.debris).filter(|_| is_debris).unwrap_or(self.shape),
            color,
            end_color,
            size: self.size * frame.strength().sqrt(),
            speed: self.speed * frame.strength(),
            spread,
            ..self.clone()
        };
        if room < 1.0 || frame.inputs.settings.flashes < 1.0 {
            let brightest = sparks.color.max(sparks.end_color);
            sparks.fade(
                (0.5 + room / 2.0) * sparks.ink_at(1.0, duration).dimming(brightest, frame.inputs.settings.flashes),
            );
            sparks.count = (self.count as f32 * room).ceil() as u32;
            frame.shared.mixer.held_back.particles += (self.count - sparks.count) as usize;
        }
        if sparks.count > 0 {
            let (mut launch, mut scatter) = (frame.launch(sparks.ink_at(1.0, duration)), Vec3::ZERO);
            if frame.common.anchor == Anchor::Surface {
                (launch.place, scatter) = (hit.place_at(Anchor::Middle, 0), hit.contact.half_size);
            }
            let height = if self.shape.is_debris() { hit.height_of(launch.place.position) } else { 0.0 };
            totals.sparks.push(SparkSpawn { launch, sparks, direction, scatter, height, target: hit.target });
        }
        Life::Launched
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::Rgba;
    use crate::particles::Landing;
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
            bounce: 0.0,
            texture: None,
            frames: 1,
        };
        let seen = track(sparks, 0.1, |totals| {
            let bodies =
                totals.sparks.iter().flat_map(|spawn| spawn.bodies(&Landing::default(), 0.0).collect::<Vec<_>>());
            bodies.map(|(_, body, count)| (body.angle, count)).collect::<Vec<_>>()
        });
        assert_eq!(seen[0], [(0.0, 12), (0.0, 12), (0.0, 6)]);
    }
}

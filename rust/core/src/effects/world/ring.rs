use std::f32::consts::TAU;

use glam::Vec4;

use crate::Rgba;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::ink::Ink;
use crate::particles::{Body, Landing, Launch};
use crate::settings::Obeys;
use crate::totals::Totals;

/// A ring that grows and thins. Lengths are in pixels before the world scale.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub color: Rgba,
    pub radius: f32,
    pub start_radius: f32,
    pub width: f32,
    /// 0 is a circle; toward 1 it lies flat on the ground. In 3D, any part of it lays the ring at the target's feet.
    pub flatten: f32,
}

pub struct RingSpawn {
    pub launch: Launch,
    pub ring: Ring,
}

/// A faint ring clutters as much as a bright one, so with less room than this there is none.
const LEAST_ROOM: f32 = 0.5;

impl Ring {
    fn scaled(&self, strength: f32) -> Self {
        let (radius, start_radius) = (self.radius * strength, self.start_radius * strength);
        Self { radius, start_radius, width: self.width * strength.sqrt(), ..*self }
    }

    fn own_ink(&self) -> Ink {
        // It is at its widest before it has grown much.
        let radius = self.start_radius.max(self.radius / 2.0).max(self.width / 4.0);
        Ink { area: TAU * radius * self.width * self.color.w, reach: self.radius.max(self.start_radius) + self.width }
    }
}

impl Effect for Ring {
    fn scope(&self) -> Scope {
        Scope::Place
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Nothing, Guarded::Ring)
    }

    fn ink(&self, strength: f32, _: f32) -> Option<Ink> {
        Some(self.scaled(strength).own_ink())
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        if frame.mix.room < LEAST_ROOM {
            frame.lasting.mixer.held_back.particles += 1;
            return Life::Launched;
        }
        let mut ring = Ring { color: frame.hit.tint(self.color), ..self.scaled(frame.strength()) };
        ring.color.w *= frame.mix.room * ring.own_ink().dimming(ring.color, frame.settings.flashes);
        let mut launch = Launch::new(frame, ring.own_ink());
        if let Some(world) = launch.place.in_world.filter(|_| self.flatten > 0.0) {
            launch.place.position.y -= world.below;
        }
        totals.rings.push(RingSpawn { launch, ring });
        Life::Launched
    }
}

impl RingSpawn {
    /// What `rings.gdshaderinc` reads.
    pub fn body(&self, landing: &Landing) -> Body {
        let ring = &self.ring;
        let lengths = Vec4::new(ring.start_radius, ring.radius, ring.width, 0.0) * landing.scale;
        let radius = self.launch.place.in_world.map_or(0.0, |world| world.radius);
        [
            ring.color,
            lengths.with_w(1.0 - ring.flatten),
            Vec4::new(landing.pixel, radius, 0.0, 0.0),
            Vec4::ZERO,
            Vec4::ZERO,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn launches_once_and_keeps_the_play_alive() {
        let ring = Ring { color: Rgba::ONE, radius: 50.0, start_radius: 5.0, width: 4.0, flatten: 0.0 };
        assert_eq!(track(ring, 0.05, |totals| totals.rings.len()), [1, 0, 0, 0]);
    }
}

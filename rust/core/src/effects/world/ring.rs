use glam::Vec4;

use crate::Rgba;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::particles::{Body, Landing, Launch};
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

impl Effect for Ring {
    fn scope(&self) -> Scope {
        Scope::Place
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let size = frame.strength();
        let ring = Ring {
            color: frame.hit.tint(self.color),
            radius: self.radius * size,
            start_radius: self.start_radius * size,
            width: self.width * size.sqrt(),
            ..*self
        };
        let mut launch = Launch::new(frame);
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

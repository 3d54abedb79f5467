use glam::Vec4;

use crate::Rgba;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::particles::{Body, Launch, OnCanvas};
use crate::totals::Totals;

/// A ring that grows and thins. Lengths are in pixels before the world scale.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub color: Rgba,
    pub radius: f32,
    pub start_radius: f32,
    pub width: f32,
    /// 0 is a circle; toward 1 it lies flat on the ground.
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
        totals.rings.push(RingSpawn { launch: Launch::new(frame), ring });
        Life::Launched
    }
}

impl RingSpawn {
    /// What `rings.gdshaderinc` reads.
    pub fn body(&self, on_canvas: &OnCanvas) -> Body {
        let ring = &self.ring;
        let lengths = Vec4::new(ring.start_radius, ring.radius, ring.width, 0.0) * on_canvas.scale;
        [ring.color, lengths.with_w(1.0 - ring.flatten), Vec4::X * on_canvas.pixel, Vec4::ZERO, Vec4::ZERO]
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

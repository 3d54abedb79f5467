use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;
use crate::wobble::wobble;

/// Shakes the target back and forth along the hit direction, with some sideways noise, and rocks it by `angle`.
pub struct Jitter {
    pub distance: f32,
    pub angle: f32,
    pub frequency: f32,
}

impl Effect for Jitter {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Motion, Guarded::TargetMotion, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = frame.common.easing.left(t) * frame.strength() * frame.setting();
            let turns = frame.run.age * self.frequency;
            let swing = libm::cosf(turns * TAU);
            let along = frame.hit.direction_or(Vec2::X);
            // In 3D the target tilts along the hit direction, and the sideways noise is horizontal.
            let axis = if frame.hit.is_3d() { Vec3::Y.cross(along).normalize_or(Vec3::X) } else { Vec3::Z };
            let across = if frame.hit.is_3d() { axis } else { axis.cross(along) };
            let tremble = along * swing + across * 0.4 * wobble(frame.seed, 0, turns.into());
            let node = frame.target(totals);
            node.shift(tremble * self.distance * size);
            node.rotate(axis * self.angle * swing * size);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn swings_to_both_sides_within_its_distance() {
        let seen = track(Jitter { distance: 4.0, angle: 0.0, frequency: 20.0 }, 0.3, |t| node(t).offset().x);
        assert!(seen[0] == 4.0 && seen[1] < -1.0 && seen[18] == 0.0);
        assert!(seen.iter().all(|x| x.abs() <= 4.0));
    }
}

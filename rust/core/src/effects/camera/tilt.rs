use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::mixer::CameraKind;
use crate::totals::Totals;

/// Rolls the camera toward the hit direction, or to a random side if the hit has none, and springs back.
pub struct Tilt {
    pub angle: f32,
    pub bounces: u32,
}

impl Effect for Tilt {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Motion, Guarded::Warp, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let gain = frame.camera_gain(CameraKind::Tilt, self.angle);
        frame.for_duration(|t| {
            let across = frame.in_view().direction.x;
            let rightward = if across.abs() > 0.1 { across > 0.0 } else { frame.rng().bool() };
            let size = frame.common.easing.spring(t, self.bounces) * frame.strength() * gain * frame.setting();
            frame.view(totals).lean(self.angle * size * if rightward { 1.0 } else { -1.0 });
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn overshoots_and_ends_level() {
        let seen = track(Tilt { angle: 0.1, bounces: 1 }, 0.5, |totals| totals.views[0].roll);
        assert_eq!((seen[0], seen[30]), (0.1, 0.0));
        assert!(seen.iter().any(|&roll| roll < -0.005));
    }
}

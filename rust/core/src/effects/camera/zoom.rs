use glam::Vec2;

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::mixer::CameraKind;
use crate::totals::Totals;

/// Magnifies the view by 1 + `amount`, and eases back.
pub struct Zoom {
    pub amount: f32,
    /// The fraction of the duration spent zooming in.
    pub attack: f32,
    /// The point to zoom toward: 0 is the view's centre, and 1 is the hit.
    pub toward_target: f32,
}

impl Effect for Zoom {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Motion, Guarded::Warp, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let gain = frame.camera_gain(CameraKind::Zoom, self.amount);
        frame.for_duration(|t| {
            let size = frame.common.easing.pulse(t, self.attack) * frame.strength() * gain * frame.setting();
            // A hit off the screen mustn't drag the view after it.
            let focus = frame.in_view().focus.clamp(Vec2::splat(-0.5), Vec2::splat(0.5)) * self.toward_target;
            frame.view(totals).punch_zoom(libm::log1pf(self.amount) * size, focus);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn punches_toward_the_hit_and_returns() {
        let zoom = Zoom { amount: 0.1, attack: 0.0, toward_target: 1.0 };
        let seen = track(zoom, 0.2, |totals| (totals.views[0].zoom.exp(), totals.views[0].zoom_focus));
        assert!((seen[0].0 - 1.1).abs() < 1e-6 && seen[0].1 == in_view().focus);
        assert_eq!(seen[12].0, 1.0);
    }
}

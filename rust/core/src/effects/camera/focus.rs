use glam::Vec2;

use crate::effect::{Effect, Facts, Follows, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// A target further from the view's centre than this, in view heights, pulls the view only this far.
const FURTHEST: f32 = 1.5;

/// Brings the target to the middle of the view and magnifies it, stays there, and comes back.
pub struct Focus {
    /// The view is magnified by 1 plus this.
    pub zoom: f32,
    /// How much of the way the target comes to the view's centre.
    pub centering: f32,
    /// The height of each bar, in view heights.
    pub bars: f32,
    /// The fractions of the duration spent going there, and coming back.
    pub attack: f32,
    pub release: f32,
}

impl Effect for Focus {
    type State = ();

    fn facts(&self) -> Facts {
        let facts = Facts::new(Scope::View, Obeys::Motion, Guarded::Warp, HeldAt::Progress(self.attack));
        Facts { follows: Follows::Always, ..facts }
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let level = frame.common.easing.plateau(t, self.attack, self.release);
            let (weight, in_view) = (level * frame.strength().min(1.0) * frame.setting(), frame.in_view());
            let view = frame.view(totals);
            view.screen.bars = view.screen.bars.max(self.bars * weight);
            // A target behind the camera has no place in the view.
            if in_view.scale > 0.0 {
                let point = in_view.middle.clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST)) * self.centering;
                view.frame(point, libm::log1pf(self.zoom), weight);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn goes_to_the_target_stays_and_comes_back() {
        let focus = Focus { zoom: 0.5, centering: 1.0, bars: 0.1, attack: 0.2, release: 0.3 };
        let seen = track(focus, 1.0, |totals| (totals.views[0].framing, totals.views[0].screen.bars));
        assert!(seen[..13].is_sorted_by(|a, b| a.0.x <= b.0.x) && seen[50].0.x < seen[40].0.x);
        assert_eq!([seen[0], seen[30], seen[60]], [(Vec2::ZERO, 0.0), (in_view().middle, 0.1), (Vec2::ZERO, 0.0)]);
    }
}

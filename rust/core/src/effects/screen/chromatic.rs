use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::mixer::CameraKind;
use crate::totals::Totals;

/// Chromatic aberration: shifts red and blue apart, by `amount` view heights at the top and bottom edges.
pub struct Chromatic {
    pub amount: f32,
}

impl Effect for Chromatic {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Motion, Guarded::Warp, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let gain = frame.camera_gain(CameraKind::Fringes, self.amount);
        frame.for_duration(|t| {
            let size = frame.common.easing.left(t) * frame.strength() * gain * frame.setting();
            let screen = &mut frame.view(totals).screen;
            screen.chromatic = screen.chromatic.max((self.amount * size).min(0.25));
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn starts_at_its_amount_and_clears() {
        let seen = track(Chromatic { amount: 0.01 }, 0.1, |totals| totals.views[0].screen.chromatic);
        assert_eq!((seen[0], seen[6]), (0.01, 0.0));
    }
}

use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// Covers the view with a colour. The colour's alpha is the opacity at the peak.
pub struct ScreenFlash {
    pub color: Rgba,
}

impl Effect for ScreenFlash {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Flashes, Guarded::ScreenFlash, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = frame.common.easing.left(t) * frame.strength() * frame.setting();
            frame.view(totals).screen.flash.add(frame.paint().without_option(self.color), size);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn peaks_at_its_alpha_and_clears() {
        let color = Rgba::new(1.0, 0.5, 0.0, 0.5);
        let seen = track(ScreenFlash { color }, 0.1, |totals| totals.views[0].screen.flash.color());
        assert_eq!((seen[0], seen[6]), (color, Rgba::ZERO));
    }
}

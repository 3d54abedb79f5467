use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// Pulses a colour in from the view's edges.
pub struct Vignette {
    pub color: Rgba,
    /// How far the colour reaches inward: 0 is only the corners, and 1 is up to the centre.
    pub reach: f32,
    /// The fraction of the duration spent fading in.
    pub attack: f32,
}

impl Effect for Vignette {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Flashes, Guarded::Vignette, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = frame.common.easing.pulse(t, self.attack) * frame.strength() * frame.setting();
            let screen = &mut frame.view(totals).screen;
            screen.vignette.add(self.color, size);
            screen.vignette_reach = screen.vignette_reach.max(self.reach);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn swells_through_its_attack_and_clears() {
        let vignette = Vignette { color: Rgba::W, reach: 0.5, attack: 0.2 };
        let seen = track(vignette, 0.5, |totals| totals.views[0].screen.vignette.amount());
        assert!(seen[..6].is_sorted() && seen[6] > 0.99 && seen[30] == 0.0);
    }
}

use glam::Vec2;

use crate::Rgba;
use crate::effect::{Effect, Facts, Follows, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::{HurtArc, Totals};

/// Pulses a colour in from the view's edges.
pub struct Vignette {
    pub color: Rgba,
    /// How far the colour reaches inward: 0 is only the corners, and 1 is up to the centre.
    pub reach: f32,
    /// The fraction of the duration spent fading in.
    pub attack: f32,
    /// Whether to draw an arc that points to the attacker, in place of the whole edge.
    pub toward_source: bool,
}

impl Effect for Vignette {
    type State = ();

    fn facts(&self) -> Facts {
        let (guarded, follows) =
            if self.toward_source { (Guarded::Figures, Follows::Always) } else { (Guarded::Vignette, Follows::Never) };
        Facts { follows, ..Facts::new(Scope::View, Obeys::Flashes, guarded, HeldAt::PeakAfter(self.attack)) }
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = frame.common.easing.pulse(t, self.attack) * frame.strength() * frame.setting();
            let (color, screen) = (frame.paint().without_option(self.color), &mut frame.view(totals).screen);
            if !self.toward_source {
                screen.vignette.add(color, size);
                screen.vignette_reach = screen.vignette_reach.max(self.reach);
            } else if size > 0.0 {
                let arc = |direction| HurtArc { direction, color, size: (size * self.reach * 2.0).min(3.0) };
                // A hurt from nowhere shows on both sides.
                match frame.in_view().to_source {
                    Vec2::ZERO => [Vec2::NEG_X, Vec2::X].into_iter().for_each(|side| screen.point(arc(side))),
                    to_source => screen.point(arc(to_source)),
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn swells_through_its_attack_and_clears() {
        let vignette = Vignette { color: Rgba::W, reach: 0.5, attack: 0.2, toward_source: false };
        let seen = track(vignette, 0.5, |totals| totals.views[0].screen.vignette.amount());
        assert!(seen[..6].is_sorted() && seen[6] > 0.99 && seen[30] == 0.0);
    }
}

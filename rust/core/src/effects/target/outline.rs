use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::{self, Totals};

/// Draws a line around the target's silhouette, and tints what is within.
pub struct Outline {
    pub color: Rgba,
    pub width: f32,
    /// How much of the line's colour covers the target, from 0 to 1.
    pub tint: f32,
    pub attack: f32,
}

impl Effect for Outline {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Nothing, Guarded::TargetLight, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let (size, color) =
                (frame.common.easing.pulse(t, self.attack) * frame.strength(), frame.hit.tint(self.color));
            frame.target(totals).tint.add(color, self.tint * size.min(1.0));
            if size * self.width > 0.0 {
                totals.outline(frame.hit, totals::Outline { color, width: self.width * size.min(3.0) });
            }
        })
    }

    fn pause(&self, frame: &mut Frame, state: &mut (), totals: &mut Totals) {
        // A held outline shows a state of the game, such as a selection.
        if frame.is_held() {
            self.tick(frame, state, totals);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn thins_away_and_keeps_its_colour() {
        let outline = Outline { color: Rgba::ONE, width: 4.0, tint: 0.5, attack: 0.0 };
        let seen = track(outline, 0.2, |totals| (totals.outlines.get(TARGET).copied(), node(totals).flash.amount()));
        assert_eq!(seen[0], (Some(totals::Outline { color: Rgba::ONE, width: 4.0 }), 0.5));
        assert!(seen[6].0.is_some_and(|outline| outline.width < 2.0 && outline.color.w == 1.0));
        assert_eq!(seen[12], (None, 0.0));
    }
}

use crate::Rgba;
use crate::brush::{Drawing, INK};
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::roles::pale;
use crate::totals::{self, Stroke, Totals};

/// Draws a line around the target's silhouette, and tints what is within.
pub struct Outline {
    pub color: Rgba,
    pub width: f32,
    /// How much of the line's colour covers the target, from 0 to 1.
    pub tint: f32,
    pub attack: f32,
}

fn strokes(drawing: Drawing, color: Rgba, width: f32) -> totals::Outline {
    let stroke = |color: Rgba, opacity: f32, widths: f32| Stroke {
        color: color.with_w(color.w * opacity),
        width: width * widths,
    };
    let (line, rim) = match drawing {
        Drawing::Clean | Drawing::Pixel => (stroke(color, 1.0, 1.0), Stroke::default()),
        Drawing::Ink => (stroke(color, 1.0, 1.0), stroke(INK, color.w, 1.9)),
        Drawing::Neon => (stroke(pale(pale(color)), 1.0, 0.6), stroke(color, 0.2, 2.6)),
        Drawing::Soft => (stroke(color, 0.3, 0.9), stroke(color, 0.1, 2.2)),
    };
    totals::Outline { line, rim }
}

impl Effect for Outline {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Nothing, Guarded::TargetLight, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let (size, color) =
                (frame.common.easing.pulse(t, self.attack) * frame.strength(), frame.paint().color(self.color));
            frame.target(totals).tint.add(color, self.tint * size.min(1.0));
            if size * self.width > 0.0 {
                totals.outline(frame.hit, strokes(frame.hit.styled.brush.drawing, color, self.width * size.min(3.0)));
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
        let seen = track(outline, 0.2, |totals| {
            (totals.outlines.get(TARGET).map(|outline| outline.line), node(totals).flash.amount())
        });
        assert_eq!(seen[0], (Some(Stroke { color: Rgba::ONE, width: 4.0 }), 0.5));
        assert!(seen[6].0.is_some_and(|outline| outline.width < 2.0 && outline.color.w == 1.0));
        assert_eq!(seen[12], (None, 0.0));
    }
}

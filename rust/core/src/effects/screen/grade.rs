use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::{GradeTotals, Totals};

/// Colour grading for the view. A saturation and a contrast of 1, and a white tint, change nothing.
pub struct Grade {
    pub saturation: f32,
    pub contrast: f32,
    pub tint: Rgba,
    /// How far the picture is reduced to two colours. At 1, every pixel is either the tint or black.
    pub two_tone: f32,
    pub attack: f32,
}

impl Effect for Grade {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Flashes, Guarded::Grade, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = (frame.common.easing.pulse(t, self.attack) * frame.strength()).clamp(0.0, 1.0);
            let mut grade = GradeTotals {
                saturation: self.saturation - 1.0,
                contrast: self.contrast - 1.0,
                tint: (self.tint.truncate() - 1.0) * self.tint.w,
                two_tone: self.two_tone,
            };
            grade.lessen(size * frame.setting());
            frame.view(totals).screen.grade.add(grade);
        })
    }
}

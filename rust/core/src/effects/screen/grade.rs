use crate::Rgba;
use crate::easing::Easing;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::settings::Obeys;
use crate::totals::{GradeTotals, Totals};

/// Changes the view's colours. 1, and white, leave them as they are.
pub struct Grade {
    pub saturation: f32,
    pub contrast: f32,
    pub tint: Rgba,
    /// At 1, all is either the tint or black.
    pub two_tone: f32,
    pub attack: f32,
}

impl Effect for Grade {
    fn scope(&self) -> Scope {
        Scope::View
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Flashes, Guarded::Grade)
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(self.attack))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = (frame.common.easing.pulse(t, self.attack) * frame.strength()).clamp(0.0, 1.0);
            let mut grade = GradeTotals {
                saturation: self.saturation - 1.0,
                contrast: self.contrast - 1.0,
                tint: (self.tint.truncate() - 1.0) * self.tint.w,
                two_tone: self.two_tone,
            };
            grade.lessen(size * frame.settings.flashes);
            frame.view(totals).screen.grade.add(grade);
        })
    }
}

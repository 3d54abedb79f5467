use crate::easing::Easing;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::mixer::CameraKind;
use crate::settings::Obeys;
use crate::totals::{LensTotals, Totals};

/// Magnifies the picture about the hit, and smears it outward. The strongest of a view wins.
pub struct Lens {
    /// Below 0 it pinches.
    pub bulge: f32,
    pub blur: f32,
    /// In view heights, for a hit close by.
    pub radius: f32,
    pub attack: f32,
}

impl Effect for Lens {
    fn scope(&self) -> Scope {
        Scope::View
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Motion, Guarded::Warp)
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(self.attack))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let gain = frame.camera_gain(CameraKind::Lens, self.bulge.abs() + self.blur);
        frame.for_duration(|t| {
            let size = frame.common.easing.pulse(t, self.attack) * frame.strength() * gain * frame.settings.motion;
            let lens = LensTotals {
                center: frame.in_view.focus,
                radius: self.radius * frame.in_view.scale,
                bulge: (self.bulge * size).clamp(-0.9, 0.9),
                blur: (self.blur * size).clamp(0.0, 0.5),
            };
            let own = &mut frame.view(totals).screen.lens;
            if lens.size() > own.size() && lens.radius > 0.0 {
                *own = lens;
            }
        })
    }
}

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::mixer::CameraKind;
use crate::totals::{LensTotals, Totals};

/// A lens bulge around the hit, with a radial blur. Each view shows only its strongest lens.
pub struct Lens {
    /// The magnification at the centre. A negative value pinches the picture.
    pub bulge: f32,
    pub blur: f32,
    /// In view heights, for a hit close by.
    pub radius: f32,
    pub attack: f32,
}

impl Effect for Lens {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Motion, Guarded::Warp, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let gain = frame.camera_gain(CameraKind::Lens, self.bulge.abs() + self.blur);
        frame.for_duration(|t| {
            let size = frame.common.easing.pulse(t, self.attack) * frame.strength() * gain * frame.setting();
            let lens = LensTotals {
                center: frame.in_view().focus,
                radius: self.radius * frame.in_view().scale,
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

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::totals::{DuckedBus, Totals};

/// Lowers and muffles an audio bus, and lets it come back.
pub struct Duck {
    pub bus: Handle<kind::AudioBus>,
    pub volume_db: f32,
    /// The strength of the low-pass filter, from 0 to 1.
    pub muffle: f32,
    /// The fraction of the duration spent lowering the volume.
    pub attack: f32,
}

impl Effect for Duck {
    type State = ();

    fn facts(&self) -> Facts {
        Facts {
            fades_with_distance: true,
            ..Facts::new(Scope::Game, Obeys::Nothing, Guarded::Not, HeldAt::PeakAfter(self.attack))
        }
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = (frame.common.easing.pulse(t, self.attack) * frame.strength()).max(0.0);
            totals.ducks.push(DuckedBus {
                bus: self.bus.clone(),
                request: frame.hit.request.clone(),
                volume_db: (self.volume_db * size).max(-80.0),
                muffle: (self.muffle * size).min(1.0),
            });
        })
    }
}

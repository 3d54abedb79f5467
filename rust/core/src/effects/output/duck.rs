use crate::easing::Easing;
use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::totals::Totals;

/// Lowers and muffles an audio bus, and lets it come back.
pub struct Duck {
    pub bus: Asset,
    pub volume_db: f32,
    /// From 0 to 1.
    pub muffle: f32,
    /// The part of the duration that it takes to go down.
    pub attack: f32,
}

#[derive(Clone)]
pub struct DuckedBus {
    pub bus: Asset,
    pub request: Option<Asset>,
    pub volume_db: f32,
    pub muffle: f32,
}

impl Effect for Duck {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn fades_with_distance(&self) -> bool {
        true
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(self.attack))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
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

use crate::easing::Easing;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::settings::Obeys;
use crate::totals::Totals;

/// What is left with flashes off. Invulnerability is information, so it has to stay visible.
const STEADY: f32 = 0.5;

/// Flickers the target between solid and `min_alpha`. The dark phases shorten as it runs out.
pub struct Blink {
    pub frequency: f32,
    pub min_alpha: f32,
}

impl Effect for Blink {
    fn scope(&self) -> Scope {
        Scope::Target
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Flashes, Guarded::TargetLight)
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(0.0))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let dark_part = 0.25 + 0.25 * frame.common.easing.left(t);
            let dark = (frame.age * self.frequency + 1e-3).fract() < dark_part;
            let flicker = if dark { 1.0 - self.min_alpha } else { 0.0 };
            let size = frame.strength().min(1.0);
            let node = frame.target(totals);
            node.hide((STEADY + (flicker - STEADY) * frame.settings.flashes) * size, STEADY * size);
            // On and off is the hardest flicker there is, so it is only for those who want a hard one.
            node.blinks_off |= flicker > 0.0 && size * frame.settings.flashes > 0.75;
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;
    use crate::testing::*;

    #[test]
    fn flickers_or_is_steady_with_flashes_off() {
        let hidden = |flashes| {
            let blink = Blink { frequency: 15.0, min_alpha: 0.25 };
            track_with(Settings { flashes, ..Settings::default() }, blink, 0.1, |totals| node(totals).hidden)
        };
        assert_eq!(hidden(1.0), [0.75, 0.75, 0.0, 0.0, 0.75, 0.75, 0.0]);
        assert_eq!(hidden(0.0), [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.0]);
    }
}

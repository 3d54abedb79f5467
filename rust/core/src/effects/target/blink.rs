use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// The constant transparency that replaces the flicker when flashes are off. A blink tells the player about
/// invulnerability, so it has to stay visible.
const STEADY: f32 = 0.5;

/// Flickers the target between opaque and `min_alpha`. The transparent phases get shorter toward the end.
pub struct Blink {
    pub frequency: f32,
    pub min_alpha: f32,
}

impl Effect for Blink {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Flashes, Guarded::TargetLight, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let dark_fraction = 0.25 + 0.25 * frame.common.easing.left(t);
            let dark = (frame.run.age * self.frequency + 1e-3).fract() < dark_fraction;
            let flicker = if dark { 1.0 - self.min_alpha } else { 0.0 };
            let size = frame.strength().min(1.0);
            let node = frame.target(totals);
            node.hide((STEADY + (flicker - STEADY) * frame.setting()) * size, STEADY * size);
            // Hiding the target completely is the harshest flicker, so it needs a high strength and flashes setting.
            node.blinks_off |= flicker > 0.0 && size * frame.setting() > 0.75;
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

use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// One frame alone is easy to miss, and a hitch can swallow any span of time.
const SOLID_FRAMES: u32 = 2;

/// Turns the target's silhouette a solid colour, which then fades.
pub struct Flash {
    pub color: Rgba,
    /// The part of the duration for which it stays solid.
    pub hold: f32,
}

impl Effect for Flash {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Flashes, Guarded::TargetLight, HeldAt::PeakAfter(self.hold))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let size = frame.strength().min(1.0) * frame.setting();
        if frame.run.count < SOLID_FRAMES {
            frame.target(totals).flash.add(self.color, size);
            return Life::Running;
        }
        frame.for_duration(|t| {
            let left = frame.common.easing.left((t - self.hold) / (1.0 - self.hold).max(1e-6));
            frame.target(totals).flash.add(self.color, left * size);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn is_solid_for_two_frames_however_short() {
        let amounts = |duration| track(Flash { color: Rgba::ONE, hold: 0.0 }, duration, |t| node(t).flash.amount());
        assert_eq!(amounts(0.001), [1.0, 1.0, 0.0]);
        assert!(amounts(0.2)[1..].is_sorted_by(|a, b| a > b));
    }
}

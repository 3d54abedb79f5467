use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// A flash stays solid for at least this many frames. One frame is easy to miss, and a minimum in seconds could pass
/// within one slow frame.
const SOLID_FRAMES: u32 = 2;

/// Turns the target's silhouette a solid colour, which then fades.
pub struct Flash {
    pub color: Rgba,
    /// The fraction of the duration for which the colour stays solid.
    pub hold: f32,
}

impl Effect for Flash {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Flashes, Guarded::TargetLight, HeldAt::PeakAfter(self.hold))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let (size, color) = (frame.strength().min(1.0) * frame.setting(), frame.paint().without_option(self.color));
        if frame.run.count < SOLID_FRAMES {
            frame.target(totals).flash.add(color, size);
            return Life::Running;
        }
        frame.for_duration(|t| {
            let left = frame.common.easing.left((t - self.hold) / (1.0 - self.hold).max(1e-6));
            // A flash in pixel art is on or off.
            let left = if frame.hit.styled.brush.is_pixel() { left.round() } else { left };
            frame.target(totals).flash.add(color, left * size);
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

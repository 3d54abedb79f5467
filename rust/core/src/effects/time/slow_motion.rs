use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::mixer::TimeKind;
use crate::totals::Totals;

/// Eases the game down to `time_scale`, holds it, and eases back.
pub struct SlowMotion {
    pub time_scale: f32,
    /// The fraction of the duration spent slowing down.
    pub attack: f32,
    /// The fraction of the duration spent returning to full speed.
    pub release: f32,
    pub gameplay: bool,
}

impl SlowMotion {
    /// The lowest time scale at this strength. Strength is an exponent, so a high one can't cause a full stop.
    fn lowest(&self, strength: f32) -> f32 {
        libm::powf(self.time_scale, strength).max(self.time_scale.min(0.02))
    }
}

impl Effect for SlowMotion {
    type State = ();

    fn facts(&self) -> Facts {
        Facts {
            fades_with_distance: !self.gameplay,
            ..Facts::new(Scope::Game, Obeys::of_time_effect(self.gameplay), Guarded::Not, HeldAt::Progress(self.attack))
        }
    }

    fn rank(&self, strength: f32, duration: f32, _: &HitInView) -> Rank {
        Rank(-self.lowest(strength), duration)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let size = frame.fade() * frame.nearness() * frame.setting();
        let asked = if size > 0.0 { frame.common.duration } else { 0.0 };
        let seconds = frame.common.duration * frame.time_share(TimeKind::Slow, asked, self.gameplay);
        if seconds <= 0.0 || frame.has_lasted(seconds) {
            return Life::Over;
        }
        let (t, easing) = (frame.used() / seconds, &frame.common.easing);
        let down = if t < self.attack { easing.pulse(t, self.attack) } else { 1.0 };
        let up = if t > 1.0 - self.release { easing.left(1.0 - (1.0 - t) / self.release) } else { 1.0 };
        let (depth, lowest) = (down.min(up) * size, self.lowest(frame.common.strength * frame.hit.strength));
        totals.time.slow_to(lowest * depth + (1.0 - depth), frame.hit.ignore_pause);
        Life::Running
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn eases_down_holds_and_eases_back() {
        let slow = SlowMotion { time_scale: 0.25, attack: 0.2, release: 0.3, gameplay: false };
        let seen = track(slow, 1.0, |totals| totals.time.scale);
        assert!(seen[..12].is_sorted_by(|a, b| a > b) && seen[43..].is_sorted_by(|a, b| a < b));
        assert!(seen[13..42].iter().all(|&scale| scale == 0.25));
        assert_eq!(seen[60], 1.0);
    }
}

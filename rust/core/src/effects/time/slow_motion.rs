use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::mixer::TimeKind;
use crate::slowings::Slowing;
use crate::totals::Totals;

/// Eases the game down to `time_scale`, holds it, and eases back.
pub struct SlowMotion {
    pub time_scale: f32,
    /// The fraction of the duration spent slowing down.
    pub attack: f32,
    /// The fraction of the duration spent returning to full speed.
    pub release: f32,
    pub gameplay: bool,
    pub spare: Spare,
    /// How far the pitch of all sound follows the time scale, from 0 to 1.
    pub lower_pitch: f32,
}

/// The node that keeps its full speed.
#[derive(Clone, Copy)]
pub enum Spare {
    None,
    Target,
    Source,
}

impl SlowMotion {
    /// The lowest time scale at this strength. Strength is an exponent, so a high one can't cause a full stop.
    fn lowest(&self, strength: f32) -> f32 {
        libm::powf(self.time_scale, strength).max(self.time_scale.min(0.02))
    }
}

impl Effect for SlowMotion {
    /// For a held run: its progress on the last frame on which it was held.
    type State = Option<f32>;

    fn facts(&self) -> Facts {
        Facts {
            fades_with_distance: !self.gameplay,
            ..Facts::new(Scope::Game, Obeys::of_time_effect(self.gameplay), Guarded::Not, HeldAt::Progress(self.attack))
        }
    }

    fn rank(&self, strength: f32, duration: f32, _: &HitInView) -> Rank {
        Rank(-self.lowest(strength), duration)
    }

    fn tick(&self, frame: &mut Frame, held_at: &mut Option<f32>, totals: &mut Totals) -> Life {
        let size = frame.fade() * frame.nearness() * frame.setting();
        let asked = if size > 0.0 { frame.common.duration } else { 0.0 };
        let seconds = frame.common.duration * frame.time_share(TimeKind::Slow, asked, self.gameplay);
        if seconds <= 0.0 || frame.has_lasted(seconds) {
            return Life::Over;
        }
        let (easing, t) = (&frame.common.easing, frame.used() / seconds);
        *held_at = if frame.is_held() { Some(t) } else { *held_at };
        // The hold has taken the place of the plateau, so a released run eases back at once.
        let level = match *held_at {
            Some(held_at) if t > held_at + self.release => return Life::Over,
            Some(held_at) => {
                easing.plateau(held_at, self.attack, 0.0) * easing.left((t - held_at) / self.release.max(1e-6))
            }
            None => easing.plateau(t, self.attack, self.release),
        };
        let (depth, lowest) = (level * size, self.lowest(frame.common.strength * frame.hit.strength));
        let scale = lowest * depth + (1.0 - depth);
        totals.time.slow_to(scale, frame.hit.ignore_pause);
        totals.time.slow_motion = totals.time.slow_motion.min(scale);
        let spared = match self.spare {
            Spare::None => None,
            Spare::Target => frame.hit.target,
            Spare::Source => frame.hit.source,
        };
        totals.slowings.push(Slowing { scale, spared, sound_speed: libm::powf(scale, self.lower_pitch) });
        Life::Running
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn eases_down_holds_and_eases_back() {
        let slow = SlowMotion {
            time_scale: 0.25,
            attack: 0.2,
            release: 0.3,
            gameplay: false,
            spare: Spare::None,
            lower_pitch: 0.0,
        };
        let seen = track(slow, 1.0, |totals| totals.time.scale);
        assert!(seen[..12].is_sorted_by(|a, b| a > b) && seen[43..].is_sorted_by(|a, b| a < b));
        assert!(seen[13..42].iter().all(|&scale| scale == 0.25));
        assert_eq!(seen[60], 1.0);
    }
}

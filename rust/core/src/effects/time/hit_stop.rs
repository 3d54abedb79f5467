use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::mixer::TimeKind;
use crate::totals::Totals;

/// Holds the game at `time_scale`. The player's setting shortens it.
pub struct HitStop {
    pub time_scale: f32,
    pub gameplay: bool,
}

impl Effect for HitStop {
    type State = ();

    fn facts(&self) -> Facts {
        Facts {
            fades_with_distance: !self.gameplay,
            ..Facts::new(Scope::Game, Obeys::of_time_effect(self.gameplay), Guarded::Not, HeldAt::Progress(0.0))
        }
    }

    fn rank(&self, _: f32, duration: f32, _: &HitInView) -> Rank {
        Rank(-self.time_scale, duration)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let weight = if self.gameplay { 1.0 } else { frame.hit.options.weight.unwrap_or(1.0) };
        let seconds = frame.common.duration * weight * frame.nearness() * frame.setting();
        let seconds = seconds * frame.time_share(TimeKind::Stop, seconds, self.gameplay);
        if seconds <= 0.0 || frame.has_lasted(seconds) {
            return Life::Over;
        }
        if frame.hit.strength > 0.0 {
            totals
                .time
                .slow_to(self.time_scale + (1.0 - self.time_scale) * (1.0 - frame.fade()), frame.hit.ignore_pause);
            totals.time.hit_stopped = true;
        }
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) {
        if frame.hit.strength > 0.0 && frame.setting() > 0.0 {
            totals.time.scale_after_pause = totals.time.scale_after_pause.min(self.time_scale);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Runner;
    use crate::settings::Settings;
    use crate::testing::*;
    use crate::time::Step;

    fn frozen_frames(duration: f32, hit_stop: f32, gameplay: bool) -> usize {
        let settings = Settings { hit_stop, ..Settings::default() };
        let seen = track_with(settings, HitStop { time_scale: 0.0, gameplay }, duration, |totals| totals.time.scale);
        seen.iter().filter(|&&scale| scale == 0.0).count()
    }

    #[test]
    fn lasts_its_duration_and_at_least_a_frame() {
        assert_eq!(frozen_frames(0.1, 1.0, false), 6);
        assert_eq!(frozen_frames(1e-6, 1.0, false), 1);
    }

    #[test]
    fn the_setting_shortens_it_unless_it_is_gameplay() {
        assert_eq!([0.5, 0.0].map(|setting| frozen_frames(0.1, setting, false)), [3, 0]);
        assert_eq!(frozen_frames(0.1, 0.0, true), 6);
    }

    #[test]
    fn a_player_who_turns_stops_off_in_the_pause_menu_gets_none_after_the_pause() {
        let scales = [1.0, 0.0].map(|setting| {
            let mut runner = Runner::new(1);
            runner.play([&spec(HitStop { time_scale: 0.0, gameplay: false }, lasting(1.0))], hit(), &[]);
            frame(&mut runner);
            runner.inputs.settings.hit_stop = setting;
            runner.advance(Step { paused: true, ..STEP });
            runner.totals().time.scale_after_pause
        });
        assert_eq!(scales, [0.0, 1.0]);
    }
}

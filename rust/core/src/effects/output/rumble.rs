use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// Runs the two motors of the play's gamepad.
pub struct Rumble {
    pub weak_motor: f32,
    pub strong_motor: f32,
    pub looping: bool,
}

impl Effect for Rumble {
    type State = ();

    fn facts(&self) -> Facts {
        Facts {
            fades_with_distance: true,
            loops: self.looping,
            ..Facts::new(Scope::Game, Obeys::Rumble, Guarded::Not, HeldAt::Peak)
        }
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let mut run = |left: f32| {
            let [weak, strong] =
                [self.weak_motor, self.strong_motor].map(|motor| (motor * left * frame.strength()).min(1.0));
            totals.rumble(frame.hit.options.device, weak * frame.setting(), strong * frame.setting());
        };
        if self.looping {
            run(1.0);
            return Life::Running;
        }
        frame.for_duration(|t| run(frame.common.easing.left(t)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Runner;
    use crate::testing::*;

    #[test]
    fn rumbles_mix_and_top_out_at_one() {
        let (mut runner, rumble) =
            (Runner::new(1), spec(Rumble { weak_motor: 0.25, strong_motor: 0.75, looping: false }, lasting(0.1)));
        runner.play([&rumble, &rumble], hit(), &[]);
        frame(&mut runner);
        assert_eq!((runner.totals().motors[0].weak, runner.totals().motors[0].strong), (0.5, 1.0));
    }
}

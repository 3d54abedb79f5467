use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::shake_layer::falloff;
use crate::totals::Totals;

/// Adds trauma to a view.
pub struct Shake {
    pub trauma: f32,
    pub max_trauma: f32,
    /// The distance at which the shake reaches zero, in view heights. 0 turns the falloff off.
    pub falloff_distance: f32,
}

#[derive(Default)]
pub struct ShakeState {
    /// The trauma that this run has added and that has not decayed yet. Stopping the play removes it.
    trauma: f32,
}

impl Shake {
    fn falloff_at(&self, in_view: &HitInView) -> f32 {
        if self.falloff_distance > 0.0 {
            falloff(in_view.distance.into(), self.falloff_distance.into()) as f32
        } else {
            1.0
        }
    }
}

impl Effect for Shake {
    type State = ShakeState;

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Shake, Guarded::Warp, HeldAt::Progress(0.0))
    }

    fn rank(&self, strength: f32, _: f32, in_view: &HitInView) -> Rank {
        Rank(strength * self.trauma * self.falloff_at(in_view), 0.0)
    }

    fn tick(&self, frame: &mut Frame, state: &mut ShakeState, _: &mut Totals) -> Life {
        let (view, ignore_pause) = (frame.in_view().view, frame.hit.ignore_pause);
        if frame.is_held() {
            let wanted = self.trauma * frame.strength() * self.falloff_at(frame.in_view());
            let trauma = frame.shared.trauma_mut(view);
            trauma.remove(state.trauma * trauma.kept(ignore_pause), ignore_pause);
            state.trauma = trauma.add(wanted, self.max_trauma, ignore_pause);
            return Life::Running;
        }
        if frame.is_first() {
            let amount = self.trauma * frame.strength() * self.falloff_at(frame.in_view());
            let present = frame.shared.trauma(view).total();
            let ceiling =
                frame.shared.mixer.trauma_ceiling(view, present, amount.min(self.max_trauma), &frame.play.mix);
            state.trauma = frame.shared.trauma_mut(view).add(amount, self.max_trauma.min(ceiling), ignore_pause);
        } else {
            let (fade, trauma) = (frame.fade(), frame.shared.trauma_mut(view));
            let share = state.trauma * trauma.kept(ignore_pause);
            state.trauma = share * fade.sqrt().sqrt();
            if fade < 1.0 {
                trauma.remove(share - state.trauma, ignore_pause);
            }
        }
        if state.trauma > 1e-3 { Life::Running } else { Life::Over }
    }

    fn cancel(&self, frame: &mut Frame, state: &mut ShakeState, _: &mut Totals) {
        frame.shared.trauma_mut(frame.in_view().view).remove(state.trauma, frame.hit.ignore_pause);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    fn trauma(shake: Shake) -> Vec<f32> {
        track_runner(Default::default(), shake, 0.0, |runner| runner.trauma(in_view().view))
    }

    #[test]
    fn full_trauma_fades_within_a_second() {
        let seen = trauma(Shake { trauma: 1.0, max_trauma: 1.0, falloff_distance: 0.0 });
        assert!(seen[0] == 1.0 && seen.len() < 60 && seen.is_sorted_by(|a, b| a > b));
    }

    #[test]
    fn the_cap_and_the_distance_lower_it() {
        assert_eq!(trauma(Shake { trauma: 1.0, max_trauma: 0.4, falloff_distance: 0.0 })[0], 0.4);
        assert_eq!(trauma(Shake { trauma: 1.0, max_trauma: 1.0, falloff_distance: 0.5 })[0], 0.5);
    }
}

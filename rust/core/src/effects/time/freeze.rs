use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::ids::NodeId;
use crate::totals::Totals;

/// Freezes only the target, and with `include_source` the source too. The player's hit-stop setting shortens it.
pub struct Freeze {
    pub include_source: bool,
    pub gameplay: bool,
}

impl Freeze {
    fn nodes(&self, frame: &Frame) -> impl Iterator<Item = NodeId> + use<> {
        let is_on = frame.hit.strength > 0.0;
        frame.hit.target.into_iter().chain(frame.hit.source.filter(|_| self.include_source)).filter(move |_| is_on)
    }
}

impl Effect for Freeze {
    type State = ();

    fn facts(&self) -> Facts {
        Facts {
            fades_with_distance: !self.gameplay,
            ..Facts::new(Scope::Target, Obeys::of_time_effect(self.gameplay), Guarded::Not, HeldAt::Progress(0.0))
        }
    }

    fn rank(&self, strength: f32, duration: f32, _: &HitInView) -> Rank {
        Rank(duration, strength)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let seconds = frame.common.duration * frame.nearness() * frame.setting();
        if seconds <= 0.0 || frame.has_lasted(seconds) {
            return Life::Over;
        }
        totals.frozen.extend(self.nodes(frame));
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) {
        if frame.setting() > 0.0 {
            totals.frozen_after_pause.extend(self.nodes(frame));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn stops_the_target_and_not_the_game() {
        let freeze = Freeze { include_source: true, gameplay: false };
        let seen = track(freeze, 0.05, |totals| (totals.frozen == [TARGET], totals.time.scale));
        assert_eq!(seen, [(true, 1.0), (true, 1.0), (true, 1.0), (false, 1.0)]);
    }
}

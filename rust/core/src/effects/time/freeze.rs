use crate::easing::Easing;
use crate::effect::{Effect, Frame, Life, Rank, Scope};
use crate::flash_guard::Guarded;
use crate::ids::NodeId;
use crate::play::HitInView;
use crate::settings::Obeys;
use crate::totals::Totals;

/// Stops only the target, and if wished the source. The player's setting shortens it.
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
    fn scope(&self) -> Scope {
        Scope::Target
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::of_time_effect(self.gameplay), Guarded::Not)
    }

    fn fades_with_distance(&self) -> bool {
        !self.gameplay
    }

    fn rank(&self, strength: f32, duration: f32, _: &HitInView) -> Rank {
        Rank(duration, strength)
    }

    fn peak(&self, _: &Easing) -> Option<f32> {
        Some(0.0)
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let seconds = frame.common.duration * frame.nearness * frame.settings.time_effects(self.gameplay);
        if seconds <= 0.0 || frame.has_lasted(seconds) {
            return Life::Over;
        }
        totals.frozen.extend(self.nodes(frame));
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, totals: &mut Totals) {
        if frame.settings.time_effects(self.gameplay) > 0.0 {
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

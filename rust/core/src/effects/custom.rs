//! Effects written in a script. The core keeps their time and limits, and the engine side calls them.

use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::ids::{PlayId, ViewSet};
use crate::play::Hit;
use crate::totals::Totals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first frame: a start, then a tick.
    Start,
    Tick,
    End,
}

#[derive(Clone)]
pub struct CustomCall {
    pub script: Asset,
    pub phase: Phase,
    /// The same for each call of one run.
    pub run: u64,
    pub play: PlayId,
    pub hit: Hit,
    pub views: ViewSet,
    pub age: f32,
    pub progress: f32,
    pub strength: f32,
    /// How much is left by the effect's easing.
    pub left: f32,
}

pub struct Custom {
    pub script: Asset,
    pub needs_target: bool,
}

impl Custom {
    fn call(&self, phase: Phase, frame: &Frame, totals: &mut Totals) {
        totals.custom_calls.push(CustomCall {
            script: self.script.clone(),
            phase,
            run: frame.seed ^ frame.play.0 as u64,
            play: frame.play,
            hit: frame.hit.clone(),
            views: frame.views,
            age: frame.age,
            progress: frame.progress(),
            strength: frame.strength(),
            left: frame.common.easing.left(frame.progress()),
        });
    }
}

impl Effect for Custom {
    fn scope(&self) -> Scope {
        if self.needs_target { Scope::Target } else { Scope::Game }
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let life =
            frame.lasting(|_| self.call(if frame.is_first() { Phase::Start } else { Phase::Tick }, frame, totals));
        if life == Life::Over {
            self.cancel(frame, totals);
        }
        life
    }

    fn cancel(&self, frame: &mut Frame, totals: &mut Totals) {
        self.call(Phase::End, frame, totals);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn is_started_ticked_and_ended() {
        let custom = Custom { script: std::rc::Rc::new(()), needs_target: false };
        let seen = track(custom, 0.05, |totals| totals.custom_calls.last().unwrap().phase);
        assert_eq!(seen, [Phase::Start, Phase::Tick, Phase::Tick, Phase::End]);
    }
}

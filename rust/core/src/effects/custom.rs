//! Effects written in a script. The core keeps their time and limits, and the binding calls them.

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::totals::{CustomCall, ScriptCall, Totals};

pub struct Custom {
    pub script: Handle<kind::Script>,
    pub needs_target: bool,
}

impl Custom {
    fn call(&self, phase: ScriptCall, frame: &Frame, totals: &mut Totals) {
        totals.custom_calls.push(CustomCall {
            script: self.script.clone(),
            phase,
            run: frame.id(),
            play: frame.play.id,
            hit: frame.hit.clone(),
            views: frame.play.views,
            in_view: *frame.in_view(),
            mix: frame.play.mix,
            age: frame.run.age,
            delta: frame.run.delta,
            is_held: frame.is_held(),
            duration: frame.common.duration,
            progress: frame.progress(),
            strength: frame.strength(),
            left: frame.common.easing.left(frame.progress()),
        });
    }
}

impl Effect for Custom {
    type State = ();

    fn facts(&self) -> Facts {
        let scope = if self.needs_target { Scope::Target } else { Scope::Game };
        Facts::new(scope, Obeys::Nothing, Guarded::Not, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let life = frame.for_duration(|_| {
            self.call(if frame.is_first() { ScriptCall::Start } else { ScriptCall::Tick }, frame, totals)
        });
        if life == Life::Over {
            self.call(ScriptCall::End, frame, totals);
        }
        life
    }

    fn cancel(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) {
        self.call(ScriptCall::End, frame, totals);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn is_started_ticked_and_ended() {
        let custom = Custom { script: Handle::new(()), needs_target: false };
        let seen = track(custom, 0.05, |totals| totals.custom_calls.last().unwrap().phase);
        assert_eq!(seen, [ScriptCall::Start, ScriptCall::Tick, ScriptCall::Tick, ScriptCall::End]);
    }
}

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::totals::{MethodCall, Totals};

/// Calls a method once.
pub struct Call {
    pub method: Handle<kind::Method>,
}

impl Effect for Call {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Game, Obeys::Nothing, Guarded::Not, HeldAt::Never)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        totals.calls.push(MethodCall { method: self.method.clone(), hit: frame.hit.clone() });
        Life::Over
    }
}

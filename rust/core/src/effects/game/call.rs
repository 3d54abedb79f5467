use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::play::Hit;
use crate::totals::Totals;

/// Calls a method once.
pub struct Call {
    pub method: Asset,
}

#[derive(Clone)]
pub struct MethodCall {
    pub method: Asset,
    pub hit: Hit,
}

impl Effect for Call {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        totals.calls.push(MethodCall { method: self.method.clone(), hit: frame.hit.clone() });
        Life::Over
    }
}

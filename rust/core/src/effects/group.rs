//! Groups: effects that play other effects. `runner/groups.rs` starts their child plays.

use std::rc::Rc;

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Order, Plan, PlayOn, Scope, Spec};
use crate::totals::Totals;

pub struct Group(pub Rc<Plan>);

impl Group {
    pub fn together(effects: Vec<Rc<Spec>>) -> Self {
        Self(Rc::new(Plan {
            effects,
            order: Order::Together,
            repeat: 1,
            interval: 0.0,
            chance: 1.0,
            on: PlayOn::Target,
            style: None,
        }))
    }

    /// The effects that are certain to start first, on the play's own target. There are none if the group depends on
    /// chance or plays on another node.
    fn first(&self) -> impl Iterator<Item = &Rc<Spec>> {
        let count = match self.0.order {
            _ if self.0.chance < 1.0 || !matches!(self.0.on, PlayOn::Target) => 0,
            Order::Together => usize::MAX,
            Order::Sequence => 1,
            Order::Random => 0,
        };
        self.0.effects.iter().take(count)
    }
}

impl Effect for Group {
    type State = ();

    fn facts(&self) -> Facts {
        Facts {
            // If the group begins with an entrance pose, that pose shows from the call on, as it does outside a group.
            shows_early: self.first().any(|spec| spec.facts.shows_early),
            ..Facts::new(Scope::Game, Obeys::Nothing, Guarded::Not, HeldAt::Progress(0.0))
        }
    }

    fn tick(&self, _: &mut Frame, _: &mut (), _: &mut Totals) -> Life {
        Life::Opened
    }

    fn plan(&self) -> Option<Rc<Plan>> {
        Some(self.0.clone())
    }

    fn wait(&self, frame: &mut Frame, totals: &mut Totals) {
        if frame.hit.target.is_some() {
            self.first().filter(|spec| spec.facts.shows_early).for_each(|spec| spec.effect.wait(frame, totals));
        }
    }
}

//! Effects that play other effects. `runner::groups` plays them out.

use std::rc::Rc;

use crate::easing::Easing;
use crate::effect::{Asset, Effect, Frame, Life, Scope, Spec};
use crate::ids::PlayId;
use crate::play::HitInView;
use crate::totals::Totals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Together,
    Sequence,
    Random,
}

pub enum PlayOn {
    Target,
    Source,
    /// At a path from the target.
    Node(Asset),
}

pub struct Plan {
    pub effects: Vec<Rc<Spec>>,
    pub order: Order,
    /// How many rounds it plays; 0 is until it is stopped.
    pub repeat: u32,
    /// The real seconds between two rounds.
    pub interval: f32,
    /// That a round plays anything.
    pub chance: f32,
    pub on: PlayOn,
}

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
        }))
    }

    /// The effects that it is sure to begin with, on its play's own target.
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

pub(crate) struct GroupStart {
    pub plan: Rc<Plan>,
    pub key: i64,
    pub play: PlayId,
    pub strength: f32,
    pub seed: u64,
    pub in_view: HitInView,
}

impl Effect for Group {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn peak(&self, _: &Easing) -> Option<f32> {
        Some(0.0)
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let Frame { key, play, seed, .. } = *frame;
        let (plan, strength, in_view) = (self.0.clone(), frame.common.strength, *frame.in_view);
        totals.groups.push(GroupStart { plan, key, play, strength, seed, in_view });
        Life::Opened
    }

    /// An entrance that a group begins with shows from the call, as one outside a group does.
    fn shows_early(&self) -> bool {
        self.first().any(|spec| spec.effect.shows_early())
    }

    fn wait(&self, frame: &mut Frame, totals: &mut Totals) {
        if frame.hit.target.is_some() {
            self.first().filter(|spec| spec.effect.shows_early()).for_each(|spec| spec.effect.wait(frame, totals));
        }
    }
}

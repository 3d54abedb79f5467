//! The trait that each effect implements, and an effect in the form that the runner keeps.

use std::any::Any;
use std::rc::Rc;

use smallbox::SmallBox;
use smallbox::space::S1;

use super::facts::{Common, Facts, HeldAt, Life, Rank};
use super::frame::Frame;
use crate::handle::{Handle, kind};
use crate::hit::HitInView;
use crate::ink::Ink;
use crate::totals::Totals;

/// An effect's own properties and its formula. Many plays share one effect, so it never changes.
pub trait Effect: 'static {
    /// What one run remembers from frame to frame, or `()`. A state of over 8 bytes costs each run an allocation.
    type State: Default;

    fn facts(&self) -> Facts;

    /// Adds one frame of one run to the totals.
    fn tick(&self, frame: &mut Frame, state: &mut Self::State, totals: &mut Totals) -> Life;

    /// Called when a run is stopped early, to take back what it has added to the shared state.
    fn cancel(&self, _frame: &mut Frame, _state: &mut Self::State, _totals: &mut Totals) {}

    /// Called in place of `tick` while the game is paused.
    fn pause(&self, _frame: &mut Frame, _state: &mut Self::State, _totals: &mut Totals) {}

    /// Called in place of `tick` from the call until the effect starts, if its facts say `shows_early`.
    fn wait(&self, _frame: &mut Frame, _totals: &mut Totals) {}

    /// How this start ranks against others when `max_per_frame` or `cooldown` lets only some go ahead.
    fn rank(&self, strength: f32, _duration: f32, _in_view: &HitInView) -> Rank {
        Rank(strength, 0.0)
    }

    /// How much the effect's particles will cover at this strength, if the mixer may thin them out.
    fn ink(&self, _strength: f32, _duration: f32) -> Option<Ink> {
        None
    }

    /// How many copies of the target the effect draws as pieces. A recipe with `linger` takes them at the call.
    fn pieces(&self) -> u32 {
        0
    }

    /// For a group, what it plays.
    fn plan(&self) -> Option<Rc<Plan>> {
        None
    }
}

/// An effect resource as plain data.
pub struct Spec {
    /// Identifies the resource. Limits count per key.
    pub key: i64,
    pub common: Common,
    pub facts: Facts,
    /// See [`Effect::pieces`].
    pub pieces: u32,
    /// The age at which a held play keeps the effect.
    pub(crate) held_age: Option<f32>,
    pub(crate) effect: Rc<dyn AnyEffect>,
}

impl Spec {
    pub fn new(key: i64, common: Common, effect: impl Effect) -> Rc<Self> {
        let facts = effect.facts();
        let held_progress = match facts.held_at {
            HeldAt::Never => None,
            HeldAt::Peak => Some(common.easing.peak(0.0)),
            HeldAt::PeakAfter(attack) => Some(common.easing.peak(attack)),
            HeldAt::Progress(progress) => Some(progress),
        };
        let held_age = held_progress.map(|progress| progress * common.duration);
        Rc::new(Self { key, common, facts, pieces: effect.pieces(), held_age, effect: Rc::new(effect) })
    }

    /// The same effect, at `factor` times its strength.
    pub fn scaled(&self, factor: f32) -> Rc<Self> {
        let common = Common { strength: self.common.strength * factor, ..self.common.clone() };
        Rc::new(Self { common, effect: self.effect.clone(), ..*self })
    }
}

/// The effects of a group, and how the runner plays them.
pub struct Plan {
    pub effects: Vec<Rc<Spec>>,
    pub order: Order,
    /// How many rounds the group plays; 0 is until it is stopped.
    pub repeat: u32,
    /// The real seconds between two rounds.
    pub interval: f32,
    /// The probability that a round plays anything.
    pub chance: f32,
    pub on: PlayOn,
    pub style: Option<Handle<kind::StyleName>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Together,
    Sequence,
    Random,
}

pub enum PlayOn {
    Target,
    Source,
    Node(Handle<kind::NodePath>),
}

/// A run's [`Effect::State`], whatever its type. The state is made when the effect first needs it.
#[derive(Default)]
pub(crate) struct AnyState(Option<SmallBox<dyn Any, S1>>);

impl AnyState {
    #[inline(always)]
    fn with<State: Default + 'static, R>(&mut self, work: impl FnOnce(&mut State) -> R) -> R {
        if size_of::<State>() == 0 {
            return work(&mut State::default());
        }
        let state = self.0.get_or_insert_with(|| smallbox::smallbox!(State::default()));
        work(state.downcast_mut().expect("a run keeps its effect, and so the type of its state"))
    }
}

/// [`Effect`] with the type of its state hidden, so that one list can hold any effects.
pub(crate) trait AnyEffect {
    fn tick(&self, frame: &mut Frame, state: &mut AnyState, totals: &mut Totals) -> Life;
    fn cancel(&self, frame: &mut Frame, state: &mut AnyState, totals: &mut Totals);
    fn pause(&self, frame: &mut Frame, state: &mut AnyState, totals: &mut Totals);
    fn wait(&self, frame: &mut Frame, totals: &mut Totals);
    fn rank(&self, strength: f32, duration: f32, in_view: &HitInView) -> Rank;
    fn ink(&self, strength: f32, duration: f32) -> Option<Ink>;
    fn plan(&self) -> Option<Rc<Plan>>;
}

impl<E: Effect> AnyEffect for E {
    fn tick(&self, frame: &mut Frame, state: &mut AnyState, totals: &mut Totals) -> Life {
        state.with(|state| Effect::tick(self, frame, state, totals))
    }

    fn cancel(&self, frame: &mut Frame, state: &mut AnyState, totals: &mut Totals) {
        state.with(|state| Effect::cancel(self, frame, state, totals));
    }

    fn pause(&self, frame: &mut Frame, state: &mut AnyState, totals: &mut Totals) {
        state.with(|state| Effect::pause(self, frame, state, totals));
    }

    fn wait(&self, frame: &mut Frame, totals: &mut Totals) {
        Effect::wait(self, frame, totals);
    }

    fn rank(&self, strength: f32, duration: f32, in_view: &HitInView) -> Rank {
        Effect::rank(self, strength, duration, in_view)
    }

    fn ink(&self, strength: f32, duration: f32) -> Option<Ink> {
        Effect::ink(self, strength, duration)
    }

    fn plan(&self) -> Option<Rc<Plan>> {
        Effect::plan(self)
    }
}

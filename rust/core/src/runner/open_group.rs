//! How far a group has come in its plan.

use std::ops::Range;
use std::rc::Rc;

use super::run::Run;
use crate::effect::{Order, Plan};
use crate::hit::HitInView;
use crate::ids::PlayId;
use crate::play::Play;

pub(super) struct OpenGroup {
    pub plan: Rc<Plan>,
    /// The play that the group is an effect of.
    pub play: PlayId,
    /// The key, the strength and the view of the group's own run.
    pub key: i64,
    pub strength: f32,
    pub in_view: HitInView,
    pub rng: fastrand::Rng,
    /// For a random group, the index of the effect that its last round has played.
    pub last_choice: Option<usize>,
    /// How many rounds have begun.
    pub rounds: u32,
    /// The indexes of the effects that this round still has to play.
    pub left: Range<usize>,
    /// The child play that is running now.
    pub child: Option<PlayId>,
    /// The seconds until the next round, once this one has ended.
    pub rest: f32,
    /// Whether a round has begun on this frame.
    pub has_begun_a_round: bool,
}

impl OpenGroup {
    /// `None` for a run whose effect is no group.
    pub fn new(play: &Play, run: &Run) -> Option<Self> {
        Some(Self {
            plan: run.spec.effect.plan()?,
            play: play.id,
            key: run.spec.key,
            strength: run.spec.common.strength,
            in_view: *run.in_view(play),
            rng: fastrand::Rng::with_seed(run.seed),
            last_choice: None,
            rounds: 0,
            left: 0..0,
            child: None,
            rest: 0.0,
            has_begun_a_round: false,
        })
    }

    /// Chooses the effects of the next round. A random group never repeats its last choice.
    pub fn begin_round(&mut self, last_choice: &mut Option<usize>) {
        let (plan, count) = (&self.plan, self.plan.effects.len());
        (self.rounds, self.rest) = (self.rounds.saturating_add(1), plan.interval);
        self.left = match plan.order {
            _ if self.rng.f32() >= plan.chance => 0..0,
            Order::Random if count > 1 => {
                let last = last_choice.get_or_insert(usize::MAX);
                *last =
                    if *last < count { (*last + self.rng.usize(1..count)) % count } else { self.rng.usize(..count) };
                *last..*last + 1
            }
            _ => 0..count,
        };
    }
}

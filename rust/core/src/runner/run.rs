//! One effect of one play, from its delay to its end.

use std::rc::Rc;

use crate::effect::{AnyState, Frame, Life, RunInfo, Scope, Spec};
use crate::hit::HitInView;
use crate::ids::ViewId;
use crate::inputs::Inputs;
use crate::play::Play;
use crate::shared::SharedState;
use crate::totals::Totals;

/// Starts with the same key share a limit: the effect resource, and the viewport for a camera or screen effect.
pub(super) type LimitKey = (i64, Option<ViewId>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Delayed,
    Running,
    /// See `Life::Resting`.
    Resting,
    /// The run may not start, because of a limit or a strength of 0.
    Refused,
    Over,
}

impl Status {
    /// The status of a run whose tick has said that it is no longer running.
    pub fn after(life: Life) -> Self {
        if life == Life::Resting { Self::Resting } else { Self::Over }
    }
}

/// One effect of one play. A crowd's frame mostly waits for memory, so a run fills exactly one cache line.
#[repr(align(64))]
pub(super) struct Run {
    pub spec: Rc<Spec>,
    pub status: Status,
    /// The fraction of the effect that the mixer has granted.
    pub mixer_share: f32,
    pub info: RunInfo,
    pub seed: u64,
    /// The run's index in its play's `in_views`.
    view_index: u8,
    state: AnyState,
}

const _: () = assert!(size_of::<Run>() == 64);

/// Which method of `Effect` a run calls.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Wait,
    Tick,
    Pause,
    Cancel,
}

impl Run {
    #[inline(always)]
    pub fn new(spec: &Rc<Spec>, view_index: u8, seed: u64) -> Self {
        let (info, state) = (RunInfo { age: -spec.common.delay, ..RunInfo::default() }, AnyState::default());
        Self { spec: spec.clone(), status: Status::Delayed, mixer_share: 1.0, info, seed, view_index, state }
    }

    pub fn in_view<'a>(&self, play: &'a Play) -> &'a HitInView {
        &play.in_views[usize::from(self.view_index)]
    }

    pub fn limit_key(&self, play: &Play) -> LimitKey {
        (self.spec.key, (self.spec.facts.scope == Scope::View).then(|| self.in_view(play).view))
    }

    /// Calls a method of the run's effect. Only a tick can end the run.
    #[inline(always)]
    pub fn call(
        &mut self,
        method: Method,
        play: &Play,
        inputs: &Inputs,
        shared: &mut SharedState,
        totals: &mut Totals,
    ) -> Life {
        let Self { ref spec, ref mut mixer_share, ref info, seed, view_index, ref mut state, .. } = *self;
        let Spec { key, common, facts, effect, .. } = &**spec;
        let frame = &mut Frame {
            key: *key,
            common,
            facts,
            play,
            hit: &play.hit,
            run: info,
            seed,
            view_index,
            inputs,
            shared,
            mixer_share,
        };
        match method {
            Method::Wait => effect.wait(frame, totals),
            Method::Tick => return effect.tick(frame, state, totals),
            Method::Pause => effect.pause(frame, state, totals),
            Method::Cancel => effect.cancel(frame, state, totals),
        }
        Life::Running
    }
}

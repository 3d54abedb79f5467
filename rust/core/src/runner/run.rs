//! One effect of one play, from its delay to its end.

use std::rc::Rc;

use super::limits::Gate;
use super::plays::Play;
use crate::effect::{Frame, Scope, Spec};
use crate::ids::PlayId;
use crate::play::Sight;
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Played since the last frame, so no time has passed for it.
    New,
    Waiting,
    Running,
    Over,
}

pub(super) struct Run {
    pub spec: Rc<Spec>,
    pub play: PlayId,
    pub scope: Scope,
    pub sight: Sight,
    pub stage: Stage,
    /// Below 0 during the delay.
    pub age: f32,
    pub count: u32,
    pub seed: u64,
    pub memory: f32,
}

impl Run {
    pub fn new(spec: &Rc<Spec>, play: PlayId, sight: Sight, seed: u64) -> Self {
        let (scope, age) = (spec.effect.scope(), -spec.common.delay);
        Self { spec: spec.clone(), play, scope, sight, stage: Stage::New, age, count: 0, seed, memory: 0.0 }
    }

    pub fn gate(&self) -> Gate {
        (self.spec.key, (self.scope == Scope::View).then_some(self.sight.view))
    }

    /// Calls `act` with the effect and its view of this frame.
    pub fn with_frame<R>(&mut self, play: &Play, settings: &Settings, act: impl FnOnce(&Spec, &mut Frame) -> R) -> R {
        let mut frame = Frame {
            play: play.id,
            key: self.spec.key,
            common: &self.spec.common,
            hit: &play.hit,
            sight: &self.sight,
            views: play.views,
            settings,
            age: self.age,
            count: self.count,
            fade: play.fade,
            seed: self.seed,
            memory: &mut self.memory,
        };
        act(&self.spec, &mut frame)
    }
}

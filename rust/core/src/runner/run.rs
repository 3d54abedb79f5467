//! One effect of one play, from its delay to its end.

use std::rc::Rc;

use super::hold::LOOP_FADE;
use super::limits::LimitKey;
use super::plays::Play;
use crate::effect::{Frame, Scope, Spec};
use crate::inputs::Inputs;
use crate::lasting::Lasting;
use crate::play::HitInView;
use crate::time::Clock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Delayed,
    Running,
    /// A limit has kept it from starting.
    Refused,
    Over,
}

pub(super) struct Run {
    pub spec: Rc<Spec>,
    pub scope: Scope,
    pub clock: Clock,
    pub loops: bool,
    pub waits_for_hit_stop: bool,
    pub in_view: HitInView,
    pub nearness: f32,
    pub status: Status,
    /// Below 0 during the delay.
    pub age: f32,
    /// What the age gained on this frame.
    pub delta: f32,
    pub held_for: f32,
    pub count: u32,
    pub seed: u64,
    pub memory: f32,
    pub granted: f32,
}

impl Run {
    #[inline(always)]
    pub fn new(spec: &Rc<Spec>, scope: Scope, clock: Clock, in_view: HitInView, nearness: f32, seed: u64) -> Self {
        Self {
            spec: spec.clone(),
            scope,
            clock,
            loops: spec.effect.loops(),
            waits_for_hit_stop: spec.effect.waits_for_hit_stop(),
            in_view,
            nearness,
            status: Status::Delayed,
            age: -spec.common.delay,
            delta: 0.0,
            held_for: 0.0,
            count: 0,
            seed,
            memory: 0.0,
            granted: 1.0,
        }
    }

    /// The age at which a held play keeps it.
    pub fn peak(&self) -> Option<f32> {
        Some(self.spec.effect.peak(&self.spec.common.easing)? * self.spec.common.duration)
    }

    pub fn limit_key(&self) -> LimitKey {
        (self.spec.key, (self.scope == Scope::View).then_some(self.in_view.view))
    }

    /// The effect, and its view of this frame.
    pub fn frame<'a>(
        &'a mut self,
        play: &'a Play,
        inputs: &'a Inputs,
        lasting: &'a mut Lasting,
    ) -> (&'a Spec, Frame<'a>) {
        let frame = Frame {
            play: play.id,
            key: self.spec.key,
            common: &self.spec.common,
            hit: &play.hit,
            in_view: &self.in_view,
            views: play.views,
            settings: &inputs.settings,
            inputs,
            age: self.age,
            delta: self.delta,
            is_held: play.hit.is_held && self.peak().is_some(),
            held_for: self.held_for,
            count: self.count,
            fade: if self.loops { play.fade * (1.0 - play.released_for / LOOP_FADE) } else { play.fade },
            nearness: self.nearness,
            seed: self.seed,
            mix: &play.mix,
            exposure: play.exposure,
            memory: &mut self.memory,
            granted: &mut self.granted,
            lasting,
        };
        (&self.spec, frame)
    }
}

//! Effects written in a script. The core keeps their time and limits, and the engine side calls them.

use std::rc::Rc;

use glam::Vec2;

use crate::Rgba;
use crate::easing::Easing;
use crate::effect::{Asset, Effect, Frame, Life, Scope, Spec};
use crate::ids::{PlayId, ViewSet};
use crate::lasting::Lasting;
use crate::mixer::{PlayMix, TimeAsk, TimeKind};
use crate::play::{Caption, Hit, HitInView};
use crate::settings::Settings;
use crate::totals::{NodeTotals, Totals, ViewTotals};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first frame: a start, then a tick.
    Start,
    Tick,
    End,
}

#[derive(Clone)]
pub struct CustomCall {
    pub script: Asset,
    pub phase: Phase,
    /// The same for each call of one run.
    pub run: u64,
    pub play: PlayId,
    pub hit: Hit,
    pub views: ViewSet,
    /// In its first view.
    pub in_view: HitInView,
    pub mix: PlayMix,
    pub age: f32,
    pub delta: f32,
    pub is_held: bool,
    pub duration: f32,
    pub progress: f32,
    pub strength: f32,
    /// How much is left by the effect's easing.
    pub left: f32,
}

/// What a script adds to a frame. Each kind obeys the setting that the built-in effect of that kind does.
#[derive(Clone)]
pub enum Addition {
    OffsetTarget(Vec2),
    RotateTarget(f32),
    ScaleTarget(Vec2),
    FlashTarget(Rgba),
    OffsetCamera(Vec2),
    RotateCamera(f32),
    ZoomCamera(f32),
    Trauma(f32),
    FlashScreen(Rgba),
    SlowTime(f32),
    Rumble {
        weak: f32,
        strong: f32,
    },
    /// Sparks or a number, with a caption in place of the play's.
    Launch(Rc<Spec>, Option<Caption>),
    /// Ends the effect.
    End,
}

impl CustomCall {
    pub(crate) fn add(&self, addition: Addition, settings: &Settings, lasting: &mut Lasting, totals: &mut Totals) {
        let hit = &self.hit;
        let mut node = |add: &dyn Fn(&mut NodeTotals)| {
            if hit.target.is_some() {
                add(totals.nodes.of_target(hit));
            }
        };
        // What reaches the player, and not the target, fades with the hit's distance.
        let [shake, motion, flashes, hit_stop, rumble] =
            [settings.shake, settings.motion, settings.flashes, settings.hit_stop, settings.rumble]
                .map(|level| level * hit.nearness);
        match addition {
            Addition::OffsetTarget(offset) => node(&|node| node.shift(hit.lift(offset) * settings.motion)),
            Addition::RotateTarget(angle) => node(&|node| node.rotate(hit.clockwise() * angle * settings.motion)),
            Addition::ScaleTarget(by) => {
                let by = Vec2::ONE.lerp(by, settings.motion);
                node(&|node| node.own_stretch.scale(by.extend(if hit.is_3d() { by.x } else { 1.0 })));
            }
            Addition::FlashTarget(color) => node(&|node| node.flash.add(color, settings.flashes)),
            Addition::OffsetCamera(offset) => self.each_view(totals, |view| view.offset += offset * shake),
            Addition::RotateCamera(angle) => self.each_view(totals, |view| view.lean(angle * motion)),
            Addition::ZoomCamera(by) => {
                self.each_view(totals, |view| view.punch_zoom(libm::logf(by.max(0.01)) * motion, Vec2::ZERO));
            }
            Addition::Trauma(amount) => {
                for view in self.views.iter() {
                    let (amount, present) = (amount * hit.nearness, lasting.trauma(view).total());
                    let ceiling = lasting.mixer.trauma_ceiling(view, present, amount.min(1.0), &self.mix);
                    lasting.trauma_mut(view).add(amount, ceiling, hit.ignore_pause);
                }
            }
            Addition::FlashScreen(color) => self.each_view(totals, |view| view.screen.flash.add(color, flashes)),
            Addition::SlowTime(scale) => {
                let (scale, seconds) = (1.0 + (scale - 1.0) * hit_stop, (self.duration - self.age).max(1e-3));
                let (weight, is_after_calm) = (self.mix.weight(), self.mix.is_after_calm);
                let ask = TimeAsk { kind: TimeKind::Slow, seconds, weight, is_after_calm };
                if scale < 1.0 && (self.is_held || lasting.mixer.lets_script_slow(self.run, ask)) {
                    totals.time.slow_to(scale, hit.ignore_pause);
                }
            }
            Addition::Rumble { weak, strong } => {
                let [weak, strong] = [weak, strong].map(|motor| motor.clamp(0.0, 1.0) * rumble);
                totals.rumble(self.hit.device, weak, strong);
            }
            // These are the runner's.
            Addition::Launch(..) | Addition::End => {}
        }
    }

    fn each_view(&self, totals: &mut Totals, add: impl Fn(&mut ViewTotals)) {
        self.views.iter().for_each(|view| add(totals.view(view)));
    }
}

pub struct Custom {
    pub script: Asset,
    pub needs_target: bool,
}

impl Custom {
    fn call(&self, phase: Phase, frame: &Frame, totals: &mut Totals) {
        totals.custom_calls.push(CustomCall {
            script: self.script.clone(),
            phase,
            run: frame.id(),
            play: frame.play,
            hit: frame.hit.clone(),
            views: frame.views,
            in_view: *frame.in_view,
            mix: *frame.mix,
            age: frame.age,
            delta: frame.delta,
            is_held: frame.is_held,
            duration: frame.common.duration,
            progress: frame.progress(),
            strength: frame.strength(),
            left: frame.common.easing.left(frame.progress()),
        });
    }
}

impl Effect for Custom {
    fn scope(&self) -> Scope {
        if self.needs_target { Scope::Target } else { Scope::Game }
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(0.0))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let life =
            frame.for_duration(|_| self.call(if frame.is_first() { Phase::Start } else { Phase::Tick }, frame, totals));
        if life == Life::Over {
            self.cancel(frame, totals);
        }
        life
    }

    fn cancel(&self, frame: &mut Frame, totals: &mut Totals) {
        self.call(Phase::End, frame, totals);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn is_started_ticked_and_ended() {
        let custom = Custom { script: std::rc::Rc::new(()), needs_target: false };
        let seen = track(custom, 0.05, |totals| totals.custom_calls.last().unwrap().phase);
        assert_eq!(seen, [Phase::Start, Phase::Tick, Phase::Tick, Phase::End]);
    }
}

//! What custom effects add to a frame. The binding calls their scripts, and hands the results in here.

use std::rc::Rc;

use glam::Vec2;

use super::plays::Slot;
use super::state::Runner;
use super::step::Wave;
use crate::Rgba;
use crate::effect::Spec;
use crate::hit::{Caption, Hit};
use crate::mixer::{TimeAsk, TimeKind};
use crate::settings::Settings;
use crate::shared::SharedState;
use crate::slowings::Slowing;
use crate::totals::{CustomCall, NodeTotals, Totals, ViewTotals};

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

impl Runner {
    /// Takes the calls that the binding must now make to the scripts of custom effects, in order.
    pub fn take_custom_calls(&mut self) -> Vec<CustomCall> {
        std::mem::take(&mut self.totals.custom_calls)
    }

    /// Applies one `addition` that a script has made during `call`. Does nothing if the play has ended.
    pub fn add(&mut self, call: &CustomCall, addition: Addition) {
        match addition {
            _ if !self.is_playing(call.play) => {}
            Addition::End => self.end_run(call.play, call.run),
            Addition::Launch(spec, caption) => self.launch_for(call, &spec, caption),
            _ => call.add(addition, &self.inputs.settings, &mut self.shared, &mut self.totals),
        }
    }

    /// Starts particles on this frame as a child play, and keeps the custom effect's play alive until they end.
    fn launch_for(&mut self, call: &CustomCall, spec: &Rc<Spec>, caption: Option<Caption>) {
        let (mut hit, seed) = (Hit { is_held: false, ..call.hit.clone() }, self.rng.u64(..));
        let Some(Slot { play, .. }) = self.plays.get_mut(call.play) else { return };
        play.launches += 1;
        let seed = hit.options.key.map_or(seed, |key| key.wrapping_add(play.launches.into()));
        hit.options.caption = caption.or(hit.options.caption);
        let Some(child) = self.play_child(call.play, [spec], hit, &[call.in_view], 1.0, seed) else { return };
        self.plays.get_mut(child).into_iter().for_each(|slot| slot.play.views = call.views);
        self.run_wave(Wave::Only(&[child]));
        let ends = self.plays.get(child).map_or([0.0; 3], |slot| slot.play.ends);
        if let Some(Slot { play, .. }) = self.plays.get_mut(call.play) {
            play.ends = std::array::from_fn(|mode| play.ends[mode].max(ends[mode]));
        }
    }
}

impl CustomCall {
    fn add(&self, addition: Addition, settings: &Settings, shared: &mut SharedState, totals: &mut Totals) {
        let hit = &self.hit;
        let mut node = |add: &dyn Fn(&mut NodeTotals)| {
            if hit.target.is_some() {
                add(totals.nodes.of_target(hit));
            }
        };
        // Camera, screen, time and rumble effects fade with the hit's distance. Effects on the target don't.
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
                    let (amount, present) = (amount * hit.nearness, shared.trauma(view).total());
                    let ceiling = shared.mixer.trauma_ceiling(view, present, amount.min(1.0), &self.mix);
                    shared.trauma_mut(view).add(amount, ceiling, hit.ignore_pause);
                }
            }
            Addition::FlashScreen(color) => self.each_view(totals, |view| view.screen.flash.add(color, flashes)),
            Addition::SlowTime(scale) => {
                let (scale, seconds) = (1.0 + (scale - 1.0) * hit_stop, (self.duration - self.age).max(1e-3));
                let (weight, is_after_calm) = (self.mix.weight(), self.mix.is_after_calm);
                let ask = TimeAsk { kind: TimeKind::Slow, seconds, weight, is_after_calm };
                if scale < 1.0 && (self.is_held || shared.mixer.lets_script_slow(self.run, ask)) {
                    totals.time.slow_to(scale, hit.ignore_pause);
                    totals.slowings.push(Slowing { scale, spared: None, sound_speed: 1.0 });
                }
            }
            Addition::Rumble { weak, strong } => {
                let [weak, strong] = [weak, strong].map(|motor| motor.clamp(0.0, 1.0) * rumble);
                totals.rumble(self.hit.options.device, weak, strong);
            }
            // `Runner::add` handles these two.
            Addition::Launch(..) | Addition::End => {}
        }
    }

    fn each_view(&self, totals: &mut Totals, add: impl Fn(&mut ViewTotals)) {
        self.views.iter().for_each(|view| add(totals.view(view)));
    }
}

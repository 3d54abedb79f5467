//! One frame: the pass after the game's code, the physics tick, and the moment before the draw.

use std::time::Instant;

use godot::classes::node::InternalMode;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use impact_core::effects::custom::{CustomCall, Phase};
use impact_core::time::{FULL_STOP_BELOW, MAX_STEP, Step};

use super::rig::{Rig, borrow};
use crate::apply::push::push;
use crate::convert::{id_of, node_of};
use crate::effects::{ImpactEffectContext, ScriptHandle};
use crate::nodes::DamageNumberLayer;

impl Rig {
    pub(super) fn pass(&self) {
        let started = Instant::now();
        let (Some(server), Some(mut tree)) = (self.server().filter(|_| self.awake.get()), self.tree()) else { return };
        let Some(real) = self.clock.borrow_mut().step(&mut tree) else { return };
        self.callback_plays.set(0);
        let settings = self.settings.bind().choices().into();
        let Some(step) = self.with_stage(|stage| {
            let scale = stage.runner.totals.time.scale;
            let game = match self.confined_to.get() {
                _ if scale < FULL_STOP_BELOW => 0.0,
                Some(_) => real * scale,
                None => (server.get_process_delta_time() as f32)
                    .min(real.max(MAX_STEP) * Engine::singleton().get_time_scale().max(1.0) as f32),
            };
            let step = Step { real, game, paused: tree.is_paused() };
            stage.runner.settings = settings;
            stage.notice_scene_change(&tree);
            stage.advance(step);
            step
        }) else {
            return;
        };
        self.run_custom_effects();
        self.provide_number_layer();
        self.with_stage(|stage| stage.settle(step));
        self.apply_to_game(real, step.paused);
        self.announce_ends();
        self.busy_seconds.set(started.elapsed().as_secs_f64());
        let is_done = self.with_stage(|stage| stage.runner.is_idle() && stage.runner.totals.custom_calls.is_empty());
        // A play that a listener has just stopped may still hold the time, a node or a sound.
        if is_done == Some(true) && self.pushes.borrow().is_empty() && !self.holds_game() {
            self.sleep();
        }
    }

    fn holds_game(&self) -> bool {
        self.hit_stopped.get()
            || !self.time_scale.borrow().is_idle()
            || !(self.freezer.borrow().is_idle() && self.mixer.borrow().is_idle() && self.rumbler.borrow().is_idle())
    }

    pub(super) fn run_custom_effects(&self) {
        let calls = self.with_stage(|stage| std::mem::take(&mut stage.runner.totals.custom_calls));
        let Some(calls) = calls.filter(|calls| !calls.is_empty()) else { return };
        calls.iter().for_each(|call| _ = self.run_custom_effect(call));
        // They may have freed a canvas.
        self.with_stage(|stage| stage.views.forget());
    }

    fn run_custom_effect(&self, call: &CustomCall) -> Option<()> {
        let script = call.script.downcast_ref::<ScriptHandle>()?;
        // An earlier call of this frame may have stopped the play. A run that never started has no end.
        let mut context = match call.phase {
            Phase::End => self.contexts.borrow_mut().remove(&call.run)?,
            _ if !self.is_playing(call.play) => return None,
            _ => self.contexts.borrow_mut().entry(call.run).or_insert_with(ImpactEffectContext::new_gd).clone(),
        };
        context.bind_mut().prepare(call);
        self.calling_back(|| script.call(call.phase, &context));
        self.with_stage(|stage| {
            let runner = &mut stage.runner;
            if runner.is_playing(call.play) {
                context
                    .bind()
                    .additions()
                    .iter()
                    .for_each(|&addition| call.add(addition, &runner.settings, &mut runner.totals));
            }
        })
    }

    /// The parent of Impact's own nodes. It is made anew if the game has freed it.
    pub(super) fn keeper(&self) -> Option<Gd<Node>> {
        self.keeper.get().and_then(node_of).or_else(|| {
            let (mut server, mut keeper) = (self.tree().and(self.server())?, Node::new_alloc());
            keeper.set_name("Parts");
            self.keeper.set(Some(id_of(&keeper)));
            server.add_child_ex(&keeper).internal(InternalMode::BACK).done();
            node_of(id_of(&keeper))
        })
    }

    fn provide_number_layer(&self) {
        let lacking = self.with_stage(|stage| {
            !stage.runner.totals.numbers.is_empty() && stage.number_layer.and_then(node_of::<Node>).is_none()
        });
        if let Some(mut keeper) = lacking.filter(|&lacking| lacking).and_then(|_| self.keeper()) {
            let layer = DamageNumberLayer::new_alloc();
            self.with_stage(|stage| stage.number_layer = Some(id_of(&layer)));
            keeper.add_child(&layer);
        }
    }

    /// The appliers that change the game, or may run its code.
    pub(super) fn apply_to_game(&self, seconds: f32, paused: bool) {
        let taken = self.with_stage(|stage| {
            let totals = &mut stage.runner.totals;
            self.pushes.borrow_mut().append(&mut totals.pushes);
            if self.confined_to.get().is_none() {
                self.time_scale.borrow_mut().apply(totals.time.scale, paused, stage.project.stop_physics);
                self.rumbler.borrow_mut().apply(&totals.motors, seconds);
            }
            (totals.time.hit_stopped, totals.frozen.clone(), totals.voices.clone(), stage.project.clone())
        });
        let Some((hit_stopped, frozen, voices, project)) = taken else { return };
        self.calling_back(|| {
            borrow(&self.freezer, |freezer| freezer.apply(&frozen));
            let keeper = (!voices.is_empty()).then(|| self.keeper()).flatten();
            borrow(&self.mixer, |mixer| mixer.apply(&voices, keeper, &project));
        });
        if !self.pushes.borrow().is_empty() && !self.pushes_need_a_tick() {
            self.flush_pushes();
        }
        if self.hit_stopped.replace(hit_stopped) != hit_stopped {
            self.emit(&if hit_stopped { "hit_stop_started" } else { "hit_stop_ended" }.into(), &[]);
        }
    }

    /// Between ticks, an interpolated body would judder, and one on a physics thread can't be swept.
    fn pushes_need_a_tick(&self) -> bool {
        self.tree().is_some_and(|tree| tree.is_physics_interpolation_enabled())
            || ProjectSettings::singleton().get_setting("physics/2d/run_on_separate_thread").booleanize()
    }

    fn flush_pushes(&self) {
        self.calling_back(|| self.pushes.take().into_iter().for_each(|(target, motion)| push(target, motion)));
    }

    pub(super) fn physics_tick(&self) {
        let (Some(mut server), Some(tree)) = (self.server(), self.tree()) else { return };
        if tree.is_physics_interpolation_enabled() {
            self.with_stage(|stage| stage.targets.items.note_physics_tick());
        }
        if self.time_scale.borrow().is_held() {
            // Deferred calls run after the game's `_physics_process`, and before the step.
            server.call_deferred("_hold_physics", &[]);
        }
        self.flush_pushes();
    }

    pub(super) fn before_draw(&self) {
        let started = Instant::now();
        let Some(tree) = self.tree() else { return };
        self.with_stage(|stage| {
            if !Engine::singleton().is_in_physics_frame() {
                self.time_scale.borrow_mut().apply_again(tree.is_paused(), stage.project.stop_physics);
            }
            stage.draw(tree.is_physics_interpolation_enabled());
        });
        self.busy_seconds.set(self.busy_seconds.get() + started.elapsed().as_secs_f64());
    }
}

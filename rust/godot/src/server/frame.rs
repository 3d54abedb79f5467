//! One frame, phase by phase. `docs/architecture.md` has the table of them.

use std::time::Instant;

use godot::classes::{AudioServer, Engine};
use godot::prelude::*;
use impact_core::inputs::CameraTuning;
use impact_core::time::{FULL_STOP_BELOW, MAX_STEP, Step};
use impact_core::totals::{CustomCall, TimeTotals};
use smallvec::SmallVec;

use super::runtime::{Pipeline, Runtime};
use super::{stops, waking};
use crate::control::{Phase, time};
use crate::convert::id_of;
use crate::direct;
use crate::request::LateAimer;
use crate::scene::cameras;

/// The pass, after the game's `_process`. Advances the plays by one frame, and applies all that is not drawn.
///
/// The game's code runs in the extra steps of spared nodes, and in `run_scripts`, `control` and `announce`, and may do anything there, even end the server.
/// So no phase counts on what the one before has found in the scene.
pub fn pass(runtime: &Runtime) {
    let started = Instant::now();
    let Some(mut tree) = runtime.host.tree().filter(|_| runtime.host.is_awake()) else { return };
    let Some(step) = measure_step(runtime, &mut tree) else { return };
    runtime.events.begin_frame();
    runtime.controls.step_spared(Phase::Process, &tree);
    if runtime.host.tree().is_none() {
        return;
    }
    observe(runtime, &tree);
    simulate(runtime, step);
    run_scripts(runtime);
    settle(runtime, step);
    spawn(runtime, step);
    control(runtime, &tree, step.real);
    announce(runtime);
    runtime.load.busy_seconds.set(started.elapsed().as_secs_f64());
    // A play that a listener has just stopped may still hold the time, a node or a sound.
    let is_done =
        runtime.pipeline.with(|pipeline| pipeline.runner.is_idle() && pipeline.drawing.is_idle()) == Some(true);
    if is_done && runtime.controls.is_idle() && !runtime.events.is_hit_stopped() && !runtime.watcher.is_on() {
        waking::sleep(runtime);
    }
}

/// The real and game seconds that this frame counts for. `None` if the frame has already had its pass.
fn measure_step(runtime: &Runtime, tree: &mut Gd<SceneTree>) -> Option<Step> {
    let real = runtime.timer.borrow_mut().step(tree)?;
    let TimeTotals { scale, slow_motion, .. } = runtime.pipeline.with(|pipeline| pipeline.runner.totals().time)?;
    let game = if scale < FULL_STOP_BELOW {
        0.0
    } else if runtime.host.is_confined() {
        // The editor's preview leaves the engine's scale alone.
        real * scale
    } else {
        let longest = real.max(MAX_STEP) * Engine::singleton().get_time_scale().max(1.0) as f32;
        (time::evened(runtime.host.node()?.get_process_delta_time()) as f32).min(longest)
    };
    // A game that stops its own time has made a hit-stop of its own.
    let own_scale = Some(Engine::singleton().get_time_scale() as f32).filter(|_| !runtime.host.is_confined());
    let own_scale = own_scale.filter(|&scale| scale >= FULL_STOP_BELOW).unwrap_or(1.0);
    Some(Step { real, game, slowed: real * slow_motion * own_scale, paused: tree.is_paused() })
}

/// Tells the runner what it needs of the engine: the settings, the cameras, what is gone and what is protected.
fn observe(runtime: &Runtime, tree: &Gd<SceneTree>) {
    let project = runtime.project();
    runtime.pipeline.with(|pipeline| {
        pipeline.follow_scene_change(tree);
        let Pipeline { scene, runner, drawing, .. } = pipeline;
        drawing.end_exits_of_returned(runner, None);
        runner.inputs.settings = runtime.choices.get().into();
        runner.inputs.unfinished_scenes = runtime.controls.unfinished_scenes();
        runner.inputs.sound_speed = AudioServer::singleton().get_playback_speed_scale();
        scene.spaces.release_views(false, |view| runner.lose_view(view));
        runtime.guard.checkpoint("observe");
        let views: SmallVec<[_; 4]> =
            scene.spaces.views.in_use().map(|(view, viewport)| (view, viewport.clone())).collect();
        for (view, viewport) in views {
            let grid = scene.view_grid(&viewport, *runner.brush(view));
            runner.inputs.set_camera(view, CameraTuning { grid, ..cameras::settings(&viewport, &project).tuning });
        }
        runner.lose_targets(|target| !direct::is_alive(target), |targets| scene.known.outside_tree(targets));
        runner.inputs.overlays = scene.spaces.views.overlays();
        if project.mix.enabled {
            scene.protected.read(tree, &mut scene.known, &mut scene.opaque_regions, &mut runner.inputs.protected);
        } else {
            (scene.protected, runner.inputs.protected) = Default::default();
        }
        scene.age_measures();
    });
}

/// The limits choose what starts, and each running effect adds to the frame's totals.
fn simulate(runtime: &Runtime, step: Step) {
    runtime.pipeline.with(|Pipeline { scene, styles, runner, .. }| {
        runner.advance_in(&mut LateAimer { scene, styles }, step);
        runtime.guard.checkpoint("simulate");
    });
}

/// Calls the custom effects, which add to the totals too.
pub fn run_scripts(runtime: &Runtime) {
    let calls = runtime.pipeline.with(|pipeline| pipeline.runner.take_custom_calls()).unwrap_or_default();
    calls.iter().for_each(|call| run_script(runtime, call));
    if !calls.is_empty() {
        // The scripts may have freed a canvas.
        runtime.pipeline.with(|pipeline| pipeline.scene.spaces.forget());
    }
}

fn run_script(runtime: &Runtime, call: &CustomCall) {
    // An earlier call of this frame may have stopped the play.
    let root = runtime.pipeline.with(|pipeline| pipeline.runner.root_of(call.play)).flatten();
    let additions = runtime.events.calling_back(|| {
        runtime.guard.checkpoint("scripts");
        runtime.scripts.call(call, root)
    });
    runtime.pipeline.with(|pipeline| additions.into_iter().for_each(|addition| pipeline.runner.add(call, addition)));
}

/// Trauma becomes shake, and the flash guard softens what is too much. The totals are final after this.
fn settle(runtime: &Runtime, step: Step) {
    runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
        let coverage = |target, is_3d| {
            if is_3d { Some(scene.measures_3d(target).coverage) } else { scene.measures(target).coverage }
        };
        runner.settle(step, coverage);
        runtime.guard.checkpoint("settle");
    });
}

/// The frame's particles, marks, afterimages and pieces join those that live.
fn spawn(runtime: &Runtime, step: Step) {
    let spawned = runtime.pipeline.with(|Pipeline { scene, runner, drawing, .. }| {
        let lost = drawing.spawn(runner, step, scene);
        runtime.load.count_dropped(
            lost.particles,
            "there are too many numbers, sparks, rings or shapes, so the oldest give way",
        );
        runtime.load.count_dropped(lost.afterimages, "there are too many afterimages, so the oldest give way");
        if runner.journal.is_some() {
            runner.close_journal_page(&lost.crowded_out);
        }
        runtime.guard.checkpoint("spawn");
        drawing.take_new_nodes()
    });
    for node in spawned.into_iter().flatten() {
        match runtime.host.own_nodes() {
            Some(mut parent) => runtime.events.calling_back(|| parent.add_child(&node)),
            None => node.free(),
        }
    }
}

/// Applies the time scale, freezes, real knockback, sound and rumble, and the game's own scenes and methods.
pub fn control(runtime: &Runtime, tree: &Gd<SceneTree>, seconds: f32) {
    let orders = |Pipeline { scene, styles, runner, .. }: &mut Pipeline| {
        let mut orders = runtime.controls.orders(runner.totals(), &scene.spaces.views);
        orders.scenes.iter_mut().for_each(|wanted| wanted.move_to_anchor(&mut LateAimer { scene, styles }));
        orders
    };
    let Some(mut orders) = runtime.pipeline.with(orders) else { return };
    let (project, is_hit_stopped) = (runtime.project(), orders.time.hit_stopped);
    if !runtime.host.is_confined() {
        runtime.controls.apply_to_engine(&orders, seconds, tree, &project);
    }
    runtime.events.calling_back(|| {
        if runtime.controls.properties.ask(std::mem::take(&mut orders.properties)) {
            runtime.host.call_around_draw("_write_properties", "_restore_properties");
        }
        let needs_parent = !orders.voices.is_empty() || !orders.frozen.is_empty();
        let parent = needs_parent.then(|| runtime.host.own_nodes()).flatten();
        runtime.controls.apply_to_nodes(orders, tree, parent.as_ref().map(id_of), &project);
        runtime.host.follow_phases(!runtime.controls.freezer.is_idle());
        runtime.guard.checkpoint("control");
    });
    runtime.events.announce_hit_stop(is_hit_stopped);
}

/// Emits `finished`.
fn announce(runtime: &Runtime) {
    stops::end(runtime, |_| runtime.guard.checkpoint("announce"));
}

/// In `frame_pre_draw`, after the game's tweens and timers: lays the totals over the nodes' present values.
pub fn draw(runtime: &Runtime) {
    let started = Instant::now();
    let Some(tree) = runtime.host.tree() else { return };
    let project = runtime.project();
    runtime.controls.before_draw();
    // In a frame that the game draws with `force_draw`, the properties have not been written yet.
    write_properties(runtime);
    let drawn = runtime.events.calling_back(|| runtime.controls.properties.drawn());
    runtime.pipeline.with(|Pipeline { scene, runner, drawing, placed_later, .. }| {
        let moves = placed_later.take_moves();
        if !moves.is_empty() {
            moves.iter().for_each(|(&play, &by)| runner.move_play(play, by));
            drawing.move_particles(|play| moves.get(&runner.root_of(play)?).copied());
        }
        drawing.end_exits_of_returned(runner, None);
        runner.show_new_entrances();
        drawing.draw(runner, &drawn, scene, &project, tree.is_physics_interpolation_enabled());
        runtime.guard.checkpoint("draw");
    });
    let busy = &runtime.load.busy_seconds;
    busy.set(busy.get() + started.elapsed().as_secs_f64());
}

/// Writes the properties that effects change. Runs after the frame's last tween.
pub fn write_properties(runtime: &Runtime) {
    runtime.events.calling_back(|| runtime.controls.properties.write());
}

/// Puts the game's own property values back. Runs after the draw, or at the latest before the game's next callback.
pub fn restore_properties(runtime: &Runtime) {
    runtime.events.calling_back(|| runtime.controls.properties.restore());
}

/// In `frame_post_draw`: takes back what was only for the draw.
pub fn after_draw(runtime: &Runtime) {
    runtime.pipeline.with(|pipeline| pipeline.drawing.after_draw());
    runtime.controls.after_draw();
    restore_properties(runtime);
}

/// Arranges for frozen nodes to be skipped. Runs as the tree begins `_process` or `_physics_process`, during a freeze.
pub fn begin_phase(runtime: &Runtime, phase: Phase) {
    runtime.controls.after_draw();
    runtime.events.calling_back(|| runtime.controls.freezer.skip_nodes_in_thread_groups(phase));
    // The queue of a thread group runs just before the engine lists the nodes to call.
    if let Some(mut node) = runtime.host.node() {
        node.call_deferred_thread_group("_skip_frozen_nodes", &[(phase == Phase::Physics).to_variant()]);
    }
}

/// Under physics interpolation, records the nodes' present positions as their previous ones.
pub fn note_places(runtime: &Runtime) {
    runtime.pipeline.with(|pipeline| pipeline.drawing.note_physics_tick());
}

/// At the start of each physics tick, before the game's `_physics_process`.
pub fn physics_tick(runtime: &Runtime) {
    let Some(tree) = runtime.host.tree() else { return };
    restore_properties(runtime);
    if tree.is_physics_interpolation_enabled() {
        note_places(runtime);
    }
    runtime.guard.checkpoint("physics");
    if runtime.events.calling_back(|| runtime.controls.begin_physics_tick()) {
        // Deferred calls run after the game's `_physics_process`, and before the step.
        runtime.host.call_deferred("_before_physics_step");
    }
    runtime.controls.step_spared(Phase::Physics, &tree);
}

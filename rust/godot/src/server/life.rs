//! A server's life: entering the tree, waking for plays, falling asleep, and leaving.

use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::{DisplayServer, Engine, RenderingServer};
use godot::prelude::*;

use super::runtime::{Pipeline, Runtime};
use super::{frame, monitors, plays};
use crate::project::Project;
use crate::report::warn;

pub fn enter(runtime: &Rc<Runtime>) {
    let (Some(mut node), confinement) = (runtime.host.node(), runtime.host.confinement()) else { return };
    let is_confined = confinement.is_some();
    if Engine::singleton().is_editor_hint() && !is_confined {
        return;
    }
    runtime.host.enter(&mut node);
    let root = confinement.or_else(|| node.get_tree().get_root().map(Gd::upcast));
    runtime.pipeline.with(|pipeline| pipeline.scene.spaces.views.set_root(root, is_confined));
    read_project(runtime);
    if !is_confined && Runtime::main().is_none() {
        Runtime::set_main(Some(runtime));
        monitors::add(&node);
        if runtime.project().save_settings {
            crate::report::after(|| runtime.settings.clone().bind_mut().open());
        }
    }
}

pub fn read_project(runtime: &Runtime) {
    let project = Project::read();
    runtime.library.with(|library| library.set_folder(&project.recipes_folder));
    runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
        (scene.spaces.scales, runner.inputs.mix) = (project.scales, project.mix);
    });
    runtime.project.replace(Rc::new(project));
}

/// Loads the recipes and compiles the shaders, so that no first hit has to.
pub fn ready(runtime: &Runtime) {
    let Some(node) = runtime.host.own_nodes().and(runtime.host.node()).filter(|_| !runtime.host.is_confined()) else {
        return;
    };
    runtime.library.with(|library| library.preload());
    if DisplayServer::singleton().get_name() != "headless" {
        warm_up(runtime);
        // A 3D scene may come at any later time, and a 2D game shouldn't pay for its shaders.
        if let Some(mut root) = node.get_tree().get_root() {
            root.connect_flags("child_entered_tree", &node.callable("_warm_up").unbind(1), ConnectFlags::DEFERRED);
        }
    }
}

/// Draws each shader that the game may need and that hasn't been drawn yet, for one frame.
pub fn warm_up(runtime: &Runtime) {
    let Some(node) = runtime.host.tree().and(runtime.host.node()) else { return };
    let (mut server, end) = (RenderingServer::singleton(), node.callable("_end_warm_up"));
    let has_begun = runtime.pipeline.with(|pipeline| pipeline.drawing.begin_warm_up(&mut pipeline.scene));
    if has_begun == Some(true) && !server.is_connected("frame_post_draw", &end) {
        server.connect_flags("frame_post_draw", &end, ConnectFlags::ONE_SHOT);
    }
}

/// Returns whether passes will come. Nothing may begin without them, because nothing would end it.
#[must_use]
pub fn wake(runtime: &Runtime) -> bool {
    let host = &runtime.host;
    if host.is_awake() {
        return true;
    }
    let Some(mut node) = host.tree().and(host.node()) else { return false };
    if !node.can_process() {
        warn!("nothing can play while Impact's process_mode stops it. Set that to PROCESS_MODE_ALWAYS.");
        return false;
    }
    host.set_awake(true);
    let idle = runtime.clock.borrow_mut().wake(node.get_process_delta_time());
    runtime.pipeline.with(|pipeline| pipeline.runner.rest(idle));
    // Processing that is turned on inside a `_process` begins only with the next frame, so that frame's pass is owed.
    // Two deferred calls tell that case from the others. The thread group's queue runs right after the nodes'
    // `_process`, and then comes first. Anywhere else the main queue comes first, and cancels the debt.
    host.owes_pass.set(true);
    node.call_deferred("_cancel_owed_pass", &[]);
    node.call_deferred_thread_group("_run_owed_pass", &[]);
    true
}

/// Puts every drawn value back, and stops the callbacks. No play may be left.
pub fn sleep(runtime: &Runtime) {
    runtime.host.set_awake(false);
    runtime.clock.borrow_mut().sleep();
    runtime.load.busy_seconds.set(0.0);
    runtime.events.begin_frame();
    let tree = runtime.host.node().and_then(|node| node.get_tree_or_null());
    let (project, is_interpolating) =
        (runtime.project(), tree.is_some_and(|tree| tree.is_physics_interpolation_enabled()));
    runtime.pipeline.with(|Pipeline { scene, runner, drawing, placed_later }| {
        placed_later.take_moves();
        // That empties the totals, so this draws the game as it is.
        runner.stop_all();
        drawing.draw(runner, &[], scene, &project, is_interpolating);
        scene.spaces.release_views(true, |view| runner.lose_view(view));
        scene.forget_nodes();
    });
}

/// Ends every play, and gives the game back all that they held, now: no further pass may come.
pub fn restore_all(runtime: &Runtime) {
    let Some(tree) = runtime.host.tree() else { return };
    let _closed = runtime.host.close();
    plays::stop_all(runtime);
    runtime.controls.drop_pushes();
    frame::run_scripts(runtime);
    runtime.scripts.clear();
    frame::control(runtime, &tree, 0.0);
    runtime.controls.freezer.release_thawed_bodies();
    runtime.host.follow_phases(false);
    sleep(runtime);
}

pub fn rewind(runtime: &Runtime, by_hand: bool) {
    restore_all(runtime);
    runtime.clock.borrow_mut().is_by_hand = by_hand;
    runtime.pipeline.with(|Pipeline { runner, .. }| {
        runner.rest(60.0);
        runner.set_seed(1);
    });
}

pub fn exit(runtime: &Rc<Runtime>) {
    runtime.host.listen(false);
    restore_all(runtime);
    runtime.host.leave();
    runtime.pipeline.with(|pipeline| pipeline.drawing.end_warm_up());
    save_settings(runtime);
    if Runtime::main().is_some_and(|main| Rc::ptr_eq(&main, runtime)) {
        Runtime::set_main(None);
        monitors::remove();
        runtime.controls.wait_for_audio_thread();
    }
}

pub fn save_settings(runtime: &Runtime) {
    crate::report::after(|| runtime.settings.clone().bind_mut()._save_if_changed());
}

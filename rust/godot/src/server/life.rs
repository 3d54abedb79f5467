//! A server's life: entering the tree, warming up, and leaving.

use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::{DisplayServer, Engine, RenderingServer};
use godot::prelude::*;

use super::runtime::{Pipeline, Runtime};
use super::{frame, monitors, stops, waking};
use crate::project::Project;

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
            crate::report::with_warnings_after(|| runtime.settings.clone().bind_mut().open());
        }
    }
}

pub fn read_project(runtime: &Runtime) {
    let project = Project::read();
    runtime.library.with(|library| library.set_folder(&project.recipes_folder));
    runtime.pipeline.with(|Pipeline { scene, styles, runner, .. }| {
        styles.read_project(&project);
        (scene.spaces.scales, runner.inputs.mix) = (project.scales, project.mix);
    });
    runtime.project.replace(Rc::new(project));
}

/// Loads the recipes, the styles and the font, and compiles the shaders, so that no first hit has to.
pub fn ready(runtime: &Runtime) {
    let Some(node) = runtime.host.own_nodes().and(runtime.host.node()).filter(|_| !runtime.host.is_confined()) else {
        return;
    };
    runtime.library.with(|library| library.preload());
    crate::report::with_warnings_after(|| runtime.pipeline.with(|pipeline| pipeline.styles.preload()));
    warm_up(runtime);
    // A 3D camera may come in the scene's `_ready` or with a later scene, and a 2D game shouldn't pay for 3D shaders.
    runtime.host.call_deferred("_warm_up");
    if let Some(mut root) = node.get_tree().get_root() {
        root.connect_flags("child_entered_tree", &node.callable("_warm_up").unbind(1), ConnectFlags::DEFERRED);
    }
}

/// Draws each shader that the game may need and that hasn't been drawn yet, for one frame.
pub fn warm_up(runtime: &Runtime) {
    let Some(node) = runtime.host.tree().and(runtime.host.node()) else { return };
    let (mut server, end) = (RenderingServer::singleton(), node.callable("_end_warm_up"));
    let has_begun = runtime.pipeline.with(|pipeline| pipeline.drawing.begin_warm_up(&mut pipeline.scene));
    if DisplayServer::singleton().get_name() == "headless" {
        // No frame will be drawn. The shaders have been parsed, and that is all that a first hit would wait for.
        runtime.pipeline.with(|pipeline| pipeline.drawing.end_warm_up());
    } else if has_begun == Some(true) && !server.is_connected("frame_post_draw", &end) {
        server.connect_flags("frame_post_draw", &end, ConnectFlags::ONE_SHOT);
    }
}

/// Ends every play, and restores all that the plays have changed. Does so at once, because no further pass may come.
pub fn restore_all(runtime: &Runtime) {
    let Some(tree) = runtime.host.tree() else { return };
    let _closed = runtime.host.close();
    stops::stop_all(runtime);
    runtime.controls.drop_pushes();
    frame::run_scripts(runtime);
    runtime.scripts.clear();
    frame::control(runtime, &tree, 0.0);
    runtime.controls.freezer.release_thawed_bodies();
    runtime.host.follow_phases(false);
    waking::sleep(runtime);
}

pub fn rewind(runtime: &Runtime, by_hand: bool) {
    restore_all(runtime);
    runtime.timer.borrow_mut().is_by_hand = by_hand;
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
    crate::report::with_warnings_after(|| runtime.settings.clone().bind_mut()._save_if_changed());
}

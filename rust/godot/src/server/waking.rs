//! The server runs only while it has plays. Asleep, it costs a game nothing.

use super::runtime::{Pipeline, Runtime};
use crate::report::warn;

/// Wakes the server, and returns whether passes will come. If not, start nothing, because nothing would end it.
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
    let idle = runtime.timer.borrow_mut().wake(node.get_process_delta_time());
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
    runtime.timer.borrow_mut().sleep();
    runtime.load.busy_seconds.set(0.0);
    runtime.events.begin_frame();
    let tree = runtime.host.node().and_then(|node| node.get_tree_or_null());
    let (project, is_interpolating) =
        (runtime.project(), tree.is_some_and(|tree| tree.is_physics_interpolation_enabled()));
    runtime.pipeline.with(|Pipeline { scene, runner, drawing, placed_later, .. }| {
        placed_later.take_moves();
        // `stop_all` empties the totals, so the draw after it restores the game's own values.
        runner.stop_all();
        drawing.draw(runner, &[], scene, &project, is_interpolating);
        scene.spaces.release_views(true, |view| runner.lose_view(view));
        scene.forget_nodes();
    });
}

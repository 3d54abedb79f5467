//! Stopping plays, and telling the game of those that have ended.

use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;

use super::runtime::{Pipeline, Runtime};
use crate::checks::{between, checked};

pub fn checked_fade(fade: f64) -> f32 {
    checked("stop's fade", fade, between(0.0, 60.0).or_greater()).unwrap_or(0.0) as f32
}

pub fn stop(runtime: &Runtime, id: PlayId, fade: f32) {
    runtime.pipeline.with(
        |Pipeline { drawing, .. }| {
            if fade > 0.0 { drawing.fade_marks(id, fade) } else { drawing.remove_marks(Some(id)) }
        },
    );
    end(runtime, |runner| {
        runner.keys.forget(id);
        runner.stop(id, fade);
    });
}

pub fn stop_loops(runtime: &Runtime, id: PlayId) {
    runtime.pipeline.with(|pipeline| pipeline.runner.stop_loops(id));
}

pub(super) fn stop_on(runtime: &Runtime, target: NodeId) {
    end(runtime, |runner| runner.stop_on(target));
}

pub(super) fn stop_all(runtime: &Runtime) {
    runtime.pipeline.with(|pipeline| pipeline.drawing.remove_marks(None));
    end(runtime, |runner| {
        runner.stop_all();
        runner.rewind_mixer();
        runner.keys = Default::default();
    });
}

/// Lets `stop` end plays, and then tells the game of all that have ended.
pub(super) fn end(runtime: &Runtime, stop: impl FnOnce(&mut Runner)) {
    runtime.pipeline.with(|Pipeline { runner, .. }| {
        stop(runner);
        runtime.events.note_ends(runner.take_finished());
    });
    runtime.events.announce_ends();
}

//! Impact's rows in the debugger's Monitors tab.

use godot::classes::Performance;
use godot::prelude::*;

use super::runtime::{Pipeline, Runtime};

const NAMES: [&str; 4] = ["Impact/Plays", "Impact/Particles", "Impact/Dropped", "Impact/Frame time (ms)"];

pub fn add(server: &Gd<Node>) {
    for (index, name) in (0_i64..).zip(NAMES) {
        Performance::singleton().add_custom_monitor(name, &server.callable("_monitor").bind(&[index.to_variant()]));
    }
}

pub fn remove() {
    NAMES.into_iter().for_each(|name| Performance::singleton().remove_custom_monitor(name));
}

pub fn read(runtime: &Runtime, index: usize) -> Option<f64> {
    let (plays, live) =
        runtime.pipeline.with(|Pipeline { runner, drawing, .. }| (runner.play_count(), drawing.counts(runner)))?;
    let (particles, load) = (live.numbers + live.sparks + live.rings, &runtime.load);
    [plays as f64, particles as f64, load.dropped.get() as f64, load.busy_seconds.get() * 1000.0].get(index).copied()
}

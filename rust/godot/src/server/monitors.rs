//! Impact's rows in the debugger's Monitors tab.

use godot::classes::Performance;
use godot::prelude::*;

use super::{ImpactServer, Rig};

const NAMES: [&str; 4] = ["Impact/Plays", "Impact/Particles", "Impact/Dropped", "Impact/Frame time (ms)"];

pub fn add(server: &Gd<ImpactServer>) {
    for (index, name) in (0_i64..).zip(NAMES) {
        Performance::singleton().add_custom_monitor(name, &server.callable("_monitor").bind(&[index.to_variant()]));
    }
}

pub fn remove() {
    NAMES.into_iter().for_each(|name| Performance::singleton().remove_custom_monitor(name));
}

pub fn read(rig: &Rig, index: usize) -> Option<f64> {
    let [plays, particles, dropped] =
        rig.with_stage(|stage| [stage.runner.play_count(), stage.particles.counts().iter().sum(), stage.dropped])?;
    [plays as f64, particles as f64, dropped as f64, rig.busy_seconds.get() * 1000.0].get(index).copied()
}

//! Gives the tweens of spared nodes their extra time.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use crate::control::bound_tweens::BoundTweens;
use crate::convert::id_of;

/// A step that is too small to see. It tells a tween's `speed_scale`, which has no getter.
const PROBE: f64 = 1e-7;

#[derive(Default)]
pub struct Tweens {
    bound: BoundTweens,
    seen: RefCell<Seen>,
}

/// The state after the last catch-up.
#[derive(Default)]
struct Seen {
    /// Each tween's elapsed time.
    elapsed: FxHashMap<NodeId, f64>,
    /// That frame's delta, by which the engine has stepped the tweens since.
    delta: f64,
    ticks: u64,
}

impl Tweens {
    pub fn forget(&self) {
        self.seen.take();
    }

    /// For each step that the engine has given a node's tween since the last frame, gives it that node's extra steps.
    pub fn catch_up(&self, (nodes, extra): (Vec<Gd<Node>>, Vec<u32>), tree: &Gd<SceneTree>) {
        let Some(root) = tree.get_root() else { return };
        let (before, ticks) = (self.seen.take(), Engine::singleton().get_physics_frames());
        let slowed_steps = [before.delta, root.get_physics_process_delta_time() * (ticks - before.ticks) as f64];
        let mut now = Seen { elapsed: FxHashMap::default(), delta: root.get_process_delta_time(), ticks };
        for (mut tween, index) in self.bound.find(&nodes, tree) {
            let elapsed = tween.get_total_elapsed_time();
            let gained = before.elapsed.get(&id_of(&tween)).map(|before| elapsed - before);
            if let Some(gained) = gained.filter(|_| tween.is_valid() && tween.is_running() && tween.custom_step(PROBE))
            {
                let seconds = gained * PROBE / (tween.get_total_elapsed_time() - elapsed);
                // A tween that ignores the time scale has gained more than that, and is at full speed already.
                if slowed_steps.iter().any(|step| (seconds / step - 1.0).abs() < 0.02) && tween.is_running() {
                    tween.custom_step(seconds * f64::from(extra[index]));
                }
            }
            now.elapsed.insert(id_of(&tween), tween.get_total_elapsed_time());
        }
        self.seen.replace(now);
    }
}

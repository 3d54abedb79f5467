//! Hides a physics tick from the game.
//!
//! The lowest tick rate is 1, so the engine runs one tick in each second of a long stop. Nothing of the game runs in
//! that tick: no node, no tween, no listener of `physics_frame`, no physics and no navigation.

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, Tween};
use godot::obj::EngineBitfield;
use godot::prelude::*;

use crate::control::callbacks::{Phase, SwitchedOff};
use crate::convert::with_descendants;

/// The callbacks, signal listeners and tweens that are switched off for one tick.
pub struct HiddenTick {
    callbacks: SwitchedOff,
    listeners: Vec<(Callable, ConnectFlags)>,
    tweens: Vec<Gd<Tween>>,
}

impl HiddenTick {
    /// Switches off all that would run in the tick, which must not have begun. Listeners that `is_own` accepts stay on.
    pub fn begin(tree: &mut Gd<SceneTree>, is_own: impl Fn(&Callable) -> bool) -> Self {
        let mut callbacks = SwitchedOff::default();
        for node in tree.get_root().iter().flat_map(|root| with_descendants(&root.clone().upcast())) {
            callbacks.add(node, Phase::Physics, true);
        }
        let read = |connection: VarDictionary| {
            let flags = connection.get("flags")?.try_to::<i64>().ok()?;
            Some((connection.get("callable")?.try_to().ok()?, ConnectFlags::from_ord(flags as u64)))
        };
        let mut listeners: Vec<(Callable, _)> =
            tree.get_signal_connection_list("physics_frame").iter_shared().filter_map(read).collect();
        listeners.retain(|(callable, _)| !is_own(callable));
        listeners.iter().for_each(|(callable, _)| tree.disconnect("physics_frame", callable));
        run_servers(["PhysicsServer2D", "PhysicsServer3D", "NavigationServer2D", "NavigationServer3D"], false);
        let mut tweens: Vec<_> = tree.get_processed_tweens().iter_shared().filter(|tween| tween.is_running()).collect();
        tweens.iter_mut().for_each(|tween| tween.pause());
        Self { callbacks, listeners, tweens }
    }

    pub fn end(mut self, tree: &mut Gd<SceneTree>) {
        self.callbacks.switch_on();
        self.tweens.iter_mut().filter(|tween| tween.is_valid()).for_each(|tween| tween.play());
        for (callable, flags) in self.listeners.iter().filter(|(callable, _)| callable.is_valid()) {
            if !tree.is_connected("physics_frame", callable) {
                tree.connect_flags("physics_frame", callable, *flags);
            }
        }
        // `set_active` has no getter, so the old values are inferred: physics is off in a pause, and navigation is on.
        run_servers(["PhysicsServer2D", "PhysicsServer3D"], !tree.is_paused());
        run_servers(["NavigationServer2D", "NavigationServer3D"], true);
    }
}

/// A custom build of the engine may lack any of the servers, and in Godot 4.4 the 3D navigation serves 2D too.
fn run_servers<const N: usize>(names: [&str; N], is_active: bool) {
    let engine = Engine::singleton();
    let servers =
        names.into_iter().filter(|&name| engine.has_singleton(name)).filter_map(|name| engine.get_singleton(name));
    for mut server in servers.filter(|server| server.has_method("set_active")) {
        server.call("set_active", &[is_active.to_variant()]);
    }
}

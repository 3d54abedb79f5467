//! Keeps a panic, and a game that frees the server from inside one of its calls, from doing lasting harm.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::classes::Engine;
use godot::obj::Singleton;

use super::runtime::Runtime;
use super::{life, plays};

#[derive(Default)]
pub struct Guard {
    /// How many calls of the server are under way.
    depth: Cell<u32>,
    /// The phase in which a test wants a panic.
    planned_panic: RefCell<String>,
}

impl Guard {
    pub fn is_in_call(&self) -> bool {
        self.depth.get() > 0
    }

    pub fn plan_panic(&self, phase: String) {
        self.planned_panic.replace(phase);
    }

    /// Marks a point in the midst of `phase`.
    pub fn checkpoint(&self, phase: &str) {
        if *self.planned_panic.borrow() == phase {
            panic!("deliberate_error in {}", self.planned_panic.take());
        }
    }
}

/// Every call into the server goes through here. After a panic it gives the default.
///
/// gdext has logged the panic by then. What it broke off can't be known, so every play ends, and whatever was laid
/// over the game is taken back. The next play starts from a clean state.
pub fn guarded<R: Default>(runtime: &Runtime, call: impl FnOnce() -> R) -> R {
    let depth = &runtime.guard.depth;
    depth.set(depth.get() + 1);
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| {
        recover(runtime);
        R::default()
    });
    depth.set(depth.get() - 1);
    result
}

fn recover(runtime: &Runtime) {
    _ = catch_unwind(AssertUnwindSafe(|| plays::stop_all(runtime)));
    // Frozen nodes and the clock can't be given back in a physics tick. There, and inside an outer call, the next pass restores it.
    if !Engine::singleton().is_in_physics_frame() && runtime.guard.depth.get() == 1 {
        _ = catch_unwind(AssertUnwindSafe(|| life::restore_all(runtime)));
    }
}

//! Keeps a panic inside the server from doing lasting harm to the game.

use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::classes::Engine;
use godot::obj::Singleton;

use super::runtime::Runtime;
use super::{life, stops};

/// Every call into the server goes through here. After a panic the call returns its default value.
///
/// gdext has logged the panic by then. Nobody can know what work the panic broke off, so every play ends, and whatever
/// was laid over the game is taken back. The next play starts from a clean state.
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
    _ = catch_unwind(AssertUnwindSafe(|| stops::stop_all(runtime)));
    // Frozen nodes and the time scale can't be restored in a physics tick, or inside an outer call.
    // The next pass restores them then.
    if !Engine::singleton().is_in_physics_frame() && runtime.guard.depth.get() == 1 {
        _ = catch_unwind(AssertUnwindSafe(|| life::restore_all(runtime)));
    }
}

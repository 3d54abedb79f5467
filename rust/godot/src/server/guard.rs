//! What `recovery.rs` needs to know of the calls that are under way, and the panics that tests ask for.

use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct PanicGuard {
    /// How many calls of the server are under way.
    pub(super) depth: Cell<u32>,
    /// The phase in which a test wants a panic.
    planned_panic: RefCell<String>,
}

impl PanicGuard {
    pub fn is_in_call(&self) -> bool {
        self.depth.get() > 0
    }

    pub fn plan_panic(&self, phase: String) {
        self.planned_panic.replace(phase);
    }

    /// Panics here if a test has planned a panic for `phase`.
    pub fn checkpoint(&self, phase: &str) {
        if *self.planned_panic.borrow() == phase {
            panic!("deliberate_error in {}", self.planned_panic.take());
        }
    }
}

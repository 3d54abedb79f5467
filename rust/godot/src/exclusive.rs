//! A cell for server state that only one call at a time may use.

use std::cell::RefCell;

use crate::report::{self, warn};

/// A `RefCell` that refuses a re-entrant call instead of panicking. The engine can run a game's script during Impact's
/// work, for a scripted texture or a recipe that loads, and that script may call Impact.
#[derive(Default)]
pub struct Exclusive<T>(RefCell<T>);

impl<T> Exclusive<T> {
    pub fn new(state: T) -> Self {
        Self(RefCell::new(state))
    }

    /// Calls `work` with the state. Returns `None` and warns if the state is already in use.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let result = report::with_warnings_after(|| self.0.try_borrow_mut().ok().map(|mut state| work(&mut state)));
        if result.is_none() {
            warn!(
                "a call came from inside Impact's own work, such as loading a recipe, and is ignored. Use call_deferred()."
            );
        }
        result
    }
}

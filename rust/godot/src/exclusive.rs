//! A part of the server's state that one call at a time may work on.

use std::cell::RefCell;

use crate::report::{self, warn};

/// The engine can run a game's script in the midst of Impact's work, for a scripted texture or a recipe that loads.
/// If that script calls Impact, the call finds the part in use, and is refused instead of panicking.
#[derive(Default)]
pub struct Exclusive<T>(RefCell<T>);

impl<T> Exclusive<T> {
    pub fn new(part: T) -> Self {
        Self(RefCell::new(part))
    }

    /// `None`, with a warning, where the part is in use.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let result = report::with_warnings_after(|| self.0.try_borrow_mut().ok().map(|mut part| work(&mut part)));
        if result.is_none() {
            warn!(
                "a call came from inside Impact's own work, such as loading a recipe, and is ignored. Use call_deferred()."
            );
        }
        result
    }
}

//! Tells whether a resource has been edited since it was compiled, with no engine call.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Counts the edits of all resources.
static EDITS: AtomicU64 = AtomicU64::new(0);

/// The global edit count at one resource's last edit. Clones share the value, so they see later edits too.
#[derive(Clone, Default)]
pub struct Revision(Arc<AtomicU64>);

impl Revision {
    /// The present global edit count. If it is unchanged, no resource has been edited.
    pub fn now() -> u64 {
        EDITS.load(Ordering::Relaxed)
    }

    pub fn bump(&self) {
        self.0.store(EDITS.fetch_add(1, Ordering::Relaxed) + 1, Ordering::Relaxed);
    }

    pub fn is_after(&self, count: u64) -> bool {
        self.0.load(Ordering::Relaxed) > count
    }
}

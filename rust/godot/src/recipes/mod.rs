//! Recipes: the resource, finding one by name, and its plain form.

mod compiled;
mod library;
mod recipe;

use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;

pub use compiled::{Compiled, Step};
pub use library::Library;
pub use recipe::ImpactRecipe;

/// Counts edits to any effect or recipe. A compiled recipe is good until this moves.
static EDITS: AtomicU64 = AtomicU64::new(0);

pub fn note_edit() {
    EDITS.fetch_add(1, Ordering::Relaxed);
}

fn edits() -> u64 {
    EDITS.load(Ordering::Relaxed)
}

/// Counts each change of `resource`, such as a curve, as an edit.
pub fn watch(mut resource: Gd<Resource>) {
    let listener = Callable::from_class_static("ImpactRecipe", "_note_edit");
    if !resource.is_connected("changed", &listener) {
        resource.connect("changed", &listener);
    }
}

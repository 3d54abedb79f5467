//! Recipes: the resource, finding one by name, and its plain form.

mod compiled;
mod compiler;
mod faults;
mod library;
mod recipe;

pub use compiled::{Compiled, CompiledEffect};
pub use faults::faults;
pub use library::Library;
pub use recipe::ImpactRecipe;

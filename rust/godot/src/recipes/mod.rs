//! Recipes: the resource, its lookup by name, and its compiled form.

mod compiled;
mod compiler;
mod faults;
mod library;
mod recipe;

pub use compiled::{Compiled, CompiledEffect};
pub use compiler::{compile, compile_list};
pub use faults::faults;
pub use library::Library;
pub use recipe::ImpactRecipe;

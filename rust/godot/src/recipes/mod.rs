//! Recipes: the resource, finding one by name, and its plain form.

mod compiled;
mod library;
mod recipe;

pub use compiled::{Compiled, Step};
pub use library::Library;
pub use recipe::ImpactRecipe;

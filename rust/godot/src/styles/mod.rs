//! Styles: the resource, its lookup by name, and the stack of styles that a play has.

mod layer;
mod library;
mod palettes;
mod stack;
mod style;

pub use layer::Layer;
pub use library::Styles;
pub use stack::Stack;

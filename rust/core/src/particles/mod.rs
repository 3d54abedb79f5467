//! Particles as records that a shader animates by their age. The CPU writes a record once, and removes it at its end.

mod launch;
pub mod marks;
mod pool;
pub mod record;
pub mod rings;
pub mod shapes;
pub mod sparks;
pub mod trails;

pub use launch::{Landing, Launch};
pub use pool::Pool;

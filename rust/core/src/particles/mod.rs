//! Particles as records that a shader animates by their age. The CPU writes a record once, and removes it at its end.

mod launch;
mod pool;
pub mod record;
pub mod rings;
pub mod sparks;

pub use launch::{Landing, Launch};
pub use pool::Pool;

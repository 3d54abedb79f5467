//! Runs plays. The [`Runner`] reads the inputs, keeps the shared state, and gives each frame's totals.
//!
//! `state.rs` has the runner's data. The files `queue`, `frame`, `step`, `groups`, `additions`, `hold` and `stop` each
//! add one job to it.

mod additions;
mod aimer;
mod frame;
mod groups;
mod hold;
pub mod journal;
pub mod keys;
mod limits;
mod open_group;
mod plays;
mod queue;
mod run;
mod state;
mod step;
mod stop;
#[cfg(test)]
mod tests;

pub use additions::Addition;
pub use aimer::{Aimer, NoScene};
pub use plays::MAX_PLAYS;
pub use state::Runner;

//! The server: it takes the game's calls, and runs each frame from the simulation to the appliers.
//!
//! `api` and `hooks` are the Godot class. `plays`, `frame` and `life` are what it does, as functions over the [`Runtime`].

mod api;
mod clock;
mod events;
mod frame;
mod guard;
mod hooks;
mod host;
mod life;
mod monitors;
mod own_nodes;
pub mod plays;
mod queries;
mod runtime;
mod watcher;

pub use guard::guarded;
pub use runtime::Runtime;

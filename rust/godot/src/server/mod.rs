//! The server: it takes the game's calls, and runs each frame from the simulation to the appliers.
//!
//! `api` and `hooks` are the Godot class. They call `plays`, `stops`, `frame` and `life`, which are functions over the
//! [`Runtime`]. Most of the other files each define one field of the runtime.

mod api;
mod debugger;
mod events;
mod frame;
mod frame_timer;
mod guard;
mod hooks;
mod host;
mod life;
mod monitors;
mod own_nodes;
pub mod plays;
mod queries;
mod recovery;
mod runtime;
pub mod stops;
mod waking;
mod watcher;

pub use recovery::guarded;
pub use runtime::Runtime;

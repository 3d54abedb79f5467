//! Impact without the engine. Time and a seed are arguments, so everything here runs in a plain test.
//!
//! A [`runner::Runner`] queues plays, applies the limits and ticks each running [`effect::Effect`].
//! Effects add to the frame's [`totals::Totals`], which the binding then applies.
//! `docs/architecture.md` says which module may use which.

pub mod brush;
pub mod contact;
pub mod easing;
pub mod effect;
pub mod effects;
pub mod flash_guard;
pub mod frustum;
pub mod handle;
pub mod hit;
pub mod ids;
pub mod ink;
pub mod inputs;
pub mod kinds;
pub mod mixer;
pub mod names;
pub mod node_map;
pub mod numbers;
pub mod particles;
pub mod play;
pub mod roles;
pub mod runner;
pub mod settings;
pub mod shake_layer;
pub mod shards;
pub mod shared;
pub mod slowings;
pub mod style;
pub mod takes;
#[cfg(test)]
mod testing;
pub mod tick_clock;
pub mod time;
pub mod totals;
pub mod trauma;
pub mod wobble;

pub use glam;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = glam::Vec4;

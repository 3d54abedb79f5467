//! Effects that are heard or felt.

pub mod combo;
mod duck;
mod rumble;
mod sound;

pub use duck::{Duck, DuckedBus};
pub use rumble::Rumble;
pub use sound::Sound;

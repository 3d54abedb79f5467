//! Effects that are heard or felt.

pub mod combo;
mod rumble;
mod sound;

pub use rumble::Rumble;
pub use sound::Sound;

//! Effects that are heard or felt.

mod rumble;
mod sound;

pub use rumble::Rumble;
pub use sound::Sound;

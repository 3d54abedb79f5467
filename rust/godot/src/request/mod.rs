//! Reads the arguments of a call, and works out where the hit lands.

mod aim;
mod aim_3d;
mod aimed;
mod basics;
mod endpoint;
mod gamepad;
mod later;
mod options;
mod placed_later;
pub mod styling;

pub use aim::aim;
pub use aimed::Aim;
pub use basics::{Basic, Basics};
pub use endpoint::Endpoint;
pub use gamepad::Gamepad;
pub use later::{LateAimer, Request};
pub use options::{Keys, Options};
pub use placed_later::PlacedLater;

/// The state that is kept between calls for reading their arguments.
#[derive(Default)]
pub struct Reader {
    pub keys: Keys,
    pub basics: Basics,
    pub gamepad: Gamepad,
}

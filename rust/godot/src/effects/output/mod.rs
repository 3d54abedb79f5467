pub mod rumble;
pub mod sound;

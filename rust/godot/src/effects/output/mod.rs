pub mod duck;
pub mod rumble;
pub mod sound;

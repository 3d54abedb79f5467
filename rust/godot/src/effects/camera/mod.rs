pub mod pattern_shake;
pub mod shake;
pub mod tilt;
pub mod zoom;

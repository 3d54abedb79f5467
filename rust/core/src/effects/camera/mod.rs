//! Effects that move the view.

mod pattern_shake;
mod shake;
mod tilt;
mod zoom;

pub use pattern_shake::PatternShake;
pub use shake::Shake;
pub use tilt::Tilt;
pub use zoom::Zoom;

//! Effects that stop or slow the game.

mod freeze;
mod hit_stop;
mod slow_motion;

pub use freeze::Freeze;
pub use hit_stop::HitStop;
pub use slow_motion::SlowMotion;

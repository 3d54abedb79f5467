pub mod freeze;
pub mod hit_stop;
pub mod slow_motion;

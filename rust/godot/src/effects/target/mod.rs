pub mod afterimage;
pub mod blink;
pub mod flash;
pub mod jitter;
pub mod knockback;
pub mod pose;
pub mod squash;

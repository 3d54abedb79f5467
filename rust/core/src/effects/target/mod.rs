//! Effects that are laid over the target.

mod afterimage;
mod blink;
mod flash;
mod jitter;
mod knockback;
mod pose;
pub mod springs;
mod squash;

pub use afterimage::Afterimage;
pub use blink::Blink;
pub use flash::Flash;
pub use jitter::Jitter;
pub use knockback::Knockback;
pub use pose::{Pose, PoseMode};
pub use squash::{Squash, SquashAxis};

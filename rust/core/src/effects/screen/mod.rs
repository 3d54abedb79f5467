//! Effects that are drawn over the whole view.

mod chromatic;
mod screen_flash;
mod shockwave;
mod vignette;

pub use chromatic::Chromatic;
pub use screen_flash::ScreenFlash;
pub use shockwave::Shockwave;
pub use vignette::Vignette;

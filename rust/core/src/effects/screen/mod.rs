//! Effects that are drawn over the whole view.

mod chromatic;
mod grade;
mod lens;
mod screen_flash;
mod shockwave;
mod vignette;

pub use chromatic::Chromatic;
pub use grade::Grade;
pub use lens::Lens;
pub use screen_flash::ScreenFlash;
pub use shockwave::Shockwave;
pub use vignette::Vignette;

pub mod chromatic;
pub mod screen_flash;
pub mod shockwave;
pub mod vignette;

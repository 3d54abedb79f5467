pub mod chromatic;
pub mod grade;
pub mod lens;
pub mod screen_flash;
pub mod shockwave;
pub mod vignette;

//! The effect resources. Each file declares one effect's properties and hands them to its formula in the core.

mod context;
mod custom;
mod define;
pub mod field;
pub mod game;
pub mod group;
pub mod list;
mod resource;
mod revision;
mod script_runs;

pub mod camera {
    pub mod focus;
    pub mod pattern_shake;
    pub mod shake;
    pub mod tilt;
    pub mod zoom;
}

pub mod output {
    pub mod duck;
    pub mod rumble;
    pub mod sound;
    pub mod takes;
}

pub mod screen {
    pub mod chromatic;
    pub mod grade;
    pub mod lens;
    pub mod screen_flash;
    pub mod shockwave;
    pub mod speed_lines;
    pub mod vignette;
}

pub mod target {
    pub mod afterimage;
    pub mod blink;
    pub mod dissolve;
    pub mod flash;
    pub mod jitter;
    pub mod knockback;
    pub mod outline;
    pub mod pose;
    pub mod shatter;
    pub mod squash;
    pub mod trail;
}

pub mod time {
    pub mod freeze;
    pub mod hit_stop;
    pub mod slow_motion;
}

pub mod world {
    pub mod damage_number;
    pub mod light;
    pub mod mark;
    pub mod ring;
    pub mod shape;
    pub mod sparks;
}

pub use custom::needs_2d_target;
pub use resource::{AnyEffect, CLASS_NAMES, EffectResource, as_effect, built_in_effects};
pub use revision::Revision;
pub use script_runs::ScriptRuns;

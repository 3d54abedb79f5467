//! The formula of each effect, by family. `docs/development.md` says how to add one.

pub mod custom;
pub mod group;

/// Effects that move the view.
pub mod camera {
    pub mod focus;
    pub mod pattern_shake;
    pub mod shake;
    pub mod tilt;
    pub mod zoom;
}

/// Effects on the game's own nodes and scenes.
pub mod game {
    pub mod call;
    pub mod property;
    pub mod spawn;
}

/// Effects that are heard or felt.
pub mod output {
    pub mod duck;
    pub mod rumble;
    pub mod sound;
}

/// Effects that are drawn over the whole view.
pub mod screen {
    pub mod chromatic;
    pub mod grade;
    pub mod lens;
    pub mod screen_flash;
    pub mod shockwave;
    pub mod speed_lines;
    pub mod vignette;
}

/// Effects that are laid over the target.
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

/// Effects that stop or slow the game.
pub mod time {
    pub mod freeze;
    pub mod hit_stop;
    pub mod slow_motion;
}

/// Effects that appear at the hit: particles, shapes, marks and light.
pub mod world {
    pub mod damage_number;
    pub mod light;
    pub mod mark;
    pub mod ring;
    pub mod shape;
    pub mod sparks;
}

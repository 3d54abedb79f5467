//! Appliers turn a frame's totals into engine calls. None of them knows an effect.

pub mod camera;
pub mod freeze;
pub mod items;
pub mod particles;
pub mod push;
mod rendering;
pub mod rumble;
pub mod screen;
pub mod shaders;
pub mod sound;
pub mod target;
pub mod time_scale;
pub mod warm_up;

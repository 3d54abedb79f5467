//! The formula of each effect, by family.

pub mod camera;
pub mod custom;
pub mod game;
pub mod group;
pub mod output;
pub mod screen;
pub mod target;
pub mod time;
pub mod world;

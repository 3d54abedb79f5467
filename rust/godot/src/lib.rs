//! Impact's Godot classes. `docs/architecture.md` shows how a play travels through them, and which module may use
//! which.

mod checks;
mod control;
mod convert;
#[allow(unsafe_code)]
mod direct;
mod draw;
mod effects;
#[allow(unsafe_code)]
mod entry;
mod exclusive;
mod files;
mod handles;
#[allow(unsafe_code)]
mod help;
mod names;
mod nodes;
mod project;
mod recipes;
mod report;
mod request;
mod scene;
mod server;
mod settings;
mod shake_layer;
mod styles;

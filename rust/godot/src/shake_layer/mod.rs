//! The shake layer's classes. They hold any value; `evaluate` says what is wrong with one.

mod config;
mod evaluation;
mod event;
mod state;

pub use config::ImpactShakeConfig;

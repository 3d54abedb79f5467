//! Lays each target's totals over what it draws. `targets_2d` does that for canvas items.

pub mod copies;
pub mod materials;
pub mod overlay;
mod pictures;
mod skeletons;
mod snapshot;
pub mod targets_2d;

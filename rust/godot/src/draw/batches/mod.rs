//! Draws any number of particles of one kind in one call, clear of the protected nodes.

mod batch;
mod zones;

pub use batch::{Batch, MAX_RECORDS, Placed, make_room};
pub use zones::{Zone, ZoneList, Zones};

//! Effects that launch particles at the hit. A shader moves them from there.

mod damage_number;
pub mod number_slots;
mod ring;
mod sparks;

pub use damage_number::{DamageNumber, Growth, Lettering, NumberSpawn};
pub use ring::{Ring, RingSpawn};
pub use sparks::{SPARKS_PER_RECORD, SparkShape, SparkSpawn, Sparks};

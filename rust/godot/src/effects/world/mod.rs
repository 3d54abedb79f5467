pub mod damage_number;
pub mod ring;
pub mod sparks;

//! Effects on the game's own nodes and scenes. Each also says how to find what it names, and what is wrong if it can't.

pub mod call;
pub mod drawn;
pub mod find;
pub mod property;
pub mod property_path;
pub mod property_rules;
pub mod spawn;
pub mod value;

//! Effects on the game's own nodes and scenes. What to do there is an [`Asset`](crate::effect::Asset) of the engine side.

mod call;
mod property;
mod spawn;

pub use call::{Call, MethodCall};
pub use property::{Property, PropertyChange};
pub use spawn::{ShownScene, Spawn};

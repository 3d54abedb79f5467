//! What an effect is: its [`Facts`], its formula, and the [`Frame`] that the formula reads.

mod facts;
mod frame;
mod spec;

pub use facts::{Common, Facts, Follows, HeldAt, Life, Rank, Scope};
pub use frame::{Frame, RunInfo};
pub(crate) use spec::AnyState;
pub use spec::{Effect, Order, Plan, PlayOn, Spec};

pub use crate::flash_guard::Guarded;
pub use crate::settings::Obeys;

//! What the runner asks of the engine side when something starts later than its call.

use crate::effect::{PlayOn, Spec};
use crate::hit::{Hit, HitInView};

pub trait Aimer {
    /// `hit` as it would be if it were played `on` that node now. `None` where the node is gone.
    fn aim(&mut self, hit: &Hit, on: &PlayOn) -> Option<(Hit, Vec<HitInView>)>;

    /// Whether the call lets this effect of a group play.
    fn takes(&self, hit: &Hit, spec: &Spec) -> bool;
}

/// For a run with no scene, where each hit stays as it was.
pub struct NoScene;

impl Aimer for NoScene {
    fn aim(&mut self, _: &Hit, _: &PlayOn) -> Option<(Hit, Vec<HitInView>)> {
        None
    }

    fn takes(&self, _: &Hit, _: &Spec) -> bool {
        true
    }
}

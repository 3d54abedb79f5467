//! What the runner asks of the engine side when something starts later than its call.

use std::rc::Rc;

use crate::effect::{PlayOn, Spec};
use crate::handle::{Handle, kind};
use crate::hit::{Hit, HitInView};
use crate::ids::NodeId;

pub trait Aimer {
    /// Aims `hit` again at the node that `on` names, where that node is now. `None` if the node is gone.
    fn aim(&mut self, hit: &Hit, on: &PlayOn) -> Option<(Hit, Vec<HitInView>)>;

    fn is_shown(&mut self, node: NodeId) -> bool;

    /// Whether the call lets this effect of a group play.
    fn takes(&self, hit: &Hit, spec: &Spec) -> bool;

    /// Adds a group's style to the styles of `hit`. Returns the effects that this style adds to the hit.
    fn restyle(&mut self, _hit: &mut Hit, _style: &Handle<kind::StyleName>) -> Vec<Rc<Spec>> {
        Vec::new()
    }
}

/// An [`Aimer`] for a runner with no scene, as in tests. Each hit keeps its first aim.
pub struct NoScene;

impl Aimer for NoScene {
    fn aim(&mut self, _: &Hit, _: &PlayOn) -> Option<(Hit, Vec<HitInView>)> {
        None
    }

    fn is_shown(&mut self, _: NodeId) -> bool {
        true
    }

    fn takes(&self, _: &Hit, _: &Spec) -> bool {
        true
    }
}

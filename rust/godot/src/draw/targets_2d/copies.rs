//! The back end of [`Copies`] for 2D targets.

use impact_core::ids::NodeId;
use impact_core::runner::Runner;

use super::afterimage::Afterimage2D;
use super::lingerer::{Lingerer, visible};
use super::materials::FlashMaterials;
use super::siblings::DrawOrder;
use crate::draw::copies::{Backend, Copies, Fading};
use crate::scene::Scene;

/// How many lingering copies are taken again on each frame, oldest first.
/// A target may change between the start of its play and its removal.
const RENEWED_PER_FRAME: usize = 8;

#[derive(Default)]
pub struct Backend2D {
    seating: DrawOrder,
}

impl Backend for Backend2D {
    const IS_3D: bool = false;
    type Materials = FlashMaterials;
    type Afterimage = Afterimage2D;
    type Lingerer = Lingerer;

    fn afterimage(fading: &mut Fading, _: &mut Scene, materials: &mut FlashMaterials) -> Option<Afterimage2D> {
        Some(Afterimage2D::new(&visible(fading.wish.target)?, fading, materials))
    }

    fn lingerer(target: NodeId, scene: &mut Scene) -> Option<Lingerer> {
        let known = scene.known.item(target).filter(|known| known.item.is_instance_valid())?;
        let space = scene.spaces.canvas_of_item(&known.item, known.item.get_canvas())?.id;
        // Measuring may run a scripted texture, which may free the target.
        let measures = *scene.measures(target);
        known.item.is_instance_valid().then(|| Lingerer::new(&known.item, space, measures))
    }

    fn has_returned(copy: &Lingerer) -> bool {
        copy.has_returned()
    }
}

impl Copies<Backend2D> {
    pub fn draw(&mut self, runner: &Runner, scene: &mut Scene, materials: &mut FlashMaterials) {
        for (fading, copy) in &mut self.afterimages {
            let opacity = fading.draw(self.paused, runner.inputs.settings.motion);
            copy.draw(fading.wish.color.with_w(opacity));
        }
        self.lingerers.retain(|_, (_, copy)| scene.spaces.canvas(copy.space).is_some());
        let mut oldest_first: Vec<_> = self.lingerers.values_mut().filter(|(_, copy)| copy.age > 0).collect();
        oldest_first.sort_unstable_by_key(|(play, copy)| (std::cmp::Reverse(copy.age), *play));
        let renewals = oldest_first.into_iter().map(|(_, copy)| copy.renew());
        renewals.filter(|&is_renewed| is_renewed).take(RENEWED_PER_FRAME).for_each(drop);
        for (&target, (_, copy)) in &mut self.lingerers {
            copy.draw(
                runner.lingering(target),
                runner.totals().burns.get(target),
                materials,
                &mut self.backend.seating,
            );
        }
        let root = scene.spaces.views.root().filter(|_| !self.lingerers.is_empty());
        if let Some(tree) = root.and_then(|root| root.get_tree_or_null()) {
            self.backend.seating.commit(&tree);
        }
    }
}

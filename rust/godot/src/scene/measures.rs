//! The size of each target, which is found out once, when an effect on it begins.

use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::known::KnownItem;
use super::parts;
use super::spaces::Spaces;
use crate::direct;

#[derive(Clone, Copy, Default)]
pub struct Measures {
    /// What it draws, in its own space.
    pub bounds: Rect2,
    /// The length of a recipe's pixel on its canvas.
    pub recipe_pixel: f32,
    /// The part of the view that it covers.
    pub coverage: f32,
}

impl Measures {
    pub fn of(target: &KnownItem, spaces: &mut Spaces) -> Option<Self> {
        let has_children = direct::read_item(&target.item, false)?.has_children;
        let bounds = match &target.sprite {
            Some(sprite) if !has_children => sprite.get_rect(),
            _ => {
                let mut parts = Vec::new();
                parts::collect(&target.item, &mut parts);
                parts::bounds(&target.item, &parts)
            }
        };
        // Asking a scripted texture for its size runs the game's code, so the node is looked up again.
        let place = direct::place_of_item(&target.item);
        let Some((global, space)) =
            place.and_then(|(global, canvas)| Some((global, spaces.of_item(&target.item, canvas)?)))
        else {
            return Some(Self { bounds, ..Self::default() });
        };
        let seen = Some(global * bounds).filter(|rect| rect.is_finite());
        let area = seen.and_then(|rect| rect.intersect(space.visible)).map_or(0.0, |rect| rect.area());
        Some(Self { bounds, recipe_pixel: space.units.recipe_pixel, coverage: area / space.visible.area() })
    }
}

#[derive(Default)]
pub struct MeasureCache<M> {
    /// Each with whether it has been asked for since the last sweep.
    known: FxHashMap<NodeId, (M, bool)>,
}

impl<M: Copy + Default> MeasureCache<M> {
    pub(super) fn get(&mut self, target: NodeId, measure: impl FnOnce() -> Option<M>) -> M {
        let (measures, is_used) = self.known.entry(target).or_insert_with(|| (measure().unwrap_or_default(), true));
        *is_used = true;
        *measures
    }

    pub(super) fn sweep(&mut self) {
        self.known.retain(|_, (_, is_used)| std::mem::take(is_used));
    }
}

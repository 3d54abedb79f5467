//! The size of each target, which is found out once, when an effect on it begins.

use std::collections::hash_map::Entry;

use godot::classes::CanvasItem;
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::parts;
use super::spaces::Spaces;
use crate::convert::node_of;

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
    pub fn of(target: &Gd<CanvasItem>, spaces: &mut Spaces) -> Self {
        let mut parts = Vec::new();
        parts::collect(target, &mut parts);
        let bounds = parts::bounds(target, &parts);
        // Asking a scripted texture for its size runs the game's code.
        let is_there = target.is_instance_valid() && target.is_inside_tree();
        let Some(space) = is_there.then(|| spaces.of_item(target)).flatten() else {
            return Self { bounds, ..Self::default() };
        };
        let seen = Some(target.get_global_transform() * bounds).filter(|rect| rect.is_finite());
        let area = seen.and_then(|rect| rect.intersect(space.visible)).map_or(0.0, |rect| rect.area());
        Self { bounds, recipe_pixel: space.units.recipe_pixel, coverage: area / space.visible.area() }
    }
}

#[derive(Default)]
pub struct MeasureCache {
    /// Each with whether it has been asked for since the last sweep.
    known: FxHashMap<NodeId, (Measures, bool)>,
}

impl MeasureCache {
    /// A target that was freed before it was measured has no size.
    pub fn get(&mut self, target: NodeId, spaces: &mut Spaces) -> Measures {
        match self.known.entry(target) {
            Entry::Occupied(mut entry) => {
                entry.get_mut().1 = true;
                entry.get().0
            }
            Entry::Vacant(entry) => {
                let measures = node_of(target).map(|target| Measures::of(&target, spaces)).unwrap_or_default();
                entry.insert((measures, true)).0
            }
        }
    }

    /// Forgets the targets that haven't been asked for since the last sweep, but for those to `keep`.
    pub fn sweep(&mut self, keep: impl Fn(NodeId) -> bool) {
        self.known.retain(|&target, (_, is_used)| std::mem::take(is_used) || keep(target));
    }
}

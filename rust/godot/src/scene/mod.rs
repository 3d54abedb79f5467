//! Reads the game's scene. Nothing here writes to it.

pub mod cameras;
pub mod item_kind;
pub mod measures;
pub mod parts;
pub mod projection;
pub mod spaces;
pub mod views;

use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::convert::{id_of, is_in_tree};
use measures::MeasureCache;
use spaces::Spaces;

/// What Impact knows of the scene.
#[derive(Default)]
pub struct Scene {
    pub spaces: Spaces,
    pub measures: MeasureCache,
    current: Option<NodeId>,
}

impl Scene {
    /// Whether the tree's current scene has been replaced since this was last asked.
    pub fn has_changed(&mut self, tree: &Gd<SceneTree>) -> bool {
        let current = tree.get_current_scene().map(|scene| id_of(&scene));
        let old = std::mem::replace(&mut self.current, current);
        old != current && old.is_some_and(|old| !is_in_tree(old))
    }
}

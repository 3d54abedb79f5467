//! Reads the game's scene. Nothing here writes to it.

mod bodies;
pub mod cameras;
mod colors;
pub mod floors;
mod grids;
pub mod grounds;
pub mod item_kind;
pub mod known;
pub mod measures;
pub mod measures_3d;
pub mod parts;
pub mod parts_3d;
pub mod projection;
pub mod protected;
pub mod scripts;
pub mod spaces;
pub mod spatial_kind;
pub mod textures;
pub mod tracked;
pub mod views;
pub mod worlds;

use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::convert::{id_of, is_in_tree};
use known::{Known, KnownNodes};
use measures::{MeasureCache, Measures};
use measures_3d::Measures3D;
use protected::Protected;
use spaces::Spaces;
use textures::OpaqueRegions;

/// What Impact knows of the scene.
#[derive(Default)]
pub struct Scene {
    pub spaces: Spaces,
    pub known: KnownNodes,
    pub protected: Protected,
    /// The opaque regions of sprites. This cache is kept while the server sleeps.
    pub opaque_regions: OpaqueRegions,
    measures: MeasureCache<Measures>,
    measures_3d: MeasureCache<Measures3D>,
    demand: bodies::Demand,
    pub grounds: grounds::Grounds,
    grids: grids::Grids,
    colors: colors::Colors,
    current: Option<NodeId>,
}

impl Scene {
    /// Whether the tree's current scene has been replaced since this was last asked.
    pub fn has_changed(&mut self, tree: &Gd<SceneTree>) -> bool {
        let current = tree.get_current_scene().map(|scene| id_of(&scene));
        let old = std::mem::replace(&mut self.current, current);
        if old != current {
            self.grids = Default::default();
        }
        old != current && old.is_some_and(|old| !is_in_tree(old))
    }

    /// The cached measures of a 2D target. A target that was freed before it was measured has no size.
    #[inline(always)]
    pub fn measures(&mut self, target: NodeId) -> &Measures {
        self.measures.get(target, |old| {
            let known = self.known.item(target)?;
            match old {
                Some(old) => old.seen_now(&known, &mut self.spaces),
                None => Measures::of(&known, &mut self.spaces),
            }
        })
    }

    #[inline(always)]
    pub fn measures_3d(&mut self, target: NodeId) -> &Measures3D {
        self.measures_3d.get(target, |old| {
            let known = self.known.spatial(target)?;
            old.or_else(|| Measures3D::unseen(&known, &mut self.known))?.seen_now(&known, &mut self.spaces)
        })
    }

    /// Makes the next look-up check again how the views see `target`, which a new play has just hit.
    pub fn note_hit(&mut self, target: &Known) {
        match target {
            Known::Item(known) => self.measures.expire(known.id),
            Known::Spatial(known) => self.measures_3d.expire(known.id),
            Known::Window(_) => {}
        }
    }

    /// Starts a new frame in the caches of measures. A target that nothing asked for on the frame before is forgotten.
    pub fn age_measures(&mut self) {
        self.demand.begin_frame();
        self.grounds.begin_frame();
        self.measures.begin_frame();
        self.measures_3d.begin_frame();
    }

    pub fn forget_nodes(&mut self) {
        (self.known, self.protected, self.measures, self.measures_3d, self.grounds) = Default::default();
    }
}

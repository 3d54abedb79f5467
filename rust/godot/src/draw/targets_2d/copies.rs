//! Drawn copies of 2D targets: afterimages, and the one that lingers after a killing blow.

use std::collections::VecDeque;

use godot::classes::CanvasItem;
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use super::afterimage::Trail;
use super::lingerer::{Lingerer, visible};
use super::materials::FlashMaterials;
use super::siblings::Seating;
use crate::convert::id_of;
use crate::draw::afterimage::{MAX_COPIES, wishes};
use crate::scene::Scene;
use crate::scene::spaces::Spaces;

/// A target may change between its play and its end, so its copy is taken anew. In a crowd the copies take turns.
const RENEWED_PER_FRAME: usize = 8;

#[derive(Default)]
pub struct Copies {
    trails: VecDeque<Trail>,
    lingerers: FxHashMap<NodeId, Lingerer>,
    seating: Seating,
    paused: bool,
}

impl Copies {
    /// Returns false where there is no room.
    pub fn linger(&mut self, target: &Gd<CanvasItem>, play: PlayId, scene: &mut Scene) -> bool {
        if self.lingerers.len() >= MAX_COPIES {
            return false;
        }
        if let Some(space) = scene.spaces.canvas_of_item(target, target.get_canvas()) {
            let (id, measures) = (id_of(target), *scene.measures(id_of(target)));
            self.lingerers
                .extend(target.is_instance_valid().then(|| (id, Lingerer::new(target, play, space.id, measures))));
        }
        true
    }

    /// Returns how many afterimages had to give way.
    pub fn advance(
        &mut self,
        runner: &Runner,
        step: Step,
        spaces: &mut Spaces,
        materials: &mut FlashMaterials,
    ) -> usize {
        self.paused = step.paused;
        self.trails.retain_mut(|trail| trail.fading.advance(step));
        self.follow_stops(runner);
        self.lingerers.retain(|_, copy| spaces.canvas(copy.space).is_some());
        for wish in wishes(runner, false) {
            if let Some(target) = visible(wish.target) {
                self.trails.push_back(Trail::new(&target, wish, materials));
            }
        }
        self.trails.drain(..self.trails.len().saturating_sub(MAX_COPIES)).count()
    }

    pub fn follow_stops(&mut self, runner: &Runner) {
        self.trails.retain(|trail| runner.is_playing(trail.fading.wish.play));
        self.lingerers.retain(|&target, _| runner.lingers(target));
    }

    pub fn retain_plays(&mut self, keep: impl Fn(PlayId) -> bool) {
        self.trails.retain(|trail| keep(trail.fading.wish.play));
        self.lingerers.retain(|_, copy| keep(copy.play));
    }

    /// The targets that are back, each with the play that has taken its copy.
    pub fn returned(&self, only: Option<NodeId>) -> Vec<(NodeId, PlayId)> {
        let copies: Vec<_> = only
            .map_or_else(|| self.lingerers.iter().collect(), |id| Vec::from_iter(self.lingerers.get_key_value(&id)));
        copies.into_iter().filter(|(_, copy)| copy.has_returned()).map(|(&target, copy)| (target, copy.play)).collect()
    }

    pub fn draw(&mut self, runner: &Runner, scene: &Scene, materials: &mut FlashMaterials) {
        self.trails.iter_mut().for_each(|trail| trail.draw(self.paused, runner.inputs.settings.motion));
        let mut oldest_first: Vec<_> = self.lingerers.values_mut().filter(|copy| copy.age > 0).collect();
        oldest_first.sort_unstable_by_key(|copy| (std::cmp::Reverse(copy.age), copy.play));
        oldest_first
            .into_iter()
            .map(Lingerer::renew)
            .filter(|&is_renewed| is_renewed)
            .take(RENEWED_PER_FRAME)
            .for_each(drop);
        for (&target, copy) in &mut self.lingerers {
            copy.draw(runner.lingering(target), materials, &mut self.seating);
        }
        if let Some(tree) =
            scene.spaces.views.root().filter(|_| !self.lingerers.is_empty()).and_then(|root| root.get_tree_or_null())
        {
            self.seating.commit(&tree);
        }
    }
}

//! The life cycle of drawn copies of targets, in 2D and in 3D: afterimages, and the copy that lingers after a killing
//! blow. `copies.rs` in `targets_2d` and in `targets_3d` are the back ends that make and draw them.

use std::collections::VecDeque;

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;
use impact_core::time::Step;
use impact_core::totals::Afterimage;
use impact_formats::shader_patch::OPACITY_UNIFORM;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scene::Scene;

/// The limit on afterimages, and separately on lingering copies.
/// Past it, the oldest afterimage is removed, and no further target lingers.
const MAX_COPIES: usize = 4096;

/// A target that moves more recipe pixels than this in one frame of its exit has been taken from a pool, and put in a
/// new place.
pub const RESPAWN: f32 = 150.0;

/// What differs between the copies of 2D and of 3D targets.
pub trait Backend: Default {
    const IS_3D: bool;
    type Materials;
    type Afterimage;
    type Lingerer;

    /// Copies the target of `fading` as it is drawn now. `None` for a target that is gone or hidden.
    fn afterimage(fading: &mut Fading, scene: &mut Scene, materials: &mut Self::Materials) -> Option<Self::Afterimage>;

    /// A copy of `target` that stays hidden until the target is gone.
    fn lingerer(target: NodeId, scene: &mut Scene) -> Option<Self::Lingerer>;

    /// Whether the game shows the copy's target again, as when it reuses a node from a pool.
    fn has_returned(copy: &Self::Lingerer) -> bool;
}

pub struct Copies<B: Backend> {
    pub backend: B,
    /// Oldest first.
    pub afterimages: VecDeque<(Fading, B::Afterimage)>,
    /// By target: the play that has taken the copy, and the copy.
    pub lingerers: FxHashMap<NodeId, (PlayId, B::Lingerer)>,
    pub paused: bool,
}

impl<B: Backend> Default for Copies<B> {
    fn default() -> Self {
        let (backend, afterimages, lingerers, paused) = Default::default();
        Self { backend, afterimages, lingerers, paused }
    }
}

impl<B: Backend> Copies<B> {
    /// Takes a lingering copy of `target` for `play`. Returns false if there are too many copies already.
    pub fn linger(&mut self, target: NodeId, play: PlayId, scene: &mut Scene) -> bool {
        let has_room = self.lingerers.len() < MAX_COPIES;
        if has_room && let Some(copy) = B::lingerer(target, scene) {
            self.lingerers.insert(target, (play, copy));
        }
        has_room
    }

    /// Ages the afterimages, and adds this frame's new ones. Returns how many were removed to stay within the limit.
    pub fn advance(&mut self, runner: &Runner, step: Step, scene: &mut Scene, materials: &mut B::Materials) -> usize {
        self.paused = step.paused;
        self.afterimages.retain_mut(|(fading, _)| fading.advance(step));
        self.follow_stops(runner);
        // A target gets at most one afterimage per frame, from the newest play that asks for one.
        let (mut seen, is_on) = (FxHashSet::default(), runner.inputs.settings.motion > 0.0);
        let newest_first = runner.totals().afterimages.iter().rev();
        for &wish in newest_first.filter(|wish| is_on && wish.is_3d == B::IS_3D && seen.insert(wish.target)) {
            let mut fading = Fading::new(wish);
            self.afterimages.extend(B::afterimage(&mut fading, scene, materials).map(|copy| (fading, copy)));
        }
        self.afterimages.drain(..self.afterimages.len().saturating_sub(MAX_COPIES)).count()
    }

    /// Removes the copies whose plays have ended.
    pub fn follow_stops(&mut self, runner: &Runner) {
        self.afterimages.retain(|(fading, _)| runner.is_playing(fading.wish.play));
        self.lingerers.retain(|&target, _| runner.lingers(target));
    }

    pub fn retain_plays(&mut self, keep: impl Fn(PlayId) -> bool) {
        self.afterimages.retain(|(fading, _)| keep(fading.wish.play));
        self.lingerers.retain(|_, (play, _)| keep(*play));
    }

    /// The lingering targets that the game shows again, each with the play that took its copy.
    /// `only` limits the check to one target.
    pub fn returned(&self, only: Option<NodeId>) -> Vec<(NodeId, PlayId)> {
        let all = || self.lingerers.iter().collect();
        let copies: Vec<_> = only.map_or_else(all, |target| Vec::from_iter(self.lingerers.get_key_value(&target)));
        copies.into_iter().filter(|(_, (_, copy))| B::has_returned(copy)).map(|(&id, &(play, _))| (id, play)).collect()
    }
}

/// How far an afterimage has faded.
pub struct Fading {
    /// The effect's request for this afterimage.
    pub wish: Afterimage,
    /// The materials whose opacity falls.
    pub materials: Vec<Gd<ShaderMaterial>>,
    age: f32,
}

impl Fading {
    fn new(wish: Afterimage) -> Self {
        Self { wish, materials: Vec::new(), age: 0.0 }
    }

    /// Returns whether the afterimage lives on.
    fn advance(&mut self, step: Step) -> bool {
        self.age += step.per_clock()[self.wish.clock.index()];
        self.age < self.wish.lifetime
    }

    pub fn is_new(&self) -> bool {
        self.age == 0.0
    }

    /// Gives the materials this frame's opacity, and returns it.
    pub fn draw(&mut self, paused: bool, motion_setting: f32) -> f32 {
        let is_held = paused && self.wish.clock.is_held_by_pause();
        let left = if is_held { 0.0 } else { 1.0 - self.age / self.wish.lifetime };
        let opacity = self.wish.color.w * left * motion_setting;
        self.materials
            .iter_mut()
            .for_each(|material| material.set_shader_parameter(OPACITY_UNIFORM, &opacity.to_variant()));
        opacity
    }
}

//! The runner, with the appliers that draw. Nothing here runs the game's code.

use std::any::Any;
use std::hash::BuildHasher;

use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::play::Sight;
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashSet;

use crate::apply::camera::Cameras;
use crate::apply::particles::Particles;
use crate::apply::screen::Screens;
use crate::apply::shaders::Shaders;
use crate::apply::target::Targets;
use crate::convert::{id_of, is_alive, is_in_tree, node_of};
use crate::nodes::{DamageNumberLayer, ShakeCamera2D};
use crate::project::Project;
use crate::report::warn;
use crate::scene::views::Views;

pub struct Stage {
    pub runner: Runner,
    pub views: Views,
    pub project: Project,
    pub targets: Targets,
    pub particles: Particles,
    cameras: Cameras,
    screens: Screens,
    pub warm_up: Vec<Box<dyn Any>>,
    pub shaders: Shaders,
    pub dropped: usize,
    /// Gives numbers their look where the game has placed no layer.
    pub number_layer: Option<NodeId>,
    scene: Option<NodeId>,
    /// Kept for its memory.
    pub sights: Vec<Sight>,
}

impl Stage {
    pub fn new(project: Project) -> Self {
        Self {
            // Not from Godot's generator, whose sequence is the game's.
            runner: Runner::new(std::hash::RandomState::new().hash_one(0)),
            views: Views::new(),
            project,
            targets: Targets::default(),
            particles: Particles::default(),
            cameras: Cameras::default(),
            screens: Screens::default(),
            warm_up: Vec::new(),
            shaders: Shaders::default(),
            dropped: 0,
            number_layer: None,
            scene: None,
            sights: Vec::new(),
        }
    }

    pub fn set_project(&mut self, project: Project) {
        self.views.world_scale = project.world_scale;
        self.project = project;
    }

    pub fn count_dropped(&mut self, count: usize, what: &str) {
        if count > 0 {
            self.dropped += count;
            warn!("{what}. get_stats().dropped counts what is lost; docs/limits.md has the capacities.");
        }
    }

    /// Lets `end` stop plays, and removes what they have drawn.
    pub fn end_plays(&mut self, end: impl FnOnce(&mut Runner)) {
        let before = self.runner.finished.len();
        end(&mut self.runner);
        if self.runner.finished.len() > before {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        let runner = &self.runner;
        self.particles.each_pool(|pool| pool.retain_plays(|play| runner.is_playing(play)));
        self.targets.copies.retain_plays(|play| runner.is_playing(play));
    }

    pub fn notice_scene_change(&mut self, tree: &Gd<SceneTree>) {
        let scene = tree.get_current_scene().map(|scene| id_of(&scene));
        let old = std::mem::replace(&mut self.scene, scene);
        if old != scene && old.is_some_and(|old| !is_in_tree(old)) {
            let mut tied = FxHashSet::default();
            self.runner.leave_scene(|hit| !hit.target.is_some_and(is_in_tree), |play| _ = tied.insert(play));
            self.particles.each_pool(|pool| pool.retain_plays(|play| !tied.contains(&play)));
            self.targets.copies.retain_plays(|play| !tied.contains(&play));
        }
    }

    /// The first half of a pass. Custom effects come next.
    pub fn advance(&mut self, step: Step) {
        self.views.release(false, |view| self.runner.lose_view(view));
        for (view, viewport) in self.views.in_use() {
            let totals = self.runner.totals.view(view);
            let camera = ShakeCamera2D::current_in(viewport).map(|camera| camera.bind().tuning());
            (totals.tuning, totals.config) = camera.unwrap_or((self.project.shake, Default::default()));
        }
        let (runner, copies) = (&self.runner, &self.targets.copies);
        let freed = runner.totals.nodes.rows().iter().map(|(id, _)| *id).filter(|&id| !is_alive(id));
        let gone = freed.chain(runner.watched.iter().copied().filter(|&id| !is_in_tree(id)));
        let gone: FxHashSet<NodeId> = gone.filter(|&id| !copies.lingers(id)).collect();
        if !gone.is_empty() {
            self.runner.lose_targets(|id| gone.contains(&id));
        }
        self.runner.advance(step);
    }

    /// The second half of a pass.
    pub fn settle(&mut self, step: Step) {
        self.runner.settle(step);
        let layer = self.number_layer.and_then(node_of::<DamageNumberLayer>);
        let lost = self.particles.advance(&self.runner, step, &mut self.views, layer.as_ref(), &mut self.shaders);
        self.count_dropped(lost, "there are too many numbers, sparks or rings, so the oldest give way");
        let lost = self.targets.copies.advance(&self.runner, step, &mut self.views);
        self.count_dropped(lost, "there are too many afterimages, so the oldest give way");
    }

    pub fn draw(&mut self, interpolating: bool) {
        self.cameras.draw(&self.runner.totals, &self.views, &self.project, &mut self.targets.items);
        self.targets.draw(&mut self.runner, &mut self.views, &mut self.shaders);
        self.targets.items.commit(interpolating);
        self.screens.draw(&self.runner.totals, &self.views, &mut self.shaders);
        self.particles.draw();
    }

    /// Puts every plain value back, for a time with no frames.
    pub fn put_away(&mut self) {
        self.runner.totals.clear();
        self.sweep();
        self.draw(
            self.views
                .root()
                .is_some_and(|root| root.is_inside_tree() && root.get_tree().is_physics_interpolation_enabled()),
        );
        self.views.release(true, |view| self.runner.lose_view(view));
    }
}

//! The appliers that draw. They turn a frame's totals into calls of the RenderingServer, and write no property of
//! the game's.

mod batches;
mod bursts;
mod cameras;
mod copies;
mod data_texture;
mod items;
mod lights;
mod marks;
mod mask;
mod material_pool;
mod notifiers;
mod numbers;
mod overrides;
mod owned;
mod particles;
mod screen;
mod shaders;
mod shatters;
mod targets_2d;
mod targets_3d;
mod trails;
mod warm_up;
mod windows;

use godot::prelude::*;
use impact_core::glam::Vec3;
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;
use impact_core::time::Step;

pub use cameras::camera_2d::overlay as view_overlay;
pub use particles::Counts;
pub use targets_2d::overlay::node_overlay;
pub use targets_3d::node_overlay as node_overlay_3d;

use crate::effects::game::drawn::Drawn;
use crate::project::Project;
use crate::scene::Scene;
use crate::scene::known::Known;
use cameras::Cameras;
use copies::Copies;
use items::Items;
use lights::Lights;
use marks::Marks;
use notifiers::Notifiers;
use owned::Owned;
use particles::Particles;
use screen::Screens;
use shaders::Shaders;
use shatters::Shatters;
use targets_2d::Targets2D;
use targets_2d::copies::Backend2D;
use targets_2d::materials::FlashMaterials;
use targets_2d::outlines::Outlines;
use targets_2d::shards::Shards2D;
use targets_3d::copies::Backend3D;
use targets_3d::shards::Shards3D;
use targets_3d::{Silhouettes, Targets3D};
use warm_up::WarmUp;
use windows::Windows;

/// What was dropped on one frame for lack of room.
#[derive(Default)]
pub struct Lost {
    pub particles: usize,
    pub afterimages: usize,
    /// The plays whose numbers the mixer has found no room for.
    pub crowded_out: Vec<PlayId>,
}

#[derive(Default)]
pub struct Drawing {
    cameras: Cameras,
    targets_2d: Targets2D,
    /// The changes to canvas items, which both the cameras and the 2D targets ask for.
    items: Items,
    copies: Copies<Backend2D>,
    outlines: Outlines,
    shatters: Shatters<Shards2D>,
    materials: FlashMaterials,
    targets_3d: Targets3D,
    copies_3d: Copies<Backend3D>,
    shatters_3d: Shatters<Shards3D>,
    silhouettes: Silhouettes,
    windows: Windows,
    notifiers: Notifiers,
    screens: Screens,
    particles: Particles,
    marks: Marks,
    lights: Lights,
    shaders: Shaders,
    warm_up: WarmUp,
    /// An invisible item. Writing to it makes the engine draw a frame in low processor mode.
    nudge: Option<Owned>,
    /// The runner's count of stops when what was drawn for stopped plays was last removed.
    stops_seen: u64,
}

impl Drawing {
    /// Takes a copy of `target`, to draw in its place if the game frees or hides it. Returns false if there is no room.
    /// A play that will break its target into pieces, whose count and strength `pieces` gives, gets the copies for those too.
    pub fn linger(&mut self, target: &Known, play: PlayId, pieces: (u32, f32), scene: &mut Scene) -> bool {
        match target {
            Known::Item(known) => {
                self.shatters.prepare(known.id, play, pieces, scene);
                self.copies.linger(known.id, play, scene)
            }
            Known::Spatial(known) => {
                self.shatters_3d.prepare(known.id, play, pieces, scene);
                self.copies_3d.linger(known.id, play, scene)
            }
            Known::Window(_) => true,
        }
    }

    /// Ends the lingering effects on each target that the game has removed and now shows again, as with a node from a
    /// pool. `only` limits the check to one target.
    pub fn end_exits_of_returned(&mut self, runner: &mut Runner, only: Option<NodeId>) {
        for (target, play) in self.copies.returned(only).into_iter().chain(self.copies_3d.returned(only)) {
            runner.end_exit(target, play);
        }
    }

    /// Ages the particles and the copies, and adds those that the frame launches.
    pub fn spawn(&mut self, runner: &Runner, step: Step, scene: &mut Scene) -> Lost {
        self.follow_stops(runner);
        // In low processor mode, the engine draws a frame only once something in the server has changed.
        let nudge = self.nudge.get_or_insert_with(|| Owned::item(Rid::Invalid));
        godot::classes::RenderingServer::singleton().canvas_item_set_visible(nudge.0, false);
        self.marks.advance(&runner.totals().marks, step, scene, &mut self.shaders);
        self.shatters.advance(runner, scene);
        self.shatters_3d.advance(runner, scene);
        Lost {
            particles: self.particles.advance(runner, step, scene, &mut self.shaders),
            afterimages: self.copies.advance(runner, step, scene, &mut self.materials)
                + self.copies_3d.advance(runner, step, scene, &mut self.silhouettes),
            crowded_out: std::mem::take(&mut self.particles.numbers.layers.crowded_out),
        }
    }

    /// The nodes that [`Self::spawn`] has made, for the caller to add to the tree.
    pub fn take_new_nodes(&mut self) -> Vec<Gd<Node>> {
        self.particles.numbers.layers.take_new_nodes()
    }

    /// Writes the frame, and puts back whatever the frame before had changed and this one doesn't.
    pub fn draw(
        &mut self,
        runner: &Runner,
        drawn: &[Drawn],
        scene: &mut Scene,
        project: &Project,
        is_interpolating: bool,
    ) {
        self.follow_stops(runner);
        self.items.begin_frame();
        self.materials.begin_frame();
        self.targets_3d.begin_frame();
        self.silhouettes.begin_frame();
        let carried = self.targets_3d.draw_properties(drawn, scene);
        let moved = self.cameras.draw(runner.totals(), &scene.spaces.views, project, &mut self.items);
        self.cameras.carry_along(&carried, runner.totals(), &scene.spaces.views);
        self.targets_2d.begin_frame(drawn, &mut self.items);
        self.targets_3d.carry(&moved, scene);
        let tree = scene.spaces.views.root().and_then(|root| root.get_tree_or_null());
        if let Some(tree) = tree.as_ref().filter(|_| !moved.is_empty()) {
            self.targets_3d.carry_notifiers(&self.notifiers.in_3d(tree), &moved, scene);
        }
        self.targets_3d.draw(runner.totals(), scene, &mut self.silhouettes, is_interpolating);
        self.copies_3d.draw(runner, &mut self.silhouettes, is_interpolating);
        self.targets_2d.draw(runner.totals(), scene, &mut self.items, &mut self.materials, is_interpolating);
        if let Some(tree) = &tree {
            self.notifiers.cancel_motion_2d(
                tree,
                &self.cameras.shaken,
                &self.targets_2d.moved_notifiers,
                &mut self.items,
            );
        }
        let has_outlines = !runner.totals().outlines.entries().is_empty();
        let moved_items = if has_outlines { self.items.wanted_transforms() } else { Default::default() };
        self.items.commit(is_interpolating);
        self.copies.draw(runner, scene, &mut self.materials);
        self.outlines.draw(runner.totals(), scene, (&moved_items, &self.copies), &mut self.materials);
        self.shatters.draw(runner, &mut self.materials);
        self.shatters_3d.draw(runner, &mut self.silhouettes);
        self.windows.draw(runner.totals(), scene, &mut self.materials);
        self.screens.draw(runner.totals(), &scene.spaces.views, &mut self.shaders);
        self.particles.draw(runner, scene, &mut self.shaders, is_interpolating);
        self.marks.draw(is_interpolating);
        self.lights.draw(&runner.totals().glows, scene);
    }

    /// Whether nothing is left that needs frames. Marks do, after their plays have ended.
    pub fn is_idle(&self) -> bool {
        self.marks.count() == 0
    }

    /// Removes the marks of one play, or all.
    pub fn remove_marks(&mut self, play: Option<PlayId>) {
        self.marks.remove(play);
    }

    pub fn fade_marks(&mut self, play: PlayId, seconds: f32) {
        self.marks.fade(play, seconds);
    }

    /// Undoes what was only for this draw: bent bones, and under physics interpolation the moves of items.
    pub fn after_draw(&mut self) {
        self.targets_2d.bones.restore();
        self.targets_3d.bones.restore();
        self.items.undo();
    }

    /// Under physics interpolation, records the nodes' positions before the game moves them.
    pub fn note_physics_tick(&mut self) {
        self.items.note_physics_tick();
        self.targets_2d.note_physics_tick();
        self.particles.note_physics_tick();
        self.marks.note_physics_tick();
    }

    /// Removes the particles and copies of the plays that `is_removed` picks, although those plays go on.
    pub fn remove_plays(&mut self, is_removed: impl Fn(PlayId) -> bool) {
        self.particles.each_pool(|pool| pool.retain_plays(|play| !is_removed(play)));
        self.copies.retain_plays(|play| !is_removed(play));
        self.copies_3d.retain_plays(|play| !is_removed(play));
        self.shatters.retain_plays(|play| !is_removed(play));
        self.shatters_3d.retain_plays(|play| !is_removed(play));
    }

    /// Moves the particles of each play by the offset that `shift` returns for it, if any.
    pub fn move_particles(&mut self, shift: impl Fn(PlayId) -> Option<Vec3>) {
        self.particles.each_pool(|pool| pool.shift(|play, _| shift(play)));
    }

    pub fn counts(&mut self, runner: &Runner) -> Counts {
        self.follow_stops(runner);
        let pieces = self.shatters.count() + self.shatters_3d.count();
        Counts { marks: self.marks.count(), lights: self.lights.count(), pieces, ..self.particles.counts() }
    }

    /// How many numbers have been left out or removed for lack of room on the screen.
    pub fn held_back_numbers(&self) -> usize {
        self.particles.numbers.layers.held_back
    }

    /// Removes or fades what stopped plays have drawn. One sweep handles all stops since the last sweep.
    fn follow_stops(&mut self, runner: &Runner) {
        if std::mem::replace(&mut self.stops_seen, runner.stop_count()) != self.stops_seen {
            self.particles.each_pool(|pool| pool.follow_stops(|play| runner.fade_rate(play)));
            self.copies.follow_stops(runner);
            self.copies_3d.follow_stops(runner);
            self.shatters.retain_plays(|play| runner.is_playing(play));
            self.shatters_3d.retain_plays(|play| runner.is_playing(play));
        }
    }

    /// Draws with the shaders that are not warmed up yet. Returns whether [`Self::end_warm_up`] has anything to remove.
    pub fn begin_warm_up(&mut self, scene: &mut Scene) -> bool {
        scene.spaces.forget();
        if let Some(root) = scene.spaces.views.root() {
            self.warm_up.draw_2d(&root, &mut self.shaders, &mut self.materials, &self.lights);
        }
        if !self.warm_up.has_drawn_3d
            && let Some(view) = scene.spaces.views.main_3d()
        {
            self.warm_up.draw_3d(&view, &mut self.shaders, &mut self.silhouettes, &self.lights);
        }
        self.warm_up.is_drawing()
    }

    pub fn end_warm_up(&mut self) {
        self.warm_up.end();
    }
}

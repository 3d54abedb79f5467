//! Drawn copies of targets: afterimages, and the one that lingers after a killing blow.

use std::collections::VecDeque;

use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId, SpaceId};
use impact_core::runner::Runner;
use impact_core::time::Step;
use impact_core::totals::{Afterimage, NodeTotals};
use rustc_hash::FxHashMap;

use super::flash::Flashes;
use super::snapshot::{Snapshot, ancestry};
use super::{Measures, Restraint};
use crate::apply::rendering::{Owned, TOP};
use crate::apply::shaders::{Program, Shaders};
use crate::convert::{id_of, node_of};
use crate::scene::views::Views;

/// Of each kind. Past this, the oldest afterimage gives way, and no further target lingers.
const MAX_COPIES: usize = 4096;

struct Trail {
    item: Owned,
    _snapshot: Snapshot,
    wish: Afterimage,
    age: f32,
}

/// Where and how a target was last drawn.
#[derive(Clone, Copy)]
struct Stance {
    transform: Transform2D,
    modulate: Color,
    z_index: i32,
}

struct Lingerer {
    item: Owned,
    snapshot: Snapshot,
    play: PlayId,
    space: SpaceId,
    measures: Measures,
    stance: Stance,
    /// Whether a pass has seen the play. Before that it has no totals, yet the target may be gone.
    started: bool,
    drawn: bool,
}

#[derive(Default)]
pub struct Copies {
    trails: VecDeque<Trail>,
    lingerers: FxHashMap<NodeId, Lingerer>,
    paused: bool,
}

impl Copies {
    /// Returns false where there is no room.
    pub fn linger(&mut self, target: &Gd<CanvasItem>, play: PlayId, views: &mut Views) -> bool {
        if self.lingerers.len() >= MAX_COPIES {
            return false;
        }
        if let Some(space) = views.space_of(target) {
            let (item, snapshot, measures) =
                (Owned::item(space.canvas), Snapshot::of(target), Measures::of(target, views));
            let stance = Stance::of(target);
            let copy =
                Lingerer { item, snapshot, play, space: space.id, measures, stance, started: false, drawn: false };
            self.lingerers.insert(id_of(target), copy);
        }
        true
    }

    pub fn lingers(&self, target: NodeId) -> bool {
        self.lingerers.contains_key(&target)
    }

    pub(super) fn measures(&self, target: NodeId) -> Option<Measures> {
        self.lingerers.get(&target).map(|copy| copy.measures)
    }

    /// Returns how many afterimages had to give way.
    pub fn advance(&mut self, runner: &Runner, step: Step, views: &mut Views) -> usize {
        self.paused = step.paused;
        self.trails.retain_mut(|trail| {
            trail.age += step.per_clock()[trail.wish.clock.index()];
            trail.age < trail.wish.lifetime
        });
        self.retain_plays(|play| runner.is_playing(play));
        self.lingerers.retain(|_, copy| {
            copy.started = true;
            views.space(copy.space).is_some()
        });
        for (id, totals) in runner.totals.nodes.rows() {
            if let Some(wish) = totals.afterimage.filter(|_| runner.settings.motion > 0.0)
                && let Some(target) = node_of::<CanvasItem>(*id).filter(|target| target.is_visible_in_tree())
            {
                self.trails.push_back(Trail::new(&target, wish));
            }
        }
        self.trails.drain(..self.trails.len().saturating_sub(MAX_COPIES)).count()
    }

    pub fn retain_plays(&mut self, keep: impl Fn(PlayId) -> bool) {
        self.trails.retain(|trail| keep(trail.wish.play));
        self.lingerers.retain(|_, copy| keep(copy.play));
    }

    pub(super) fn draw(
        &mut self,
        runner: &Runner,
        restraint: &Restraint,
        flashes: &mut Flashes,
        shaders: &mut Shaders,
    ) {
        let mut server = RenderingServer::singleton();
        for Trail { item, wish, age, .. } in &self.trails {
            let held = self.paused && wish.clock.is_held_by_pause();
            let alpha = if held { 0.0 } else { wish.color.w * (1.0 - age / wish.lifetime) * runner.settings.motion };
            server.canvas_item_set_self_modulate(item.0, Color::WHITE.with_alpha(alpha));
            server.canvas_item_set_material(
                item.0,
                flashes.built_in(Program::Afterimage, wish.color.with_w(wish.solid), shaders),
            );
        }
        for (&id, copy) in &mut self.lingerers {
            let target = node_of::<CanvasItem>(id).filter(|target| target.is_visible_in_tree());
            if let Some(target) = &target {
                copy.stance = Stance::of(target);
            }
            let totals = runner.totals.nodes.get(id).copied().filter(NodeTotals::is_visible);
            let totals = totals.or((!copy.started).then(NodeTotals::default)).filter(|_| target.is_none());
            server.canvas_item_set_visible(copy.item.0, totals.is_some());
            let Some(totals) = totals else { continue };
            let (item, Stance { transform, modulate, z_index }) = (copy.item.0, copy.stance);
            if !std::mem::replace(&mut copy.drawn, true) {
                copy.snapshot.draw(item, Transform2D::IDENTITY);
                server.canvas_item_set_draw_index(item, i32::MAX);
            }
            server.canvas_item_set_z_index(item, z_index);
            server.canvas_item_set_transform(item, transform * copy.measures.overlay(&totals, || transform));
            server.canvas_item_set_modulate(item, modulate.with_alpha(modulate.a * restraint.alpha(&totals)));
            let flash = restraint.flash(&totals);
            server.canvas_item_set_material(item, flashes.built_in(Program::flash_of(flash.w), flash, shaders));
        }
    }
}

impl Trail {
    /// A child of the target sorts right behind it. The shader keeps it from moving along.
    fn new(target: &Gd<CanvasItem>, wish: Afterimage) -> Self {
        let (item, snapshot) = (Owned::unbounded_item(target.get_canvas_item()), Snapshot::of(target));
        RenderingServer::singleton().canvas_item_set_draw_behind_parent(item.0, true);
        snapshot.draw(item.0, target.get_global_transform());
        Self { item, _snapshot: snapshot, wish, age: 0.0 }
    }
}

impl Stance {
    fn of(target: &Gd<CanvasItem>) -> Self {
        let (mut modulate, mut z_index, mut relative) = (Color::WHITE, 0, true);
        for item in ancestry(target) {
            modulate *= item.get_modulate();
            z_index += if relative { item.get_z_index() } else { 0 };
            relative &= item.is_z_relative();
        }
        Self { transform: target.get_global_transform(), modulate, z_index: z_index.clamp(-TOP, TOP) }
    }
}

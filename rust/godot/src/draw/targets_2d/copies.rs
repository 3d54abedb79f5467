//! Drawn copies of 2D targets: afterimages, and the one that lingers after a killing blow.

use std::collections::VecDeque;

use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId, SpaceId};
use impact_core::runner::Runner;
use impact_core::time::Step;
use impact_core::totals::{Afterimage, NodeTotals};
use impact_formats::shader_patch::{FLASH_UNIFORM, PLACE_UNIFORM, Style};
use rustc_hash::FxHashMap;

use super::materials::FlashMaterials;
use super::overlay::node_overlay;
use super::snapshot::{Piece, snapshot};
use crate::convert::{color, id_of, node_of};
use crate::draw::afterimage::{Fading, MAX_COPIES, wishes};
use crate::draw::owned::{Owned, TOP, never_cull};
use crate::scene::Scene;
use crate::scene::measures::Measures;
use crate::scene::parts::ancestry;
use crate::scene::spaces::Spaces;

/// One afterimage.
struct Trail {
    _pieces: Vec<Piece>,
    _item: Owned,
    fading: Fading,
}

/// Where and how a target was last drawn.
#[derive(Clone, Copy)]
struct Placement {
    transform: Transform2D,
    modulate: Color,
    z_index: i32,
}

struct Lingerer {
    pieces: Vec<Piece>,
    item: Owned,
    play: PlayId,
    space: SpaceId,
    measures: Measures,
    placement: Placement,
}

#[derive(Default)]
pub struct Copies {
    trails: VecDeque<Trail>,
    lingerers: FxHashMap<NodeId, Lingerer>,
    paused: bool,
}

impl Copies {
    /// Returns false where there is no room.
    pub fn linger(&mut self, target: &Gd<CanvasItem>, play: PlayId, scene: &mut Scene) -> bool {
        if self.lingerers.len() >= MAX_COPIES {
            return false;
        }
        if let Some(space) = scene.spaces.canvas_of_item(target, target.get_canvas()) {
            let (item, placement) = (Owned::item(space.canvas), Placement::of(target));
            let mut server = RenderingServer::singleton();
            server.canvas_item_set_visible(item.0, false);
            server.canvas_item_set_draw_index(item.0, i32::MAX);
            let (pieces, measures) = (snapshot(target, item.0), *scene.measures(id_of(target)));
            self.lingerers.insert(id_of(target), Lingerer { pieces, item, play, space: space.id, measures, placement });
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

    pub fn draw(&mut self, runner: &Runner, materials: &mut FlashMaterials) {
        self.trails.iter_mut().for_each(|trail| trail.fading.draw(self.paused, runner.inputs.settings.motion));
        for (&target, copy) in &mut self.lingerers {
            copy.placement = visible(target).map_or(copy.placement, |target| Placement::of(&target));
            let is_shown = runner.lingering(target).is_some_and(|totals| copy.draw(&totals, materials));
            RenderingServer::singleton().canvas_item_set_visible(copy.item.0, is_shown);
        }
    }
}

impl Trail {
    /// A child of the target sorts right behind it. Its shaders are pinned, so that it doesn't move along.
    fn new(target: &Gd<CanvasItem>, wish: Afterimage, flashes: &mut FlashMaterials) -> Self {
        let (mut server, item) = (RenderingServer::singleton(), Owned::item(target.get_canvas_item()));
        if target.get("clip_contents").booleanize() || target.get_clip_children_mode() != ClipChildrenMode::DISABLED {
            // A child would be clipped, so it goes beside the target.
            let parent = ancestry(target).nth(1).map_or(target.get_canvas(), |parent| parent.get_canvas_item());
            server.canvas_item_set_parent(item.0, parent);
            server.canvas_item_set_draw_index(item.0, target.get_index() - 1);
            server.canvas_item_set_z_index(item.0, target.get_z_index());
        } else {
            server.canvas_item_set_draw_behind_parent(item.0, true);
        }
        let (global, style) = (target.get_global_transform(), Style { unshaded: wish.solid >= 0.5, pinned: true });
        let pieces = snapshot(target, item.0);
        let pin = |piece: &Piece| {
            let mut material = flashes.copy(piece.material.as_ref(), style);
            material.set_shader_parameter(FLASH_UNIFORM, &color(wish.color.with_w(wish.solid)).to_variant());
            material.set_shader_parameter(PLACE_UNIFORM, &as_matrix(global * piece.to_target).to_variant());
            server.canvas_item_set_material(piece.item.0, material.get_rid());
            never_cull(piece.item.0);
            material
        };
        let mut fading = Fading::new(wish);
        fading.materials.extend(pieces.iter().map(pin));
        Self { _pieces: pieces, _item: item, fading }
    }
}

impl Lingerer {
    /// Shows the pieces whose originals are gone or hidden. Returns whether there are any.
    fn draw(&self, totals: &NodeTotals, materials: &mut FlashMaterials) -> bool {
        let (mut server, mut shows_any) = (RenderingServer::singleton(), false);
        for piece in &self.pieces {
            let is_shown = visible(piece.original).is_none();
            server.canvas_item_set_visible(piece.item.0, is_shown);
            if is_shown {
                server.canvas_item_set_material(
                    piece.item.0,
                    materials.shared(piece.material.clone(), totals.flash.color()),
                );
            }
            shows_any |= is_shown;
        }
        let (item, Placement { transform, modulate, z_index }) = (self.item.0, self.placement);
        server.canvas_item_set_z_index(item, z_index);
        server.canvas_item_set_transform(item, transform * node_overlay(totals, &self.measures, || transform));
        server.canvas_item_set_modulate(item, modulate.with_alpha(modulate.a * (1.0 - totals.hidden)));
        shows_any
    }
}

impl Placement {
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

fn visible(id: NodeId) -> Option<Gd<CanvasItem>> {
    node_of::<CanvasItem>(id).filter(|item| item.is_visible_in_tree())
}

fn as_matrix(transform: Transform2D) -> Transform3D {
    let lift = |vector: Vector2| Vector3::new(vector.x, vector.y, 0.0);
    Transform3D::from_cols(lift(transform.a), lift(transform.b), Vector3::BACK, lift(transform.origin))
}

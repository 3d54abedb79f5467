//! The back end of [`Copies`] for 3D targets.

use std::rc::Rc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting as NodeShadows;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{GeometryInstance3D, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_core::runner::Runner;
use impact_core::totals::{NodeTotals, Totals};

use super::opacity::Appearance;
use super::overlay::node_overlay;
use super::piece::Piece;
use super::silhouettes::Silhouettes;
use super::skins::{LABEL_BURNS_AT, Skin};
use super::surfaces::rid_of;
use crate::convert::{affine, id_of, transform_3d};
use crate::direct;
use crate::draw::copies::{Backend, Copies, Fading, RESPAWN};
use crate::scene::Scene;
use crate::scene::known::KnownSpatial;
use crate::scene::measures_3d::Measures3D;
use crate::scene::parts_3d;
use crate::scene::spatial_kind::SpatialKind;
use crate::scene::textures::owns_viewport;

pub struct Afterimage3D {
    _pieces: Vec<Piece>,
    _depth_passes: Vec<Gd<ShaderMaterial>>,
}

/// The copy of a 3D target that lingers after a killing blow.
pub struct Lingerer {
    /// Each piece, with the node that it is a copy of.
    pieces: Vec<(Piece, Rc<KnownSpatial>)>,
    target: Rc<KnownSpatial>,
    /// Where the target was last seen.
    transform: Transform3D,
    measures: Measures3D,
    /// The index of the largest piece, which a player sees as the target.
    main: usize,
    /// Whether the main piece's original is freed or hidden.
    has_gone: bool,
    /// By piece: whether its original went while the main piece's was still shown. Such a piece stays hidden.
    is_dropped: Vec<bool>,
}

#[derive(Default)]
pub struct Backend3D;

impl Backend for Backend3D {
    const IS_3D: bool = true;
    type Materials = Silhouettes;
    type Afterimage = Afterimage3D;
    type Lingerer = Lingerer;

    fn afterimage(fading: &mut Fading, scene: &mut Scene, silhouettes: &mut Silhouettes) -> Option<Afterimage3D> {
        let target = scene.known.spatial(fading.wish.target).filter(|target| is_shown(target))?;
        (!scene.measures_3d(target.id).is_own_body).then(|| Afterimage3D::new(&target, fading, scene, silhouettes))
    }

    fn lingerer(target: NodeId, scene: &mut Scene) -> Option<Lingerer> {
        let target = scene.known.spatial(target)?;
        let transform = direct::read_spatial(&target.spatial, false)?.transform;
        let (measures, mut pieces) = (*scene.measures_3d(target.id), pieces_of(&target, scene, false));
        if target.node.is_instance_valid() && owns_viewport(&target.node) {
            pieces.iter_mut().for_each(|(piece, _)| piece.take_snapshots());
        }
        pieces.iter().for_each(|(piece, _)| RenderingServer::singleton().instance_set_visible(piece.instance.0, false));
        link_levels_of_detail(&pieces);
        let size = |index: &usize| size_of(&pieces[*index].1);
        let main = (0..pieces.len()).rev().max_by(|one, other| size(one).total_cmp(&size(other))).unwrap_or(0);
        Some(Lingerer {
            main,
            has_gone: false,
            is_dropped: vec![false; pieces.len()],
            pieces,
            target,
            transform,
            measures,
        })
    }

    fn has_returned(copy: &Lingerer) -> bool {
        let has_jumped = || {
            let now = direct::read_spatial(&copy.target.spatial, false);
            now.is_some_and(|now| {
                now.transform.origin.distance_to(copy.transform.origin) > RESPAWN * copy.measures.recipe_pixel
            })
        };
        copy.is_original_shown() && (copy.has_gone || has_jumped())
    }
}

impl Copies<Backend3D> {
    pub fn draw(&mut self, runner: &Runner, silhouettes: &mut Silhouettes, is_interpolating: bool) {
        for (fading, _) in &mut self.afterimages {
            // Hide an afterimage on its first frame: it is still where its target is, and would cover a squashed
            // target.
            _ = fading.draw(self.paused, if fading.is_new() { 0.0 } else { runner.inputs.settings.motion });
        }
        for (&target, (_, copy)) in &mut self.lingerers {
            copy.draw(runner.lingering(target), runner.totals(), silhouettes, is_interpolating);
        }
    }
}

impl Afterimage3D {
    fn new(target: &Rc<KnownSpatial>, fading: &mut Fading, scene: &mut Scene, silhouettes: &mut Silhouettes) -> Self {
        let (mut pieces, mut depth_passes) = (Vec::new(), Vec::new());
        let color = fading.wish.color.with_w(fading.wish.solid);
        for (mut piece, original) in pieces_of(target, scene, true) {
            let is_unseen = original
                .geometry
                .as_ref()
                .is_some_and(|node| node.get_cast_shadows_setting() == NodeShadows::SHADOWS_ONLY);
            let materials: Vec<_> =
                piece.surfaces.each.iter().map(|surface| silhouettes.afterimage(surface, color)).collect();
            // A surface with no silhouette gets a copy of another surface's depth pass, at no opacity.
            // Otherwise it would be drawn with its own material.
            let Some(mut blank) =
                materials.iter().flatten().next().filter(|_| !is_unseen).map(|[depth, _]| depth.clone())
            else {
                continue;
            };
            if materials.iter().any(Option::is_none) {
                blank = blank.duplicate_resource();
                blank.set_next_pass(Gd::null_arg());
                depth_passes.push(blank.clone());
            }
            piece.set_materials(
                materials.iter().map(|passes| passes.as_ref().map_or(&blank, |[depth, _]| depth).get_rid()),
            );
            piece.freeze_pose();
            RenderingServer::singleton()
                .instance_geometry_set_cast_shadows_setting(piece.instance.0, ShadowCastingSetting::OFF);
            for [depth, colored] in materials.into_iter().flatten() {
                depth_passes.push(depth);
                fading.materials.push(colored);
            }
            pieces.push(piece);
        }
        Self { _pieces: pieces, _depth_passes: depth_passes }
    }
}

impl Lingerer {
    fn is_original_shown(&self) -> bool {
        self.pieces.get(self.main).is_some_and(|(_, original)| is_shown(original))
    }

    /// Shows the pieces whose originals are gone or hidden.
    fn draw(
        &mut self,
        totals: Option<NodeTotals>,
        all: &Totals,
        silhouettes: &mut Silhouettes,
        is_interpolating: bool,
    ) {
        let mut server = RenderingServer::singleton();
        let place = |known: &KnownSpatial| {
            Some(direct::read_spatial(&known.spatial, is_interpolating).filter(|_| is_shown(known))?.transform)
        };
        self.transform = place(&self.target).unwrap_or(self.transform);
        let overlay = totals
            .and_then(|totals| node_overlay(&totals, &self.measures, affine(self.transform)))
            .map(transform_3d)
            .unwrap_or_default();
        let body = (affine(self.transform), self.measures.bounds);
        let skin = totals.and_then(|totals| Skin::of(self.target.id, &totals, all, body));
        let burnt = skin.and_then(|skin| skin.mask).map_or(0.0, |mask| mask.amount());
        self.has_gone = !self.is_original_shown();
        for ((piece, original), is_dropped) in self.pieces.iter_mut().zip(&mut self.is_dropped) {
            let (instance, seen) = (piece.instance.0, place(original));
            piece.transform = seen.unwrap_or(piece.transform);
            *is_dropped = seen.is_none() && (*is_dropped || !self.has_gone);
            let appearance = totals.map(|totals| Appearance::of(&totals)).filter(|look| {
                seen.is_none()
                    && !*is_dropped
                    && !look.is_off
                    && burnt < if piece.glyphs.is_some() { LABEL_BURNS_AT } else { 1.0 }
            });
            server.instance_set_visible(instance, appearance.is_some());
            let Some(appearance) = appearance else { continue };
            direct::set_instance_transform(instance, overlay * piece.transform);
            server.instance_geometry_set_transparency(
                instance,
                piece.transparency + (1.0 - piece.transparency) * appearance.transparency,
            );
            direct::set_instance_overlay(instance, rid_of(piece.surfaces.overlay.as_ref()));
            if !piece.has_fixed_materials() {
                piece.set_materials(piece.surfaces.each.iter().map(|surface| rid_of(surface.material())));
            }
            let flash = if piece.flashes { appearance.flash } else { Rgba::ZERO };
            let skin = skin.map(|skin| Skin {
                outline: skin.outline.filter(|_| piece.flashes),
                ..skin.for_part(affine(piece.transform), piece.is_multimesh)
            });
            match (&piece.glyphs, skin) {
                (None, Some(skin)) => _ = silhouettes.paint_skin(instance, &piece.surfaces, &skin, flash),
                _ if flash.w == 0.0 => {}
                (Some(glyphs), _) => _ = silhouettes.paint_label(instance, glyphs, flash),
                _ => _ = silhouettes.paint(instance, &piece.surfaces, flash),
            }
        }
    }
}

/// Copies each mesh of `target`, except those attached to a camera. Returns each copy with its original.
pub fn pieces_of(
    target: &Rc<KnownSpatial>,
    scene: &mut Scene,
    is_interpolating: bool,
) -> Vec<(Piece, Rc<KnownSpatial>)> {
    let Some(world) = target.spatial.get_world_3d() else { return Vec::new() };
    let mut parts = Vec::new();
    parts_3d::collect(target, false, &mut scene.known, &mut parts);
    let originals = parts.into_iter().filter(|part| !part.is_on_camera).map(|part| part.known);
    originals.filter_map(|known| Some((Piece::of(&known, world.get_scenario(), is_interpolating)?, known))).collect()
}

/// A measure of a node's size, for choosing the main piece. A label counts for little, so that a mesh is preferred.
fn size_of(known: &KnownSpatial) -> f32 {
    let size = known
        .geometry
        .as_ref()
        .filter(|_| is_shown(known))
        .map_or(Vector3::ZERO, |node| (node.get_global_transform() * node.get_aabb()).size);
    (size.x * size.y + size.y * size.z + size.z * size.x) * if known.kind == SpatialKind::Label { 1e-3 } else { 1.0 }
}

/// Gives each piece the `visibility_parent` of its original, or that parent's copy, so that levels of detail (HLOD)
/// still switch.
fn link_levels_of_detail(pieces: &[(Piece, Rc<KnownSpatial>)]) {
    for (piece, original) in pieces.iter().filter(|(_, original)| is_shown(original)) {
        let mut line = std::iter::successors(Some(original.spatial.clone()), |node| node.get_parent_node_3d());
        let named = line.find(|node| !node.get_visibility_parent().is_empty());
        let parent = named.and_then(|node| {
            node.get_node_or_null(&node.get_visibility_parent())?.try_cast::<GeometryInstance3D>().ok()
        });
        if let Some(parent) = parent.filter(|parent| id_of(parent) != original.id) {
            let copy = pieces.iter().find(|(_, other)| other.id == id_of(&parent)).map(|(copy, _)| copy.instance.0);
            RenderingServer::singleton()
                .instance_set_visibility_parent(piece.instance.0, copy.unwrap_or(parent.get_instance()));
        }
    }
}

pub fn is_shown(known: &KnownSpatial) -> bool {
    known.node.is_instance_valid() && known.node.is_inside_tree() && known.spatial.is_visible_in_tree()
}

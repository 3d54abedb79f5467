//! Lays each 3D target's totals over the instances that it draws.

mod bones;
pub mod copies;
mod instances;
mod label;
mod opacity;
mod overlay;
mod piece;
mod shading;
pub mod shards;
mod silhouettes;
mod skins;
mod sprite;
mod standard;
mod surfaces;

use godot::classes::Camera3D;
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::glam::Affine3A;
use impact_core::ids::NodeId;
use impact_core::totals::Totals;

pub use overlay::node_overlay;
pub use silhouettes::Silhouettes;
pub use skins::Skin;
pub use surfaces::{Surface, Surfaces};

use crate::convert::{affine, id_of, inverse_3d, node_of};
use crate::direct::{self, CHUNK, Chunk};
use crate::draw::cameras::Carry;
use crate::effects::game::drawn::Drawn;
use crate::report::warn;
use crate::scene::Scene;
use crate::scene::known::KnownSpatial;
use crate::scene::parts::NO_FLASH_GROUP;
use crate::scene::parts_3d::{self, Part3D};
use crate::scene::spatial_kind::SpatialKind;
use instances::{Changes, Instances};
use opacity::Appearance;

#[derive(Default)]
pub struct Targets3D {
    instances: Instances,
    pub bones: bones::Bones,
    /// The parts of the target that is being drawn. The list is a field only to reuse its memory.
    parts: Vec<Part3D>,
}

impl Targets3D {
    pub fn begin_frame(&mut self) {
        self.instances.begin_frame();
    }

    /// Moves the nodes whose transforms `ImpactProperty` effects change. Returns the current cameras that move too.
    pub fn draw_properties(&mut self, drawn: &[Drawn], scene: &mut Scene) -> Vec<(Gd<Camera3D>, Affine3A)> {
        let mut cameras = Vec::new();
        for one in drawn.iter().filter(|one| one.node.is_instance_valid()) {
            let Some(node) = scene.known.spatial(id_of(&one.node)) else { continue };
            let global = node.spatial.clone().get_global_transform_interpolated();
            let Some((change, to_own)) = one.change_3d(&node.spatial).zip(inverse_3d(global)) else { continue };
            let overlay = affine(global * change * to_own);
            self.parts.clear();
            parts_3d::collect(&node, true, &mut scene.known, &mut self.parts);
            for part in &self.parts {
                warn_of_skips(&part.known, part.depth);
                if can_move(&part.known) {
                    self.instances.of(&part.known).add_overlay(overlay, part.depth);
                } else if let Ok(camera) = part.known.spatial.clone().try_cast::<Camera3D>() {
                    cameras.extend(camera.is_current().then_some((camera, overlay)));
                }
            }
        }
        cameras
    }

    /// Moves the nodes under each moved camera along with it, so that they keep their place in the view.
    pub fn carry(&mut self, cameras: &[Carry], scene: &mut Scene) {
        for own in cameras {
            let Some(camera) = scene.known.spatial(own.camera) else { continue };
            self.parts.clear();
            parts_3d::collect(&camera, true, &mut scene.known, &mut self.parts);
            for part in self.parts.iter().filter(|part| can_move(&part.known)) {
                // A weapon's viewport may draw it, through a camera with another field of view.
                let layers = part.known.geometry.as_ref().map_or(u32::MAX, |geometry| geometry.get_layer_mask());
                let drawer = std::iter::once(own).chain(cameras).find(|camera| camera.layers & layers != 0);
                self.instances.of(&part.known).add_overlay(drawer.unwrap_or(own).overlay, u32::MAX);
            }
        }
    }

    /// Keeps each notifier at its place in the view of the moved camera that sees its world.
    pub fn carry_notifiers(&mut self, notifiers: &[NodeId], cameras: &[Carry], scene: &mut Scene) {
        let world_of = |id: NodeId| node_of::<Node3D>(id)?.get_world_3d();
        let worlds: Vec<_> = cameras.iter().map(|camera| world_of(camera.camera)).collect();
        for notifier in notifiers.iter().filter_map(|&id| scene.known.spatial(id)) {
            let world = notifier.spatial.get_world_3d();
            if let Some(index) = worlds.iter().position(|own| *own == world) {
                self.instances.of(&notifier).add_overlay(cameras[index].overlay, u32::MAX);
            }
        }
    }

    pub fn draw(&mut self, totals: &Totals, scene: &mut Scene, silhouettes: &mut Silhouettes, is_interpolating: bool) {
        self.bend_bones(totals, scene);
        let all = totals;
        for rows in totals.nodes.rows().chunks(CHUNK) {
            let mut targets = Chunk::new();
            for (id, totals) in rows.iter().filter(|(_, totals)| totals.is_3d) {
                let measures =
                    (totals.moves() || totals.is_burning || totals.is_outlined).then(|| *scene.measures_3d(*id));
                targets.extend(self.instances.index_of(*id, &mut scene.known).map(|index| (index, totals, measures)));
            }
            let nodes = targets.iter().map(|&(index, ..)| &self.instances.node(index).spatial);
            let states = direct::read_spatials(nodes, is_interpolating);
            for (&(index, totals, ref measures), state) in targets.iter().zip(&states) {
                let Some(state) = state else { continue };
                let (global, appearance) = (affine(state.transform), Appearance::of(totals));
                let overlay = measures.as_ref().and_then(|measures| node_overlay(totals, measures, global));
                self.draw_part(index, 0, overlay, appearance).own_transform = Some(global);
                let has_skin = totals.is_burning || totals.is_outlined;
                let skin = measures.as_ref().filter(|_| has_skin).and_then(|measures| {
                    Skin::of(self.instances.node(index).id, totals, all, (global, measures.bounds))
                });
                if let Some(skin) = skin {
                    self.dress(index, skin, is_interpolating);
                }
                if state.has_children {
                    self.draw_children(index, overlay, (appearance, skin), scene, is_interpolating);
                }
            }
        }
        self.instances.commit(silhouettes, is_interpolating);
    }

    /// Lays a target's `overlay`, `appearance` and `skin` over the parts under the target's instance.
    fn draw_children(
        &mut self,
        target: usize,
        overlay: Option<Affine3A>,
        (appearance, skin): (Appearance, Option<Skin>),
        scene: &mut Scene,
        is_interpolating: bool,
    ) {
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear();
        parts_3d::collect(self.instances.node(target), false, &mut scene.known, &mut parts);
        let group = (appearance.flash.w > 0.0 || skin.is_some()).then(|| StringName::from(NO_FLASH_GROUP));
        for part in &parts[1..] {
            if part.known.instance.is_valid() || part.known.kind == SpatialKind::GridMap {
                let index = self.instances.index_of_known(&part.known);
                let flashes = group.as_ref().is_none_or(|group| !part.known.node.is_in_group(group));
                let appearance = if flashes { appearance } else { Appearance { flash: Rgba::ZERO, ..appearance } };
                self.draw_part(index, part.depth, overlay.filter(|_| !part.is_on_camera), appearance);
                if let Some(skin) = skin {
                    self.dress(index, Skin { outline: skin.outline.filter(|_| flashes), ..skin }, is_interpolating);
                }
            }
        }
        self.parts = parts;
    }

    /// Gives the instance at `index` its target's `skin`.
    fn dress(&mut self, index: usize, skin: Skin, is_interpolating: bool) {
        let (known, wanted) = self.instances.want(index);
        let gone_at = if known.kind == SpatialKind::Label { skins::LABEL_BURNS_AT } else { 1.0 };
        if skin.mask.is_some_and(|mask| mask.amount() >= gone_at)
            && (known.kind.is_solid() || known.kind == SpatialKind::Label)
        {
            (wanted.appearance.is_off, wanted.appearance.is_gone) = (true, true);
        } else if let Some(state) =
            direct::read_spatial(&known.spatial, is_interpolating).filter(|_| known.kind.is_solid())
        {
            // A part of two targets shows the mask of one and the outline of the other.
            let (skin, other) = (
                skin.for_part(affine(state.transform), known.kind == SpatialKind::MultiMesh),
                wanted.skin.as_deref().copied().unwrap_or_default(),
            );
            wanted.skin =
                Some(Box::new(Skin { mask: skin.mask.or(other.mask), outline: skin.outline.or(other.outline) }));
        }
    }

    fn bend_bones(&mut self, totals: &Totals, scene: &mut Scene) {
        self.bones.restore();
        for pose in &totals.bones {
            let Some((nodes, motion)) = self.bones.bend(pose, scene) else { continue };
            self.parts.clear();
            for node in nodes {
                if let Some(known) = scene.known.spatial(id_of(&node)) {
                    parts_3d::collect(&known, true, &mut scene.known, &mut self.parts);
                }
            }
            for part in self.parts.iter().filter(|part| can_move(&part.known)) {
                self.instances.of(&part.known).add_overlay(motion, 0);
            }
        }
    }

    /// Applies a target's `overlay` and `appearance` to the instance at `index`, `depth` levels under the target.
    #[inline(always)]
    fn draw_part(
        &mut self,
        index: usize,
        depth: u32,
        overlay: Option<Affine3A>,
        appearance: Appearance,
    ) -> &mut Changes {
        let (known, wanted) = self.instances.want(index);
        if known.kind != SpatialKind::Mesh {
            warn_of_skips(known, depth);
        }
        if let Some(overlay) = overlay.filter(|_| can_move(known)) {
            wanted.add_overlay(overlay, depth);
        }
        if known.kind.is_solid() || known.kind == SpatialKind::Label {
            wanted.appearance = wanted.appearance.strongest(appearance);
        }
        wanted
    }
}

/// Whether effects move this node. Particles in world space don't move, because those already emitted would be dragged
/// along. Nodes that are not seen, such as notifiers and probes, don't move either.
#[inline]
fn can_move(known: &KnownSpatial) -> bool {
    match known.kind {
        SpatialKind::Particles => known.node.get("local_coords").booleanize(),
        kind => kind.is_solid() || matches!(kind, SpatialKind::Label | SpatialKind::Attachment),
    }
}

/// Warns of a node that can't show effects: a GridMap, or a target that is a CSG shape under its tree's root.
fn warn_of_skips(known: &KnownSpatial, depth: u32) {
    let node = &known.node;
    let (fault, remedy) = match known.kind {
        SpatialKind::GridMap => {
            ("can't show effects on a target", "Play them on a MeshInstance3D, or add it to the group impact_ignore")
        }
        SpatialKind::Csg if depth == 0 && !node.clone().call("is_root_shape", &[]).booleanize() => {
            ("is drawn by the root of its CSG tree", "Play on that root")
        }
        _ => return,
    };
    // Each unnamed node of a crowd has a number of its own, and one message is enough.
    let name = Some(node.get_name().to_string()).filter(|name| !name.starts_with('@'));
    let name =
        name.map_or_else(|| format!("a {}", node.get_class()), |name| format!("the {} \"{name}\"", node.get_class()));
    warn!("{name} {fault}, so it is skipped. {remedy}.");
}

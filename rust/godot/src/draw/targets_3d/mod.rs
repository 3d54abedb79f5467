//! Lays each 3D target's totals over the instances that it draws.

pub mod copies;
mod instances;
mod opacity;
mod overlay;
mod piece;
mod silhouettes;
mod sprite;
mod standard;
mod surfaces;

use impact_core::totals::{NodeTotals, Totals};

pub use overlay::node_overlay;
pub use silhouettes::Silhouettes;
pub use surfaces::Surface;

use crate::convert::affine;
use crate::direct;
use crate::draw::cameras::Carry;
use crate::report::warn;
use crate::scene::Scene;
use crate::scene::known::KnownSpatial;
use crate::scene::parts_3d::{self, Part3D};
use crate::scene::spatial_kind::SpatialKind;
use instances::Instances;
use opacity::Appearance;

#[derive(Default)]
pub struct Targets3D {
    instances: Instances,
    /// Kept for its memory.
    parts: Vec<Part3D>,
}

impl Targets3D {
    pub fn begin_frame(&mut self) {
        self.instances.begin_frame();
    }

    /// Keeps all that hangs from a moved camera at its place in the view.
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

    pub fn draw(&mut self, totals: &Totals, scene: &mut Scene, silhouettes: &mut Silhouettes, is_interpolating: bool) {
        for (id, totals) in totals.nodes.rows().iter().filter(|(_, totals)| totals.is_3d) {
            let measures = totals.moves().then(|| scene.measures_3d(*id));
            let Some(target) = scene.known.spatial(*id) else { continue };
            let Some(state) = direct::read_spatial(&target.spatial, is_interpolating) else { continue };
            let overlay = measures.and_then(|measures| node_overlay(totals, &measures, affine(state.transform)));
            self.parts.clear();
            if state.has_children {
                parts_3d::collect(&target, false, &mut scene.known, &mut self.parts);
            } else {
                self.parts.push(Part3D { known: target, depth: 0, is_on_camera: false });
            }
            let appearance = Appearance::of(totals);
            for part in &self.parts {
                warn_of_skips(part, totals);
                let (moves, kind) = (overlay.filter(|_| !part.is_on_camera && can_move(&part.known)), part.known.kind);
                if moves.is_none() && !kind.is_solid() && kind != SpatialKind::Label {
                    continue;
                }
                let wanted = self.instances.of(&part.known);
                wanted.own_transform = wanted.own_transform.or((part.depth == 0).then(|| affine(state.transform)));
                if let Some(overlay) = moves {
                    wanted.add_overlay(overlay, part.depth);
                }
                wanted.appearance = match kind {
                    SpatialKind::Label => {
                        wanted.appearance.strongest(Appearance { flash: Default::default(), ..appearance })
                    }
                    _ if kind.is_solid() => wanted.appearance.strongest(appearance),
                    _ => wanted.appearance,
                };
            }
        }
        self.instances.commit(silhouettes, is_interpolating);
    }
}

/// Particles in the world's space would be dragged along, and notifiers and probes are not seen.
fn can_move(known: &KnownSpatial) -> bool {
    match known.kind {
        SpatialKind::Particles => known.node.get("local_coords").booleanize(),
        kind => kind.is_solid() || matches!(kind, SpatialKind::Label | SpatialKind::Attachment),
    }
}

fn warn_of_skips(part: &Part3D, totals: &NodeTotals) {
    let node = &part.known.node;
    let (fault, remedy) = match part.known.kind {
        SpatialKind::Label if totals.flash.amount() > 0.0 => {
            ("can't flash", "To leave it as it is, add it to the group impact_ignore")
        }
        SpatialKind::GridMap => {
            ("can't show effects on a target", "Play them on a MeshInstance3D, or add it to the group impact_ignore")
        }
        SpatialKind::Csg if part.depth == 0 && !node.clone().call("is_root_shape", &[]).booleanize() => {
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

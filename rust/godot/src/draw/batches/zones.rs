//! Where the protected nodes are drawn. The shaders of particles leave those places clear.

use godot::prelude::*;
use impact_core::glam::{Affine3A, Mat4, Vec2, Vec3};
use impact_core::ids::SpaceId;
use impact_core::numbers::layout::Area;
use impact_core::totals::Totals;
use smallvec::SmallVec;

use crate::convert::{affine, transform_3d, vec2, vec3};
use crate::direct;
use crate::draw::targets_2d::overlay::node_overlay;
use crate::draw::targets_3d::node_overlay as node_overlay_3d;
use crate::scene::Scene;
use crate::scene::known::{KnownItem, KnownSpatial};
use crate::scene::protected::MAX_PROTECTED;

/// The axis-aligned box around a protected node, on a canvas or in a 3D world.
#[derive(Clone, Copy)]
pub struct Zone {
    pub center: Vec3,
    pub half: Vec3,
}

pub type ZoneList = SmallVec<[Zone; MAX_PROTECTED]>;

impl Zone {
    /// The rectangle around the zone on the screen. `None` if the zone reaches behind the camera.
    pub fn on_screen(&self, to_screen: Mat4) -> Option<Area> {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for corner in 0..8 {
            let side = Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let seen = Some(to_screen * (self.center + self.half * side).extend(1.0)).filter(|seen| seen.z >= 0.0)?;
            let point = Vec2::new(seen.x, seen.y) / seen.w;
            (low, high) = (low.min(point), high.max(point));
        }
        Some(Area { center: (low + high) / 2.0, half: (high - low) / 2.0 })
    }
}

#[derive(Default)]
pub struct Zones(Vec<(SpaceId, Zone)>);

impl Zones {
    /// Finds where each protected node is drawn on this frame, with its own effects applied.
    pub fn read(&mut self, totals: &Totals, scene: &mut Scene, is_interpolating: bool) {
        let protected = std::mem::take(&mut scene.protected);
        self.0.clear();
        self.0.extend(protected.items.iter().filter_map(|(item, bounds)| on_canvas(item, *bounds, totals, scene)));
        let in_world = |(spatial, bounds): &(_, Aabb)| {
            in_world(std::rc::Rc::as_ref(spatial), *bounds, totals, scene, is_interpolating)
        };
        self.0.extend(protected.spatials.iter().filter_map(in_world));
        self.0.retain(|(_, zone)| zone.center.is_finite() && zone.half.is_finite());
        scene.protected = protected;
    }

    pub fn of(&self, space: SpaceId) -> ZoneList {
        self.0.iter().filter(|(own, _)| *own == space).map(|&(_, zone)| zone).collect()
    }
}

fn on_canvas(known: &KnownItem, bounds: Rect2, totals: &Totals, scene: &mut Scene) -> Option<(SpaceId, Zone)> {
    let (global, canvas) = direct::place_of_item(&known.item)?;
    let moves = totals.nodes.get(known.id).filter(|own| own.moves());
    let overlay = moves.map(|own| node_overlay(own, scene.measures(known.id), || global));
    let rect = global * overlay.unwrap_or(Transform2D::IDENTITY) * bounds;
    let zone = Zone { center: vec2(rect.center()).extend(0.0), half: vec2(rect.size / 2.0).extend(0.0) };
    Some((scene.spaces.canvas_of_item(&known.item, canvas)?.id, zone))
}

/// The zone of a 3D node. `None` for the body that a first-person camera is in.
fn in_world(
    known: &KnownSpatial,
    bounds: Aabb,
    totals: &Totals,
    scene: &mut Scene,
    is_interpolating: bool,
) -> Option<(SpaceId, Zone)> {
    let global = direct::read_spatial(&known.spatial, is_interpolating)?.transform;
    let measures = Some(scene.measures_3d(known.id)).filter(|measures| !measures.is_own_body)?;
    let overlay = totals.nodes.get(known.id).and_then(|own| node_overlay_3d(own, measures, affine(global)));
    let drawn = transform_3d(overlay.unwrap_or(Affine3A::IDENTITY)) * global * bounds;
    let zone = Zone { center: vec3(drawn.center()), half: vec3(drawn.size / 2.0) };
    Some((scene.spaces.world_of(&known.spatial)?.id, zone))
}

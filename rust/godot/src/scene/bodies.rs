//! The box around a target's body: what it shows now, without transparent padding, shadows and health bars. Hits land
//! on this box.

use std::rc::Rc;

use godot::classes::{Control, Skeleton3D};
use godot::prelude::*;

use super::Scene;
use super::item_kind::{ItemKind, control_rect};
use super::known::{KnownItem, KnownSpatial, LastBody};
use super::parts::{self, NO_FLASH_GROUP, Part2D};
use super::parts_3d::{self, Part3D};
use super::spatial_kind::SpatialKind;
use crate::convert::inverse_3d;
use crate::direct;

/// With more questions than this on one frame, the hits are a crowd's, and each target's last box will do.
const CROWD: u32 = 16;

/// In a crowd, a target with several parts is measured again after this many frames. A lone sprite or mesh is not.
const KEPT_FOR: u64 = 60;

/// How far a ragdoll's flesh reaches beyond its bones, in metres.
const FLESH: f32 = 0.15;

/// Counts how often bodies are asked for, to tell a crowd from a few hits.
#[derive(Default)]
pub struct Demand {
    frame: u64,
    now: u32,
    before: u32,
    pub(super) has_measured: bool,
}

impl Demand {
    pub(super) fn begin_frame(&mut self) {
        (self.frame, self.before, self.now) = (self.frame + 1, self.now, 0);
    }

    pub(super) fn is_crowd(&self) -> bool {
        self.now.max(self.before) > CROWD
    }

    /// The last box, if it will do.
    #[inline]
    fn reuse<Bounds: Copy>(&mut self, last: &LastBody<Bounds>) -> Option<Bounds> {
        self.now += 1;
        let kept = last.get().filter(|&(_, until)| self.is_crowd() && self.frame < until);
        self.has_measured |= kept.is_none();
        kept.map(|(bounds, _)| bounds)
    }

    fn keep<Bounds: Copy>(&self, last: &LastBody<Bounds>, bounds: Bounds, has_parts: bool) -> Bounds {
        last.set(Some((bounds, if has_parts { self.frame + KEPT_FOR } else { u64::MAX })));
        bounds
    }
}

impl Scene {
    /// Whether a body was really measured, and not taken from its last box, since this was last asked.
    pub fn take_has_measured(&mut self) -> bool {
        std::mem::take(&mut self.demand.has_measured)
    }

    /// The body of a 2D target, in its own space.
    #[inline]
    pub fn body(&mut self, target: &KnownItem) -> Rect2 {
        self.demand.reuse(&target.body).unwrap_or_else(|| self.measure_body(target))
    }

    fn measure_body(&mut self, target: &KnownItem) -> Rect2 {
        if !target.item.is_instance_valid() {
            return Rect2::default();
        }
        let as_control =
            (target.kind == ItemKind::Control).then(|| control_rect(&target.item.clone().cast::<Control>()));
        if let Some(rect) = as_control.filter(|rect| rect.has_area() || target.item.get_child_count() == 0) {
            return rect;
        }
        let mut parts = Vec::new();
        parts::collect(&target.item, &mut parts);
        let has_parts = !parts.is_empty();
        let is_picture = |part: &Part2D| !part.item.is_class("Control") && parts::drawn_rect(&part.item).is_some();
        parts.retain(|part| {
            !part.item.is_in_group(NO_FLASH_GROUP) && part.item.get_modulate().a * part.item.get_self_modulate().a > 0.0
        });
        if (as_control.is_none() && parts::drawn_rect(&target.item).is_some()) || parts.iter().any(is_picture) {
            parts.retain(|part| !part.item.is_class("Control"));
        }
        let is_whole = target.item.is_instance_valid() && parts.iter().all(|part| part.item.is_instance_valid());
        let bounds = is_whole.then(|| parts::visible_bounds(&target.item, &parts, &mut self.opaque_regions));
        self.demand.keep(&target.body, bounds.unwrap_or_default(), has_parts)
    }

    /// The body of a 3D target whose transform is `global`, in its own space.
    #[inline]
    pub fn body_3d(&mut self, target: &Rc<KnownSpatial>, global: Transform3D) -> Aabb {
        self.demand.reuse(&target.body).unwrap_or_else(|| self.measure_body_3d(target, global))
    }

    fn measure_body_3d(&mut self, target: &Rc<KnownSpatial>, global: Transform3D) -> Aabb {
        if !target.node.is_instance_valid() {
            return Aabb::default();
        }
        let mut parts = Vec::new();
        parts_3d::collect(target, false, &mut self.known, &mut parts);
        let has_parts = parts.len() > 1;
        parts.retain(|part| part.depth == 0 || !part.known.node.is_in_group(NO_FLASH_GROUP));
        if parts.iter().any(|part| part.known.kind.is_solid()) {
            parts.retain(|part| part.known.kind != SpatialKind::Label);
        }
        let at_rest = parts_3d::visible_bounds(global, &parts, &mut self.opaque_regions);
        let posed = inverse_3d(global).and_then(|to_own| posed(at_rest, &parts, to_own));
        self.demand.keep(&target.body, posed.unwrap_or(at_rest), has_parts)
    }
}

/// The box of a skinned body as its bones stand now. The engine gives a skinned mesh's box only `at_rest`.
fn posed(at_rest: Aabb, parts: &[Part3D], to_own: Transform3D) -> Option<Aabb> {
    let around = |points: &mut dyn Iterator<Item = Vector3>| {
        points.map(|point| Aabb::new(point, Vector3::ZERO)).reduce(Aabb::merge)
    };
    let nodes = || {
        parts
            .iter()
            .filter(|part| !part.is_on_camera)
            .map(|part| &part.known)
            .filter(|known| known.kind == SpatialKind::Other && direct::is_alive(known.id))
    };
    let skeleton = nodes().find_map(|known| known.spatial.clone().try_cast::<Skeleton3D>().ok())?;
    let is_limp = |known: &&Rc<KnownSpatial>| {
        known.node.is_class("PhysicalBone3D") && known.node.clone().call("is_simulating_physics", &[]).booleanize()
    };
    if let Some(ragdoll) = around(&mut nodes().filter(is_limp).map(|known| known.spatial.get_global_position())) {
        return Some(to_own * ragdoll.grow(FLESH));
    }
    // A root bone often stays at the origin, wherever the body goes.
    let count = skeleton.get_bone_count();
    let bones = || (0..count).filter(|&bone| count <= 2 || skeleton.get_bone_parent(bone) >= 0);
    let to_own = to_own * skeleton.get_global_transform();
    let rest = around(&mut bones().map(|bone| to_own * skeleton.get_bone_global_rest(bone).origin))?;
    let now = around(&mut bones().map(|bone| to_own * skeleton.get_bone_global_pose(bone).origin))?;
    let size = (at_rest.size + now.size - rest.size).coord_max(now.size).coord_max(at_rest.size * 0.2);
    Some(Aabb::new(at_rest.center() + now.center() - rest.center() - size / 2.0, size))
}

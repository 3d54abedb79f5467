//! The size of a 3D target, and how the camera sees it.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::frustum::Frustum;
use impact_core::glam::{Vec2, Vec3, Vec3Swizzles};

use super::known::{KnownNodes, KnownSpatial};
use super::parts_3d::{self, Part3D};
use super::spaces::Spaces;
use crate::convert::{vec3, vector3};
use crate::direct;

/// The fraction of the view that is assumed for a target that reaches behind the camera, or has meshes on a camera.
const LARGE: f32 = 0.25;

#[derive(Clone, Copy, Default)]
pub struct Measures3D {
    /// The box that the target draws in, in its own space.
    pub bounds: Aabb,
    /// The metres that a recipe's pixel stands for at the target.
    pub recipe_pixel: f32,
    /// The largest fraction of any view that the target covers.
    pub coverage: f32,
    /// Whether the target is the body of a first-person camera. Moving it would show the body to that camera.
    pub is_own_body: bool,
    /// Whether the target has a camera with meshes under it, such as a first-person weapon.
    holds_things: bool,
}

impl Measures3D {
    /// The measures that don't depend on the camera. [`Self::seen_now`] adds the others.
    pub fn unseen(target: &Rc<KnownSpatial>, known: &mut KnownNodes) -> Option<Self> {
        let state = direct::read_spatial(&target.spatial, false)?;
        let mut parts = Vec::new();
        if state.has_children {
            parts_3d::collect(target, false, known, &mut parts);
        } else {
            parts.push(Part3D { known: target.clone(), depth: 0, is_on_camera: false });
        }
        let holds_things = parts.iter().any(|part| part.is_on_camera && part.known.kind.is_solid());
        Some(Self { bounds: parts_3d::bounds(state.transform, &parts), holds_things, ..Self::default() })
    }

    /// Keeps the bounds, and updates the other measures for where the target and the camera are now.
    pub fn seen_now(self, target: &KnownSpatial, spaces: &mut Spaces) -> Option<Self> {
        let global = direct::read_spatial(&target.spatial, false)?.transform * self.bounds;
        let world = spaces.world_of(&target.spatial)?;
        let camera = world.nearest_camera(vec3(global.center()));
        let mut above = std::iter::successors(Some(target.spatial.clone()), |node| node.get_parent_node_3d());
        let coverages = world.views.iter().filter_map(|view| Some(coverage(view.camera.as_ref()?, global)));
        Some(Self {
            recipe_pixel: spaces.scales.recipe_pixel_3d(camera, vec3(global.center())),
            coverage: if self.holds_things { LARGE } else { coverages.fold(0.0, f32::max) },
            is_own_body: camera.is_some_and(|camera| is_around_head(global, vector3(camera.position())))
                && !above.any(|node| node.is_class("Camera3D")),
            ..self
        })
    }
}

/// Whether `eye` is where the head of a body with these `bounds` would be.
fn is_around_head(bounds: Aabb, eye: Vector3) -> bool {
    let off_axis = (eye - bounds.center()) * Vector3::new(1.0, 0.0, 1.0);
    bounds.size.y >= 1.0 && off_axis.length() < 0.5 && (bounds.center().y..bounds.end().y + 0.4).contains(&eye.y)
}

/// Estimates the fraction of the camera's view that `bounds` covers.
fn coverage(camera: &Frustum, bounds: Aabb) -> f32 {
    let half_view = Vec2::new(camera.half_size.x / camera.half_size.y, 1.0) / 2.0;
    let (start, size) = (vec3(bounds.position), vec3(bounds.size));
    // A small box counts as the area of its largest face, which is close enough and quicker.
    let (center, height) = (start + size / 2.0, camera.height_at(start + size / 2.0));
    if size.max_element() < 0.1 * height {
        let area = (size * size.yzx()).max_element() / (height * height * 2.0 * half_view.x);
        return if camera.distance_to(center) < size.max_element() { area } else { 0.0 };
    }
    let (mut low, mut high, mut behind) = (half_view, -half_view, 0);
    for corner in 0..8 {
        match camera.focus(start + size * Vec3::from_array([1, 2, 4].map(|bit| f32::from(corner & bit != 0)))) {
            Some(focus) => (low, high) = (low.min(focus), high.max(focus)),
            None => behind += 1,
        }
    }
    let seen = (high.min(half_view) - low.max(-half_view)).max(Vec2::ZERO).element_product() / (2.0 * half_view.x);
    if (1..8).contains(&behind) { seen.max(LARGE) } else { seen }
}

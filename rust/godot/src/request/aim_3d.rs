//! Where a hit lands in a 3D world, and how each camera sees it.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::frustum::Frustum;
use impact_core::glam::{Vec2, Vec3};
use impact_core::hit::{HitInView, InWorld, Place, RECIPE_HEIGHT};

use super::aimed::Aim;
use super::anchor::{Anchor, Point};
use super::options::Options;
use crate::convert::{id_of, vec2, vec3};
use crate::direct;
use crate::scene::known::KnownSpatial;
use crate::scene::worlds::{Overlay, World, WorldView, nearest_camera};
use crate::scene::{Scene, parts_3d};

/// The metres that count as one view height, for an effect's own falloff.
const METRES_PER_VIEW: f32 = 10.0;

/// A source within this many metres of the view counts as near. In first person, the player's own feet are out of view.
const NEAR_SOURCE: f32 = 3.0;

/// How many nodes, from a muzzle's marker upward, are searched for the meshes of its gun.
const MUZZLE_DEPTH: usize = 3;

/// The furthest that sparks and rings are drawn in front of their place, to clear the target's own surface.
const MAX_RADIUS: f32 = 1.0;

/// Aims a 3D hit. `origin` is the target's origin, or the option `position` if there is no target.
pub fn in_world(
    origin: Vector3,
    target: Option<&Anchor>,
    source: Option<&Anchor>,
    options: &Options,
    scene: &mut Scene,
) -> Aim {
    let node = target.and_then(Anchor::spatial);
    let world = match node.or(source.and_then(Anchor::spatial)) {
        Some(owner) => scene.spaces.world_of(&owner.spatial),
        None => scene.spaces.world_shown_by(options.viewport.as_ref()),
    };
    let Some(world) = world else {
        return Aim { place: None, direction: Vec3::ZERO, nearness: 1.0, in_views: Default::default() };
    };
    let named = options.viewport.as_ref().map(|viewport| WorldView::new(viewport, &mut scene.spaces.views));
    let views = named.as_ref().map_or(world.views.as_slice(), Option::as_slice);
    let drawn = node.and_then(|node| {
        Some(direct::read_spatial(&node.spatial, false)?.transform * scene.measures_3d(node.id).bounds)
    });
    let bounds = drawn.filter(|bounds| bounds.is_finite()).unwrap_or(Aabb::new(origin, Vector3::ZERO));
    let overlay =
        node.or(source.and_then(Anchor::spatial).filter(|_| target.is_none_or(|target| target.node.is_none())));
    let overlay = overlay.and_then(|owner| overlay_that_draws(owner, &world, scene));
    // A point far from a weapon is one that the weapon has hit.
    let is_near = |camera: &Frustum| node.is_some() || camera.position().distance(vec3(origin)) < NEAR_SOURCE;
    let overlay = overlay.filter(|overlay| overlay.view.camera.as_ref().is_some_and(is_near));
    let camera =
        overlay.map_or_else(|| nearest_camera(views, vec3(bounds.center())), |overlay| overlay.view.camera.as_ref());
    let (position, half_size) = match options.position {
        Some(point) => (vec3(point.in_3d()), Vec3::ZERO),
        None => {
            let in_front = camera.filter(|_| node.is_some()).and_then(|camera| in_front(camera, vec3(bounds.center())));
            in_front.map_or((vec3(bounds.center()), vec3(bounds.size) / 2.0), |point| (point, Vec3::ZERO))
        }
    };
    let direction = match (options.direction, source) {
        // A 2D direction is one on the screen.
        (Some(Point::In2D(way)), _) => camera
            .map_or(vec2(way).extend(0.0) * Vec3::new(1.0, -1.0, 0.0), |camera| camera.direction_in_world(vec2(way))),
        (Some(Point::In3D(way)), _) => vec3(way),
        (None, Some(source)) => from_source(source.point.in_3d(), origin, bounds),
        (None, None) => Vec3::ZERO,
    };
    let (direction, recipe_pixel) =
        (direction.normalize_or_zero(), scene.spaces.scales.recipe_pixel_3d(camera, position));
    let right = camera.map_or(Vec3::X, |camera| camera.direction_in_world(Vec2::X).with_y(0.0).normalize_or(Vec3::X));
    let in_world = InWorld {
        recipe_pixel,
        above: half_size.y,
        below: half_size.y,
        radius: half_size.x.min(half_size.z).min(MAX_RADIUS),
        right,
        layers: overlay.map_or(world.layers, |overlay| 1_u32.unbounded_shl(overlay.own_layers.trailing_zeros())),
        has_listener: world.has_listener,
    };
    let source = source.map(|source| vec3(source.point.in_3d()));
    // The views below an overlay show the hit at the same screen position as the overlay does.
    let seen_in = |view: &WorldView| HitInView {
        view: view.view,
        ..in_view(overlay.map_or(view, |overlay| &overlay.view), position, direction, recipe_pixel)
    };
    Aim {
        place: Some(Place { space: world.id, position, in_world: Some(in_world) }),
        direction,
        nearness: nearness(views, position, half_size.length(), source, scene.spaces.scales.range_3d),
        in_views: views.iter().map(seen_in).collect(),
    }
}

/// The overlay view, such as a weapon's, that alone shows `node`. A muzzle's marker counts as its gun.
fn overlay_that_draws<'a>(node: &Rc<KnownSpatial>, world: &'a World, scene: &mut Scene) -> Option<&'a Overlay> {
    if world.overlays.is_empty() {
        return None;
    }
    let mut above =
        std::iter::successors(Some(node.spatial.clone()), |one| one.get_parent_node_3d()).take(MUZZLE_DEPTH);
    let layers = above.find_map(|one| {
        let mut parts = Vec::new();
        parts_3d::collect(&scene.known.spatial(id_of(&one))?, true, &mut scene.known, &mut parts);
        let drawn = parts.iter().filter(|part| !part.is_on_camera).filter_map(|part| part.known.geometry.as_ref());
        drawn.map(|geometry| geometry.get_layer_mask()).reduce(|all, one| all | one)
    });
    let viewport = node.spatial.get_viewport().map(|viewport| id_of(&viewport));
    world.overlays.iter().find(|overlay| match layers {
        Some(layers) if overlay.has_own_layers => layers & overlay.own_layers != 0 && layers & world.layers == 0,
        _ => Some(overlay.viewport) == viewport,
    })
}

/// In first person, a hit on the player or at their feet is out of view. For such a `point`, returns a point just ahead
/// of the camera to use instead.
fn in_front(camera: &Frustum, point: Vec3) -> Option<Vec3> {
    let offset = point - camera.position();
    let is_underfoot = offset.with_y(0.0).length() < 1.0 && (-2.2..0.3).contains(&offset.y);
    (is_underfoot && !camera.is_orthogonal && camera.distance_to(point) > 0.0)
        .then(|| camera.point_at(Vec2::new(0.0, 0.25), 1.2))
}

/// The direction from `source` to the target. It is horizontal if the source is within the target's height.
fn from_source(source: Vector3, origin: Vector3, bounds: Aabb) -> Vec3 {
    let height = source.y.min(bounds.end().y.max(origin.y)).max(bounds.position.y.min(origin.y));
    vec3(Vector3 { y: height, ..origin } - source)
}

/// 1 for a hit in view or with a near source, and falling to 0 at `range` metres out of every view.
fn nearness(views: &[WorldView], position: Vec3, radius: f32, source: Option<Vec3>, range: f32) -> f32 {
    let outside =
        |point| views.iter().filter_map(|view| view.camera).map(|camera| camera.distance_to(point)).reduce(f32::min);
    let distance = outside(position).map_or(0.0, |distance| distance - radius);
    if range <= 0.0 || distance <= 0.0 || source.and_then(outside).is_some_and(|distance| distance < NEAR_SOURCE) {
        return 1.0;
    }
    (1.0 - distance / range).max(0.0)
}

/// How `view` sees a hit at `position`.
fn in_view(view: &WorldView, position: Vec3, direction: Vec3, recipe_pixel: f32) -> HitInView {
    let plain = HitInView { view: view.view, ..HitInView::default() };
    let Some(camera) = &view.camera else { return plain };
    let focus = camera.focus(position);
    let pixel = recipe_pixel / camera.height_at(position);
    HitInView {
        focus: focus.unwrap_or_default(),
        direction: camera.direction_on_screen(direction),
        distance: camera.position().distance(position) / METRES_PER_VIEW,
        scale: if focus.is_some() { (pixel * RECIPE_HEIGHT).min(1.0) } else { 0.0 },
        pixel,
        aspect: camera.half_size.x / camera.half_size.y,
        ..plain
    }
}

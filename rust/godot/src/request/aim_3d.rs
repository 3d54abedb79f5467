//! Where a hit lands in a 3D world, and how each camera sees it.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::contact::{Contact, GUESSED_RADIUS};
use impact_core::frustum::Frustum;
use impact_core::glam::{Vec2, Vec3};
use impact_core::hit::{HitInView, InWorld, Place, RECIPE_HEIGHT};

use super::aimed::Aim;
use super::endpoint::{Endpoint, Point};
use super::options::Options;
use crate::convert::{id_of, vec2, vec3, vector3};
use crate::scene::known::KnownSpatial;
use crate::scene::worlds::{Overlay, World, WorldView, nearest_camera};
use crate::scene::{Scene, parts_3d};

/// The metres that count as one view height, for an effect's own falloff.
const METRES_PER_VIEW: f32 = 10.0;

/// A source within this many metres of the view counts as near. In first person, the player's own feet are out of view.
const NEAR_SOURCE: f32 = 3.0;

/// How many nodes, from a muzzle's marker upward, are searched for the meshes of its gun.
const MUZZLE_DEPTH: usize = 3;

/// A target at a first-person camera that is lower than this many metres is a weapon, and not the player's body.
const LOWEST_PLAYER: f32 = 0.9;

/// The furthest that sparks and rings are drawn in front of their place, to clear the target's own surface.
const MAX_RADIUS: f32 = 1.0;

/// Aims a 3D hit. `origin` is the target's origin, or the option `position` if there is no target.
pub fn in_world(
    origin: Vector3,
    target: Option<&Endpoint>,
    source: Option<&Endpoint>,
    options: &Options,
    scene: &mut Scene,
) -> Aim {
    let node = target.and_then(Endpoint::spatial);
    let world = match node.or(source.and_then(Endpoint::spatial)) {
        Some(owner) => scene.spaces.world_of(&owner.spatial),
        None => scene.spaces.world_shown_by(options.viewport.as_ref()),
    };
    let Some(world) = world else {
        return Aim::flat(None, Vector2::ZERO, Default::default());
    };
    let named = options.viewport.as_ref().map(|viewport| WorldView::new(viewport, &mut scene.spaces.views));
    let views = named.as_ref().map_or(world.views.as_slice(), Option::as_slice);
    let at_point = Endpoint::at(Point::In3D(origin));
    let given = options.position.map(|point| vec3(point.in_3d()));
    let (middle, mut contact) = target.unwrap_or(&at_point).contact(Vec3::ZERO, None);
    let (half_size, bounds) =
        (contact.half_size, Aabb::new(vector3(middle - contact.half_size), vector3(contact.half_size * 2.0)));
    let overlay =
        node.or(source.and_then(Endpoint::spatial).filter(|_| target.is_none_or(|target| target.node.is_none())));
    let overlay = overlay.and_then(|owner| overlay_that_draws(owner, &world, scene));
    // A point far from a weapon is one that the weapon has hit.
    let is_near = |camera: &Frustum| node.is_some() || camera.position().distance(vec3(origin)) < NEAR_SOURCE;
    let overlay = overlay.filter(|overlay| overlay.view.camera.as_ref().is_some_and(is_near));
    // A weapon's camera often stays at the world's origin, where it may be nearer to the hit than the player's.
    let is_opaque = |view: &&WorldView| world.overlays.iter().all(|overlay| overlay.view.view != view.view);
    let opaque = &views[..views.iter().take_while(is_opaque).count()];
    let camera = overlay.map_or_else(
        || nearest_camera(opaque, middle).or_else(|| nearest_camera(views, middle)),
        |overlay| overlay.view.camera.as_ref(),
    );
    let direction = match (options.direction, source) {
        // A 2D direction is one on the screen.
        (Some(Point::In2D(way)), _) => camera
            .map_or(vec2(way).extend(0.0) * Vec3::new(1.0, -1.0, 0.0), |camera| camera.direction_in_world(vec2(way))),
        (Some(Point::In3D(way)), _) => vec3(way),
        (None, Some(source)) => from_source(source.point.in_3d(), origin, bounds),
        (None, None) => Vec3::ZERO,
    };
    let (direction, in_front) =
        (direction.normalize_or_zero(), camera.filter(|_| node.is_some()).and_then(|camera| in_front(camera, middle)));
    let position = given.or(in_front).unwrap_or_else(|| middle + Contact::landing(half_size, direction));
    // The body of a first-person player is out of view, so all of its anchors are at the point in front.
    let is_own_body = in_front.is_some() && half_size.y > LOWEST_PLAYER / 2.0;
    if is_own_body || (in_front.is_some() && given.is_none()) {
        contact.is_exact = true;
    } else if node.is_some() {
        (contact.to_middle, contact.is_exact) = (middle - position, given.is_some());
    }
    contact.normal = options.normal.map_or(Vec3::ZERO, |normal| vec3(normal.in_3d()).normalize_or_zero());
    contact.to_source = source.map_or(Vec3::ZERO, |source| start_of(source, camera) - position);
    let (scales, ahead) = (scene.spaces.scales, camera.map_or(Vec3::NEG_Z, |camera| camera.ahead_to(position)));
    let recipe_pixel = scales.recipe_pixel_3d(camera, position);
    contact.guess = Vec3::splat(GUESSED_RADIUS * recipe_pixel);
    let radius = half_size.x.min(half_size.z).min(MAX_RADIUS) + (-contact.to_middle.dot(ahead)).clamp(0.0, MAX_RADIUS);
    let right = camera.map_or(Vec3::X, |camera| camera.direction_in_world(Vec2::X).with_y(0.0).normalize_or(Vec3::X));
    let in_world = InWorld {
        recipe_pixel,
        full_pixel: scales.full_pixel_3d(camera, position),
        above: if contact.is_exact { 0.0 } else { half_size.y },
        radius: if contact.is_exact { 0.0 } else { radius },
        ahead,
        is_own_body,

        right,
        layers: overlay.map_or(world.layers, |overlay| 1_u32.unbounded_shl(overlay.own_layers.trailing_zeros())),
        has_listener: world.has_listener,
    };
    let source = source.map(|source| vec3(source.point.in_3d()));
    // The views below an overlay show the hit at the same screen position as the overlay does.
    let seen_in = |view: &WorldView| HitInView {
        view: view.view,
        ..in_view(overlay.map_or(view, |overlay| &overlay.view), (position, &contact), direction, recipe_pixel)
    };
    Aim {
        place: Some(Place { space: world.id, position, in_world: Some(in_world) }),
        direction,
        contact,
        nearness: nearness(
            views,
            position,
            if contact.is_exact { 0.0 } else { half_size.length() },
            source,
            scene.spaces.scales.range_3d,
        ),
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

/// Where a line from `source` starts. One from the player's own eye would be seen as a dot, so it starts where a gun is.
fn start_of(source: &Endpoint, camera: Option<&Frustum>) -> Vec3 {
    let (middle, _) = source.body();
    let is_at_eye = |camera: &&Frustum| {
        let from_eye = vec3(source.point.in_3d()) - camera.position();
        !camera.is_orthogonal && from_eye.with_y(0.0).length() < 0.3 && from_eye.length() < 2.2
    };
    camera.filter(is_at_eye).map_or(middle, |camera| camera.point_at(Vec2::new(0.2, 0.25), 0.6))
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
fn in_view(view: &WorldView, (position, contact): (Vec3, &Contact), direction: Vec3, recipe_pixel: f32) -> HitInView {
    let plain = HitInView { view: view.view, ..HitInView::default() };
    let Some(camera) = &view.camera else { return plain };
    // In first person the hit is put in front of the camera, which is then the one that was hit.
    let victim = if contact.to_middle == Vec3::ZERO && camera.position().distance(position) < NEAR_SOURCE {
        camera.position()
    } else {
        position + contact.to_middle
    };
    let to_source = if contact.to_source == Vec3::ZERO { -direction } else { position + contact.to_source - victim };
    let focus = camera.focus(position);
    let pixel = recipe_pixel / camera.height_at(position);
    HitInView {
        focus: focus.unwrap_or_default(),
        middle: camera.focus(position + contact.to_middle).unwrap_or_default(),
        direction: camera.direction_on_screen(direction),
        to_source: camera.bearing(to_source),
        distance: camera.position().distance(position) / METRES_PER_VIEW,
        scale: if focus.is_some() { (pixel * RECIPE_HEIGHT).min(1.0) } else { 0.0 },
        pixel,
        aspect: camera.half_size.x / camera.half_size.y,
        ..plain
    }
}

//! Where a hit lands, which way it goes, and which views see it. `aim_3d` does that for a 3D world.

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::contact::{Contact, GUESSED_RADIUS};
use impact_core::glam::{Vec2, Vec3};
use impact_core::hit::{HitInView, Place};
use smallvec::SmallVec;

use super::aim_3d;
use super::aimed::Aim;
use super::endpoint::{Endpoint, Point};
use super::options::Options;
use crate::convert::{vec2, vec3, vector2};
use crate::scene::Scene;
use crate::scene::cameras::{camera_2d, frustum};
use crate::scene::spaces::Spaces;
use crate::scene::views::remove_wrapper_viewports;

/// Works out the place, the direction and the views of a hit, in 2D or 3D. The endpoints must be measured.
pub fn aim(target: Option<&Endpoint>, source: Option<&Endpoint>, options: &Options, scene: &mut Scene) -> Aim {
    // If the target is only a point, the source decides which canvas it is on.
    let owner = target.filter(|target| target.node.is_some()).or(source);
    match target.map(|target| target.point).or(options.position) {
        None => nowhere(options, &mut scene.spaces),
        Some(Point::In2D(origin)) => {
            let from_source = source.map(|source| origin - source.point.in_2d());
            let direction = options.direction.map(Point::in_2d).or(from_source).unwrap_or_default();
            let flat = |point: Point| vec2(point.in_2d()).extend(0.0);
            let (at_point, way) = (Endpoint::at(Point::In2D(origin)), vec2(direction).normalize_or_zero().extend(0.0));
            let (point, mut contact) = target.unwrap_or(&at_point).contact(way, options.position.map(flat));
            contact.normal = options.normal.map_or(Vec3::ZERO, |normal| flat(normal).normalize_or_zero());
            contact.to_source = source.map_or(Vec3::ZERO, |source| source.body().0.with_z(0.0) - point);
            let aim = on_canvas((vector2(point.truncate()), contact), direction, owner, options, &mut scene.spaces);
            let mut aim = aim.unwrap_or_else(|| Aim::flat(None, direction, SmallVec::new()));
            aim.nearness = nearness(&aim, target, source, scene);
            aim
        }
        Some(Point::In3D(origin)) => aim_3d::in_world(origin, target, source, options, scene),
    }
}

/// 1 for a hit whose place, target or source is in view. It falls to 0 at `impact/range_2d` view heights out of view.
fn nearness(aim: &Aim, target: Option<&Endpoint>, source: Option<&Endpoint>, scene: &mut Scene) -> f32 {
    let outside =
        |in_view: &HitInView| (in_view.focus.abs() - Vec2::new(in_view.aspect, 1.0) / 2.0).max(Vec2::ZERO).length();
    let (range, distance) =
        (scene.spaces.scales.range_2d, aim.in_views.iter().map(outside).reduce(f32::min).unwrap_or(0.0));
    if range <= 0.0 || distance <= 0.0 {
        return 1.0;
    }
    let space = aim.place.and_then(|place| scene.spaces.canvas(place.space));
    let is_seen = |point: Vector2| {
        space.iter().flat_map(|space| &space.views).any(|view| outside(&view.hit(Some(point), Vector2::ZERO)) <= 0.0)
    };
    let shows_target = target.is_some_and(|target| {
        let (middle, half_size) = target.body();
        let body = Rect2::new(vector2((middle - half_size).truncate()), vector2(half_size.truncate()) * 2.0);
        space.iter().flat_map(|space| &space.views).any(|view| view.coverage(Transform2D::IDENTITY, body) > 0.0)
    });
    if shows_target || source.is_some_and(|source| is_seen(source.point.in_2d())) {
        1.0
    } else {
        (1.0 - distance / range).max(0.0)
    }
}

/// Aims a hit that has no place. It reaches the viewport that the options name, or else every view with a camera.
fn nowhere(options: &Options, spaces: &mut Spaces) -> Aim {
    let direction = options.direction.unwrap_or(Point::In2D(Vector2::ZERO));
    let viewports = named_or(options, || spaces.views.with_camera());
    let in_view = |viewport: &Gd<Viewport>| {
        let view = spaces.canvas_view(viewport)?;
        Some(match (direction, viewport.get_camera_3d()) {
            (Point::In3D(way), Some(camera)) => {
                let (camera, way) = (frustum(camera)?, vec3(way).normalize_or_zero());
                let (direction, to_source) = (camera.direction_on_screen(way), camera.bearing(-way));
                HitInView { view: view.view, direction, to_source, ..HitInView::default() }
            }
            _ => view.hit(None, direction.in_2d()),
        })
    };
    Aim::flat(None, direction.in_2d(), viewports.iter().filter_map(in_view).collect())
}

/// Aims a 2D hit at `point`, on the canvas of `owner`. With no owner, it uses the canvas of the named or main viewport.
fn on_canvas(
    (point, contact): (Vector2, Contact),
    direction: Vector2,
    owner: Option<&Endpoint>,
    options: &Options,
    spaces: &mut Spaces,
) -> Option<Aim> {
    let space = match owner.and_then(|owner| Some((owner.item()?, owner.canvas))) {
        Some((known, canvas)) => spaces.canvas_of_item(&known.item, canvas),
        None => {
            let mut viewports = named_or(options, || spaces.views.displayed(|viewport| camera_2d(viewport).is_some()));
            remove_wrapper_viewports(&mut viewports);
            spaces.canvas_of_viewport(owner.and_then(Endpoint::embedder).as_ref().or(viewports.first())?)
        }
    }?;
    let in_views = match &options.viewport {
        Some(viewport) => {
            spaces.canvas_view(viewport).iter().map(|view| view.hit_on(point, direction, &contact)).collect()
        }
        None => space.views.iter().map(|view| view.hit_on(point, direction, &contact)).collect(),
    };
    let place = Place { space: space.id, position: vec2(point).extend(0.0), in_world: None };
    let contact = Contact { guess: Vec2::splat(GUESSED_RADIUS * space.units.recipe_pixel).extend(0.0), ..contact };
    Some(Aim { contact, ..Aim::flat(Some(place), direction, in_views) })
}

/// The viewport that the options name, or else those from `usual`.
fn named_or(options: &Options, usual: impl FnOnce() -> Vec<Gd<Viewport>>) -> Vec<Gd<Viewport>> {
    options.viewport.clone().map_or_else(usual, |named| vec![named])
}

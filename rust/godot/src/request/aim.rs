//! Where a hit lands, which way it goes, and which views see it.

use godot::classes::{CanvasItem, Viewport};
use godot::prelude::*;
use impact_core::glam::Vec2;
use impact_core::play::{HitInView, Place};
use smallvec::SmallVec;

use super::anchor::{Anchor, Point};
use super::options::Options;
use crate::convert::{vec2, vec3};
use crate::scene::cameras::{camera_2d, has_camera};
use crate::scene::projection::hit_in_3d;
use crate::scene::spaces::{SPACE_3D, Spaces};

#[derive(Default)]
pub struct Aim {
    pub place: Option<Place>,
    /// A unit vector on the canvas, or on the first view's screen. It is zero where the blow has no direction.
    pub direction: Vec2,
    pub in_views: SmallVec<[HitInView; 4]>,
}

pub fn aim(target: Option<&Anchor>, options: &Options, spaces: &mut Spaces) -> Aim {
    let source = options.source.as_ref();
    let Some(origin) = target.map(|target| target.point).or(options.position) else {
        return nowhere(options.direction, options, spaces);
    };
    let from_source = source.map(|source| Point::In3D(origin.in_3d() - source.point.in_3d()));
    let direction = options.direction.or(from_source).unwrap_or(Point::In2D(Vector2::ZERO));
    let point = options.position.unwrap_or(origin);
    // A point is on the canvas, or in the world, of its source.
    let owner = target.filter(|target| target.node.is_some()).or(source);
    match origin {
        Point::In2D(_) => {
            let item = owner.and_then(|owner| owner.item.as_ref());
            let aim = on_canvas(point.in_2d(), direction.in_2d(), item, options, spaces).unwrap_or_default();
            Aim { direction: vec2(direction.in_2d()).normalize_or_zero(), ..aim }
        }
        Point::In3D(_) => {
            in_world(point.in_3d(), direction, owner.and_then(|owner| owner.node.as_ref()), options, spaces)
        }
    }
}

/// A hit with no place reaches every view that has a camera.
fn nowhere(direction: Option<Point>, options: &Options, spaces: &mut Spaces) -> Aim {
    let direction = direction.unwrap_or(Point::In2D(Vector2::ZERO));
    let viewports = named_or(options, || spaces.views.displayed(has_camera));
    let in_view = |viewport: &Gd<Viewport>| {
        let view = spaces.view_of_world(viewport)?;
        Some(match (viewport.get_camera_3d(), direction) {
            (Some(camera), Point::In3D(way)) => hit_in_3d(view.view, viewport, camera.get_global_position(), way),
            _ => view.hit(None, direction.in_2d()),
        })
    };
    let in_views = viewports.iter().filter_map(in_view).collect();
    Aim { place: None, direction: vec2(direction.in_2d()).normalize_or_zero(), in_views }
}

fn on_canvas(
    point: Vector2,
    direction: Vector2,
    item: Option<&Gd<CanvasItem>>,
    options: &Options,
    spaces: &mut Spaces,
) -> Option<Aim> {
    let space = match item {
        Some(item) => spaces.of_item(item),
        None => {
            let viewports = named_or(options, || spaces.views.displayed(|viewport| camera_2d(viewport).is_some()));
            spaces.of_world(viewports.first()?)
        }
    }?;
    let in_views = match &options.viewport {
        Some(viewport) => spaces.view_of_world(viewport).iter().map(|view| view.hit(Some(point), direction)).collect(),
        None => space.views.iter().map(|view| view.hit(Some(point), direction)).collect(),
    };
    Some(Aim { place: Some(Place { space: space.id, position: vec2(point).extend(0.0) }), in_views, ..Aim::default() })
}

fn in_world(point: Vector3, direction: Point, node: Option<&Gd<Node>>, options: &Options, spaces: &mut Spaces) -> Aim {
    let world = node.and_then(|node| node.clone().try_cast::<Node3D>().ok()?.get_world_3d());
    let viewports = named_or(options, || spaces.views.showing_3d(world));
    let in_view = |viewport: &Gd<Viewport>| {
        let in_view = hit_in_3d(spaces.views.slot(viewport)?, viewport, point, direction.in_3d());
        Some(match direction {
            // A 2D direction is one on the screen.
            Point::In2D(way) => HitInView { direction: vec2(way).normalize_or_zero(), ..in_view },
            Point::In3D(_) => in_view,
        })
    };
    let in_views: SmallVec<_> = viewports.iter().filter_map(in_view).collect();
    let direction = in_views.first().map_or(Vec2::ZERO, |in_view: &HitInView| in_view.direction);
    Aim { place: Some(Place { space: SPACE_3D, position: vec3(point) }), direction, in_views }
}

/// The viewport that the options name, or else those from `usual`.
fn named_or(options: &Options, usual: impl FnOnce() -> Vec<Gd<Viewport>>) -> Vec<Gd<Viewport>> {
    options.viewport.clone().map_or_else(usual, |named| vec![named])
}

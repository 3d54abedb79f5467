//! Where a viewport shows a point of a canvas or of a 3D world.

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::ids::ViewId;
use impact_core::play::HitInView;

use super::views::size_of;
use crate::convert::vec2;

/// The view height that a recipe's pixels are meant for: that of Godot's default window.
const RECIPE_HEIGHT: f32 = 648.0;

/// The 3D units that count as one view height, for falloff.
const UNITS_PER_VIEW: f32 = 10.0;

/// How one viewport shows a canvas.
#[derive(Clone, Copy)]
pub struct CanvasView {
    pub view: ViewId,
    size: Vector2,
    pub to_view: Transform2D,
}

impl CanvasView {
    /// Of the viewport's own world.
    pub fn new(view: ViewId, viewport: &Gd<Viewport>) -> Self {
        Self { view, size: size_of(viewport), to_view: viewport.get_canvas_transform() }
    }

    pub fn hit(&self, position: Option<Vector2>, direction: Vector2) -> HitInView {
        let focus = position.map_or(Vector2::ZERO, |point| (self.to_view * point - self.size / 2.0) / self.size.y);
        let direction = vec2(self.to_view.basis_xform(direction)).normalize_or_zero();
        HitInView { view: self.view, focus: vec2(focus), direction, distance: focus.length() }
    }
}

/// The lengths, in the units of a canvas, that effects are measured by.
#[derive(Clone, Copy)]
pub struct Units {
    pub recipe_pixel: f32,
    pub screen_pixel: f32,
}

impl Units {
    /// On a canvas where one unit of `viewport` is `unit` long.
    pub fn of(viewport: &Gd<Viewport>, unit: f32) -> Self {
        let stretch = viewport.get_stretch_transform().b.length().max(1e-3);
        Self { recipe_pixel: size_of(viewport).y * unit / RECIPE_HEIGHT, screen_pixel: unit / stretch }
    }
}

/// Where `viewport` shows a 3D point, unless that is behind its camera.
pub fn project(viewport: &Gd<Viewport>, point: Vector3) -> Option<Vector2> {
    let camera = viewport.get_camera_3d().filter(|camera| !camera.is_position_behind(point))?;
    Some(camera.unproject_position(point)).filter(|point| point.is_finite())
}

pub fn hit_in_3d(view: ViewId, viewport: &Gd<Viewport>, point: Vector3, direction: Vector3) -> HitInView {
    let Some(camera) = viewport.get_camera_3d() else { return HitInView { view, ..HitInView::default() } };
    let (eye, size) = (camera.get_global_transform(), size_of(viewport));
    let focus = project(viewport, point).map_or(Vector2::ZERO, |seen| (seen - size / 2.0) / size.y);
    let way = Vector2::new(eye.basis.col_a().dot(direction), -eye.basis.col_b().dot(direction));
    let distance = eye.origin.distance_to(point) / UNITS_PER_VIEW;
    HitInView { view, focus: vec2(focus), direction: vec2(way).normalize_or_zero(), distance }
}

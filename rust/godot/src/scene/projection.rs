//! Projects points of a canvas into a viewport, and converts a recipe's pixels to 2D and 3D units.

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::contact::Contact;
use impact_core::frustum::Frustum;
use impact_core::glam::Vec3;
use impact_core::hit::{HitInView, RECIPE_HEIGHT};
use impact_core::ids::ViewId;
use impact_core::particles::Landing;

use super::views::size_of;
use crate::convert::{vec2, vector2};
use crate::project::Scales;

/// Within this many metres of the camera, effects grow no larger on the screen.
/// Without this limit, the sparks at a gun's muzzle would fill the screen.
const CLOSE_UP: f32 = 4.0;

/// How one viewport shows a canvas.
#[derive(Clone, Copy)]
pub struct CanvasView {
    pub view: ViewId,
    size: Vector2,
    pub to_view: Transform2D,
    /// The length of a recipe's pixel, in view heights.
    pixel: f32,
}

impl CanvasView {
    /// The view of the viewport's own World2D canvas.
    pub fn new(view: ViewId, viewport: &Gd<Viewport>) -> Self {
        Self { view, size: size_of(viewport), to_view: viewport.get_canvas_transform(), pixel: 1.0 / RECIPE_HEIGHT }
    }

    pub fn set_recipe_pixel(&mut self, on_canvas: f32) {
        self.pixel = (on_canvas * self.to_view.b.length() / self.size.y).max(1e-9);
    }

    /// The fraction of the view that `rect` covers. `to_canvas` transforms `rect` to the canvas.
    pub fn coverage(&self, to_canvas: Transform2D, rect: Rect2) -> f32 {
        let (seen, view) = (self.to_view * to_canvas * rect, Rect2::new(Vector2::ZERO, self.size));
        seen.intersect(view).filter(|_| seen.is_finite()).map_or(0.0, |inside| inside.area() / view.area())
    }

    /// Converts a hit's position and direction from the canvas to the view. With no position, the hit is at the centre.
    pub fn hit(&self, position: Option<Vector2>, direction: Vector2) -> HitInView {
        let focus = position.map_or(Vector2::ZERO, |point| (self.to_view * point - self.size / 2.0) / self.size.y);
        let direction = vec2(self.to_view.basis_xform(direction)).normalize_or_zero();
        let (view, pixel, aspect) = (self.view, self.pixel, self.size.x / self.size.y);
        let (focus, to_source) = (vec2(focus), -direction);
        HitInView {
            view,
            focus,
            middle: focus,
            direction,
            to_source,
            distance: focus.length(),
            scale: 1.0,
            pixel,
            aspect,
        }
    }

    /// [`Self::hit`] with what `contact` says of the target and the source.
    pub fn hit_on(&self, position: Vector2, direction: Vector2, contact: &Contact) -> HitInView {
        let (hit, seen) =
            (self.hit(Some(position), direction), |way: Vec3| vec2(self.to_view.basis_xform(vector2(way.truncate()))));
        let to_source = if contact.to_source == Vec3::ZERO {
            hit.to_source
        } else {
            seen(contact.to_source - contact.to_middle).normalize_or_zero()
        };
        HitInView { middle: hit.focus + seen(contact.to_middle) / self.size.y, to_source, ..hit }
    }
}

/// The lengths of a recipe's pixel and of a screen pixel, in the units of a canvas.
#[derive(Clone, Copy)]
pub struct Units {
    pub recipe_pixel: f32,
    pub screen_pixel: f32,
}

impl Units {
    pub fn landing(self, position: Vec3) -> Landing {
        Landing { position, scale: self.recipe_pixel, pixel: self.screen_pixel }
    }

    /// The units for a canvas on which one unit of `viewport` has the length `unit`.
    pub fn of(viewport: &Gd<Viewport>, unit: f32) -> Self {
        let stretch = viewport.get_stretch_transform().b.length().max(1e-3);
        Self { recipe_pixel: size_of(viewport).y * unit / RECIPE_HEIGHT, screen_pixel: unit / stretch }
    }
}

impl Scales {
    /// [`Self::recipe_pixel_3d`] at a point that is not close to the camera.
    pub fn full_pixel_3d(&self, camera: Option<&Frustum>, point: Vec3) -> f32 {
        if self.world_scale_3d > 0.0 { self.world_scale_3d } else { self.recipe_pixel_3d(camera, point) }
    }

    /// The length of a recipe's pixel at `point`, in metres.
    pub fn recipe_pixel_3d(&self, camera: Option<&Frustum>, point: Vec3) -> f32 {
        let Some(camera) = camera else { return self.world_scale_3d };
        if self.world_scale_3d <= 0.0 {
            return camera.height_at(point) / RECIPE_HEIGHT;
        }
        let distance = if camera.is_orthogonal { CLOSE_UP } else { camera.position().distance(point) };
        self.world_scale_3d * (distance / CLOSE_UP).clamp(0.05, 1.0)
    }
}

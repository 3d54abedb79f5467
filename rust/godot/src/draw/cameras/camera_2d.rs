//! A 2D view's shake, zoom and roll as one transform.

use godot::builtin::Side;
use godot::classes::{Camera2D, Viewport};
use godot::prelude::*;
use impact_core::glam::Mat2;
use impact_core::totals::ViewTotals;

use crate::convert::{about, inverse, vector2};
use crate::project::Project;
use crate::scene::cameras::{camera_2d, settings};
use crate::scene::views::size_of;

/// What is laid over the canvas transform, in the viewport's own coordinates.
pub fn overlay(viewport: &Gd<Viewport>, view: &ViewTotals, project: &Project) -> Transform2D {
    let settings = settings(viewport, project);
    let whole_pixels = settings.whole_pixels || viewport.is_snap_2d_transforms_to_pixel_enabled();
    let size = size_of(viewport);
    let build = |roll: f32, zoom: f32| {
        // The system's own sine differs between platforms in its last bit, and a seeded shake must not.
        let (sin, cos) = libm::sincosf(-roll);
        let zoomed = about(size / 2.0 + vector2(view.zoom_focus) * size.y, Mat2::IDENTITY * libm::expf(zoom));
        (about(size / 2.0, Mat2::from_cols_array(&[cos, sin, -sin, cos])) * zoomed)
            .translated(-vector2(view.offset) * size.y)
    };
    // Turned or scaled pixel art shimmers.
    let (roll, zoom) = if whole_pixels { (0.0, 0.0) } else { (view.roll, view.zoom) };
    let mut overlay = build(roll, zoom);
    if let Some(camera) = settings.stay_inside_limits.then(|| camera_2d(viewport)).flatten() {
        let fit = |overlay| inside_limits(overlay, &camera, viewport.get_canvas_transform(), size);
        overlay = fit(overlay).or_else(|| fit(build(0.0, zoom.max(0.0)))).unwrap_or(Transform2D::IDENTITY);
    }
    if whole_pixels {
        overlay.origin = overlay.origin.round();
    }
    overlay
}

/// `overlay`, moved so that it shows nothing beyond the camera's limits. `None` where it can't fit.
fn inside_limits(
    overlay: Transform2D,
    camera: &Gd<Camera2D>,
    canvas: Transform2D,
    size: Vector2,
) -> Option<Transform2D> {
    let screen = Rect2::new(Vector2::ZERO, size);
    let corner = |x, y| Vector2i::new(camera.get_limit(x), camera.get_limit(y)).to_vector2();
    // What the game shows by itself is allowed, inside the limits or not.
    let plain = inverse(canvas)? * screen;
    let low = corner(Side::LEFT, Side::TOP).coord_min(plain.position);
    let high = corner(Side::RIGHT, Side::BOTTOM).coord_max(plain.end());
    let seen = inverse(overlay * canvas)? * screen;
    let (least, most) = (low - seen.position, high - seen.end());
    if least.x > most.x + 1e-2 || least.y > most.y + 1e-2 {
        return None;
    }
    // Bouncing off the limit keeps the whole shake; stopping at it would lose half.
    let within = |shift: Vector2| shift.coord_max(least).coord_min(most);
    let shift = within(within(Vector2::ZERO) * 2.0);
    Some(overlay.translated(-(overlay * canvas).basis_xform(shift)))
}

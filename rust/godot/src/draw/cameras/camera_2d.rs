//! A 2D view's shake, zoom and roll as one transform.

use godot::builtin::Side;
use godot::classes::{Camera2D, Viewport};
use godot::prelude::*;
use impact_core::glam::Mat2;
use impact_core::totals::ViewTotals;

use crate::convert::{about, inverse, vector2};
use crate::project::Project;
use crate::scene::cameras::{CameraSettings, camera_2d, settings_with};
use crate::scene::views::size_of;

/// The view's framing, shake, zoom and roll as a transform in viewport coordinates, to apply after the canvas transform.
pub fn overlay(viewport: &Gd<Viewport>, view: &ViewTotals, project: &Project) -> Transform2D {
    overlay_with(viewport, camera_2d(viewport), view, project)
}

/// [`overlay`] for a caller that has found the viewport's `camera` already.
pub fn overlay_with(
    viewport: &Gd<Viewport>,
    camera: Option<Gd<Camera2D>>,
    view: &ViewTotals,
    project: &Project,
) -> Transform2D {
    let canvas = viewport.get_canvas_transform();
    if !view.is_framed() {
        return jolt(viewport, (camera, canvas), view, project);
    }
    let framing = framing(viewport, camera.clone(), view, project);
    jolt(viewport, (camera, framing * canvas), view, project) * framing
}

/// The transform that brings the view's `framing` to its centre, as far as the camera's limits allow.
fn framing(viewport: &Gd<Viewport>, camera: Option<Gd<Camera2D>>, view: &ViewTotals, project: &Project) -> Transform2D {
    let (size, canvas) = (size_of(viewport), viewport.get_canvas_transform());
    let pixel = whole_pixel(viewport, &settings_with(viewport, || camera.clone(), project), view);
    let whole_pixels = pixel.is_some();
    let (mut zoom, mut center) =
        (if whole_pixels { 1.0 } else { libm::expf(view.framing_zoom) }, size / 2.0 + vector2(view.framing) * size.y);
    if let Some(limits) = limits(camera, canvas, size).map(|limits| canvas * limits) {
        zoom = zoom.max((size.x / limits.size.x).max(size.y / limits.size.y));
        center = center.coord_max(limits.position + size / zoom / 2.0).coord_min(limits.end() - size / zoom / 2.0);
    }
    let shift = size / 2.0 - center;
    about(center, Mat2::IDENTITY * zoom).translated(pixel.map_or(shift, |pixel| (shift / pixel).round() * pixel))
}

/// The shake, the zoom punch and the roll, for a view whose transform is `canvas`.
fn jolt(
    viewport: &Gd<Viewport>,
    (camera, canvas): (Option<Gd<Camera2D>>, Transform2D),
    view: &ViewTotals,
    project: &Project,
) -> Transform2D {
    let settings = settings_with(viewport, || camera.clone(), project);
    let pixel = whole_pixel(viewport, &settings, view);
    let size = size_of(viewport);
    // Rotated or scaled pixel art shimmers.
    let (roll, mut zoom) = if pixel.is_some() { (0.0, 0.0) } else { (view.roll, view.zoom) };
    let mut crop = 0.0;
    let keeps_limits = camera.is_some() && (project.stay_inside_limits || settings.stay_inside_limits);
    let limits = (keeps_limits || project.hide_edges).then(|| limits(camera, canvas, size)).flatten();
    // If the camera's limits leave too little room for the shake, zoom in until there is enough.
    // A level with room along one axis shakes along that axis, unless `hide_edges` asks for room along both.
    if let Some(limits) = limits {
        let spare = ((canvas * limits).size - size) / size.y;
        let spare = if project.hide_edges { spare.x.min(spare.y) } else { spare.x.max(spare.y) };
        let least = -libm::logf((1.0 + spare - 2.0 * view.shake_reach).max(0.5));
        (zoom, crop) = (zoom.max(least.min(0.0)), least.max(0.0));
    }
    let build = |roll: f32, zoom: f32| {
        // The system's sine differs between platforms in its last bit, and a seeded shake must be the same on all.
        let (sin, cos) = libm::sincosf(-roll);
        let zoomed = about(size / 2.0 + vector2(view.zoom_focus) * size.y, Mat2::IDENTITY * libm::expf(zoom));
        (about(size / 2.0, Mat2::from_cols_array(&[cos, sin, -sin, cos]) * libm::expf(crop)) * zoomed)
            .translated(-vector2(view.offset) * size.y)
    };
    let mut overlay = build(roll, zoom);
    if let Some(limits) = limits {
        let fit = |overlay| inside(overlay, limits, canvas, size);
        overlay = fit(overlay).or_else(|| fit(build(0.0, zoom.max(0.0)))).unwrap_or(Transform2D::IDENTITY);
    }
    if let Some(pixel) = pixel {
        overlay.origin = (overlay.origin / pixel).round() * pixel;
    }
    overlay
}

/// If the view moves only by whole pixels, the size of one in the viewport's units.
fn whole_pixel(viewport: &Gd<Viewport>, settings: &CameraSettings, view: &ViewTotals) -> Option<f32> {
    if view.brush.grid > 0.0 {
        return Some(view.brush.grid * size_of(viewport).y);
    }
    (settings.whole_pixels || viewport.is_snap_2d_transforms_to_pixel_enabled()).then_some(1.0)
}

/// The area of the canvas that may be shown: the camera's limits, grown to include the unshaken view.
/// With no camera, only the unshaken view. `None` if the limits are off.
fn limits(camera: Option<Gd<Camera2D>>, canvas: Transform2D, size: Vector2) -> Option<Rect2> {
    let plain = inverse(canvas)? * Rect2::new(Vector2::ZERO, size);
    let Some(camera) = camera else { return Some(plain) };
    // Godot 4.4 lacks this property.
    if camera.get("limit_enabled") == false.to_variant() {
        return None;
    }
    let corner = |x, y| Vector2i::new(camera.get_limit(x), camera.get_limit(y)).to_vector2();
    // Clamp far limits, whose large values would cost the near limits their float precision.
    let near = plain.grow(plain.size.length() * 8.0);
    let low = corner(Side::LEFT, Side::TOP).coord_max(near.position).coord_min(plain.position);
    Some(Rect2::from_position_end(low, corner(Side::RIGHT, Side::BOTTOM).coord_min(near.end()).coord_max(plain.end())))
}

/// Returns `overlay`, shifted so that the view shows nothing beyond `limits`. `None` if the view can't fit.
fn inside(overlay: Transform2D, limits: Rect2, canvas: Transform2D, size: Vector2) -> Option<Transform2D> {
    let seen = inverse(overlay * canvas)? * Rect2::new(Vector2::ZERO, size);
    let (least, most) = (limits.position - seen.position, limits.end() - seen.end());
    if least.x > most.x + 1e-2 || least.y > most.y + 1e-2 {
        return None;
    }
    // Bouncing off the limit keeps the whole shake; stopping at it would lose half.
    let within = |shift: Vector2| shift.coord_max(least).coord_min(most);
    let shift = within(within(Vector2::ZERO) * 2.0);
    Some(overlay.translated(-(overlay * canvas).basis_xform(shift)))
}

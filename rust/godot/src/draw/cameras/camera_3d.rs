//! Draws a Camera3D with its shake, zoom and roll, which `impact_core::frustum` works out.

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, RenderingServer};
use godot::prelude::*;
use impact_core::glam::Affine3A;
use impact_core::totals::ViewTotals;

use crate::convert::transform_3d;
use crate::scene::cameras::{eye, frustum};

/// Draws `camera` with the totals of `view`, and moved in the world by `overlay`.
/// Returns the transform that keeps the camera's children at their place on the screen.
pub fn draw(camera: &Gd<Camera3D>, view: &ViewTotals, overlay: Affine3A) -> Option<Affine3A> {
    let plain = frustum(camera.clone())?;
    let shaken = plain.shaken(view);
    RenderingServer::singleton().camera_set_transform(camera.get_camera_rid(), transform_3d(overlay * shaken.eye));
    set_projection(camera, plain.half_size.y / shaken.half_size.y);
    Some(plain.carry_to(&shaken))
}

pub fn restore(mut camera: Gd<Camera3D>) {
    if camera.is_inside_tree() {
        RenderingServer::singleton().camera_set_transform(camera.get_camera_rid(), eye(&mut camera));
    }
    set_projection(&camera, 1.0);
}

fn set_projection(camera: &Gd<Camera3D>, zoom: f32) {
    let mut server = RenderingServer::singleton();
    let (rid, near, far, size) =
        (camera.get_camera_rid(), camera.get_near(), camera.get_far(), camera.get_size() / zoom);
    match camera.get_projection() {
        ProjectionType::ORTHOGONAL => server.camera_set_orthogonal(rid, size, near, far),
        ProjectionType::FRUSTUM => server.camera_set_frustum(rid, size, camera.get_frustum_offset(), near, far),
        _ if zoom == 1.0 => server.camera_set_perspective(rid, camera.get_fov(), near, far),
        _ => {
            let fov = 2.0 * ((camera.get_fov().to_radians() / 2.0).tan() / zoom).atan();
            server.camera_set_perspective(rid, fov.to_degrees(), near, far);
        }
    }
}

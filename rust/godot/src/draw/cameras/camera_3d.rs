//! A Camera3D's shake, zoom and roll.
//!
//! A perspective camera turns instead of moving. The picture then shifts by the same part of the view at any
//! depth, and a camera on a SpringArm3D never enters the wall behind it.

use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{Camera3D, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::totals::ViewTotals;

use crate::scene::views::size_of;

pub fn draw(camera: &Gd<Camera3D>, viewport: &Gd<Viewport>, view: &ViewTotals) {
    let (zoom, size) = (view.zoom.exp(), size_of(viewport));
    let to_height = if camera.get_keep_aspect_mode() == KeepAspect::WIDTH { size.y / size.x } else { 1.0 };
    let offset = (view.offset + view.zoom_focus * (1.0 - 1.0 / zoom)) * to_height;
    let roll = Basis::from_axis_angle(Vector3::BACK, -view.roll);
    let turned = |height: f32| {
        let angles = Vector3::new((-offset.y * height).atan(), (-offset.x * height).atan(), 0.0);
        Transform3D::new(Basis::from_euler(EulerOrder::YXZ, angles) * roll, Vector3::ZERO)
    };
    let overlay = match camera.get_projection() {
        ProjectionType::ORTHOGONAL => {
            Transform3D::new(roll, Vector3::new(offset.x, -offset.y, 0.0) * camera.get_size())
        }
        ProjectionType::FRUSTUM => turned(camera.get_size() / camera.get_near()),
        _ => turned(2.0 * (camera.get_fov().to_radians() / 2.0).tan()),
    };
    RenderingServer::singleton().camera_set_transform(camera.get_camera_rid(), camera.get_camera_transform() * overlay);
    set_projection(camera, zoom);
}

pub fn restore(camera: &Gd<Camera3D>) {
    if camera.is_inside_tree() {
        RenderingServer::singleton().camera_set_transform(camera.get_camera_rid(), camera.get_camera_transform());
    }
    set_projection(camera, 1.0);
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

//! Finds a viewport's cameras, and reads their shake settings.

use godot::classes::{Camera2D, Camera3D, Viewport};
use godot::prelude::*;
use impact_core::frustum::Frustum;
use impact_core::glam::Vec2;
use impact_core::inputs::CameraTuning;

use crate::convert::{affine, dynify};
use crate::project::Project;

#[derive(Clone, Copy, Default)]
pub struct CameraSettings {
    pub tuning: CameraTuning,
    pub whole_pixels: bool,
    pub stay_inside_limits: bool,
}

impl CameraSettings {
    pub fn new(tuning: CameraTuning) -> Self {
        Self { tuning, ..Self::default() }
    }
}

/// A camera that has settings of its own, in place of the project's.
pub trait TunedCamera {
    fn settings(&self) -> CameraSettings;
}

/// The settings of the viewport's current camera if that is a shake camera, or else the project's settings.
pub fn settings(viewport: &Gd<Viewport>, project: &Project) -> CameraSettings {
    settings_with(viewport, || camera_2d(viewport), project)
}

/// [`settings`] for a caller that has found the viewport's Camera2D already.
pub fn settings_with(
    viewport: &Gd<Viewport>,
    camera_2d: impl FnOnce() -> Option<Gd<Camera2D>>,
    project: &Project,
) -> CameraSettings {
    let tuned = |camera: Gd<Node>| {
        // Skip the plain camera classes, because a failed `dynify` is slow.
        let class = camera.get_class();
        let camera = Some(camera).filter(|_| class != "Camera2D" && class != "Camera3D")?;
        Some(dynify::<_, dyn TunedCamera>(camera)?.dyn_bind().settings())
    };
    let own = viewport.get_camera_3d().and_then(|camera| tuned(camera.upcast()));
    let own = own.or_else(|| tuned(camera_2d()?.upcast()));
    own.unwrap_or(CameraSettings {
        tuning: CameraTuning { shake: project.shake, ..CameraTuning::default() },
        whole_pixels: project.whole_pixels,
        stay_inside_limits: false,
    })
}

/// The viewport's current Camera2D. `Viewport.get_camera_2d()` is not used: it returns a dangling pointer once a camera
/// that has moved to a `custom_viewport` is freed.
pub fn camera_2d(viewport: &Gd<Viewport>) -> Option<Gd<Camera2D>> {
    current_camera_in(&camera_group(viewport))
}

/// The current Camera2D among the `members` of a [`camera_group`].
pub fn current_camera_in(members: &Array<Gd<Node>>) -> Option<Gd<Camera2D>> {
    members.iter_shared().filter_map(|node| node.try_cast::<Camera2D>().ok()).find(|camera| camera.is_current())
}

/// The nodes of the engine's internal group for a viewport's 2D cameras and the parallax nodes that follow them.
pub fn camera_group(viewport: &Gd<Viewport>) -> Array<Gd<Node>> {
    let name = format!("__cameras_{}", viewport.get_viewport_rid().to_u64());
    viewport.get_tree_or_null().map(|tree| tree.get_nodes_in_group(&name)).unwrap_or_default()
}

/// The global transform that the engine draws `camera` with, including physics interpolation.
///
/// `get_camera_transform()` ignores a parent's interpolation when the camera's own interpolation is off.
pub fn eye(camera: &mut Gd<Camera3D>) -> Transform3D {
    let drawn = camera.get_global_transform_interpolated();
    if drawn == camera.get_global_transform() || !drawn.basis.determinant().is_normal() {
        return camera.get_camera_transform();
    }
    let [x, y, z] = drawn.basis.to_cols().map(|axis| axis.normalized_or_zero());
    Transform3D::from_cols(x, y, z, drawn.origin + x * camera.get_h_offset() + y * camera.get_v_offset())
}

/// The camera's view frustum. `None` for a camera that is outside the tree, or has an invalid transform or projection.
pub fn frustum(mut camera: Gd<Camera3D>) -> Option<Frustum> {
    let [x, y, z, _] = camera.is_inside_tree().then(|| camera.get_camera_projection())?.cols;
    let (half_size, eye) = (Vec2::new(x.x, y.y).recip(), affine(eye(&mut camera)));
    let (center, is_orthogonal) = (Vec2::new(z.x, z.y) * half_size, z.w == 0.0);
    let is_sound = half_size.is_finite() && half_size.min_element() > 0.0 && eye.is_finite();
    is_sound.then(|| Frustum { eye, half_size, center, is_orthogonal, near: camera.get_near(), far: camera.get_far() })
}

pub fn has_camera(viewport: &Gd<Viewport>) -> bool {
    viewport.get_camera_3d().is_some() || camera_2d(viewport).is_some()
}

//! A viewport's cameras, and how they want to be shaken.

use godot::classes::{Camera2D, Viewport};
use godot::prelude::*;
use impact_core::inputs::CameraTuning;

use crate::convert::dynify;
use crate::project::Project;

#[derive(Clone, Copy, Default)]
pub struct CameraSettings {
    pub tuning: CameraTuning,
    pub whole_pixels: bool,
    pub stay_inside_limits: bool,
}

/// A camera that has settings of its own, in place of the project's.
pub trait TunedCamera {
    fn settings(&self) -> CameraSettings;
}

pub fn settings(viewport: &Gd<Viewport>, project: &Project) -> CameraSettings {
    let own = camera_2d(viewport).and_then(dynify::<_, dyn TunedCamera>).map(|camera| camera.dyn_bind().settings());
    own.unwrap_or(CameraSettings {
        tuning: CameraTuning { shake: project.shake, ..CameraTuning::default() },
        whole_pixels: project.whole_pixels,
        stay_inside_limits: false,
    })
}

/// `Viewport.get_camera_2d()` gives a dangling pointer once a camera that has moved to a `custom_viewport` is freed.
pub fn camera_2d(viewport: &Gd<Viewport>) -> Option<Gd<Camera2D>> {
    let members = camera_group(viewport);
    members.iter_shared().filter_map(|node| node.try_cast::<Camera2D>().ok()).find(|camera| camera.is_current())
}

/// The engine keeps a viewport's 2D cameras, and what follows them, in this group.
pub fn camera_group(viewport: &Gd<Viewport>) -> Array<Gd<Node>> {
    let name = format!("__cameras_{}", viewport.get_viewport_rid().to_u64());
    viewport.get_tree_or_null().map(|tree| tree.get_nodes_in_group(&name)).unwrap_or_default()
}

pub fn has_camera(viewport: &Gd<Viewport>) -> bool {
    viewport.get_camera_3d().is_some() || camera_2d(viewport).is_some()
}

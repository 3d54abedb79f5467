//! Moves what a viewport draws, and leaves its camera node alone.

pub mod camera_2d;
mod camera_3d;
mod parallax;

use godot::classes::{Camera3D, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::glam::Affine3A;
use impact_core::ids::NodeId;
use impact_core::totals::Totals;

use super::items::Items;
use crate::convert::{id_of, node_of};
use crate::project::Project;
use crate::scene::cameras;
use crate::scene::views::{Views, size_of};

/// Something that Impact has changed in the RenderingServer, and must restore from its node on the next frame.
#[derive(Clone, Copy)]
enum Moved {
    Canvas(NodeId),
    Camera3D(NodeId),
    /// The repeat count of a Parallax2D.
    Repeats(NodeId),
}

/// A shaken 3D camera. `overlay` is the world transform that keeps an object at its place on the screen, and `layers`
/// is the camera's cull mask.
pub struct Carry {
    pub camera: NodeId,
    pub layers: u32,
    pub overlay: Affine3A,
}

/// A canvas that is shaken on this frame. `to_view` is its unshaken transform, and `overlay` is applied after that.
pub struct ShakenCanvas {
    pub canvas: Rid,
    pub to_view: Transform2D,
    pub overlay: Transform2D,
    pub size: Vector2,
}

#[derive(Default)]
pub struct Cameras {
    moved: Vec<Moved>,
    pub shaken: Vec<ShakenCanvas>,
}

impl Cameras {
    /// Restores what the last frame has moved, and then applies this frame's shake, zoom and roll.
    ///
    /// Returns the 3D cameras that were moved.
    pub fn draw(&mut self, totals: &Totals, views: &Views, project: &Project, items: &mut Items) -> Vec<Carry> {
        while let Some(moved) = self.moved.pop() {
            restore(moved);
        }
        let mut carried = Vec::new();
        self.shaken.clear();
        for (view, viewport) in views.in_use() {
            let Some(view) = totals.views.get(view.index()).filter(|view| view.moves_camera()) else { continue };
            let camera = viewport.get_camera_3d();
            if let Some(camera) = &camera {
                self.moved.push(Moved::Camera3D(id_of(camera)));
                let layers = camera.get_cull_mask();
                carried.extend(camera_3d::draw(camera, view, Affine3A::IDENTITY).map(|overlay| Carry {
                    camera: id_of(camera),
                    layers,
                    overlay,
                }));
            }
            // In a 3D game, whatever is on the canvas is the HUD.
            let members = cameras::camera_group(viewport);
            let camera_2d = cameras::current_camera_in(&members);
            if camera.is_none() || camera_2d.is_some() {
                let overlay = camera_2d::overlay_with(viewport, camera_2d, view, project);
                let (to_view, size) = (viewport.get_canvas_transform(), size_of(viewport));
                self.moved.push(Moved::Canvas(id_of(viewport)));
                set_canvas(viewport, overlay * to_view);
                let canvas = viewport.find_world_2d().map(|world| world.get_canvas());
                self.shaken.extend(canvas.map(|canvas| ShakenCanvas { canvas, to_view, overlay, size }));
                parallax::follow(viewport, &members, overlay, items, |layer| self.moved.push(Moved::Repeats(layer)));
            }
        }
        carried
    }

    /// Moves each of these cameras by its overlay in the world, on top of its view's shake.
    pub fn carry_along(&mut self, cameras: &[(Gd<Camera3D>, Affine3A)], totals: &Totals, views: &Views) {
        for (camera, overlay) in cameras {
            let view = camera.get_viewport().and_then(|viewport| totals.views.get(views.find(&viewport)?.index()));
            self.moved.push(Moved::Camera3D(id_of(camera)));
            camera_3d::draw(camera, view.unwrap_or(&Default::default()), *overlay);
        }
    }
}

fn restore(moved: Moved) -> Option<()> {
    match moved {
        Moved::Canvas(id) => {
            let viewport = node_of::<Viewport>(id).filter(|viewport| viewport.is_inside_tree())?;
            set_canvas(&viewport, viewport.get_canvas_transform());
        }
        Moved::Camera3D(id) => camera_3d::restore(node_of::<Camera3D>(id)?),
        Moved::Repeats(id) => parallax::repeat(&node_of::<Node2D>(id)?, 0),
    }
    Some(())
}

fn set_canvas(viewport: &Gd<Viewport>, transform: Transform2D) {
    if let Some(world) = viewport.find_world_2d() {
        let mut server = RenderingServer::singleton();
        server.viewport_set_canvas_transform(viewport.get_viewport_rid(), world.get_canvas(), transform);
    }
}

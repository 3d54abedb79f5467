//! Moves what a viewport draws, and leaves its camera node alone.

pub mod flat;
mod parallax;
mod spatial;

use godot::classes::{Camera3D, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::totals::Totals;

use super::target::TargetItems;
use crate::convert::{id_of, node_of};
use crate::project::Project;
use crate::scene::views::Views;

/// Something whose state in the server differs from its node's.
#[derive(Clone, Copy, PartialEq)]
enum Moved {
    Canvas(NodeId),
    Camera3D(NodeId),
    Repeats(NodeId),
}

#[derive(Default)]
pub struct Cameras {
    moved: Vec<Moved>,
}

impl Cameras {
    pub fn draw(&mut self, totals: &Totals, views: &Views, project: &Project, items: &mut TargetItems) {
        let before = std::mem::take(&mut self.moved);
        for (view, viewport) in views.in_use() {
            let Some(view) = totals.views.get(usize::from(view.0)).filter(|view| view.moves_camera()) else { continue };
            let camera_3d = viewport.get_camera_3d();
            if let Some(camera) = &camera_3d {
                spatial::draw(camera, viewport, view);
                self.moved.push(Moved::Camera3D(id_of(camera)));
            }
            // In a 3D game, whatever is on the canvas is the HUD.
            if camera_3d.is_none() || viewport.get_camera_2d().is_some() {
                let overlay = flat::overlay(viewport, view, project);
                set_canvas(viewport, overlay * viewport.get_canvas_transform());
                self.moved.push(Moved::Canvas(id_of(viewport)));
                parallax::follow(viewport, overlay, items, |layer| self.moved.push(Moved::Repeats(layer)));
            }
        }
        before.into_iter().filter(|moved| !self.moved.contains(moved)).for_each(|moved| _ = restore(moved));
    }
}

fn restore(moved: Moved) -> Option<()> {
    match moved {
        Moved::Canvas(id) => {
            let viewport = node_of::<Viewport>(id).filter(|viewport| viewport.is_inside_tree())?;
            set_canvas(&viewport, viewport.get_canvas_transform());
        }
        Moved::Camera3D(id) => spatial::restore(&node_of::<Camera3D>(id)?),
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

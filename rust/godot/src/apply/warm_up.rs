//! Draws nothing with each shader once at the start, so that no first hit waits for a compiler.

use std::any::Any;

use godot::classes::{RenderingServer, Viewport};
use godot::prelude::*;

use super::particles::batch::Batch;
use super::rendering::Owned;
use super::shaders::{Program, Shaders};

/// Holds what is drawn. Drop it after one frame.
pub fn begin(viewport: &Gd<Viewport>, shaders: &mut Shaders) -> Vec<Box<dyn Any>> {
    let (mut server, canvas) = (RenderingServer::singleton(), Owned::canvas_under_hud(viewport, -3));
    let mut held: Vec<Box<dyn Any>> = Vec::new();
    for program in
        [Program::PLAIN_FLASH, Program::flash_of(1.0), Program::Afterimage, Program::ScreenTint, Program::ScreenWarp]
    {
        let (item, material) = (Owned::unbounded_item(canvas.0), shaders.material(program));
        server.canvas_item_set_material(item.0, material.get_rid());
        // Rectangles, and polygons with and without UVs, each take their own pipeline. None changes the pixels that it covers.
        let speck = Vector2::splat(2.0);
        server.canvas_item_add_rect(item.0, Rect2::new(Vector2::ZERO, speck), Color::TRANSPARENT_WHITE);
        let corners = [Vector2::ZERO, speck, Vector2::new(speck.x, 0.0)];
        let (corners, colors) = (corners.into(), [Color::TRANSPARENT_WHITE; 3].into());
        server.canvas_item_add_polygon(item.0, &corners, &colors);
        server.canvas_item_add_polygon_ex(item.0, &corners, &colors).uvs(&corners).done();
        held.push(Box::new((item, material)));
    }
    for program in [Program::Numbers, Program::Sparks, Program::Rings] {
        held.push(Box::new(Batch::blank(program, canvas.0, shaders)));
    }
    held.push(Box::new(canvas));
    held
}

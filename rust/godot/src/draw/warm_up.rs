//! Draws nothing with each shader once at the start, so that no first hit waits for a compiler.

use godot::classes::{RenderingServer, ShaderMaterial, Viewport};
use godot::prelude::*;
use impact_formats::shader_patch::{PLACE_UNIFORM, Style};

use super::owned::Owned;
use super::particles::batch::Batch;
use super::shaders::{Program, Shaders};
use super::targets::materials::FlashMaterials;

/// Holds what is drawn. Drop it after one frame.
pub struct WarmUp {
    _items: Vec<Owned>,
    _materials: Vec<Gd<ShaderMaterial>>,
    _batches: [Batch; 3],
    _canvas: Owned,
}

impl WarmUp {
    pub fn new(viewport: &Gd<Viewport>, shaders: &mut Shaders, flashes: &mut FlashMaterials) -> Self {
        let canvas = Owned::canvas_under_hud(viewport, -3);
        // A fading flash, a solid one, and an afterimage.
        let styles = [(false, false), (true, false), (true, true)].map(|(unshaded, pinned)| Style { unshaded, pinned });
        let mut materials = styles.map(|style| flashes.copy(None, style)).to_vec();
        materials
            .iter_mut()
            .for_each(|material| material.set_shader_parameter(PLACE_UNIFORM, &Transform3D::IDENTITY.to_variant()));
        materials.extend([Program::ScreenTint, Program::ScreenWarp].map(|program| shaders.material(program)));
        let batches = [Program::Numbers, Program::Sparks, Program::Rings].map(|program| Batch::blank(program, shaders));
        let specks = materials.iter().map(|material| speck(canvas.0, material));
        let items = specks.chain(batches.iter().map(|batch| batch.item_on(canvas.0, 0))).collect();
        Self { _items: items, _materials: materials, _batches: batches, _canvas: canvas }
    }
}

/// Rectangles, and polygons with and without UVs, each take their own pipeline. None changes the pixels that it covers.
fn speck(canvas: Rid, material: &Gd<ShaderMaterial>) -> Owned {
    let (mut server, item, size) = (RenderingServer::singleton(), Owned::item(canvas), Vector2::splat(2.0));
    server.canvas_item_set_material(item.0, material.get_rid());
    server.canvas_item_add_rect(item.0, Rect2::new(Vector2::ZERO, size), Color::TRANSPARENT_WHITE);
    let corners = [Vector2::ZERO, size, Vector2::new(size.x, 0.0)];
    let (corners, colors) = (corners.into(), [Color::TRANSPARENT_WHITE; 3].into());
    server.canvas_item_add_polygon(item.0, &corners, &colors);
    server.canvas_item_add_polygon_ex(item.0, &corners, &colors).uvs(&corners).done();
    item
}

//! Draws something invisible with each shader beforehand, so that no first hit waits for a shader to compile.

use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{QuadMesh, RenderingServer, ShaderMaterial, Viewport};
use godot::prelude::*;
use impact_core::Rgba;
use impact_formats::shader_patch::{PLACE_UNIFORM, Style};

use super::batches::{Batch, Placed};
use super::numbers::load_default_font;
use super::owned::Owned;
use super::shaders::{Program, Shaders};
use super::targets_2d::materials::FlashMaterials;
use super::targets_3d::{Silhouettes, Surface};

#[derive(Default)]
pub struct WarmUp {
    has_drawn_2d: bool,
    pub has_drawn_3d: bool,
    /// What the warm-up draws now. `end` frees this and the two lists below.
    owned: Vec<Owned>,
    resources: Vec<Gd<Resource>>,
    batches: Vec<Placed>,
}

impl WarmUp {
    pub fn is_drawing(&self) -> bool {
        !self.batches.is_empty()
    }

    pub fn end(&mut self) {
        self.batches.clear();
        self.owned.clear();
        self.resources.clear();
    }

    /// Warms up the default font, and the shaders of 2D flashes, screen effects and particles. Runs only once.
    pub fn draw_2d(&mut self, viewport: &Gd<Viewport>, shaders: &mut Shaders, flashes: &mut FlashMaterials) {
        if std::mem::replace(&mut self.has_drawn_2d, true) {
            return;
        }
        load_default_font();
        let canvas = Owned::canvas_under_hud(viewport, -3);
        // A fading flash, a solid one, and an afterimage.
        let styles = [(false, false), (true, false), (true, true)].map(|(unshaded, pinned)| Style { unshaded, pinned });
        let mut materials = styles.map(|style| flashes.copy(None, style)).to_vec();
        materials
            .iter_mut()
            .for_each(|material| material.set_shader_parameter(PLACE_UNIFORM, &Transform3D::IDENTITY.to_variant()));
        materials.extend(
            [Program::ScreenTint, Program::ScreenWarp, Program::ScreenFilter].map(|program| shaders.material(program)),
        );
        let programs = [Program::Numbers, Program::Sparks, Program::Sprites, Program::Rings];
        self.batches.extend(programs.map(|program| Batch::blank(program, shaders).place(canvas.0, 0)));
        self.owned.extend(materials.iter().map(|material| speck(canvas.0, material)));
        self.owned.push(canvas);
        self.resources.extend(materials.into_iter().map(Gd::upcast));
    }

    /// Warms up the shaders of a plain mesh's flash and afterimage, and of 3D sparks and rings.
    pub fn draw_3d(&mut self, viewport: &Gd<Viewport>, shaders: &mut Shaders, silhouettes: &mut Silhouettes) {
        let Some((world, camera)) = viewport.find_world_3d().zip(viewport.get_camera_3d()) else { return };
        self.has_drawn_3d = true;
        let (mut server, scenario, mesh) = (RenderingServer::singleton(), world.get_scenario(), QuadMesh::new_gd());
        let place = camera.get_global_transform().translated_local(Vector3::FORWARD).scaled_local(Vector3::splat(0.01));
        let afterimage = silhouettes.afterimage(&Surface::Material(None), Rgba::ZERO).into_iter().flatten();
        let first = self.resources.len();
        self.resources.extend(afterimage.map(Gd::upcast));
        let flash = silhouettes.plain_flash(Default::default(), Rgba::ZERO, None);
        for material in self.resources.get(first).map(|depth| depth.get_rid()).into_iter().chain([flash]) {
            let instance = Owned::instance(mesh.get_rid(), scenario);
            server.instance_set_transform(instance.0, place);
            server.instance_geometry_set_material_override(instance.0, material);
            server.instance_geometry_set_cast_shadows_setting(instance.0, ShadowCastingSetting::OFF);
            self.owned.push(instance);
        }
        self.resources.push(mesh.upcast());
        self.batches.extend(
            [Program::Sparks3D, Program::Sprites3D, Program::Rings3D]
                .map(|program| Batch::blank(program, shaders).place(scenario, 0)),
        );
    }
}

/// A tiny transparent item drawn with `material`. It has a rectangle, and polygons with and without UVs, because each
/// of these needs its own pipeline.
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

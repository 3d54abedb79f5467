//! Draws something invisible with each shader beforehand, so that no first hit waits for a shader to compile.

use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{QuadMesh, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::glam::Vec3;
use impact_core::totals::{Burn, Outline, Stroke};
use impact_formats::shader_patch::{PLACE_UNIFORM, Patch};

use super::batches::{Batch, Placed};
use super::lights::{Lamp, Lights, room_in_world};
use super::mask::Mask;
use super::numbers::load_default_font;
use super::owned::Owned;
use super::shaders::{Program, Shaders};
use super::targets_2d::materials::FlashMaterials;
use super::targets_3d::{Silhouettes, Skin, Surface, Surfaces};

/// Where the specks with a 2D light on them are, and how many metres around the camera a 3D light reaches.
const LIT_AT: Vector2 = Vector2::new(32.0, 4.0);
const LIT_WITHIN: f32 = 30.0;

#[derive(Default)]
pub struct WarmUp {
    has_drawn_2d: bool,
    pub has_drawn_3d: bool,
    /// What the warm-up draws now. `end` frees this and the lists below.
    owned: Vec<Owned>,
    resources: Vec<Gd<Resource>>,
    batches: Vec<Placed>,
    lamps: Vec<Lamp>,
}

impl WarmUp {
    pub fn is_drawing(&self) -> bool {
        !self.batches.is_empty()
    }

    pub fn end(&mut self) {
        self.batches.clear();
        self.lamps.clear();
        self.owned.clear();
        self.resources.clear();
    }

    /// Warms up the default font, and the shaders of 2D flashes, screen effects and particles. Runs only once.
    pub fn draw_2d(
        &mut self,
        viewport: &Gd<Viewport>,
        shaders: &mut Shaders,
        flashes: &mut FlashMaterials,
        lights: &Lights,
    ) {
        if std::mem::replace(&mut self.has_drawn_2d, true) {
            return;
        }
        load_default_font();
        let canvas = Owned::canvas_under_hud(viewport, -3);
        // A flash and a burn, each fading and solid; an afterimage; and an outline.
        let (fading, solid) = (Patch::default(), Patch { unshaded: true, ..Patch::default() });
        let masked = |patch| Patch { masked: true, ..patch };
        let patches = [
            fading,
            solid,
            masked(fading),
            masked(solid),
            Patch { pinned: true, ..solid },
            Patch { solid: true, ..solid },
        ];
        let on_grid = patches.map(|patch| Patch { on_grid: true, ..patch });
        let mut materials: Vec<_> = patches.into_iter().chain(on_grid).map(|patch| flashes.copy(None, patch)).collect();
        materials
            .iter_mut()
            .for_each(|material| material.set_shader_parameter(PLACE_UNIFORM, &Transform3D::IDENTITY.to_variant()));
        materials.extend(
            [Program::ScreenTint, Program::ScreenWarp, Program::ScreenFilter].map(|program| shaders.material(program)),
        );
        let programs = Program::ON_CANVAS.into_iter().chain([Program::Numbers]);
        self.batches.extend(programs.map(|program| Batch::blank(program, shaders).place(canvas.0, 0)));
        // Some renderers compile each shader again for an item with a light on it.
        let lamp = lights.lamp(canvas.0, false);
        lamp.place(Vector3::new(LIT_AT.x, LIT_AT.y, 0.0), 4.0);
        RenderingServer::singleton().canvas_light_set_layer_range(lamp.light.0, 1, 1);
        self.lamps.push(lamp);
        let lit = [Rid::Invalid, materials[0].get_rid(), materials[2].get_rid()];
        self.owned.extend(lit.map(|material| speck(canvas.0, material, LIT_AT)));
        self.owned.extend(materials.iter().map(|material| speck(canvas.0, material.get_rid(), Vector2::ZERO)));
        self.owned.push(canvas);
        self.resources.extend(materials.into_iter().map(Gd::upcast));
    }

    /// Warms up the shaders of a plain mesh's flash, afterimage, burn and outline, and of 3D particles.
    pub fn draw_3d(
        &mut self,
        viewport: &Gd<Viewport>,
        shaders: &mut Shaders,
        silhouettes: &mut Silhouettes,
        lights: &Lights,
    ) {
        let Some((world, camera)) = viewport.find_world_3d().zip(viewport.get_camera_3d()) else { return };
        self.has_drawn_3d = true;
        let (mut server, scenario, mesh) = (RenderingServer::singleton(), world.get_scenario(), QuadMesh::new_gd());
        let place = camera.get_global_transform().translated_local(Vector3::FORWARD).scaled_local(Vector3::splat(0.01));
        let afterimage = silhouettes.afterimage(&Surface::Material(None), Rgba::ZERO).into_iter().flatten();
        let first = self.resources.len();
        self.resources.extend(afterimage.map(Gd::upcast));
        let flash = silhouettes.plain_flash(Default::default(), Rgba::ZERO, None);
        let mut add_instance = || {
            let instance = Owned::instance(mesh.get_rid(), scenario);
            server.instance_set_transform(instance.0, place);
            server.instance_geometry_set_cast_shadows_setting(instance.0, ShadowCastingSetting::OFF);
            self.owned.push(instance);
            self.owned[self.owned.len() - 1].0
        };
        for material in self.resources.get(first).map(|depth| depth.get_rid()).into_iter().chain([flash]) {
            RenderingServer::singleton().instance_geometry_set_material_override(add_instance(), material);
        }
        let surfaces = Surfaces { each: vec![Surface::Material(None)], are_separate: true, overlay: None };
        let burnt = Skin { mask: Some(Mask::of_burn(&Burn::all(), Vec3::ZERO)), outline: None };
        silhouettes.paint_skin(add_instance(), &surfaces, &burnt, Rgba::ONE);
        silhouettes.paint_skin(
            add_instance(),
            &surfaces,
            &Skin {
                mask: None,
                outline: Some((
                    Outline { line: Stroke { width: 1.0, ..Stroke::default() }, ..Outline::default() },
                    Default::default(),
                )),
            },
            Rgba::ZERO,
        );
        // Some renderers compile each of the game's shaders again for a mesh with an omni light on it.
        if room_in_world(scenario, place.origin, LIT_WITHIN) > 0 {
            let lamp = lights.lamp(scenario, true);
            lamp.place(place.origin, LIT_WITHIN);
            self.lamps.push(lamp);
        }
        self.resources.push(mesh.upcast());
        self.batches.extend(Program::IN_WORLD.map(|program| Batch::blank(program, shaders).place(scenario, 0)));
    }
}

/// A tiny transparent item drawn with `material`. It has a rectangle, and polygons with and without UVs, because each
/// of these needs its own pipeline.
fn speck(canvas: Rid, material: Rid, at: Vector2) -> Owned {
    let (mut server, item, size) = (RenderingServer::singleton(), Owned::item(canvas), Vector2::splat(2.0));
    server.canvas_item_set_material(item.0, material);
    server.canvas_item_set_transform(item.0, Transform2D::IDENTITY.translated(at));
    server.canvas_item_add_rect(item.0, Rect2::new(Vector2::ZERO, size), Color::TRANSPARENT_WHITE);
    let corners = [Vector2::ZERO, size, Vector2::new(size.x, 0.0)];
    let (corners, colors) = (corners.into(), [Color::TRANSPARENT_WHITE; 3].into());
    server.canvas_item_add_polygon(item.0, &corners, &colors);
    server.canvas_item_add_polygon_ex(item.0, &corners, &colors).uvs(&corners).done();
    item
}

//! The lights of `ImpactLight`: a few of the engine's own, which the strongest effects of each frame get.

use std::cell::OnceCell;

use godot::classes::image::Format;
use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::classes::{CanvasLayer, Image, ImageTexture, Light2D, OmniLight3D, RenderingServer, VisualInstance3D};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::particles::Landing;
use impact_core::totals::Glow;

use super::owned::{Owned, TOP};
use crate::convert::{color, id_of, node_of, vector3};
use crate::direct;
use crate::scene::Scene;

/// The most lights that Impact shines at once.
const MAX_LIGHTS: usize = 4;

/// How many lights the engine draws on one canvas item, and, outside of Forward+, how many omni lights on one mesh.
/// Past these it drops some, and they may be the game's.
const PER_ITEM: usize = 15;
const PER_MESH: usize = 8;

/// The game's 2D lights are counted again after this many frames. That takes a search of the tree.
const COUNTED_FOR: u64 = 15;

/// A canvas is usually at full brightness already, so the same energy would wash it out.
const ENERGY_ON_CANVAS: f32 = 0.55;

/// The side of a 2D light's texture.
const TEXTURE_SIZE: i32 = 64;

pub struct Lamp {
    /// In a world, the light's instance. It is freed before the light.
    instance: Option<Owned>,
    pub light: Owned,
    /// The canvas or the scenario.
    space: Rid,
}

#[derive(Default)]
pub struct Lights {
    /// The lamps that shine, each with the id of its glow and how many lights its place has room for.
    lit: Vec<(u64, usize, Lamp)>,
    spare: Vec<Lamp>,
    texture: OnceCell<Gd<ImageTexture>>,
    /// The game's 2D lights, and the frame until which that list will do.
    on_canvases: (Vec<NodeId>, u64),
}

impl Lights {
    pub fn count(&self) -> usize {
        self.lit.len()
    }

    pub fn draw(&mut self, glows: &[Glow], scene: &mut Scene) {
        if glows.is_empty() && self.lit.is_empty() {
            return;
        }
        let mut strongest: Vec<_> = glows.iter().collect();
        strongest.sort_by(|one, other| (other.energy * other.cover).total_cmp(&(one.energy * one.cover)));
        let mut before = std::mem::take(&mut self.lit);
        for glow in strongest.into_iter().take(MAX_LIGHTS) {
            let Some((space, landing)) = scene.spaces.landing(&glow.place, None) else { continue };
            let kept = before.iter().position(|(id, ..)| *id == glow.id);
            let room = kept.map_or_else(|| self.room_for(glow, space, &landing, scene), |index| before[index].1);
            if self.lit.iter().filter(|(.., lamp)| lamp.space == space).count() < room {
                let lamp = kept.map(|index| before.swap_remove(index).2).or_else(|| self.take_spare(space));
                let lamp = lamp.unwrap_or_else(|| self.lamp(space, glow.place.in_world.is_some()));
                lamp.shine(glow, &landing);
                self.lit.push((glow.id, room, lamp));
            }
        }
        for (.., lamp) in before {
            lamp.switch(false);
            self.spare.push(lamp);
        }
        self.spare.drain(..self.spare.len().saturating_sub(MAX_LIGHTS));
    }

    fn take_spare(&mut self, space: Rid) -> Option<Lamp> {
        self.spare.iter().position(|lamp| lamp.space == space).map(|index| self.spare.remove(index))
    }

    /// How many of Impact's lights can shine at this glow's place, so that none of the game's is dropped.
    fn room_for(&mut self, glow: &Glow, space: Rid, landing: &Landing, scene: &Scene) -> usize {
        if glow.place.in_world.is_some() {
            return room_in_world(space, vector3(landing.position), glow.radius * landing.scale);
        }
        let frame = direct::process_frames();
        if frame >= self.on_canvases.1 {
            let found = scene
                .spaces
                .views
                .root()
                .map(|root| root.find_children_ex("*").type_("PointLight2D").owned(false).done());
            self.on_canvases = (
                found.iter().flat_map(|found| found.iter_shared()).map(|light| id_of(&light)).collect(),
                frame + COUNTED_FOR,
            );
        }
        // One item, such as a background, may reach over the whole view, so all lights near the view count.
        let is_near = |light: &Gd<Light2D>| {
            let (view, at) = (light.get_viewport_rect(), light.get_global_transform_with_canvas().origin);
            view.grow(view.size.y / 2.0).contains_point(at)
        };
        let lights = self.on_canvases.0.iter().filter_map(|&id| node_of::<Light2D>(id));
        let near = lights.filter(|light| light.is_enabled() && light.is_visible_in_tree() && is_near(light)).count();
        if glow.needs_lit_scene && near == 0 { 0 } else { PER_ITEM.saturating_sub(near) }
    }

    /// A new lamp that gives no light yet.
    pub fn lamp(&self, space: Rid, is_3d: bool) -> Lamp {
        let mut server = RenderingServer::singleton();
        if is_3d {
            let light = Owned(server.omni_light_create());
            server.light_set_bake_mode(light.0, LightBakeMode::DISABLED);
            server.light_set_param(light.0, LightParam::ENERGY, 0.0);
            // Only a project with physical light units reads this. It is what an OmniLight3D has.
            server.light_set_param(light.0, LightParam::INTENSITY, 1000.0);
            let instance = Owned::instance(light.0, space);
            server.instance_set_layer_mask(instance.0, u32::MAX);
            return Lamp { instance: Some(instance), light, space };
        }
        let light = Owned(server.canvas_light_create());
        server.canvas_light_attach_to_canvas(light.0, space);
        server.canvas_light_set_texture(light.0, self.texture.get_or_init(round_glow).get_rid());
        server.canvas_light_set_z_range(light.0, -TOP, TOP);
        server.canvas_light_set_interpolated(light.0, false);
        server.canvas_light_set_energy(light.0, 0.0);
        Lamp { instance: None, light, space }
    }
}

impl Lamp {
    fn switch(&self, is_on: bool) {
        match &self.instance {
            Some(instance) => RenderingServer::singleton().instance_set_visible(instance.0, is_on),
            None => RenderingServer::singleton().canvas_light_set_enabled(self.light.0, is_on),
        }
    }

    fn shine(&self, glow: &Glow, landing: &Landing) {
        let (mut server, light, radius) = (RenderingServer::singleton(), self.light.0, glow.radius * landing.scale);
        self.switch(true);
        self.place(vector3(landing.position), radius);
        if self.instance.is_some() {
            server.light_set_color(light, color(glow.color));
            // The light falls with the distance, so a wider one needs more energy to look the same.
            server.light_set_param(light, LightParam::ENERGY, glow.energy * radius);
        } else {
            let layer = node_of::<CanvasLayer>(NodeId(glow.place.space.0 as i64)).map_or(0, |layer| layer.get_layer());
            server.canvas_light_set_layer_range(light, layer, layer);
            server.canvas_light_set_color(light, color(glow.color));
            server.canvas_light_set_energy(light, glow.energy * ENERGY_ON_CANVAS);
        }
    }

    pub fn place(&self, at: Vector3, radius: f32) {
        let (mut server, light) = (RenderingServer::singleton(), self.light.0);
        if let Some(instance) = &self.instance {
            server.light_set_param(light, LightParam::RANGE, radius);
            server.instance_set_transform(instance.0, Transform3D::IDENTITY.translated(at));
        } else {
            server.canvas_light_set_transform(light, Transform2D::IDENTITY.translated(Vector2::new(at.x, at.y)));
            server.canvas_light_set_texture_scale(light, (2.0 * radius / TEXTURE_SIZE as f32).max(1e-3));
            server.canvas_light_set_height(light, radius / 3.0);
        }
    }
}

/// How many more omni lights can reach the meshes within `radius` of `at`.
pub fn room_in_world(scenario: Rid, at: Vector3, radius: f32) -> usize {
    let server = RenderingServer::singleton();
    if server.get_current_rendering_method() == "forward_plus" {
        return MAX_LIGHTS;
    }
    let within =
        |bounds: Aabb| server.instances_cull_aabb_ex(bounds).scenario(scenario).done().to_vec().into_iter().map(NodeId);
    let reach = Aabb::new(at, Vector3::ZERO).grow(radius);
    let meshes = within(reach)
        .filter_map(node_of::<VisualInstance3D>)
        .filter(|one| one.is_inside_tree() && !one.is_class("Light3D"));
    // A long floor that this light reaches may have lights at its far end.
    let all = meshes
        .map(|mesh| mesh.get_global_transform() * mesh.get_aabb())
        .filter(|bounds| bounds.is_finite())
        .fold(reach, Aabb::merge);
    PER_MESH.saturating_sub(within(all).filter_map(node_of::<OmniLight3D>).count())
}

/// A white disc that fades to its edge.
fn round_glow() -> Gd<ImageTexture> {
    let half = TEXTURE_SIZE as f32 / 2.0;
    let texel = |index: i32| {
        let from_middle =
            Vector2i::new(index % TEXTURE_SIZE, index / TEXTURE_SIZE).to_vector2() + Vector2::splat(0.5 - half);
        [255, (255.0 * (1.0 - from_middle.length() / (half - 1.0)).max(0.0).powi(2)) as u8]
    };
    let bytes: PackedByteArray = (0..TEXTURE_SIZE * TEXTURE_SIZE).flat_map(texel).collect();
    let image = Image::create_from_data(TEXTURE_SIZE, TEXTURE_SIZE, false, Format::LA8, &bytes);
    image.and_then(|image| ImageTexture::create_from_image(&image)).unwrap_or_default()
}

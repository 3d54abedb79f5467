//! The sparks and rings of one canvas or 3D world.

use godot::classes::{AtlasTexture, ProjectSettings, ShaderMaterial, Texture2D};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::particles::rings::RingSpawn;
use impact_core::particles::sparks::SparkSpawn;
use impact_core::particles::{Landing, Pool};

use super::batches::{Batch, MAX_RECORDS, Placed, Zone, make_room};
use crate::convert::id_of;
use crate::draw::owned::TOP;
use crate::draw::shaders::{Program, Shaders};
use crate::handles;

/// The most sparks, and the most rings, in one batch. Past these limits, the oldest are removed.
const MAX_SPARKS: usize = 1 << 18;
const MAX_RINGS: usize = 1 << 14;

/// Past this many batches of sparks, those that are empty are freed.
const KEPT_BATCHES: usize = 16;

pub struct Bursts {
    /// The canvas, or the world's scenario.
    pub rid: Rid,
    /// For a world, the render layers to draw on.
    layers: Option<u32>,
    /// One batch for each texture, and one for sparks with no texture.
    sparks: Vec<(Option<NodeId>, Placed)>,
    rings: Option<Placed>,
}

impl Bursts {
    pub fn new(rid: Rid, layers: Option<u32>) -> Self {
        Self { rid, layers, sparks: Vec::new(), rings: None }
    }

    pub fn add_ring(&mut self, spawn: &RingSpawn, landing: &Landing, shaders: &mut Shaders) {
        let program = if self.layers.is_some() { Program::Rings3D } else { Program::Rings };
        let rings = self.rings.get_or_insert_with(|| Batch::new(program, shaders).place(self.rid, TOP - 6));
        rings.batch.pool.push(&spawn.launch, landing, spawn.body(landing), 1);
    }

    /// Adds a burst of sparks. Returns how many older sparks were removed to make room.
    pub fn add_sparks(&mut self, spawn: &SparkSpawn, landing: &Landing, shaders: &mut Shaders) -> usize {
        let texture = spawn.sparks.texture.as_ref().map(handles::open);
        let key = texture.map(id_of);
        let index = self.sparks.iter().position(|(own, _)| *own == key).unwrap_or_else(|| {
            let program = match (texture, self.layers) {
                (None, None) => Program::Sparks,
                (None, Some(_)) => Program::Sparks3D,
                (Some(_), None) => Program::Sprites,
                (Some(_), Some(_)) => Program::Sprites3D,
            };
            self.sparks.push((key, Batch::new(program, shaders).place(self.rid, TOP - 5)));
            self.sparks.len() - 1
        });
        let batch = &mut self.sparks[index].1.batch;
        if let Some(texture) = texture.filter(|_| batch.is_empty()) {
            set_picture(&mut batch.material, texture);
        }
        spawn.bodies(landing).for_each(|(body, count)| batch.pool.push(&spawn.launch, landing, body, count));
        make_room(&mut batch.pool, MAX_SPARKS)
    }

    /// Cuts each batch down to its capacity. Returns how many sparks and rings were removed.
    pub fn trim(&mut self) -> usize {
        if self.sparks.len() > KEPT_BATCHES {
            self.sparks.retain(|(_, placed)| !placed.batch.is_empty());
        }
        let sparks = self.sparks.iter_mut().map(|(_, placed)| placed.batch.pool.trim(MAX_SPARKS, MAX_RECORDS));
        sparks.chain(self.rings.as_mut().map(|rings| rings.batch.pool.trim(MAX_RINGS, MAX_RECORDS))).sum()
    }

    pub fn draw(&mut self, paused: bool, zones: &[Zone]) {
        let layers = self.layers;
        self.placed().for_each(|placed| placed.draw(paused, layers, zones));
    }

    pub fn pools(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.placed().map(|placed| &mut placed.batch.pool)
    }

    pub fn live_sparks(&self) -> usize {
        self.sparks.iter().map(|(_, placed)| placed.batch.pool.live()).sum()
    }

    pub fn live_rings(&self) -> usize {
        self.rings.as_ref().map_or(0, |placed| placed.batch.pool.live())
    }

    fn placed(&mut self) -> impl Iterator<Item = &mut Placed> {
        self.sparks.iter_mut().map(|(_, placed)| placed).chain(&mut self.rings)
    }
}

/// Sets the sparks' texture. A shader gets the whole sheet of an AtlasTexture, so it is given the region too.
fn set_picture(material: &mut Gd<ShaderMaterial>, texture: &Gd<Texture2D>) {
    let atlas = texture.clone().try_cast::<AtlasTexture>().ok();
    let part = atlas.map(|atlas| atlas.get_region()).filter(|region| region.has_area()).unwrap_or_default();
    let filter = ProjectSettings::singleton().get_setting("rendering/textures/canvas_textures/default_texture_filter");
    let is_nearest = matches!(filter.try_to::<i64>(), Ok(0 | 3));
    let region = Vector4::new(part.position.x, part.position.y, part.size.x, part.size.y);
    material.set_shader_parameter("picture", &texture.to_variant());
    material.set_shader_parameter("region", &region.to_variant());
    material.set_shader_parameter("is_pixel_art", &is_nearest.to_variant());
}

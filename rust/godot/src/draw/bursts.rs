//! The sparks, rings, shapes and trails of one canvas or 3D world.

use godot::classes::{AtlasTexture, ShaderMaterial, Texture2D};
use godot::prelude::*;
use impact_core::brush::Brush;
use impact_core::handle::{Handle, kind};
use impact_core::ids::NodeId;
use impact_core::particles::Pool;

use super::batches::{Batch, MAX_RECORDS, Placed, Zone, make_room};
use crate::convert::id_of;
use crate::draw::owned::TOP;
use crate::draw::shaders::{Program, Shaders};
use crate::handles;
use crate::project::has_sharp_textures;
use crate::scene::grounds::Shelf;

/// Past this many batches, those that are empty are freed.
const KEPT_BATCHES: usize = 16;

/// From the back to the front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With a shelf, the trails are drawn there, and not over the whole canvas.
    Trails(Option<Shelf>),
    Rings,
    Shapes,
    Sparks,
}

impl Kind {
    /// The most particles in one batch: sparks, rings, the figures of shapes, or the pieces of trails. Past this, the
    /// oldest are removed.
    fn capacity(self) -> usize {
        match self {
            Self::Sparks => 1 << 18,
            Self::Trails(_) => 1 << 16,
            Self::Rings | Self::Shapes => 1 << 14,
        }
    }

    /// The program on a canvas, and the z-index.
    fn drawn_with(self, has_texture: bool) -> (Program, i32) {
        match self {
            Self::Trails(_) => (Program::Trails, TOP - 8),
            Self::Rings => (Program::Rings, TOP - 7),
            Self::Shapes => (if has_texture { Program::Strips } else { Program::Shapes }, TOP - 6),
            Self::Sparks => (if has_texture { Program::Sprites } else { Program::Sparks }, TOP - 5),
        }
    }
}

pub struct Bursts {
    /// The canvas, or the world's scenario.
    pub rid: Rid,
    /// For a world, the render layers to draw on.
    layers: Option<u32>,
    /// One batch for each kind, texture and brush.
    batches: Vec<(Kind, Option<NodeId>, Brush, Placed)>,
    /// How many particles have been removed to make room since the last `trim`.
    lost: usize,
}

impl Bursts {
    pub fn new(rid: Rid, layers: Option<u32>) -> Self {
        Self { rid, layers, batches: Vec::new(), lost: 0 }
    }

    /// The pool for new particles of this kind, texture and brush.
    #[inline]
    pub fn pool(
        &mut self,
        kind: Kind,
        texture: Option<&Handle<kind::Texture>>,
        brush: Brush,
        shaders: &mut Shaders,
    ) -> &mut Pool {
        let texture = texture.map(handles::open);
        let found = self.batches.iter().position(|own| own.0 == kind && own.1 == texture.map(id_of) && own.2 == brush);
        let index = found.unwrap_or_else(|| self.add_batch(kind, texture, brush, shaders));
        let batch = &mut self.batches[index].3.batch;
        if let Some(texture) = texture.filter(|_| batch.is_empty()) {
            set_picture(&mut batch.material, texture);
        }
        self.lost += make_room(&mut batch.pool, kind.capacity());
        &mut batch.pool
    }

    fn add_batch(&mut self, kind: Kind, texture: Option<&Gd<Texture2D>>, brush: Brush, shaders: &mut Shaders) -> usize {
        let (program, z_index) = kind.drawn_with(texture.is_some());
        let batch = Batch::new(program.in_space(self.layers.is_some()), shaders).with_brush(brush);
        let placed = match kind {
            Kind::Trails(Some(shelf)) => batch.shelve(self.rid, shelf),
            _ => batch.place(self.rid, z_index),
        };
        self.batches.push((kind, texture.map(id_of), brush, placed));
        self.batches.len() - 1
    }

    /// Cuts each batch down to its capacity. Returns how many particles were removed.
    pub fn trim(&mut self) -> usize {
        if self.batches.len() > KEPT_BATCHES {
            self.batches.retain(|(.., placed)| !placed.batch.is_empty());
        }
        let trimmed =
            self.batches.iter_mut().map(|(kind, .., placed)| placed.batch.pool.trim(kind.capacity(), MAX_RECORDS));
        trimmed.sum::<usize>() + std::mem::take(&mut self.lost)
    }

    pub fn draw(&mut self, paused: bool, zones: &[Zone]) {
        self.batches.iter_mut().for_each(|(.., placed)| placed.draw(paused, self.layers, zones));
    }

    pub fn pools(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.batches.iter_mut().map(|(.., placed)| &mut placed.batch.pool)
    }

    pub fn live(&self, kind: Kind) -> usize {
        self.batches.iter().filter(|own| own.0 == kind).map(|(.., placed)| placed.batch.pool.live()).sum()
    }
}

/// Sets a batch's texture. A shader gets the whole sheet of an AtlasTexture, so it is given the region too.
fn set_picture(material: &mut Gd<ShaderMaterial>, texture: &Gd<Texture2D>) {
    let atlas = texture.clone().try_cast::<AtlasTexture>().ok();
    let part = atlas.map(|atlas| atlas.get_region()).filter(|region| region.has_area()).unwrap_or_default();
    let region = Vector4::new(part.position.x, part.position.y, part.size.x, part.size.y);
    material.set_shader_parameter("picture", &texture.to_variant());
    material.set_shader_parameter("region", &region.to_variant());
    material.set_shader_parameter("is_pixel_art", &has_sharp_textures().to_variant());
}

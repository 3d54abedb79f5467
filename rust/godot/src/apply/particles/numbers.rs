//! The damage numbers of one canvas, as records for `numbers.gdshaderinc`.

use godot::classes::RenderingServer;
use godot::classes::image::Format;
use godot::prelude::*;
use impact_core::effects::world::NumberSpawn;
use impact_core::glam::{Vec2, Vec4};
use impact_core::ids::NodeId;
use impact_core::particles::Site;
use impact_core::play::Caption;
use rustc_hash::FxHashSet;

use super::batch::{Batch, DataTexture};
use super::typesetter::{Full, Typesetter};
use crate::apply::shaders::{Program, Shaders};
use crate::convert::id_of;
use crate::nodes::DamageNumberLayer;

/// In screen pixels: the smallest size that can be read, and the largest that gets its own glyphs.
const SMALLEST: f32 = 10.0;
const LARGEST: f32 = 160.0;

/// Under this many screen pixels, a number that pops stays crisp instead of smooth.
const SOFT_FROM: f32 = 20.0;

/// The recipe's pixels between a hit and its number.
const CLEARANCE: f32 = 30.0;

/// Which of outline and fill a record draws.
const OUTLINE: f32 = 1.0;
const FILL: f32 = 2.0;

pub struct Numbers {
    pub batch: Batch,
    /// The layer that gives them their look.
    pub layer: NodeId,
    pub capacity: usize,
    typesetter: Typesetter,
    atlas: DataTexture,
    table: DataTexture,
    glyphs_uploaded: usize,
    replaced: FxHashSet<u64>,
}

impl Numbers {
    /// With no `canvas`, they are drawn as part of the layer.
    pub fn new(layer: &Gd<DamageNumberLayer>, canvas: Option<Rid>, shaders: &mut Shaders) -> Self {
        let batch = Batch::new(Program::Numbers, canvas.unwrap_or(layer.get_canvas_item()), shaders);
        if canvas.is_none() {
            RenderingServer::singleton().canvas_item_set_z_index(batch.item.0, 0);
        }
        let typesetter = Typesetter::new(layer.bind().font_in_use(), layer.bind().outline_width());
        let (atlas, table) = (DataTexture::new(), DataTexture::new());
        Self {
            batch,
            layer: id_of(layer),
            capacity: 0,
            typesetter,
            atlas,
            table,
            glyphs_uploaded: 0,
            replaced: FxHashSet::default(),
        }
    }

    /// Takes the layer's present look.
    pub fn restyle(&mut self, layer: &DamageNumberLayer) {
        self.capacity = layer.room();
        self.batch.material.set_shader_parameter("outline_color", &layer.outline_color.to_variant());
        if (&self.typesetter.font, self.typesetter.outline) != (&layer.font_in_use(), layer.outline_width()) {
            self.start_over(Typesetter::new(layer.font_in_use(), layer.outline_width()));
        }
    }

    /// Returns how many numbers were lost, which happens when the atlas is full.
    pub fn add(&mut self, spawn: &NumberSpawn, site: &Site) -> usize {
        self.replaced.extend(spawn.replaces);
        if self.try_add(spawn, site).is_ok() {
            return 0;
        }
        let lost = self.batch.pool.live();
        self.start_over(Typesetter::new(self.typesetter.font.clone(), self.typesetter.outline));
        lost + usize::from(self.try_add(spawn, site).is_err())
    }

    pub fn remove_merged(&mut self) {
        if !self.replaced.is_empty() {
            self.batch.pool.retain_tags(|tag| !self.replaced.contains(&tag));
            self.replaced.clear();
        }
    }

    fn start_over(&mut self, typesetter: Typesetter) {
        (self.typesetter, self.glyphs_uploaded) = (typesetter, 0);
        self.batch.pool.retain_tags(|_| false);
    }

    fn try_add(&mut self, spawn: &NumberSpawn, site: &Site) -> Result<(), Full> {
        let number = &spawn.number;
        let wanted = (number.size * site.scale / site.pixel).max(SMALLEST);
        // Sizes a twelfth apart share their glyphs, and each is drawn texel for pixel.
        let size = ((wanted.min(LARGEST).log2() * 8.0).round() / 8.0).exp2().round();
        let texel = site.pixel * (wanted / LARGEST).max(1.0);
        let line = match &spawn.caption {
            Caption::Amount(amount) => self.typesetter.number(amount.round() as i64, size as i32)?,
            Caption::Text(text) => self.typesetter.words(text, size as i32)?,
        };
        // It starts clear of the hit, so that the flash and the sparks don't hide it.
        let column = line.width.max(size * 1.2) + size * 0.55;
        let (to_texels, left) = (site.scale / texel, (-line.width / 2.0).round());
        // One that joins others starts near its last place and pops less, so that it covers none of them.
        let (travel, pop) = if spawn.slot == Vec2::ZERO { (1.0, number.pop) } else { (0.15, number.pop * 0.4) };
        let rise = number.rise * to_texels * travel;
        let height = (spawn.slot.y * 1.05 - 0.8) * size - (CLEARANCE + number.rise) * to_texels + rise;
        let seat = Vec4::new(spawn.slot.x * column, height, (size * 0.36).round(), f32::from(size < SOFT_FROM));
        // All outlines of a long text come first, or they would cut into the fill before them.
        let passes: &[f32] = if line.glyphs.len() > 4 { &[OUTLINE, FILL] } else { &[OUTLINE + FILL] };
        let mut weight = 1;
        for &pass in passes {
            for four in line.glyphs.chunks(4) {
                let glyphs: [_; 4] = std::array::from_fn(|index| four.get(index).copied().unwrap_or((-1.0, 0.0)));
                let (rows, pens) = (glyphs.map(|(row, _)| row).into(), glyphs.map(|(_, pen)| left + pen).into());
                let body = [number.color, rows, pens, Vec4::new(texel, pop, rise, pass), seat];
                self.batch.pool.push(&spawn.launch, site, body, std::mem::take(&mut weight));
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, paused: bool) {
        let atlas = &self.typesetter.atlas;
        if std::mem::replace(&mut self.glyphs_uploaded, atlas.table().len()) != self.glyphs_uploaded {
            self.atlas.upload(atlas.pixels().as_flattened(), Format::RGBA8);
            self.table.upload(bytemuck::cast_slice(atlas.table()), Format::RGBAF);
            self.batch.material.set_shader_parameter("atlas", &self.atlas.texture.to_variant());
            self.batch.material.set_shader_parameter("glyphs", &self.table.texture.to_variant());
        }
        self.batch.draw(paused);
    }
}

//! The damage numbers of one layer, as records for `numbers.gdshaderinc`.

use godot::prelude::*;
use impact_core::effects::world::NumberSpawn;
use impact_core::glam::{Mat4, Vec2, Vec4};
use impact_core::glyph_atlas;
use impact_core::particles::Landing;
use impact_core::play::Caption;
use rustc_hash::FxHashSet;

use super::batch::Batch;
use super::data_texture::DataTexture;
use super::number_layer::NumberStyle;
use super::typesetter::{Full, Typesetter};
use crate::draw::shaders::{Program, Shaders};

/// In screen pixels: the smallest size that can be read, and the largest that gets its own glyphs.
const SMALLEST: f32 = 10.0;
const LARGEST: f32 = 160.0;

/// Under this many screen pixels, a number that pops stays crisp instead of smooth.
const SOFT_FROM: f32 = 20.0;

/// The recipe's pixels between a hit at a point and its number.
pub const CLEARANCE: f32 = 30.0;

/// Which of outline and fill a record draws.
const OUTLINE: f32 = 1.0;
const FILL: f32 = 2.0;

pub struct Numbers {
    pub batch: Batch,
    pub capacity: usize,
    /// Whether its layer has been told to draw it.
    pub is_shown: bool,
    typesetter: Typesetter,
    atlas: DataTexture,
    table: DataTexture,
    glyphs_uploaded: usize,
    replaced: FxHashSet<u64>,
}

impl Numbers {
    pub fn new(style: &NumberStyle, shaders: &mut Shaders) -> Self {
        Self {
            batch: Batch::new(Program::Numbers, shaders),
            capacity: style.capacity,
            is_shown: false,
            typesetter: Typesetter::new(style.font.clone(), style.outline),
            atlas: DataTexture::picture(glyph_atlas::WIDTH),
            table: DataTexture::table(),
            glyphs_uploaded: 0,
            replaced: FxHashSet::default(),
        }
    }

    pub fn restyle(&mut self, style: &NumberStyle) {
        self.capacity = style.capacity;
        self.batch.material.set_shader_parameter("outline_color", &style.outline_color.to_variant());
        if (&self.typesetter.font, self.typesetter.outline) != (&style.font, style.outline) {
            self.start_over(Typesetter::new(style.font.clone(), style.outline));
        }
    }

    /// For numbers whose points are in a 3D world, the way from there to the canvas.
    pub fn project(&mut self, to_canvas: Mat4) {
        let projection = Projection::new(to_canvas.to_cols_array_2d().map(Vector4::from_array));
        self.batch.material.set_shader_parameter("to_canvas", &projection.to_variant());
    }

    pub fn clear(&mut self) {
        self.batch.pool.retain_tags(|_| false);
    }

    /// Returns how many numbers were lost, which happens when the atlas is full.
    pub fn add(&mut self, spawn: &NumberSpawn, landing: &Landing, clearance: f32) -> usize {
        self.replaced.extend(spawn.replaces);
        if self.try_add(spawn, landing, clearance).is_ok() {
            return 0;
        }
        let lost = self.batch.pool.live();
        self.start_over(Typesetter::new(self.typesetter.font.clone(), self.typesetter.outline));
        lost + usize::from(self.try_add(spawn, landing, clearance).is_err())
    }

    pub fn remove_merged(&mut self) {
        if !self.replaced.is_empty() {
            self.batch.pool.retain_tags(|tag| !self.replaced.contains(&tag));
            self.replaced.clear();
        }
    }

    fn start_over(&mut self, typesetter: Typesetter) {
        (self.typesetter, self.glyphs_uploaded) = (typesetter, 0);
        self.clear();
    }

    /// The font size to take glyphs at, and the canvas units that one of their texels covers.
    fn size_and_texel(&self, size: f32, landing: &Landing) -> (f32, f32) {
        if let Some(fixed) = self.typesetter.fixed_size {
            // As in a Label, a texel is a unit of the canvas. It is never under a pixel, where it would break up.
            return (fixed as f32, landing.pixel.max(1.0));
        }
        let wanted = (size * landing.scale / landing.pixel).max(SMALLEST);
        // Sizes a twelfth apart share their glyphs, and each is drawn texel for pixel.
        let shared = ((wanted.min(LARGEST).log2() * 8.0).round() / 8.0).exp2().round();
        (shared, landing.pixel * (wanted / LARGEST).max(1.0))
    }

    fn try_add(&mut self, spawn: &NumberSpawn, landing: &Landing, clearance: f32) -> Result<(), Full> {
        let number = &spawn.number;
        let (size, texel) = self.size_and_texel(number.size, landing);
        let is_bitmap = self.typesetter.fixed_size.is_some();
        let line = match &spawn.caption {
            Caption::Amount(amount) => self.typesetter.number(amount.round() as i64, size as i32)?,
            Caption::Text(text) => self.typesetter.words(text, size as i32)?,
        };
        // It starts clear of the hit, so that the flash and the sparks don't hide it.
        let column = line.width.max(size * 1.2) + size * 0.55;
        let (to_texels, left) = (landing.scale / texel, (-line.width / 2.0).round());
        // One that joins others starts near its last place and pops less, so that it covers none of them.
        let (travel, pop) = if spawn.slot == Vec2::ZERO { (1.0, number.pop) } else { (0.15, number.pop * 0.4) };
        let rise = number.rise * to_texels * travel;
        let height = (spawn.slot.y * 1.05 - 0.8) * size - (clearance + number.rise) * to_texels + rise;
        let seat =
            Vec4::new(spawn.slot.x * column, height, (size * 0.36).round(), f32::from(size < SOFT_FROM || is_bitmap));
        // All outlines of a long text come first, or they would cut into the fill before them.
        let passes: &[f32] = if line.glyphs.len() > 4 { &[OUTLINE, FILL] } else { &[OUTLINE + FILL] };
        let mut weight = 1;
        for &pass in passes {
            for four in line.glyphs.chunks(4) {
                let glyphs: [_; 4] = std::array::from_fn(|index| four.get(index).copied().unwrap_or((-1.0, 0.0)));
                let (rows, pens) = (glyphs.map(|(row, _)| row).into(), glyphs.map(|(_, pen)| left + pen).into());
                let body = [number.color, rows, pens, Vec4::new(texel, pop, rise, pass), seat];
                self.batch.pool.push(&spawn.launch, landing, body, std::mem::take(&mut weight));
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, paused: bool) {
        let atlas = &self.typesetter.atlas;
        if std::mem::replace(&mut self.glyphs_uploaded, atlas.table().len()) != self.glyphs_uploaded {
            self.atlas.upload(atlas.pixels().as_flattened(), 0);
            self.table.upload(bytemuck::cast_slice(atlas.table()), 0);
            self.batch.material.set_shader_parameter("atlas", &self.atlas.texture.to_variant());
            self.batch.material.set_shader_parameter("glyphs", &self.table.texture.to_variant());
        }
        self.batch.draw(paused);
    }
}

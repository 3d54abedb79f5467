//! Takes glyphs from the TextServer into an atlas, a few on each frame.

use godot::classes::TextServer;
use godot::classes::image::{Format, Interpolation};
use godot::classes::text_server::FontAntialiasing;
use godot::prelude::*;
use impact_core::glam::Vec2;
use impact_core::numbers::glyph_atlas::{Bitmap, GlyphAtlas, trimmed};
use impact_core::numbers::pixel_font;
use impact_core::numbers::typesetting::Finish;
use rustc_hash::FxHashMap;

use crate::convert::vec2;

/// How many new glyphs one frame may rasterize. A text that needs more waits for the next frame.
const BUDGET: i32 = 12;

/// From this font size on, a glyph counts twice.
const LARGE: i32 = 56;

/// Why a text can't be typeset on this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlyphDelay {
    /// This frame's budget is spent.
    Busy,
    /// The atlas has no room for another glyph.
    Full,
}

/// Identifies a glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Font {
        font: Rid,
        size: i32,
        index: i64,
    },
    /// A character of Impact's built-in pixel font.
    PixelFont {
        letter: char,
        scale: usize,
    },
}

#[derive(Default)]
pub struct Glyphs {
    pub atlas: GlyphAtlas,
    /// Each known glyph's row in the atlas's table. `None` for a glyph with no picture, such as a space.
    rows: FxHashMap<(Source, Finish), Option<usize>>,
    /// The rows that texts have asked for on this frame. `make_room` keeps them, because an unfinished text needs them.
    asked: Vec<usize>,
    spent: i32,
}

impl Glyphs {
    pub fn begin_frame(&mut self) {
        self.spent = 0;
        self.asked.clear();
    }

    /// Counts `glyphs` against this frame's budget. Fails if the budget was already used up.
    pub fn spend(&mut self, glyphs: i32) -> Result<(), GlyphDelay> {
        let has_budget = self.spent < BUDGET;
        self.spent = self.spent.saturating_add(glyphs);
        has_budget.then_some(()).ok_or(GlyphDelay::Busy)
    }

    /// The glyph's row in the atlas's table. A new glyph is rasterized first. `None` for a glyph with no picture.
    pub fn row(
        &mut self,
        server: &mut Gd<TextServer>,
        source: Source,
        finish: Finish,
    ) -> Result<Option<usize>, GlyphDelay> {
        let row = match self.rows.get(&(source, finish)) {
            Some(&row) => row,
            None => {
                self.spend(if matches!(source, Source::Font { size: LARGE.., .. }) { 2 } else { 1 })?;
                let row = self.add(server, source, finish)?;
                self.rows.insert((source, finish), row);
                row
            }
        };
        self.asked.extend(row);
        Ok(row)
    }

    /// Makes room in the atlas, which may evict any glyph except the `live` rows.
    /// Returns whether there is more room now.
    pub fn make_room(&mut self, live: impl Iterator<Item = usize>) -> bool {
        let mut is_live = vec![false; self.atlas.table().len()];
        live.chain(self.asked.iter().copied()).for_each(|row| is_live[row] = true);
        let has_room = self.atlas.make_room(&is_live);
        self.rows.retain(|_, row| row.is_some_and(|row| self.atlas.has(row)));
        if !has_room {
            self.spent = BUDGET;
        }
        has_room
    }

    fn add(
        &mut self,
        server: &mut Gd<TextServer>,
        source: Source,
        finish: Finish,
    ) -> Result<Option<usize>, GlyphDelay> {
        let picture = match source {
            Source::Font { font, size, index } => rasterize(server, font, size, index),
            Source::PixelFont { letter, scale } => pixel_font::glyph(letter, scale)
                .map(|(pixels, width)| (pixels, width, Vec2::NEG_Y * (pixel_font::HEIGHT * scale) as f32)),
        };
        let Some((pixels, width, offset)) = picture else { return Ok(None) };
        let (pixels, width, corner) = trimmed(&pixels, width);
        let offset = offset + corner + Vec2::Y * finish.baseline as f32;
        let bitmap = Bitmap { pixels: &pixels, width, offset, is_hard: finish.is_hard };
        self.atlas.add(&bitmap, finish.outline as f32 / 16.0).map(Some).ok_or(GlyphDelay::Full)
    }
}

/// Returns the glyph's RGBA bytes, its width, and the offset of its top left corner from the pen position.
/// `None` for a glyph with no picture.
fn rasterize(server: &mut Gd<TextServer>, font: Rid, size: i32, index: i64) -> Option<(Vec<u8>, usize, Vec2)> {
    let key = font.is_valid().then_some(Vector2i::new(size, 0))?;
    server.font_render_glyph(font, key, index);
    let page = Some(server.font_get_glyph_texture_idx(font, key, index)).filter(|&page| page >= 0)?;
    let source = Some(server.font_get_glyph_uv_rect(font, key, index).to_rect2i()).filter(|rect| rect.has_area())?;
    let mut image = server.font_get_texture_image(font, key, page)?.get_region(source)?;
    let is_field = server.font_is_multichannel_signed_distance_field(font);
    image.convert(Format::RGBA8);
    let drawn = server.font_get_glyph_size(font, key, index).round().to_vector2i().coord_max(Vector2i::ONE);
    if drawn != source.size {
        let crisp = !is_field && drawn.x > source.size.x;
        image
            .resize_ex(drawn.x, drawn.y)
            .interpolation(if crisp { Interpolation::NEAREST } else { Interpolation::BILINEAR })
            .done();
    }
    let mut pixels = image.get_data().to_vec();
    if is_field {
        let range = server.font_get_msdf_pixel_range(font) as f32 * drawn.x as f32 / source.size.x as f32;
        pixels.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = from_distance_field(*pixel, range));
    }
    if server.font_get_antialiasing(font) == FontAntialiasing::LCD && !is_field {
        from_subpixels(pixels.as_chunks_mut().0);
    }
    Some((pixels, drawn.x as usize, vec2(server.font_get_glyph_offset(font, key, index)).round()))
}

/// Converts a glyph with LCD subpixel anti-aliasing to white with alpha. Such a glyph is opaque, with its coverage in
/// the three colours. Numbers move and can't use subpixels, so the alpha is the mean of the three.
fn from_subpixels(pixels: &mut [[u8; 4]]) {
    // Skip a colour glyph of the same font, which has soft alpha edges.
    if pixels.iter().all(|pixel| matches!(pixel[3], 0 | 255)) {
        for pixel in pixels {
            let coverage = pixel[..3].iter().map(|&part| u16::from(part)).sum::<u16>() / 3;
            *pixel = [255, 255, 255, (coverage as u8).min(pixel[3])];
        }
    }
}

/// Converts a texel of a multichannel signed distance field (MSDF) to white with alpha.
fn from_distance_field([red, green, blue, _]: [u8; 4], range: f32) -> [u8; 4] {
    let median = red.min(green).max(red.max(green).min(blue));
    [255, 255, 255, (((f32::from(median) / 255.0 - 0.5) * range.max(1.0) + 0.5) * 255.0) as u8]
}

//! Turns captions into glyphs of an atlas, for any Font and any script.

use std::rc::Rc;

use godot::classes::image::{Format, Interpolation};
use godot::classes::text_server::{FixedSizeScaleMode, FontAntialiasing, SpacingType};
use godot::classes::{Font, TextLine, TextServer, TextServerManager};
use godot::prelude::*;
use impact_core::glyph_atlas::{Bitmap, GlyphAtlas};
use rustc_hash::FxHashMap;

use crate::convert::vec2;
use crate::report::warn;

/// How many shaped words are remembered.
const MAX_WORDS: usize = 512;

/// A line's glyphs, each as its row in the atlas's table and the pen's x.
#[derive(Clone, Default)]
pub struct Line {
    pub glyphs: Vec<(f32, f32)>,
    pub width: f32,
}

/// The atlas has no room for another glyph.
pub struct Full;

pub struct Typesetter {
    pub font: Gd<Font>,
    /// As a part of the font size.
    pub outline: f32,
    /// For a bitmap font that doesn't scale, its one size.
    pub fixed_size: Option<i64>,
    pub atlas: GlyphAtlas,
    /// By font, size, glyph and height over the baseline. A space has no row.
    rows: FxHashMap<(Rid, i64, i64, i32), Option<usize>>,
    words: FxHashMap<(Rc<str>, i32), Line>,
    /// The digits and the minus sign, by size. Numbers are put together from these, with no shaping.
    digits: FxHashMap<(char, i32), Line>,
    number: Line,
    /// What the font adds between two glyphs.
    spacing: f32,
}

impl Typesetter {
    pub fn new(font: Gd<Font>, outline: f32) -> Self {
        let (rows, words, digits) = Default::default();
        let spacing = font.get_spacing(SpacingType::GLYPH) as f32;
        Self {
            fixed_size: fixed_size(&font),
            font,
            outline,
            spacing,
            atlas: GlyphAtlas::default(),
            rows,
            words,
            digits,
            number: Line::default(),
        }
    }

    pub fn number(&mut self, amount: i64, size: i32) -> Result<&Line, Full> {
        let magnitude = amount.unsigned_abs();
        self.number.glyphs.clear();
        self.number.width = 0.0;
        let places = (0..=magnitude.checked_ilog10().unwrap_or(0)).rev();
        let digits = places.map(|place| char::from(b'0' + (magnitude / 10_u64.pow(place) % 10) as u8));
        for digit in (amount < 0).then_some('-').into_iter().chain(digits) {
            if !self.digits.contains_key(&(digit, size)) {
                let shaped = self.shape(&digit.to_string(), size)?;
                self.digits.insert((digit, size), shaped);
            }
            let (digit, line) = (&self.digits[&(digit, size)], &mut self.number);
            line.width += if line.glyphs.is_empty() { 0.0 } else { self.spacing };
            line.glyphs.extend(digit.glyphs.iter().map(|&(row, pen)| (row, line.width + pen)));
            line.width += digit.width;
        }
        Ok(&self.number)
    }

    pub fn words(&mut self, text: &Rc<str>, size: i32) -> Result<&Line, Full> {
        let key = (text.clone(), size);
        if !self.words.contains_key(&key) {
            if self.words.len() >= MAX_WORDS {
                self.words.clear();
            }
            let line = self.shape(text, size)?;
            self.words.insert(key.clone(), line);
        }
        Ok(&self.words[&key])
    }

    fn shape(&mut self, text: &str, size: i32) -> Result<Line, Full> {
        let mut line = Line::default();
        let Some(mut server) = TextServerManager::singleton().get_primary_interface() else { return Ok(line) };
        let mut shaped = TextLine::new_gd();
        shaped.add_string(&text.replace('\n', " "), &self.font, size);
        for glyph in server.shaped_text_get_glyphs(shaped.get_rid()).iter_shared() {
            let field = |name: &str| glyph.get(name).unwrap_or_default();
            let whole = |name: &str| field(name).try_to::<i64>().unwrap_or_default();
            let (font, offset) =
                (field("font_rid").try_to().unwrap_or(Rid::Invalid), field("offset").try_to().unwrap_or(Vector2::ZERO));
            if !font.is_valid() && whole("index") > 0 {
                warn!("no font has all characters of \"{text}\". Give a DamageNumberLayer one that does.");
            }
            let key = (font, whole("font_size"), whole("index"), offset.y.round() as i32);
            if !self.rows.contains_key(&key) {
                let row = self.rasterize(&mut server, key).map(|row| row.ok_or(Full)).transpose()?;
                self.rows.insert(key, row);
            }
            line.glyphs.extend(self.rows[&key].map(|row| (row as f32, (line.width + offset.x).round())));
            line.width += field("advance").try_to::<f32>().unwrap_or_default();
        }
        line.width = line.width.round();
        Ok(line)
    }

    /// `None` for a glyph with no picture, and `Some(None)` where the atlas is full.
    fn rasterize(
        &mut self,
        server: &mut Gd<TextServer>,
        (font, size, index, rise): (Rid, i64, i64, i32),
    ) -> Option<Option<usize>> {
        let key = font.is_valid().then_some(Vector2i::new(size as i32, 0))?;
        server.font_render_glyph(font, key, index);
        let page = Some(server.font_get_glyph_texture_idx(font, key, index)).filter(|&page| page >= 0)?;
        let source =
            Some(server.font_get_glyph_uv_rect(font, key, index).to_rect2i()).filter(|rect| rect.has_area())?;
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
        let colored =
            pixels.as_chunks().0.iter().any(|&[red, green, blue, alpha]| alpha > 0 && (red != green || green != blue));
        let offset = vec2(server.font_get_glyph_offset(font, key, index) + Vector2::DOWN * rise as f32).round();
        let outline = if self.outline > 0.0 { (self.outline * size as f32).max(1.0) } else { 0.0 };
        Some(self.atlas.add(&Bitmap { pixels: &pixels, width: drawn.x as usize, offset, colored }, outline))
    }
}

fn fixed_size(font: &Gd<Font>) -> Option<i64> {
    let (server, first) = (TextServerManager::singleton().get_primary_interface()?, font.get_rids().get(0)?);
    let is_fixed = server.font_get_fixed_size_scale_mode(first) == FixedSizeScaleMode::DISABLE;
    Some(server.font_get_fixed_size(first)).filter(|&size| is_fixed && size > 0)
}

/// A glyph for an LCD is opaque, with its coverage in the three colours. Numbers move, so they take the mean.
fn from_subpixels(pixels: &mut [[u8; 4]]) {
    // A coloured glyph of the same font has soft edges instead.
    if pixels.iter().all(|pixel| matches!(pixel[3], 0 | 255)) {
        for pixel in pixels {
            let coverage = pixel[..3].iter().map(|&part| u16::from(part)).sum::<u16>() / 3;
            *pixel = [255, 255, 255, (coverage as u8).min(pixel[3])];
        }
    }
}

fn from_distance_field([red, green, blue, _]: [u8; 4], range: f32) -> [u8; 4] {
    let median = red.min(green).max(red.max(green).min(blue));
    [255, 255, 255, (((f32::from(median) / 255.0 - 0.5) * range.max(1.0) + 0.5) * 255.0) as u8]
}

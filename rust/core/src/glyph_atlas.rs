//! One picture that holds each glyph beside its outline.
//!
//! The outline is grown from the glyph's own pixels, so bitmap and colour fonts get one too.

use glam::{Vec2, Vec4};

pub const WIDTH: usize = 1024;
const MAX_HEIGHT: usize = 4096;

/// A glyph as RGBA bytes.
pub struct Bitmap<'a> {
    pub pixels: &'a [u8],
    pub width: usize,
    /// Its top left corner, from the pen.
    pub offset: Vec2,
    /// Whether it has colours of its own, as an emoji does.
    pub colored: bool,
}

#[derive(Default)]
pub struct GlyphAtlas {
    pixels: Vec<[u8; 4]>,
    /// Two texels a glyph: its quad from the pen, then its corner in the picture and whether it is coloured.
    table: Vec<[Vec4; 2]>,
    cursor: (usize, usize),
    shelf_height: usize,
}

impl GlyphAtlas {
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    pub fn table(&self) -> &[[Vec4; 2]] {
        &self.table
    }

    /// Returns the glyph's row in the table, or `None` when the atlas is full.
    pub fn add(&mut self, glyph: &Bitmap, outline: f32) -> Option<usize> {
        let source = glyph.pixels.as_chunks::<4>().0;
        let margin = outline.ceil() as usize + 1;
        let (width, height) = (glyph.width + 2 * margin, source.len() / glyph.width.max(1) + 2 * margin);
        let (left, top) = self.reserve(2 * width, height)?;
        let brush = brush(outline, margin);
        for (index, &pixel) in source.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (index % glyph.width, index / glyph.width);
            self.pixels[(top + y + margin) * WIDTH + left + x + margin] = pixel;
            for (row, weights) in brush.chunks(2 * margin + 1).enumerate() {
                let start = (top + y + row) * WIDTH + left + width + x;
                for (grown, weight) in self.pixels[start..].iter_mut().zip(weights) {
                    // A faint source pixel lies mostly outside the glyph, so it reaches less far.
                    grown[3] = grown[3].max((weight + i32::from(pixel[3])).clamp(0, 255) as u8);
                }
            }
        }
        let corner = glyph.offset - margin as f32;
        let place = Vec4::new(left as f32, top as f32, f32::from(u8::from(glyph.colored)), 0.0);
        self.table.push([Vec4::new(corner.x, corner.y, width as f32, height as f32), place]);
        Some(self.table.len() - 1)
    }

    fn reserve(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        if self.cursor.0 + width > WIDTH {
            self.cursor = (0, self.cursor.1 + std::mem::take(&mut self.shelf_height));
        }
        let (corner, bottom) = (self.cursor, self.cursor.1 + height);
        if width > WIDTH || bottom > MAX_HEIGHT {
            return None;
        }
        // Clear pixels are white, so that filtering doesn't darken a glyph's edge.
        self.pixels.resize(self.pixels.len().max(bottom.next_power_of_two() * WIDTH), [255, 255, 255, 0]);
        self.cursor.0 += width;
        self.shelf_height = self.shelf_height.max(height);
        Some(corner)
    }
}

/// For each pixel around a centre, how far inside `radius` it is, in 255ths of a pixel.
fn brush(radius: f32, margin: usize) -> Vec<i32> {
    let side = 2 * margin + 1;
    let distance = |index: usize| (Vec2::new((index % side) as f32, (index / side) as f32) - margin as f32).length();
    (0..side * side).map(|index| ((radius - distance(index)) * 255.0) as i32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOT: Bitmap = Bitmap { pixels: &[255; 4], width: 1, offset: Vec2::ZERO, colored: false };

    #[test]
    fn the_outline_lies_beside_the_glyph_and_is_wider() {
        let mut atlas = GlyphAtlas::default();
        atlas.add(&DOT, 2.0);
        let middle: Vec<u8> = atlas.pixels()[3 * WIDTH..][..14].iter().map(|pixel| pixel[3]).collect();
        assert_eq!(middle, [0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 255, 255, 255, 0]);
    }

    #[test]
    fn it_fills_up_rather_than_grow_for_ever() {
        let mut atlas = GlyphAtlas::default();
        assert_eq!((0..1000).map_while(|_| atlas.add(&DOT, 62.0)).count(), 4 * 32);
    }
}

//! One picture of single bytes that holds each glyph beside its outline.
//!
//! The outline is grown from the glyph's own pixels, so bitmap and colour fonts get one too. Only a glyph that isn't
//! white has its red, green and blue beside those.

use glam::{USizeVec2, Vec2, Vec4};

pub const WIDTH: usize = 2048;

/// The picture goes to the GPU whole whenever it changes, so it is kept as low as the live glyphs allow.
const FIRST_HEIGHT: usize = 128;
const MAX_HEIGHT: usize = 1024;

/// What colours a glyph has. As in `numbers.gdshaderinc`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coloring {
    White,
    /// Greys, which a number's colour tints.
    Shaded,
    /// Its own, as an emoji has.
    Colored,
}

impl Coloring {
    fn of([red, green, blue, alpha]: [u8; 4]) -> Self {
        match (red, green, blue) {
            _ if alpha == 0 => Self::White,
            (255, 255, 255) => Self::White,
            _ if red == green && green == blue => Self::Shaded,
            _ => Self::Colored,
        }
    }
}

/// A glyph as RGBA bytes.
pub struct Bitmap<'a> {
    pub pixels: &'a [u8],
    pub width: usize,
    /// Its top left corner, from the pen.
    pub offset: Vec2,
    /// Whether each pixel of it and of its outline is either solid or clear.
    pub is_hard: bool,
}

pub struct GlyphAtlas {
    pixels: Vec<u8>,
    /// Two texels a glyph: its quad from the pen; then its corner in the picture, its [`Coloring`], and the margin
    /// that only the outline needs. A row that is free has no size.
    table: Vec<[Vec4; 2]>,
    free_rows: Vec<usize>,
    cursor: (usize, usize),
    shelf_height: usize,
    height_limit: usize,
    /// The first line of the picture that has changed since that was last asked.
    changed_from: Option<usize>,
}

impl Default for GlyphAtlas {
    fn default() -> Self {
        let (pixels, table, free_rows, cursor, shelf_height, changed_from) = Default::default();
        Self { pixels, table, free_rows, cursor, shelf_height, height_limit: FIRST_HEIGHT, changed_from }
    }
}

impl GlyphAtlas {
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub fn table(&self) -> &[[Vec4; 2]] {
        &self.table
    }

    /// If it has changed since this was last asked, how many of its first pixels haven't.
    pub fn take_changes(&mut self) -> Option<usize> {
        self.changed_from.take().map(|line| (line * WIDTH).min(self.pixels.len()))
    }

    /// Returns the glyph's row in the table, or `None` when the atlas is full.
    pub fn add(&mut self, glyph: &Bitmap, outline: f32) -> Option<usize> {
        let source = glyph.pixels.as_chunks::<4>().0;
        let margin = outline.ceil() as usize + 1;
        let (width, height) = (glyph.width + 2 * margin, source.len() / glyph.width.max(1) + 2 * margin);
        let coloring = source.iter().copied().map(Coloring::of).max().unwrap_or(Coloring::White);
        let (left, top) = self.reserve(cells(coloring as u8) * width, height)?;
        for line in top..top + height {
            // So that filtering doesn't darken a glyph's edge.
            self.pixels[line * WIDTH + left..][2 * width..cells(coloring as u8) * width].fill(255);
        }
        let brush = brush(outline, margin);
        let harden = |alpha: u8| if glyph.is_hard { 255 * u8::from(alpha >= 128) } else { alpha };
        let is_solid = |x: usize, y: usize| {
            x < glyph.width && source.get(y * glyph.width + x).is_some_and(|pixel| pixel[3] == 255)
        };
        for (index, &[red, green, blue, alpha]) in source.iter().enumerate() {
            let (x, y, alpha) = (index % glyph.width, index / glyph.width, harden(alpha));
            if alpha == 0 {
                continue;
            }
            let at = (top + y + margin) * WIDTH + left + x + margin;
            let parts = [alpha, self.pixels[at + width].max(alpha), red, green, blue];
            for (cell, &part) in parts[..cells(coloring as u8)].iter().enumerate() {
                self.pixels[at + cell * width] = part;
            }
            // The pixels at the glyph's edge reach all that those inside it would.
            if x > 0 && y > 0 && is_solid(x - 1, y) && is_solid(x + 1, y) && is_solid(x, y - 1) && is_solid(x, y + 1) {
                continue;
            }
            for (row, weights) in brush.chunks(2 * margin + 1).enumerate() {
                let start = (top + y + row) * WIDTH + left + width + x;
                for (grown, weight) in self.pixels[start..].iter_mut().zip(weights) {
                    // A faint source pixel lies mostly outside the glyph, so it reaches less far.
                    *grown = harden((weight + i16::from(alpha)).clamp(0, 255) as u8).max(*grown);
                }
            }
        }
        let corner = glyph.offset - margin as f32;
        let place = Vec4::new(left as f32, top as f32, f32::from(coloring as u8), margin as f32 - 1.0);
        let row = self.free_rows.pop().unwrap_or(self.table.len());
        self.table.resize(self.table.len().max(row + 1), [Vec4::ZERO; 2]);
        self.table[row] = [Vec4::new(corner.x, corner.y, width as f32, height as f32), place];
        Some(row)
    }

    /// Makes room in a full atlas, and returns whether it could. The rows for which `is_live` holds stay valid.
    ///
    /// It grows if most of it is live, and drops the other rows if not.
    pub fn make_room(&mut self, is_live: &[bool]) -> bool {
        let area = |[quad, place]: &[Vec4; 2]| cells(place.z as u8) * (quad.z * quad.w) as usize;
        let live: usize = self.table.iter().zip(is_live).filter(|(_, live)| **live).map(|(row, _)| area(row)).sum();
        let all: usize = self.table.iter().map(area).sum();
        if live * 2 >= all && self.height_limit < MAX_HEIGHT {
            self.height_limit *= 2;
            return true;
        }
        let is_worth_it = live * 4 < all * 3;
        if is_worth_it {
            self.repack(is_live);
        }
        is_worth_it
    }

    pub fn has(&self, row: usize) -> bool {
        self.table[row][0].z > 0.0
    }

    fn repack(&mut self, is_live: &[bool]) {
        // It keeps its size, because a texture that changes size is made anew.
        let blank = vec![0; self.pixels.len()];
        let old = std::mem::replace(&mut self.pixels, blank);
        let mut rows: Vec<usize> = (0..self.table.len()).collect();
        rows.sort_by_key(|&row| (self.table[row][1].y as usize, self.table[row][1].x as usize));
        (self.cursor, self.shelf_height, self.changed_from) = ((0, 0), 0, Some(0));
        self.free_rows.clear();
        for row in rows {
            let [quad, place] = self.table[row];
            let (width, height) = (cells(place.z as u8) * quad.z as usize, quad.w as usize);
            let Some((left, top)) = is_live[row].then(|| self.reserve(width, height)).flatten() else {
                self.table[row] = [Vec4::ZERO; 2];
                self.free_rows.push(row);
                continue;
            };
            for line in 0..height {
                let from = (place.y as usize + line) * WIDTH + place.x as usize;
                self.pixels[(top + line) * WIDTH + left..][..width].copy_from_slice(&old[from..][..width]);
            }
            self.table[row][1] = place.with_x(left as f32).with_y(top as f32);
        }
    }

    fn reserve(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        let is_new_shelf = self.cursor.0 + width > WIDTH;
        let corner = if is_new_shelf { (0, self.cursor.1 + self.shelf_height) } else { self.cursor };
        if width > WIDTH || corner.1 + height > self.height_limit {
            return None;
        }
        self.pixels.resize(self.pixels.len().max((corner.1 + height).next_multiple_of(128) * WIDTH), 0);
        self.cursor = (corner.0 + width, corner.1);
        self.shelf_height = if is_new_shelf { height } else { self.shelf_height.max(height) };
        self.changed_from = Some(self.changed_from.map_or(corner.1, |line| line.min(corner.1)));
        Some(corner)
    }
}

/// How many pictures of its size a glyph has side by side, by the number of its [`Coloring`].
fn cells(coloring: u8) -> usize {
    if coloring == Coloring::White as u8 { 2 } else { 5 }
}

/// RGBA bytes without their clear border, which would only cost fill; their width; and where their corner was.
pub fn trimmed(pixels: &[u8], width: usize) -> (Vec<u8>, usize, Vec2) {
    let inked = pixels.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0);
    let places = inked.map(|(index, _)| USizeVec2::new(index % width, index / width));
    let (low, high) = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let lines = pixels.chunks(4 * width).take(high.y + 1).skip(low.y);
    (
        lines.map(|line| &line[4 * low.x..4 * (high.x + 1)]).collect::<Vec<_>>().concat(),
        high.x + 1 - low.x,
        low.as_vec2(),
    )
}

/// For each pixel around a centre, how far inside `radius` it is, in 255ths of a pixel, up to one.
fn brush(radius: f32, margin: usize) -> Vec<i16> {
    let side = 2 * margin + 1;
    let distance = |index: usize| (Vec2::new((index % side) as f32, (index / side) as f32) - margin as f32).length();
    (0..side * side).map(|index| ((radius - distance(index)).min(1.0) * 255.0) as i16).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOT: Bitmap = Bitmap { pixels: &[255; 4], width: 1, offset: Vec2::ZERO, is_hard: false };

    #[test]
    fn the_outline_lies_beside_the_glyph_and_is_wider() {
        let mut atlas = GlyphAtlas::default();
        atlas.add(&DOT, 2.0);
        assert_eq!(atlas.pixels()[3 * WIDTH..][..14], [0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 255, 255, 255, 0]);
    }

    #[test]
    fn it_grows_for_live_glyphs_up_to_a_limit() {
        let mut atlas = GlyphAtlas::default();
        while atlas.add(&DOT, 62.0).is_some() || atlas.make_room(&vec![true; atlas.table().len()]) {}
        assert_eq!(atlas.table().len(), 8 * 8);
    }

    #[test]
    fn a_live_glyph_outlasts_any_number_of_others() {
        let (mut atlas, red) = (GlyphAtlas::default(), [255, 0, 0, 255]);
        atlas.add(&DOT, 30.0);
        let live = atlas.add(&Bitmap { pixels: &red, ..DOT }, 2.0).unwrap();
        for _ in 0..200 {
            let is_live: Vec<bool> = (0..atlas.table().len()).map(|row| row == live).collect();
            assert!(atlas.add(&DOT, 30.0).is_some() || atlas.make_room(&is_live));
        }
        let place = atlas.table()[live][1];
        let middle = &atlas.pixels()[(place.y as usize + 3) * WIDTH + place.x as usize + 3..];
        assert_eq!([2, 3, 4, 0].map(|cell| middle[cell * 7]), red);
        assert!(atlas.pixels().len() <= FIRST_HEIGHT * WIDTH);
    }
}

//! A texture atlas of glyphs. Each texel has two bytes, the fill and the outline, so that one sample reads both.
//!
//! The outline is grown from the glyph's own pixels, so bitmap and colour fonts get one too. Only a glyph that isn't
//! white has two more cells beside it, with its red and green, and its blue.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{USizeVec2, Vec2, Vec4};

pub const WIDTH: usize = 1024;

/// The atlas's first height limit. Each change uploads the whole atlas, so it grows only when the live glyphs need it.
const FIRST_HEIGHT: usize = 128;
const MAX_HEIGHT: usize = 1024;

/// What colours a glyph has. As in `numbers.gdshaderinc`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coloring {
    White,
    /// Shades of grey, which the number's colour tints.
    Shaded,
    /// Colours of its own, as an emoji has.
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
    /// The position of the top left corner, relative to the pen position.
    pub offset: Vec2,
    /// Whether anti-aliasing is off: each pixel of the glyph and its outline is either opaque or clear.
    pub is_hard: bool,
}

impl Bitmap<'_> {
    fn height(&self) -> usize {
        self.pixels.len() / 4 / self.width.max(1)
    }

    /// The pixel at `x`, `y`. Pixels outside the bitmap are transparent.
    fn at(&self, x: usize, y: usize) -> [u8; 4] {
        let pixel = self.pixels.as_chunks().0.get(y * self.width + x);
        pixel.filter(|_| x < self.width).copied().unwrap_or_default()
    }

    fn hardened(&self, alpha: u8) -> u8 {
        if self.is_hard { 255 * u8::from(alpha >= 128) } else { alpha }
    }

    /// The outline's alpha for each pixel of the glyph, padded by `margin` pixels on every side.
    fn outline(&self, radius: f32, margin: usize) -> Vec<u8> {
        let width = self.width + 2 * margin;
        let mut outline = vec![0; width * (self.height() + 2 * margin)];
        let brush = brush(radius, margin);
        let is_solid = |x: usize, y: usize| self.at(x, y)[3] == 255;
        for (index, pixel) in self.pixels.chunks(4).enumerate() {
            let (x, y, alpha) = (index % self.width, index / self.width, self.hardened(pixel[3]));
            if alpha == 0 {
                continue;
            }
            let under = &mut outline[(y + margin) * width + x + margin];
            *under = alpha.max(*under);
            // Skip interior pixels: the outline of the edge pixels already covers theirs.
            if x > 0 && y > 0 && is_solid(x - 1, y) && is_solid(x + 1, y) && is_solid(x, y - 1) && is_solid(x, y + 1) {
                continue;
            }
            for (row, weights) in brush.chunks(2 * margin + 1).enumerate() {
                for (grown, weight) in outline[(y + row) * width + x..].iter_mut().zip(weights) {
                    // A faint source pixel lies mostly outside the glyph, so it reaches less far.
                    *grown = self.hardened((weight + i16::from(alpha)).clamp(0, 255) as u8).max(*grown);
                }
            }
        }
        outline
    }
}

pub struct GlyphAtlas {
    pixels: Vec<[u8; 2]>,
    /// One row of two texels for each glyph. The first is the glyph's quad, relative to the pen position. The second
    /// has its corner in the atlas, its [`Coloring`], and the margin that only the outline needs. A free row has no
    /// size.
    table: Vec<[Vec4; 2]>,
    /// By row of the table: the glyph's allocation in the atlas, or `None` for a free row.
    rooms: Vec<Option<AllocId>>,
    packer: AtlasAllocator,
    height_limit: usize,
    /// The first line of pixels that has changed since the last `take_changes`.
    changed_from: Option<usize>,
}

impl Default for GlyphAtlas {
    fn default() -> Self {
        let (pixels, table, rooms, changed_from) = Default::default();
        let packer = AtlasAllocator::new(size2(WIDTH as i32, MAX_HEIGHT as i32));
        Self { pixels, table, rooms, packer, height_limit: FIRST_HEIGHT, changed_from }
    }
}

impl GlyphAtlas {
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn table(&self) -> &[[Vec4; 2]] {
        &self.table
    }

    /// Returns how many leading bytes are unchanged since the last call, or `None` if nothing has changed.
    pub fn take_changes(&mut self) -> Option<usize> {
        self.changed_from.take().map(|line| size_of_val(&self.pixels[..line * WIDTH]))
    }

    /// Returns the glyph's row in the table, or `None` when the atlas is full.
    pub fn add(&mut self, glyph: &Bitmap, outline: f32) -> Option<usize> {
        let source = glyph.pixels.as_chunks::<4>().0;
        let margin = outline.ceil() as usize + 1;
        let (width, height) = (glyph.width + 2 * margin, glyph.height() + 2 * margin);
        let coloring = source.iter().copied().map(Coloring::of).max().unwrap_or(Coloring::White);
        let (room, left, top) = self.reserve(cells(coloring as u8) * width, height)?;
        for (y, covers) in glyph.outline(outline, margin).chunks(width).enumerate() {
            let line = &mut self.pixels[(top + y) * WIDTH + left..][..cells(coloring as u8) * width];
            line.iter_mut().zip(covers).for_each(|(texel, &cover)| *texel = [0, cover]);
            // So that filtering doesn't darken a glyph's edge.
            line[width..].fill([255; 2]);
        }
        for (index, &[red, green, blue, alpha]) in source.iter().enumerate() {
            let at = (top + margin + index / glyph.width) * WIDTH + left + margin + index % glyph.width;
            self.pixels[at][0] = glyph.hardened(alpha);
            if coloring != Coloring::White && self.pixels[at][0] > 0 {
                self.pixels[at + width] = [red, green];
                self.pixels[at + 2 * width][0] = blue;
            }
        }
        let corner = glyph.offset - margin as f32;
        let place = Vec4::new(left as f32, top as f32, f32::from(coloring as u8), margin as f32 - 1.0);
        let row = self.rooms.iter().position(Option::is_none).unwrap_or_else(|| {
            self.rooms.push(None);
            self.table.push([Vec4::ZERO; 2]);
            self.rooms.len() - 1
        });
        self.rooms[row] = Some(room);
        self.table[row] = [Vec4::new(corner.x, corner.y, width as f32, height as f32), place];
        Some(row)
    }

    /// Makes room in a full atlas, and returns whether it could. The rows for which `is_live` holds stay valid.
    ///
    /// The atlas grows if at least half of its glyph area is live. Otherwise it drops the glyphs that aren't live.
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
            (0..self.table.len()).filter(|&row| !is_live[row]).for_each(|row| self.remove(row));
        }
        is_worth_it
    }

    pub fn has(&self, row: usize) -> bool {
        self.rooms[row].is_some()
    }

    /// Frees a glyph's allocation, and clears its pixels so that filtering can't blend them into a later neighbour.
    fn remove(&mut self, row: usize) {
        let Some(room) = self.rooms[row].take() else { return };
        let [quad, place] = std::mem::take(&mut self.table[row]);
        for line in self.pixels.chunks_mut(WIDTH).skip(place.y as usize).take(quad.w as usize) {
            line[place.x as usize..][..cells(place.z as u8) * quad.z as usize].fill([0; 2]);
        }
        self.packer.deallocate(room);
        self.note_change(place.y as usize);
    }

    /// Allocates a rectangle within the height limit, and returns its id, its left and its top.
    fn reserve(&mut self, width: usize, height: usize) -> Option<(AllocId, usize, usize)> {
        let room = self.packer.allocate(size2(width as i32, height as i32))?;
        let (left, top) = (room.rectangle.min.x as usize, room.rectangle.min.y as usize);
        if top + height > self.height_limit {
            self.packer.deallocate(room.id);
            return None;
        }
        self.pixels.resize(self.pixels.len().max((top + height).next_multiple_of(128) * WIDTH), [0; 2]);
        self.note_change(top);
        Some((room.id, left, top))
    }

    fn note_change(&mut self, line: usize) {
        self.changed_from = Some(self.changed_from.map_or(line, |first| first.min(line)));
    }
}

/// How many cells side by side a glyph takes in the atlas. `coloring` is a [`Coloring`] as a number.
fn cells(coloring: u8) -> usize {
    if coloring == Coloring::White as u8 { 1 } else { 3 }
}

/// Crops the transparent border of RGBA bytes, which would only cost fill rate. Returns the cropped bytes, their width,
/// and the position of their corner in the original.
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

/// A round brush for drawing outlines. Each value is how far that pixel lies inside `radius`, in 255ths of a pixel, up
/// to one pixel.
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
    fn the_outline_is_the_second_byte_and_is_wider() {
        let mut atlas = GlyphAtlas::default();
        atlas.add(&DOT, 2.0);
        assert_eq!(
            atlas.pixels[3 * WIDTH..][..7],
            [[0, 0], [0, 255], [0, 255], [255, 255], [0, 255], [0, 255], [0, 0]]
        );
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
        let middle = &atlas.pixels[(place.y as usize + 3) * WIDTH + place.x as usize + 3..];
        assert_eq!([middle[7][0], middle[7][1], middle[14][0], middle[0][0]], red);
        assert!(atlas.pixels.len() <= FIRST_HEIGHT * WIDTH);
    }

    fn picture_of(atlas: &GlyphAtlas, row: usize) -> Vec<[u8; 2]> {
        let [quad, place] = atlas.table[row];
        let lines = atlas.pixels.chunks(WIDTH).skip(place.y as usize).take(quad.w as usize);
        lines.flat_map(|line| &line[place.x as usize..][..cells(place.z as u8) * quad.z as usize]).copied().collect()
    }

    #[test]
    fn making_room_changes_no_live_glyph_of_any_size() {
        let (mut atlas, mut rng) = (GlyphAtlas::default(), fastrand::Rng::with_seed(1));
        let mut below = |limit: usize| rng.usize(..limit);
        let mut live: Vec<(usize, Vec<[u8; 2]>)> = Vec::new();
        let mut repacks = 0;
        for _ in 0..1200 {
            let (width, red) = (1 + below(60), 254 + below(2) as u8);
            let pixels: Vec<u8> =
                (0..width * (1 + below(60))).flat_map(|_| [red, 255, 255, below(256) as u8]).collect();
            if let Some(row) = atlas.add(&Bitmap { pixels: &pixels, width, ..DOT }, below(3) as f32) {
                live.push((row, picture_of(&atlas, row)));
            } else {
                let is_live: Vec<bool> = (0..atlas.table.len()).map(|row| live.iter().any(|it| it.0 == row)).collect();
                assert!(atlas.make_room(&is_live));
                repacks += usize::from(atlas.rooms.contains(&None));
                assert!(live.iter().all(|(row, picture)| picture_of(&atlas, *row) == *picture));
            }
            if live.len() > 20 {
                live.swap_remove(below(20));
            }
        }
        assert!(repacks > 5, "{repacks}");
    }
}

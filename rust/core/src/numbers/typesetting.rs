//! Typesetting for one number: its font size, the screen space that it takes, and its records for
//! `numbers.gdshaderinc`.

use glam::{Vec2, Vec4};

use super::layout::{Area, Placement, Shape};
use super::pixel_font;
use super::spawn::DamageNumber;
use crate::Rgba;
use crate::brush::Drawing;
use crate::particles::Landing;
use crate::particles::record::record;

/// In screen pixels: the smallest readable font size, and the largest that is rasterised. Larger text is scaled up.
const SMALLEST: f32 = 10.0;
const LARGEST: f32 = 72.0;

/// Below this font size in screen pixels, a popping number is filtered sharply instead of smoothly.
const SOFT_FROM: f32 = 20.0;

/// A view counts as pixel art if a recipe's pixel is smaller than this many screen pixels: up to 270 lines.
const PIXEL_ART: f32 = 0.43;

/// The font size that one dot of the pixel digits stands for.
const SIZE_PER_DOT: f32 = 10.0;

/// The gap between a hit at a point and its number, in a recipe's pixels.
pub const CLEARANCE: f32 = 30.0;

/// The flags of a record.
const OUTLINE: u32 = 1;
const FILL: u32 = 2;
const CRISP: u32 = 4;
const HARD: u32 = 8;
const ENLARGED: u32 = 16;
/// The drawing and the font size are stored above the flags, as multiples of these.
const DRAWING: u32 = 32;
const SIZE: u32 = 256;

/// The flags as constants for the shader.
pub fn shader_flags() -> String {
    let flags = [
        ("OUTLINE", OUTLINE),
        ("FILL", FILL),
        ("CRISP", CRISP),
        ("HARD", HARD),
        ("ENLARGED", ENLARGED),
        ("DRAWING", DRAWING),
        ("SIZE", SIZE),
    ];
    flags.map(|(name, value)| format!("const int {name} = {value};\n")).concat()
}

record! {
    /// Up to four glyphs of one number. Lengths are in texels of the glyphs.
    NumberBody {
        color: Rgba,
        /// Each glyph's row in the atlas's table, or -1 for none.
        rows: Vec4,
        /// Each glyph's x, from the middle of the number.
        pens: Vec4,
        /// The canvas units that a texel covers.
        texel_size: f32,
        pop: f32,
        rise: f32,
        flags_and_size: f32,
        /// Where the number starts, from the hit.
        start: Vec2,
        /// How far the number flies to the side.
        arc: f32,
        half_width: f32,
    }
}

/// The outline and the baseline of a glyph, in texels, and whether it is drawn without anti-aliasing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Finish {
    /// The outline's width, in sixteenths of a texel.
    pub outline: u32,
    /// How far the baseline is under the middle of the number.
    pub baseline: i32,
    pub is_hard: bool,
}

/// The font size and the style that glyphs are rasterised with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pen {
    pub size: i32,
    pub finish: Finish,
    /// Set if Impact's own pixel digits replace the font: the size of one dot, in pixels.
    pub dot: Option<usize>,
    /// Whether letters of the default font get an extra pixel between them. Bold, hard-edged letters would merge.
    pub is_spaced: bool,
}

/// A line of text. Each glyph is its row in the atlas's table and its x position.
#[derive(Clone, Default)]
pub struct Line {
    pub glyphs: Vec<(f32, f32)>,
    pub width: f32,
}

impl Line {
    pub fn append(&mut self, other: &Self, gap: f32) {
        let start = self.width + gap;
        self.glyphs.extend(other.glyphs.iter().map(|&(row, pen)| (row, start + pen)));
        self.width = start + other.width;
    }
}

/// How one number is typeset. Lengths are in texels of the glyphs.
pub struct Typesetting {
    pub pen: Pen,
    /// The canvas units that a texel covers.
    pub texel: f32,
    /// The texels that a recipe's pixel covers.
    scale: f32,
    flags: u32,
}

impl Typesetting {
    /// Chooses the font size and the filtering for a number of `size` recipe pixels. `fixed` is the size of a font that
    /// has only one. `outline` is a fraction of the size. `plain_text` is the text, if it uses the default font.
    pub fn new(
        (size, drawing): (f32, Drawing),
        landing: &Landing,
        fixed: Option<i64>,
        outline: f32,
        plain_text: Option<&str>,
    ) -> Self {
        let wanted = (size * landing.scale / landing.pixel).max(SMALLEST);
        let is_pixel = drawing == Drawing::Pixel;
        let wanted = if is_pixel { wanted.min(LARGEST) } else { wanted };
        let is_small_view = drawing == Drawing::Clean && landing.scale < PIXEL_ART * landing.pixel;
        let is_hard = fixed.is_none() && (is_pixel || is_small_view) && wanted <= LARGEST;
        let outline = outline
            * match drawing {
                Drawing::Clean => 1.0,
                Drawing::Pixel => 0.7,
                Drawing::Ink => 1.5,
                Drawing::Neon => 0.9,
                Drawing::Soft => 0.6,
            };
        let is_spaced = is_hard && plain_text.is_some();
        let dot =
            (is_hard && plain_text.is_some_and(pixel_font::has_all)).then(|| (wanted / SIZE_PER_DOT + 0.6) as usize);
        let (size, texel) = match (fixed, dot) {
            // As in a Label, one texel is one canvas unit. It is never below a screen pixel, or glyphs would break up.
            (Some(fixed), _) => (fixed as f32, landing.pixel.max(1.0)),
            (None, Some(dot)) => (dot as f32 * SIZE_PER_DOT, landing.pixel),
            // Sizes are rounded to eight steps per doubling, so that numbers share glyphs. One texel is one pixel.
            (None, None) => {
                let shared = ((wanted.min(LARGEST).log2() * 8.0).round() / 8.0).exp2().round();
                (shared, landing.pixel * (wanted / LARGEST).max(1.0))
            }
        };
        let mut outline = if outline > 0.0 { (outline * size).max(1.0) } else { 0.0 };
        if is_hard {
            outline = outline.round();
        }
        let baseline = dot.map_or((size * 0.36).round() as usize, |dot| pixel_font::HEIGHT * dot / 2) as i32;
        let flags = match fixed {
            _ if is_hard || is_pixel => HARD | CRISP,
            None if wanted > LARGEST => ENLARGED,
            None if size >= SOFT_FROM => 0,
            _ => CRISP,
        };
        let flags = flags + DRAWING * drawing as u32;
        let finish = Finish { outline: (outline * 16.0) as u32, baseline, is_hard };
        Self { pen: Pen { size: size as i32, finish, dot, is_spaced }, texel, scale: landing.scale / texel, flags }
    }

    /// The screen space for a number whose text is `width` wide. The number starts `clearance` above the hit, so that
    /// the flash and the sparks don't hide it.
    pub fn shape(&self, number: &DamageNumber, width: f32, clearance: f32) -> Shape {
        let (size, rise, arc) = (self.pen.size as f32, number.rise * self.scale, number.arc * self.scale);
        let step = Vec2::new(width.max(size * 1.2) + size * 0.55, size * 1.05);
        let rest = Area { center: Vec2::NEG_Y * (0.8 * size + clearance * self.scale + rise), half: step * 0.495 };
        // A number has already risen a little on its first frame. An arc ends lower than it began.
        let path = rest.swept(Vec2::new(arc, rise * if arc == 0.0 { 0.7 } else { 1.3 }));
        Shape { rest, path, step }
    }

    /// The shader records for a number, with up to four glyphs each. A number with little room starts near its final
    /// position and pops less, so that it covers no neighbour.
    pub fn bodies(
        &self,
        number: &DamageNumber,
        line: &Line,
        shape: &Shape,
        placement: Placement,
    ) -> impl Iterator<Item = NumberBody> {
        let (travel, pop) =
            if placement.is_free { (self.scale, number.pop) } else { (0.15 * self.scale, number.pop * 0.4) };
        let (rise, left) = (number.rise * travel, (-line.width / 2.0).round());
        let start = shape.rest.center + placement.shift + Vec2::Y * rise;
        let (color, texel_size, arc) = (number.color, self.texel, number.arc * travel);
        let passes: &[u32] = if self.takes_one_pass(line) { &[OUTLINE | FILL] } else { &[OUTLINE, FILL] };
        passes.iter().flat_map(move |pass| {
            let flags_and_size = (pass + self.flags + SIZE * self.pen.size as u32) as f32;
            line.glyphs.chunks(4).map(move |four| {
                let glyphs: [_; 4] = std::array::from_fn(|index| four.get(index).copied().unwrap_or((-1.0, 0.0)));
                let (rows, pens) = (glyphs.map(|(row, _)| row).into(), glyphs.map(|(_, pen)| left + pen).into());
                NumberBody { color, rows, pens, texel_size, pop, rise, flags_and_size, start, arc, half_width: -left }
            })
        })
    }

    /// Whether outlines and fills can be drawn in one pass. The shader keeps an outline off only the previous glyph of
    /// its record. If an outline may reach any other glyph, all outlines have to be drawn first.
    fn takes_one_pass(&self, line: &Line) -> bool {
        let outline = self.pen.finish.outline as f32 / 16.0;
        let are_apart = || line.glyphs.windows(2).all(|pair| pair[1].1 - pair[0].1 >= 2.0 * outline);
        line.glyphs.len() <= 2 || (line.glyphs.len() <= 4 && are_apart())
    }
}

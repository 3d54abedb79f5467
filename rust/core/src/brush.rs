//! The ways of drawing, and what a shader needs to know of a style.

use crate::Rgba;

/// `brush.gdshaderinc` has a constant for each, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Drawing {
    #[default]
    Clean,
    Pixel,
    Ink,
    Neon,
    Soft,
}

/// The colour of the ink drawing's lines.
pub const INK: Rgba = Rgba::new(0.05, 0.04, 0.07, 1.0);

/// A view with no pixel art of its own is cut into about this many rows of pixels.
pub const PIXEL_ROWS: f32 = 240.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Brush {
    pub drawing: Drawing,
    /// For the pixel drawing on a canvas: the side of one of the game's pixels, in canvas units. Otherwise 0.
    pub grid: f32,
    /// The id of the palette's texture, or 0.
    pub palette: u64,
}

impl Brush {
    pub fn is_pixel(&self) -> bool {
        self.drawing == Drawing::Pixel
    }
}

//! Palettes: reading one from a picture, and finding its nearest colour to any other.

use std::cell::Cell;

use glam::{Vec3, Vec3A};
use rustc_hash::FxHashMap;

use crate::Rgba;

pub const MAX_COLORS: usize = 256;

/// How many answers a palette remembers.
const REMEMBERED: usize = 64;

pub struct Palette {
    /// Each colour, and its place in the OKLab space.
    colors: Vec<([u8; 3], Vec3A)>,
    /// Colours that were asked for, each with its nearest. A crowd asks for the same few on every frame.
    answers: [Cell<(Vec3A, Vec3A)>; REMEMBERED],
}

impl Palette {
    /// How many steps [`Self::table`] has along each of red, green and blue. `brush.gdshaderinc` has the same number.
    pub const STEPS: usize = 32;

    /// `None` with no colour, or over [`MAX_COLORS`].
    pub fn new(colors: &[[u8; 3]]) -> Option<Self> {
        let entries = colors.iter().map(|&color| (color, oklab(to_unit(color))));
        let answers = [const { Cell::new((Vec3A::NAN, Vec3A::ZERO)) }; _];
        (1..=MAX_COLORS).contains(&colors.len()).then(|| Self { colors: entries.collect(), answers })
    }

    /// The palette's nearest colour, with the alpha of `color`.
    pub fn nearest(&self, color: Rgba) -> Rgba {
        let asked = Vec3A::from_vec4(color);
        let answer = &self.answers[asked.dot(Vec3A::new(9973.0, 6007.0, 3571.0)) as usize % REMEMBERED];
        if answer.get().0 != asked {
            answer.set((asked, to_unit(self.nearest_to(color.truncate().clamp(Vec3::ZERO, Vec3::ONE))).into()));
        }
        answer.get().1.extend(color.w)
    }

    fn nearest_to(&self, color: Vec3) -> [u8; 3] {
        let place = oklab(color);
        let distances = self.colors.iter().map(|(color, own)| (own.distance_squared(place), *color));
        distances.fold((f32::MAX, [0; 3]), |best, next| if next.0 < best.0 { next } else { best }).1
    }

    /// The RGB bytes of a texture that has the nearest colour for each step. Its x is red plus `STEPS` times blue, and
    /// its y is green.
    pub fn table(&self) -> Vec<u8> {
        let texel = |index: usize| {
            let [red, blue, green] = [0, 1, 2].map(|axis| (index / Self::STEPS.pow(axis) % Self::STEPS) as f32);
            self.nearest_to(Vec3::new(red, green, blue) / (Self::STEPS - 1) as f32)
        };
        (0..Self::STEPS.pow(3)).flat_map(texel).collect()
    }
}

fn to_unit(color: [u8; 3]) -> Vec3 {
    Vec3::from_array(color.map(f32::from)) / 255.0
}

/// About the place of a colour in Björn Ottosson's OKLab space, where distances are much as the eye sees them. Squares
/// and square roots stand in for its slower powers. The two axes of hue count double, because a red that turns grey
/// looks more wrong than one that turns darker.
fn oklab(color: Vec3) -> Vec3A {
    let cones = [[0.41222, 0.53633, 0.05145], [0.2119, 0.6807, 0.1074], [0.0883, 0.28172, 0.62998]];
    let cones = Vec3::from_array(cones.map(|row| Vec3::from_array(row).dot(color * color).sqrt()));
    let axes = [[0.21045, 0.79362, -0.00407], [1.978, -2.42859, 0.45059], [0.0259, 0.78277, -0.80868]];
    Vec3A::from_array(axes.map(|row| Vec3::from_array(row).dot(cones))) * Vec3A::new(1.0, 2.0, 2.0)
}

/// The colours of a picture of swatches, whose rows have `width` pixels. It gives up once it has over [`MAX_COLORS`].
///
/// If the swatches are large, only their insides count. So the blends at their edges and the letters on them are left out.
pub fn colors_of_image(pixels: &[[u8; 4]], width: usize) -> Vec<[u8; 3]> {
    let opaque = || (0..pixels.len()).filter(|&at| pixels[at][3] > 127);
    let is_inside = |&at: &usize| {
        let around = [at.wrapping_sub(width), at.wrapping_sub(1), at + 1, at + width];
        around.into_iter().all(|other| pixels.get(other) == Some(&pixels[at]))
    };
    let distinct = |places: &mut dyn Iterator<Item = usize>| {
        let mut colors = Vec::new();
        for color in places.map(|at| [pixels[at][0], pixels[at][1], pixels[at][2]]) {
            if colors.last() != Some(&color) && !colors.contains(&color) {
                colors.push(color);
            }
            if colors.len() > MAX_COLORS {
                break;
            }
        }
        colors
    };
    let insides = distinct(&mut opaque().filter(is_inside));
    let has_large_swatches = insides.len() > 1 && opaque().filter(is_inside).count() * 3 > opaque().count();
    if has_large_swatches { insides } else { distinct(&mut opaque()) }
}

/// The two colours that a picture is mostly made of, from samples of its colours with their weights. Outlines and
/// shadows are dark and everywhere, so dark colours count less. `None` if all samples are transparent.
pub fn commonest_colors(samples: impl IntoIterator<Item = (Rgba, f32)>) -> Option<[Rgba; 2]> {
    let mut groups = FxHashMap::<[i32; 3], (f32, Rgba)>::default();
    for (color, weight) in samples.into_iter().filter(|(color, weight)| color.w > 0.5 && *weight > 0.0) {
        let group = groups.entry((color.truncate() * 5.0).as_ivec3().to_array()).or_insert((0.0, color.with_w(1.0)));
        group.0 += weight * (color.truncate().max_element() * 3.0).clamp(0.1, 1.0);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by(|one, other| other.0.total_cmp(&one.0));
    let &(most, first) = groups.first()?;
    Some([first, groups.get(1).filter(|second| second.0 > most * 0.1).map_or(first, |second| second.1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLORS: [[u8; 3]; 4] = [[0, 0, 0], [200, 30, 40], [40, 90, 220], [250, 250, 240]];

    #[test]
    fn a_strip_or_a_grid_at_any_scale_gives_the_same_colours() {
        for (columns, scale) in [(4, 1), (1, 1), (2, 1), (4, 2), (2, 3), (4, 8), (2, 32)] {
            let width = columns * scale;
            let swatch = |at: usize| COLORS[at % width / scale + at / width / scale * columns];
            let mut pixels: Vec<_> = (0..4 * scale * scale).map(swatch).map(|[r, g, b]| [r, g, b, 255]).collect();
            if scale >= 8 {
                pixels[scale] = [1, 2, 3, 255];
            }
            assert_eq!(colors_of_image(&pixels, width), COLORS, "{columns} columns at {scale}");
        }
    }

    #[test]
    fn a_photo_and_an_empty_picture_are_no_palettes() {
        let photo: Vec<_> = (0..4096_u32).map(|at| [at as u8, (at >> 4) as u8, 0, 255]).collect();
        assert!([photo, vec![[9; 4]; 64]].iter().all(|pixels| Palette::new(&colors_of_image(pixels, 64)).is_none()));
    }

    #[test]
    fn the_table_holds_only_the_palette_and_agrees_with_nearest() {
        let palette = Palette::new(&COLORS).unwrap();
        let table = palette.table();
        assert!(table.as_chunks().0.iter().all(|color| COLORS.contains(color)));
        assert_eq!(table.as_chunks().0[31], COLORS[1]);
        assert_eq!(palette.nearest(Rgba::new(1.0, 0.0, 0.0, 0.5)), to_unit(COLORS[1]).extend(0.5));
    }

    #[test]
    fn a_remembered_answer_is_the_one_that_a_search_gives() {
        let (palette, mut rng) = (Palette::new(&COLORS).unwrap(), fastrand::Rng::with_seed(1));
        for _ in 0..5000 {
            let color = Vec3::from_array([(); 3].map(|()| f32::from(rng.u8(..6)) / 5.0));
            assert_eq!(palette.nearest(color.extend(0.5)), to_unit(palette.nearest_to(color)).extend(0.5));
        }
    }

    #[test]
    fn a_body_is_not_the_colour_of_its_outline() {
        let (green, black) = (Rgba::new(0.2, 0.8, 0.2, 1.0), Rgba::W);
        assert_eq!(commonest_colors([(black, 50.0), (green, 60.0), (Rgba::X, 900.0)]), Some([green, green]));
    }
}

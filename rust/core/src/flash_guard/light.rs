//! Converts what is drawn to [`Light`], the flash guard's measure of a change.

use glam::Vec3;

use crate::Rgba;
use crate::totals::{GradeTotals, ScreenTotals};

/// How far something may brighten the view, darken it, and add saturated red, over the worst background.
///
/// Changes that add up to 1 over the three may be a flash. They are separate so that a change of colour counts too.
pub type Light = Vec3;

/// The change in luminance that counts as a flash. The guidelines say 0.1, and this leaves a margin for the estimates.
const THRESHOLD: f32 = 0.08;

/// Weights for darkening. A thin dark layer changes a light background more than a thin white layer changes any.
const THIN_DARK: f32 = 2.4;
const SOLID_DARK: f32 = 1.3;
/// Saturated red counts from a smaller change than luminance does.
const RED: f32 = 0.6;

/// The highest weight for a colour brighter than white on a small area. Its extra light shows only as a glow around it.
const GLOW: f32 = 3.0;

/// The light of a colour on an area so large that it counts as the whole view.
pub fn over_view(color: Rgba) -> Light {
    of_color(color, THIN_DARK) * color.w * excess(color)
}

/// The light of a colour on the fraction `cover` of the view. `cover` already includes the colour's opacity.
#[inline]
pub fn over_fraction(color: Rgba, cover: f32) -> Light {
    of_color(color, SOLID_DARK) * cover * excess(color).min(GLOW)
}

/// The light of a change on the fraction `cover` of the view, in colours that the guard can't know.
pub fn unknown(cover: f32) -> Light {
    Vec3::X * cover / THRESHOLD
}

/// The light of a colour grade. Its fields go to different components, so a switch between grades counts too.
pub fn of_grade(grade: &GradeTotals) -> Light {
    let (lighter, darker) = (grade.tint.max_element().max(0.0), (-grade.tint.min_element()).max(0.0));
    let steeper = grade.contrast.abs() + grade.two_tone * THIN_DARK;
    Vec3::new(steeper + lighter * THIN_DARK, darker * THIN_DARK, grade.saturation.abs()) / THRESHOLD
}

/// The light of a view's speed lines, arcs and bars, by the fraction of the view that each covers.
pub fn of_figures(screen: &ScreenTotals) -> Light {
    let (lines, bars) = (&screen.lines, over_fraction(Rgba::W, 2.0 * screen.bars));
    let arcs = screen.arcs.iter().map(|arc| over_fraction(arc.color, 0.012 * arc.size * arc.color.w));
    over_fraction(lines.color, 0.12 * lines.reach * lines.color.w) + arcs.sum::<Light>() + bars
}

/// Splits an opaque colour into the three components of [`Light`]. `dark` is the weight for darkening.
fn of_color(color: Rgba, dark: f32) -> Light {
    let shade = color.truncate().clamp(Vec3::ZERO, Vec3::ONE);
    let linear = shade * shade;
    let luminance = linear.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    Vec3::new(luminance, (1.0 - luminance).max(0.0) * dark, (linear.x - linear.y - linear.z).max(0.0) * RED) / THRESHOLD
}

/// How many times brighter than white the colour is, in linear light. At least 1.
fn excess(color: Rgba) -> f32 {
    let brightest = color.truncate().abs().max_element();
    if brightest > 1.0 { libm::powf(brightest.min(1e3), 2.4) } else { 1.0 }
}

//! The guard's measure of what is drawn.

use glam::Vec3;

use crate::Rgba;
use crate::totals::GradeTotals;

/// How far something may brighten the view, darken it, and add saturated red, over the worst background.
///
/// Changes that add up to 1 over the three may be a flash. They are kept apart so that a change of colour counts too.
pub type Light = Vec3;

/// The guidelines count a tenth of the luminance range. This leaves a margin for the estimates.
const THRESHOLD: f32 = 0.08;

/// A thin dark layer changes a light background more than a thin white one changes any.
const THIN_DARK: f32 = 2.4;
const SOLID_DARK: f32 = 1.3;
/// Saturated red counts from a smaller change than luminance does.
const RED: f32 = 0.6;

/// How much more a colour above 1 counts for, at the most, where it is small. It can only glow beyond itself.
const GLOW: f32 = 3.0;

/// Of a colour over so much of the view that any part of it counts by itself.
pub fn over_view(color: Rgba) -> Light {
    parts(color, THIN_DARK) * color.w * excess(color)
}

/// Of a colour on `cover` of the view, which has its opacity in it.
pub fn over_part(color: Rgba, cover: f32) -> Light {
    parts(color, SOLID_DARK) * cover * excess(color).min(GLOW)
}

/// Of a change on `cover` of the view, in colours that the guard can't know.
pub fn unknown(cover: f32) -> Light {
    Vec3::X * cover / THRESHOLD
}

/// Its parts are kept apart, so that going from one grade to another counts too.
pub fn of_grade(grade: &GradeTotals) -> Light {
    let (lighter, darker) = (grade.tint.max_element().max(0.0), (-grade.tint.min_element()).max(0.0));
    let steeper = grade.contrast.abs() + grade.two_tone * THIN_DARK;
    Vec3::new(steeper + lighter * THIN_DARK, darker * THIN_DARK, grade.saturation.abs()) / THRESHOLD
}

fn parts(color: Rgba, dark: f32) -> Light {
    let shade = color.truncate().clamp(Vec3::ZERO, Vec3::ONE);
    let linear = shade * shade;
    let luminance = linear.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    Vec3::new(luminance, (1.0 - luminance).max(0.0) * dark, (linear.x - linear.y - linear.z).max(0.0) * RED) / THRESHOLD
}

/// How many times brighter than white it is, in linear light.
fn excess(color: Rgba) -> f32 {
    let brightest = color.truncate().abs().max_element();
    if brightest > 1.0 { libm::powf(brightest.min(1e3), 2.4) } else { 1.0 }
}

//! A view that is moved or bent far enough swaps its light areas for dark ones, which is a flash too.

use glam::Vec3;

use super::light::Light;
use crate::totals::{LensTotals, ScreenTotals, ViewTotals};

/// The amounts that the guard always allows. The zoom is a logarithm, the roll is in radians, and lengths are in view
/// heights. The built-in recipes stay within these.
const FREE_ZOOM: f32 = 0.07;
const FREE_ROLL: f32 = 0.15;
const FREE_OFFSET: f32 = 0.12;
const FREE_FRINGES: f32 = 0.02;
const FREE_RIPPLE: f32 = 0.04;
const FREE_LENS: f32 = 0.12;

/// Exceeding a free amount by this fraction of it counts as one flash.
const FLASH: f32 = 0.2;

/// Each value that moves or bends the picture, with its free amount.
fn amounts(view: &mut ViewTotals) -> impl Iterator<Item = (&mut f32, f32)> {
    // Each field is named, so that a new filter fails the build until it is guarded, here or in `add_views`.
    // The pattern and the tilt are in the offset and the roll by now.
    let ViewTotals {
        zoom,
        roll,
        offset,
        screen,
        framing,
        framing_zoom,
        pattern: _,
        tilt: _,
        zoom_focus: _,
        shake_reach: _,
        brush: _,
    } = view;
    let ScreenTotals {
        chromatic,
        shockwaves,
        lens,
        flash: _,
        vignette: _,
        vignette_reach: _,
        grade: _,
        lines: _,
        arcs: _,
        bars: _,
    } = screen;
    let LensTotals { bulge, blur, center: _, radius: _ } = lens;
    let [x, y] = offset.as_mut();
    let framed = framing.as_mut().iter_mut().map(|shift| (shift, FREE_OFFSET)).chain([(framing_zoom, FREE_ZOOM)]);
    let own = [(zoom, FREE_ZOOM), (roll, FREE_ROLL), (x, FREE_OFFSET), (y, FREE_OFFSET)];
    let ripples = shockwaves.iter_mut().map(|wave| (&mut wave.push, FREE_RIPPLE));
    let lens = [bulge, blur].map(|amount| (amount, FREE_LENS));
    own.into_iter().chain([(chromatic, FREE_FRINGES)]).chain(lens).chain(ripples).chain(framed)
}

/// The light that the view's motion counts as, from all that exceeds the free amounts.
pub fn light(view: &mut ViewTotals) -> Light {
    Vec3::X * amounts(view).map(|(amount, free)| (amount.abs() / free - 1.0).max(0.0) / FLASH).sum::<f32>()
}

/// Multiplies whatever exceeds the free amounts by `gain`.
pub fn lower(view: &mut ViewTotals, gain: f32) {
    amounts(view).for_each(|(amount, free)| *amount -= (*amount - amount.clamp(-free, free)) * (1.0 - gain));
}

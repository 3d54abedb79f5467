//! A view that is moved or bent far enough swaps its light parts for dark ones, which is a flash too.

use glam::Vec3;

use super::light::Light;
use crate::totals::ViewTotals;

/// How much of each is left alone: the zoom as a logarithm, radians, and view heights. The built-in recipes stay within.
const FREE_ZOOM: f32 = 0.07;
const FREE_ROLL: f32 = 0.15;
const FREE_OFFSET: f32 = 0.12;
const FREE_FRINGES: f32 = 0.02;
const FREE_RIPPLE: f32 = 0.04;
const FREE_LENS: f32 = 0.12;

/// The part of a free amount that counts as a flash when it comes on top.
const FLASH: f32 = 0.2;

fn amounts(view: &mut ViewTotals) -> impl Iterator<Item = (&mut f32, f32)> {
    let ViewTotals { zoom, roll, offset, screen, .. } = view;
    let [x, y] = offset.as_mut();
    let own = [(zoom, FREE_ZOOM), (roll, FREE_ROLL), (x, FREE_OFFSET), (y, FREE_OFFSET)];
    let ripples = screen.shockwaves.iter_mut().map(|wave| (&mut wave.push, FREE_RIPPLE));
    let lens = [&mut screen.lens.bulge, &mut screen.lens.blur].map(|amount| (amount, FREE_LENS));
    own.into_iter().chain([(&mut screen.chromatic, FREE_FRINGES)]).chain(lens).chain(ripples)
}

pub fn light(view: &mut ViewTotals) -> Light {
    Vec3::X * amounts(view).map(|(amount, free)| (amount.abs() / free - 1.0).max(0.0) / FLASH).sum::<f32>()
}

/// Leaves `gain` of what is over the free amounts.
pub fn lower(view: &mut ViewTotals, gain: f32) {
    amounts(view).for_each(|(amount, free)| *amount -= (*amount - amount.clamp(-free, free)) * (1.0 - gain));
}

use std::cell::Cell;

use glam::Vec3;

use crate::easing::Easing;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// How far a first-person view dips, in view heights, for each unit of a squash that lowers the player's head.
const HEAD_DIP: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquashAxis {
    /// Along the blow, or vertical where it has no direction.
    Hit,
    Vertical,
    Horizontal,
    /// Scales up equally on all axes: a pop.
    Even,
}

/// Divides the target's length by 1 + `amount`, widens it to keep its area or volume, and springs back.
pub struct Squash {
    /// The logarithm of 1 + the amount. Below 0 the target is stretched.
    log_amount: f32,
    pub axis: SquashAxis,
    pub on_feet: bool,
    pub bounces: u32,
    /// Caches the latest progress and its result of `swing`. Hits from one frame tick in a row with the same progress.
    latest: Cell<Option<(f32, f32)>>,
}

impl Squash {
    pub fn new(amount: f32, axis: SquashAxis, on_feet: bool, bounces: u32) -> Self {
        let log_amount = libm::log1pf(amount.abs()).copysign(amount);
        Self { log_amount, axis, on_feet, bounces, latest: Cell::default() }
    }

    /// The spring's value at progress `t`. It is cached, because a crowd asks for the same `t` many times.
    fn swing(&self, easing: &Easing, t: f32) -> f32 {
        match self.latest.get() {
            Some((before, swing)) if before == t => swing,
            _ => {
                let swing = easing.spring(t, self.bounces);
                self.latest.set(Some((t, swing)));
                swing
            }
        }
    }
}

/// The factor that makes a play's `strength` level off above 1: a strength of 3 counts as 1.5, and none as over 1.7.
#[inline(always)]
fn levelling(strength: f32) -> f32 {
    let excess = strength - 1.0;
    if excess > 0.0 { (1.0 + excess / (1.0 + 1.5 * excess)) / strength } else { 1.0 }
}

impl Effect for Squash {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Motion, Guarded::TargetMotion, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let size = frame.strength() * frame.setting() * levelling(frame.hit.strength);
            let amount = self.log_amount * self.swing(&frame.common.easing, t) * size;
            if self.on_feet && frame.hit.in_world().is_some_and(|world| world.is_own_body) {
                frame.view(totals).offset.y += amount * HEAD_DIP;
            }
            let node = frame.target(totals);
            node.on_feet |= self.on_feet;
            match self.axis {
                SquashAxis::Hit if frame.hit.is_control => {
                    let is_level = frame.hit.direction.x.abs() > frame.hit.direction.y.abs();
                    node.own_stretch.squash(if is_level { Vec3::X } else { Vec3::Y }, amount)
                }
                SquashAxis::Hit if frame.hit.direction != Vec3::ZERO => {
                    node.world_stretch.squash(frame.hit.direction, amount)
                }
                SquashAxis::Hit | SquashAxis::Vertical => node.own_stretch.squash(Vec3::Y, amount),
                SquashAxis::Horizontal => node.own_stretch.squash(Vec3::X, amount),
                SquashAxis::Even => node.own_stretch.grow(amount),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn squashes_at_once_overshoots_and_ends_plain() {
        let squash = Squash::new(0.25, SquashAxis::Vertical, false, 2);
        let heights = track(squash, 0.5, |totals| node(totals).own_stretch.matrix().y_axis.y);
        assert!((heights[0] - 0.8).abs() < 1e-5);
        assert!(heights.iter().any(|&height| height > 1.05));
        assert_eq!(heights[30], 1.0);
    }
}

//! The slow motions of one frame, and what they mean for the nodes that they spare.
//!
//! The engine has one delta for all nodes. So a spared node keeps its speed by taking several small steps for each of
//! the engine's. `control/spare/` in the binding takes them.

use crate::ids::NodeId;
use crate::time::FULL_STOP_BELOW;

/// The most steps that a spared node takes for each of the engine's, that one included.
pub const MOST_STEPS: u32 = 32;

/// Steps that were put off are made up for, but no more than those of this many ticks or frames.
const MOST_OWED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slowing {
    pub scale: f32,
    pub spared: Option<NodeId>,
    /// The factor on the speed of all sound.
    pub sound_speed: f32,
}

/// The speed of a node: that of the slowest slow motion that doesn't spare it. `is_within` says whether the node is
/// the given one, or below it.
pub fn speed_of(slowings: &[Slowing], is_within: impl Fn(NodeId) -> bool) -> f32 {
    slowings.iter().filter(|one| !one.spared.is_some_and(&is_within)).map(|one| one.scale).fold(1.0, f32::min)
}

/// The nearest scale that is one over a whole number. At any other, a spared node would move unevenly.
pub fn whole_scale(scale: f32) -> f32 {
    if scale < FULL_STOP_BELOW { scale } else { scale.recip().round().recip() }
}

/// How many steps a node with this `speed` takes besides the engine's, in a game that runs at `scale`.
pub fn extra_steps(speed: f32, scale: f32) -> u32 {
    if scale < FULL_STOP_BELOW { 0 } else { ((speed / scale).round() as u32).clamp(1, MOST_STEPS) - 1 }
}

/// Puts extra steps off while the game can see a new press, which would act once for each step.
#[derive(Clone, Copy, Default)]
pub struct OwedSteps(u32);

impl OwedSteps {
    /// How many steps to take now, when `extra` more are due.
    pub fn take(&mut self, extra: u32, has_new_input: bool) -> u32 {
        self.0 = self.0.min(extra * MOST_OWED) + extra;
        if has_new_input { 0 } else { std::mem::take(&mut self.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spared_node_has_its_full_speed_at_each_scale_of_an_ease() {
        for scale in (4..=100).map(|percent| whole_scale(percent as f32 / 100.0)) {
            assert!((scale * (extra_steps(1.0, scale) + 1) as f32 - 1.0).abs() < 1e-6);
        }
        assert_eq!([0.0, 0.01].map(|scale| extra_steps(1.0, scale)), [0, MOST_STEPS - 1]);
    }

    #[test]
    fn a_node_is_slowed_by_the_slow_motions_that_do_not_spare_it() {
        let slowings =
            [(0.25, Some(NodeId(1))), (0.5, None)].map(|(scale, spared)| Slowing { scale, spared, sound_speed: 1.0 });
        assert_eq!([1, 2].map(|node| speed_of(&slowings, |spared| spared == NodeId(node))), [0.5, 0.25]);
    }

    #[test]
    fn steps_that_a_press_puts_off_come_with_the_next() {
        let mut owed = OwedSteps::default();
        assert_eq!([false, true, true, false, false].map(|is_pressed| owed.take(3, is_pressed)), [3, 0, 0, 9, 3]);
    }
}

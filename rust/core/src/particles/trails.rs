//! Trails, from a node's positions on each frame to the records of `trails.gdshaderinc`. A record is one short piece.

use glam::{Quat, Vec3};

use super::launch::Launch;
use super::record::record;
use crate::Rgba;
use crate::handle::{Handle, kind};
use crate::ids::NodeId;

/// A frame's motion is cut into pieces of about this many recipe pixels, and into at most `MOST_PIECES`.
const PIECE: f32 = 9.0;
const MOST_PIECES: usize = 24;

/// A move of more recipe pixels than this in one frame is a teleport, unless the move before was at least a quarter as
/// long.
const TELEPORT: f32 = 220.0;

#[derive(Clone)]
pub struct Trail {
    pub color: Rgba,
    /// A ribbon's width, in a recipe's pixels.
    pub width: f32,
    /// The seconds that each piece stays.
    pub lifetime: f32,
    /// What is swept. `None` for a ribbon.
    pub blade: Option<Handle<kind::Blade>>,
}

/// A trail that should grow on this frame.
pub struct TrailOrder {
    /// The tag identifies the trail from frame to frame.
    pub launch: Launch,
    pub trail: Trail,
    pub target: NodeId,
    pub request: Option<Handle<kind::Request>>,
    /// The seconds since the frame before, on the trail's clock.
    pub seconds: f32,
}

/// Where a trail is on one frame: a blade's two ends. A ribbon has the same point for both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Section {
    pub hilt: Vec3,
    pub tip: Vec3,
}

record! {
    /// A piece starts at the record's origin. For a blade, `spoke` goes from the hilt to the tip. For a ribbon, it is
    /// the direction of the path.
    TrailBody {
        color: Rgba,
        spoke: Vec3,
        /// How much older than the record the piece's start is.
        lag: f32,
        to_end: Vec3,
        end_lag: f32,
        end_spoke: Vec3,
        /// A ribbon's width, or 0 for a blade.
        width: f32,
    }
}

/// The last positions of one trail.
#[derive(Default)]
pub struct Path {
    before: Option<Section>,
    last: Option<Section>,
    /// The direction in which the ribbon's last piece ends.
    heading: Vec3,
}

impl Path {
    /// Extends the path to `now`, and calls `add` with the start and the record of each new piece.
    pub fn extend(
        &mut self,
        now: Section,
        order: &TrailOrder,
        recipe_pixel: f32,
        mut add: impl FnMut(Vec3, TrailBody),
    ) {
        let Some(last) = self.last.replace(now) else { return };
        let before = self.before.replace(last);
        let (step, last_step) = (now.hilt - last.hilt, before.map_or(Vec3::ZERO, |before| last.hilt - before.hilt));
        if step.length() > (TELEPORT * recipe_pixel).max(4.0 * last_step.length()) {
            // If the next move is about as long, this was the start of a very fast flight.
            self.heading = Vec3::ZERO;
            return;
        }
        let distance = step.length().max(now.tip.distance(last.tip)) / recipe_pixel;
        if distance < 0.05 {
            return;
        }
        // The hilt follows a parabola through its last three positions. Only the sideways part bends the path, so that
        // a sudden stop doesn't overshoot.
        let (heading, last_heading) = (step.normalize_or(Vec3::X), last_step.normalize_or_zero());
        let is_turning_back = heading.dot(last_heading) < -0.5;
        let bend = (last_step - step).reject_from_normalized(heading).clamp_length_max(step.length());
        let bend = if is_turning_back { Vec3::ZERO } else { bend / 2.0 };
        let is_ribbon = order.trail.blade.is_none();
        let (from, to) = (last.tip - last.hilt, now.tip - now.hilt);
        let turn = Quat::from_rotation_arc(from.normalize_or(Vec3::X), to.normalize_or(Vec3::X));
        let at = |t: f32| {
            let hilt = last.hilt + step * t + bend * t * (1.0 - t);
            let length = from.length() + (to.length() - from.length()) * t;
            let blade = || Quat::IDENTITY.slerp(turn, t) * from.normalize_or_zero() * length;
            (hilt, if is_ribbon { (step + bend * (1.0 - 2.0 * t)).normalize_or_zero() } else { blade() })
        };
        let count = ((distance / PIECE).ceil() as usize).min(MOST_PIECES);
        let (mut start, mut spoke) = at(0.0);
        if is_ribbon && self.heading.dot(spoke) > 0.0 {
            spoke = self.heading;
        }
        let (color, width) = (order.trail.color, if is_ribbon { order.trail.width * recipe_pixel } else { 0.0 });
        for index in 0..count {
            let [t, end_t] = [index, index + 1].map(|index| index as f32 / count as f32);
            let ((end, end_spoke), [lag, end_lag]) = (at(end_t), [t, end_t].map(|t| (1.0 - t) * order.seconds));
            add(start, TrailBody { color, spoke, lag, to_end: end - start, end_lag, end_spoke, width });
            (start, spoke) = (end, end_spoke);
        }
        self.heading = spoke;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(blade: bool, sections: impl IntoIterator<Item = Section>) -> Vec<(Vec3, TrailBody)> {
        let launch = Launch { life: 1.0, ..Launch::default() };
        let trail = Trail { color: Rgba::ONE, width: 10.0, lifetime: 1.0, blade: blade.then(|| Handle::new(())) };
        let order = TrailOrder { launch, trail, target: NodeId(1), request: None, seconds: 0.02 };
        let (mut path, mut pieces) = (Path::default(), Vec::new());
        sections.into_iter().for_each(|now| path.extend(now, &order, 1.0, |start, body| pieces.push((start, body))));
        pieces
    }

    #[test]
    fn a_swing_of_three_frames_is_a_round_arc() {
        let swing = [0.0_f32, 1.0, 2.0, 3.0]
            .map(|angle| Section { hilt: Vec3::ZERO, tip: Vec3::new(angle.cos(), angle.sin(), 0.0) * 80.0 });
        let pieces = pieces(true, swing);
        assert!(pieces.len() > 20 && pieces.iter().all(|(_, body)| (body.spoke.length() - 80.0).abs() < 0.1));
        assert!(pieces.iter().all(|(_, body)| body.spoke.distance(body.end_spoke) < 10.0));
    }

    #[test]
    fn a_teleport_leaves_a_gap_and_a_fast_flight_does_not() {
        let length = |xs: &[f32]| {
            let sections = xs.iter().map(|&x| Section { hilt: Vec3::X * x, tip: Vec3::X * x });
            pieces(false, sections).iter().map(|(_, body)| body.to_end.x).sum::<f32>().round()
        };
        assert_eq!(length(&[0.0, 10.0, 20.0, 500.0, 510.0]), 30.0);
        assert_eq!(length(&[0.0, 150.0, 450.0, 750.0]), 750.0);
        assert_eq!(length(&[0.0, 300.0, 600.0, 900.0]), 600.0);
    }
}

use glam::Vec2;

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::Totals;

/// The fraction of the duration that a visual knockback spends moving out. It returns in the rest.
const OUTWARD: f32 = 0.2;

/// Draws the target pushed along the hit direction and brings it back. With `move_body`, really moves the node.
pub struct Knockback {
    pub distance: f32,
    pub move_body: bool,
    /// Used where the play has no direction.
    pub direction: Vec2,
    pub reverse: bool,
}

#[derive(Default)]
pub struct KnockbackState {
    /// The fraction of the distance that a real body has been moved.
    moved: f32,
}

impl Effect for Knockback {
    type State = KnockbackState;

    fn facts(&self) -> Facts {
        let (obeys, guarded, held_at) = if self.move_body {
            (Obeys::Nothing, Guarded::Not, HeldAt::Never)
        } else {
            (Obeys::Motion, Guarded::TargetMotion, HeldAt::PeakAfter(OUTWARD))
        };
        Facts { waits_for_hit_stop: true, ..Facts::new(Scope::Target, obeys, guarded, held_at) }
    }

    fn tick(&self, frame: &mut Frame, state: &mut KnockbackState, totals: &mut Totals) -> Life {
        let way = frame.hit.direction_or(self.direction);
        let throw = way * self.distance * frame.strength() * if self.reverse { -1.0 } else { 1.0 };
        if !self.move_body {
            return frame.for_duration(|t| {
                frame.target(totals).shift(throw * frame.common.easing.pulse(t, OUTWARD) * frame.setting());
            });
        }
        // Steps are differences of one curve, so they add up to the distance at any frame rate.
        let over = frame.has_lasted(frame.common.duration);
        let done = match (frame.run.age > 0.0, over) {
            (_, true) => 1.0,
            (true, false) => frame.common.easing.done(frame.progress()),
            (false, false) => 0.0,
        };
        totals.pushes.extend(frame.hit.target.map(|target| (target, throw * (done - state.moved))));
        state.moved = done;
        if over { Life::Over } else { Life::Running }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;
    use crate::testing::*;

    const RECOIL: Knockback = Knockback { distance: 40.0, move_body: false, direction: Vec2::Y, reverse: false };

    #[test]
    fn a_recoil_goes_out_and_comes_back() {
        let seen = track(RECOIL, 0.5, |totals| node(totals).offset().x);
        assert!(seen[0] == 0.0 && (seen[6] - 40.0).abs() < 1e-3 && seen[30] == 0.0);
    }

    #[test]
    fn no_setting_changes_a_real_distance() {
        let (still, real) = (Settings { motion: 0.0, ..Settings::default() }, Knockback { move_body: true, ..RECOIL });
        let steps = track_with(still, real, 0.13, |totals| totals.pushes[0].1.x);
        assert!((steps.iter().sum::<f32>() - 40.0).abs() < 1e-4);
    }
}

use glam::{Vec2, Vec3};

use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::hit::Hit;
use crate::ids::NodeId;
use crate::shared::springs::Spring;
use crate::totals::{BonePose, PoseTotals, Totals};

/// The fraction of the duration for which a `ThereAndBack` pose is pulled away from rest.
const OUTWARD: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoseMode {
    ThereAndBack,
    Entrance,
    Exit,
}

/// Draws the target moved, turned, scaled, faded and tinted, on a spring.
pub struct Pose {
    pub mode: PoseMode,
    /// In a recipe's pixels: right, down, and toward the camera.
    pub offset: Vec3,
    /// In radians, about the same axes as `offset`. A positive z turns clockwise.
    pub rotation: Vec3,
    pub scale: Vec3,
    pub opacity: f32,
    /// The alpha is the strength of the tint.
    pub tint: Rgba,
    pub bounce: f32,
    pub in_front: bool,
    /// The bone that moves, in place of the whole target.
    pub bone: Option<Handle<kind::BoneName>>,
}

#[derive(Default)]
pub struct PoseState {
    /// Whether the play has held the pose at any time.
    was_held: bool,
}

impl Pose {
    /// The position that this run pulls the spring to: the full pose, or 0 for rest.
    fn goal(&self, frame: &Frame, state: &PoseState) -> f32 {
        let is_out = match self.mode {
            _ if frame.is_held() => true,
            // A pose that was held comes back on its release.
            _ if state.was_held => false,
            PoseMode::ThereAndBack => !frame.has_lasted(OUTWARD * frame.common.duration),
            PoseMode::Entrance => false,
            PoseMode::Exit => true,
        };
        if is_out { self.full(frame) } else { 0.0 }
    }

    /// The spring position of the full pose at this play's strength.
    fn full(&self, frame: &Frame) -> f32 {
        frame.common.strength * frame.hit.strength
    }

    /// Adds the pose to the target's totals, at the spring's `position`: 0 is rest, and 1 is the pose.
    fn show(&self, position: f32, frame: &Frame, state: &PoseState, totals: &mut Totals) {
        let (hit, node) = (frame.hit, frame.target(totals));
        let (moved, shown) = (position * frame.fade() * frame.setting(), (position * frame.fade()).clamp(0.0, 1.0));
        // A fade is at full strength from a motion setting of 0.25 on, so a target still fades in with reduced motion.
        let motion = (frame.setting() * 4.0).min(1.0);
        // A held tint shows a game state. It is neither motion nor a flash, so no setting weakens it.
        let is_state = frame.is_held() || state.was_held;
        node.tint.add(self.tint, shown * if is_state { 1.0 } else { motion });
        if moved == 0.0 {
            return;
        }
        let hidden = (1.0 - self.opacity) * shown * motion;
        node.hide(hidden, hidden);
        node.blinks_off |= hidden > 0.9;
        match self.bone.clone().zip(hit.target) {
            None => self.add_to(node.pose.get_or_insert_default(), hit, hit.lift(Vec2::X), position, moved),
            Some((bone, target)) => {
                // A flinch is written for a blow from the left, and turns with the real blow.
                let (mut pose, along) = (PoseTotals::default(), hit.direction.with_y(0.0));
                self.add_to(&mut pose, hit, along.normalize_or(hit.lift(Vec2::X)), position, moved);
                totals.bones.push(BonePose { target, bone, request: hit.request.clone(), pose });
            }
        }
    }

    /// Adds `moved` times the pose to `pose`. `right` is the direction of the pose's x, on the canvas or in the world.
    fn add_to(&self, pose: &mut PoseTotals, hit: &Hit, right: Vec3, position: f32, moved: f32) {
        let lift = |vector: Vec3| right * vector.x - hit.up() * vector.y;
        let (clockwise, tumble) = (hit.up().cross(right), if hit.is_3d() { lift(self.rotation) } else { Vec3::ZERO });
        pose.turn += (tumble + clockwise * self.rotation.z) * moved;
        // An overshoot past a scale of zero would mirror the target.
        pose.scale *= Vec3::ONE.lerp(self.scale, moved).max(self.scale.min(Vec3::ZERO));
        match hit.options.from.filter(|_| self.mode == PoseMode::Entrance) {
            Some(from) => pose.toward = (from, moved),
            None => pose.offset += (lift(self.offset) - clockwise * self.offset.z) * moved,
        }
        if self.in_front {
            pose.in_front = pose.in_front.max(position.clamp(0.01, 1.0));
        }
    }
}

fn spring<'a>(frame: &'a mut Frame) -> &'a mut Spring {
    frame.shared.springs.of(frame.hit.target.unwrap_or(NodeId(0)), frame.key)
}

impl Effect for Pose {
    type State = PoseState;

    fn facts(&self) -> Facts {
        let guarded =
            if self.opacity < 1.0 || self.tint.w > 0.0 { Guarded::TargetLight } else { Guarded::TargetMotion };
        let held_at = HeldAt::Progress(if self.mode == PoseMode::ThereAndBack { OUTWARD } else { 0.0 });
        Facts {
            shows_early: self.mode == PoseMode::Entrance,
            ..Facts::new(Scope::Target, Obeys::Motion, guarded, held_at)
        }
    }

    fn wait(&self, frame: &mut Frame, totals: &mut Totals) {
        self.show(self.full(frame), frame, &PoseState::default(), totals);
    }

    fn tick(&self, frame: &mut Frame, state: &mut PoseState, totals: &mut Totals) -> Life {
        state.was_held |= frame.is_held();
        let (id, goal, full, is_first) = (frame.id(), self.goal(frame, state), self.full(frame), frame.is_first());
        let (is_entrance, is_held, duration) =
            (self.mode == PoseMode::Entrance, frame.is_held(), frame.common.duration);
        // An entrance starts in its pose. Other modes advance one frame at once, so that their first frame shows.
        let seconds = if is_first && !is_entrance { 1.0 / 60.0 } else { frame.run.delta };
        let (is_exit, spring) = (self.mode == PoseMode::Exit && goal > 0.0, spring(frame));
        if is_first || is_held {
            spring.leader = id;
        }
        if is_first && is_entrance {
            (spring.position, spring.velocity) = (full, 0.0);
        }
        if spring.leader != id && goal == 0.0 && !is_held {
            return Life::Over;
        }
        if !spring.pull(goal) {
            return if is_exit && !is_held && spring.position >= goal { Life::Over } else { Life::Running };
        }
        let has_settled = spring.advance(seconds, duration, self.bounce);
        let position = spring.position;
        let has_left = is_exit && position >= goal;
        if !is_held && (has_left || (has_settled && position == 0.0 && goal == 0.0)) {
            return Life::Over;
        }
        self.show(position, frame, state, totals);
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, state: &mut PoseState, totals: &mut Totals) {
        let goal = self.goal(frame, state);
        let spring = spring(frame);
        if spring.pull(goal) {
            self.show(spring.position, frame, state, totals);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hit::Hit;
    use crate::runner::Runner;
    use crate::testing::*;

    fn lift(mode: PoseMode) -> Pose {
        let (offset, rotation, scale) = (Vec3::X * 100.0, Vec3::ZERO, Vec3::ONE);
        Pose { mode, offset, rotation, scale, opacity: 1.0, tint: Rgba::ZERO, bounce: 0.4, in_front: false, bone: None }
    }

    fn offset(totals: &Totals) -> f32 {
        node(totals).pose.unwrap_or_default().offset.x
    }

    #[test]
    fn each_mode_goes_its_way_and_ends() {
        let [there, entrance, exit] =
            [PoseMode::ThereAndBack, PoseMode::Entrance, PoseMode::Exit].map(|mode| track(lift(mode), 0.5, offset));
        assert!(there[0] > 0.0 && there[8] > 95.0 && there[there.len() - 2].abs() < 0.2 && there.len() < 45);
        assert!(entrance[0] == 100.0 && entrance[entrance.len() - 2].abs() < 0.2 && entrance.len() < 35);
        assert!(exit[..exit.len() - 1].is_sorted() && exit[exit.len() - 2] > 85.0);
    }

    #[test]
    fn it_keeps_its_velocity_through_any_holds_and_releases() {
        let (mut runner, pose) = (Runner::new(1), spec(lift(PoseMode::ThereAndBack), lasting(2.0)));
        let (mut rng, mut held, mut seen) = (fastrand::Rng::with_seed(1), None, vec![0.0]);
        for _ in 0..600 {
            if rng.f32() < 0.08 {
                match held.take() {
                    Some(id) => runner.release(id),
                    None => held = runner.play([&pose], Hit { is_held: true, ..hit() }, &[]),
                }
            }
            frame(&mut runner);
            seen.push(offset(runner.totals()));
            assert!(runner.play_count() <= 2);
        }
        assert!(seen.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() < 2.5));
        assert!(seen.iter().any(|&offset| offset > 90.0));
    }
}

//! The springs that poses move on. Plays of one pose on one target share a spring, so it keeps its velocity.

use crate::ids::NodeId;
use crate::node_map::NodeMap;

/// Nearer to its goal than this, a spring has settled.
const SETTLED: f32 = 5e-4;

#[derive(Clone, Copy, Default)]
pub struct Spring {
    /// 0 at rest, and 1 in the pose.
    pub position: f32,
    pub velocity: f32,
    /// The id of the run that returns the spring to rest: a run that holds it, or else the latest to start.
    pub leader: u64,
    /// The highest goal among this frame's runs. `None` until a run pulls.
    goal: Option<f32>,
    /// The highest goal of the previous frame.
    last_goal: f32,
}

impl Spring {
    /// Adds a run's `goal`. Returns whether this is the frame's first call: that run moves and shows the spring.
    pub fn pull(&mut self, goal: f32) -> bool {
        self.goal.replace(self.goal.map_or(goal, |other| other.max(goal))).is_none()
    }

    /// Moves the spring on by `seconds`, and returns whether it has settled at its goal. It uses the exact solution of
    /// a damped spring, so the motion is the same at any frame rate.
    ///
    /// It settles in about `duration`, and `bounce` goes from 0, no overshoot, to 1.
    pub fn advance(&mut self, seconds: f32, duration: f32, bounce: f32) -> bool {
        let goal = self.goal.unwrap_or(0.0).max(self.last_goal);
        if (self.position, self.velocity) == (goal, 0.0) {
            return true;
        }
        let damping = (1.0 - 0.85 * bounce).min(0.999);
        let decay = (7.0 + 2.5 * damping) / duration.max(1e-3);
        let swing = decay / damping * (1.0 - damping * damping).sqrt();
        let (left, (sin, cos)) = (libm::expf(-decay * seconds), libm::sincosf(swing * seconds));
        let (away, across) = (self.position - goal, (self.velocity + decay * (self.position - goal)) / swing);
        self.position = goal + left * (away * cos + across * sin);
        self.velocity = left * swing * (across * cos - away * sin) - decay * (self.position - goal);
        let has_settled = (self.position - goal).abs().max(self.velocity.abs() * damping / decay) < SETTLED;
        if has_settled {
            (self.position, self.velocity) = (goal, 0.0);
        }
        has_settled
    }
}

/// By target and effect.
#[derive(Default)]
pub struct Springs(NodeMap<Spring, (NodeId, i64)>);

impl Springs {
    /// Drops the springs that no run has pulled since the last call.
    pub(crate) fn begin_frame(&mut self) {
        self.0.retain(|_, spring| spring.goal.take().map(|goal| spring.last_goal = goal).is_some());
    }

    pub(crate) fn forget(&mut self, target: NodeId) {
        self.0.retain(|(own, _), _| own != target);
    }

    pub(crate) fn of(&mut self, target: NodeId, effect: i64) -> &mut Spring {
        self.0.get_or_insert_with((target, effect), Spring::default)
    }
}

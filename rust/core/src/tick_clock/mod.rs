//! Delays the engine's physics ticks, and leaves each tick the delta that the game expects.
//!
//! The engine adds each frame's real seconds to a backlog. It runs one tick for each `1 / rate` seconds in it,
//! with a delta of `scale / rate`, and gives `_process` the frame's seconds times `scale`. It reads the rate and the
//! scale as a frame starts, so [`TickClock`] chooses both anew for each frame:
//!
//! - At a rate of 1 no tick comes for a second, and the backlog grows.
//! - To get a tick again, the rate is set so that the whole backlog is one tick, and the scale so that this tick has
//!   the usual delta.

#[cfg(test)]
mod tests;

use crate::time::FULL_STOP_BELOW;

/// The fraction of the game's speed that `_process` keeps in a full stop. At 0, code that divides by `delta` gets NaN.
const STOPPED: f64 = 1e-6;

/// Replaces `STOPPED` on a frame with a hidden tick. The tree's timers count that tick, so its delta must be too small
/// to change them.
const STOPPED_FOR_TICK: f64 = 1e-18;

/// The lowest time scale that physics survives. Below it, joints blow up.
const LOWEST_FOR_PHYSICS: f64 = 0.05;

/// The engine's jitter fix repeats the tick pattern of this many past frames. It stays off until that many frames have
/// run normally.
const JITTER_HISTORY: u32 = 12;

/// A safety margin against rounding when ticks are counted, as a fraction of a tick.
const MARGIN: f64 = 1e-6;

/// The most frames that `lost_process_time` simulates at the end of a stop.
const LOOK_AHEAD: usize = 64;

/// How the game should run on the next frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    /// The fraction of the usual number of ticks that should run. 0 is a full stop.
    pub pace: f64,
    /// The time scale that each tick's delta should have.
    pub scale: f64,
    /// The game's own ticks per second.
    pub rate: i32,
    /// Whether the picture depends on how far the next tick is, as it does under physics interpolation.
    pub interpolates: bool,
}

impl Speed {
    /// Slows this speed to `fraction` of itself. Ticks keep their delta and come less often, unless that would look
    /// choppy. In that case, a slow motion without physics interpolation, the time scale is lowered instead.
    pub fn slowed(self, fraction: f64, is_hit_stop: bool) -> Self {
        let full_stop = f64::from(FULL_STOP_BELOW);
        if fraction < full_stop {
            Self { pace: 0.0, ..self }
        } else if is_hit_stop || self.interpolates || self.scale * fraction < full_stop {
            Self { pace: fraction, ..self }
        } else {
            Self { scale: self.scale * fraction, ..self }
        }
    }

    /// Like [`Self::slowed`], for a game that needs every tick on time: only the deltas shrink.
    pub fn slowed_with_all_ticks(self, fraction: f64) -> Self {
        Self { scale: (self.scale * fraction).max(self.scale.min(LOWEST_FOR_PHYSICS)), ..self }
    }
}

/// What the engine should read at the start of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FramePlan {
    pub rate: i32,
    pub scale: f64,
    /// Whether the engine's jitter fix must be off, because it would move ticks between frames.
    pub needs_exact_ticks: bool,
    /// Whether the frame should have no tick. A tick that runs anyway has the wrong delta, and must be hidden from the
    /// game.
    pub hides_ticks: bool,
    /// Whether physics interpolation must be reset, because the engine's interpolation fraction is meaningless from
    /// this frame on.
    pub resets_interpolation: bool,
    /// How fast game time passes, in ticks per real second.
    ticks_per_second: f64,
    /// Whether the engine runs at the game's own tick rate again, with no more correction needed.
    is_free: bool,
}

/// What the engine did with a [`FramePlan`].
#[derive(Clone, Copy, Debug)]
pub struct FrameOutcome {
    pub seconds: f64,
    pub ticks: u64,
    /// The engine's physics interpolation fraction.
    pub fraction: f64,
}

/// Mirrors the engine's backlog, and plans the tick rate and the time scale of each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct TickClock {
    /// The real seconds that the engine has not yet turned into ticks.
    backlog: f64,
    /// The tick rate of the latest frame.
    rate: i32,
    /// How far game time is past the latest tick, as a fraction of a tick. It stands still in a stop.
    phase: f64,
    /// How far the engine's phase was ahead of `phase` when the game got its rate back. The next stop takes that
    /// error back, so errors don't add up.
    lead: f64,
    /// Whether the latest frame ran on a planned tick rate instead of the game's own.
    is_steering: bool,
    /// Whether physics interpolation has been reset, and no tick has run since.
    is_picture_at_rest: bool,
    /// Whether `_process` is still owed the time that it will lose at the end of a stop. See `lost_process_time`.
    owes_process_time: bool,
    /// The frames for which the jitter fix still has to stay off.
    exact_frames_left: u32,
}

impl TickClock {
    /// Starts from the engine's present tick rate and interpolation fraction.
    pub fn start(&mut self, rate: i32, fraction: f64) {
        *self = Self { lead: self.lead, ..Self::default() };
        self.follow_engine(rate, fraction);
    }

    /// Whether the engine can run by itself again.
    pub fn is_idle(&self) -> bool {
        !self.is_steering && self.exact_frames_left == 0
    }

    /// Whether the engine may have taken a tick from the backlog, judged from the fraction at the start of a frame.
    ///
    /// `real_seconds` is the time since the frame before began. The engine smooths that time, hence the margin.
    pub fn may_have_ticked(&self, plan: &FramePlan, fraction: f64, real_seconds: f64) -> bool {
        let rate = f64::from(plan.rate);
        fraction / rate <= self.backlog || real_seconds * rate >= 0.5
    }

    /// The plan for a frame that is expected to take `seconds`. If that is wrong, a tick comes a frame early or late.
    pub fn plan(&self, speed: Speed, seconds: f64) -> FramePlan {
        if speed.pace == 0.0 {
            return self.plan_stop(speed, seconds);
        }
        if self.owes_process_time && self.is_picture_moving(speed) && self.due(speed, seconds) < 1.0 {
            // Interpolated nodes are ahead of game time, so they finish their motion before the next tick is due.
            return self.gliding(self.without_ticks(speed, speed.scale * speed.pace), seconds);
        }
        if self.owes_process_time && self.has_room(seconds * 2.0) && self.due(speed, seconds) >= 1.0 {
            let scale = self.lost_process_time(speed, seconds) / seconds;
            if scale > speed.scale * 0.01 {
                return FramePlan { ticks_per_second: 0.0, ..self.without_ticks(speed, scale) };
            }
        }
        self.plan_running(speed, seconds)
    }

    /// Plans a stopped frame that forces one tick. The caller must hide that tick from the game.
    pub fn plan_hidden_tick(&self, speed: Speed, seconds: f64) -> FramePlan {
        let rate = (1.2 / (self.backlog + seconds)).ceil() as i32;
        FramePlan { rate, ticks_per_second: 0.0, ..self.without_ticks(speed, speed.scale * STOPPED_FOR_TICK) }
    }

    /// Updates the clock with what the engine really did on a frame that ran with `plan`.
    pub fn finish_frame(&mut self, speed: Speed, plan: &FramePlan, outcome: FrameOutcome) {
        let ticks = if plan.hides_ticks { 0 } else { outcome.ticks };
        self.phase = (self.phase + outcome.seconds * plan.ticks_per_second - ticks as f64).clamp(-1.0, 2.0);
        self.is_picture_at_rest = plan.resets_interpolation || (self.is_picture_at_rest && ticks == 0);
        self.owes_process_time =
            speed.pace == 0.0 || (self.owes_process_time && ticks == 0 && plan.ticks_per_second > 0.0);
        // In interpolated slow motion the rate stays even, and game time follows the engine's fraction.
        if self.is_picture_moving(speed) && !plan.hides_ticks && speed.pace < 1.0 {
            self.phase = outcome.fraction;
        }
        if plan.is_free {
            if self.is_steering {
                self.lead = (outcome.fraction - self.phase).clamp(-1.0, 1.0);
            }
            (self.is_steering, self.is_picture_at_rest) = (false, false);
            self.exact_frames_left = self.exact_frames_left.saturating_sub(1);
            self.follow_engine(plan.rate, outcome.fraction);
        } else {
            (self.backlog, self.rate) = (outcome.fraction / f64::from(plan.rate), plan.rate);
            (self.is_steering, self.exact_frames_left) = (true, JITTER_HISTORY);
        }
    }

    /// Copies the backlog and the phase from an engine that runs at the game's own rate.
    fn follow_engine(&mut self, rate: i32, fraction: f64) {
        (self.backlog, self.rate) = (fraction / f64::from(rate), rate);
        // The jitter fix can leave a whole tick in the backlog, which is not due yet.
        self.phase = fraction.min(1.0 - 100.0 * MARGIN) - self.lead;
    }

    fn plan_stop(&self, speed: Speed, seconds: f64) -> FramePlan {
        let fraction = if self.has_room(seconds) { STOPPED } else { STOPPED_FOR_TICK };
        self.gliding(FramePlan { ticks_per_second: 0.0, ..self.without_ticks(speed, speed.scale * fraction) }, seconds)
    }

    /// Delays the interpolation reset in `plan` while no tick is near. Interpolated nodes then keep moving toward the
    /// latest tick at their usual speed, instead of jumping there.
    fn gliding(&self, plan: FramePlan, seconds: f64) -> FramePlan {
        let can_glide = plan.resets_interpolation && (self.backlog + seconds * 1.25) * f64::from(self.rate) < 1.0;
        if can_glide { FramePlan { rate: self.rate, resets_interpolation: false, ..plan } } else { plan }
    }

    /// Whether interpolated nodes are still moving between two ticks.
    fn is_picture_moving(&self, speed: Speed) -> bool {
        speed.interpolates && !self.is_picture_at_rest
    }

    /// Plans a frame outside a full stop. It picks the rate that turns the backlog into exactly the ticks that are due,
    /// and returns to the game's own rate once that gives the same result.
    fn plan_running(&self, speed: Speed, seconds: f64) -> FramePlan {
        let is_at_full_pace = speed.pace >= 1.0;
        if is_at_full_pace && !self.is_steering {
            return self.with_rate(speed, speed.rate, true);
        }
        let (due, backlog) = (self.due(speed, seconds), self.backlog + seconds);
        let is_picture_moving = self.is_picture_moving(speed);
        let gives_due_ticks = due >= 1.0 && backlog * f64::from(speed.rate) < due.floor() + 1.0;
        if is_at_full_pace && !speed.interpolates && gives_due_ticks {
            return self.with_rate(speed, speed.rate, true);
        }
        if due < 1.0 && !is_picture_moving && self.has_room(seconds) {
            return self.without_ticks(speed, speed.scale * speed.pace);
        }
        let ticks = if is_picture_moving { due.floor() } else { due.floor().max(1.0) };
        let full_rate = f64::from(speed.rate);
        let ideal = if speed.interpolates {
            // The engine's fraction should match game time. If interpolated nodes are ahead of that time, they wait.
            let shown = if is_picture_moving { self.backlog * f64::from(self.rate) } else { 0.0 };
            due.max(shown) / backlog
        } else {
            // The backlog that remains should equal the phase. With a tick on each frame, half a tick is safest.
            let phase = if seconds * full_rate > 0.9 { 0.5 } else { due.fract() };
            ticks / (backlog - phase / full_rate).max(MARGIN)
        };
        let (lowest, highest) = (((ticks + MARGIN) / backlog).ceil(), ((ticks + 1.0 - MARGIN) / backlog).floor());
        let rate = ideal.round().min(highest).max(lowest).clamp(1.0, full_rate);
        if is_at_full_pace && speed.interpolates && rate >= full_rate * 0.98 {
            return self.with_rate(speed, speed.rate, true);
        }
        if ticks == 0.0 {
            return self.with_rate(speed, rate as i32, false);
        }
        // At a few rates, no scale gives exactly the usual delta. A nearby rate is used then, because an exact delta
        // matters more than smooth motion.
        let near = [0, 1, -1, 2, -2, 3, -3].map(|step| rate as i32 + step);
        let mut exact = near.into_iter().filter(|&rate| rate > 0 && exact_scale(speed, rate).is_some());
        let fitting = exact.clone().find(|&rate| (lowest..=highest).contains(&f64::from(rate)));
        self.with_rate(speed, fitting.or_else(|| exact.next()).unwrap_or(rate as i32), false)
    }

    /// How many ticks are due after a frame of `seconds`, including the fraction of the next one.
    fn due(&self, speed: Speed, seconds: f64) -> f64 {
        (self.phase + seconds * f64::from(speed.rate) * speed.pace + MARGIN).max(0.0)
    }

    /// Whether a frame of `seconds` at a rate of 1 is sure to run no tick.
    fn has_room(&self, seconds: f64) -> bool {
        self.backlog + seconds < 0.95
    }

    /// The seconds that `_process` will lose over the frames that end a stop. Those frames have a lowered rate, and so
    /// a lowered scale. A frame with no tick adds this time beforehand, because no later frame can.
    fn lost_process_time(&self, speed: Speed, seconds: f64) -> f64 {
        let mut clock = Self { backlog: self.backlog + seconds, owes_process_time: false, ..*self };
        let mut lost = 0.0;
        for _ in 0..if speed.pace < 1.0 { 1 } else { LOOK_AHEAD } {
            let plan = clock.plan_running(speed, seconds);
            if plan.is_free {
                break;
            }
            lost += seconds * (speed.scale * speed.pace - plan.scale);
            let reached = (clock.backlog + seconds) * f64::from(plan.rate);
            clock.finish_frame(
                speed,
                &plan,
                FrameOutcome { seconds, ticks: reached as u64, fraction: reached.fract() },
            );
        }
        lost
    }

    /// A plan with a rate of 1, which runs no tick, and with the time scale `scale` for `_process`.
    fn without_ticks(&self, speed: Speed, scale: f64) -> FramePlan {
        let resets_interpolation = self.is_picture_moving(speed);
        FramePlan { scale, hides_ticks: true, resets_interpolation, ..self.with_rate(speed, 1, false) }
    }

    /// A plan with this tick rate, and with the time scale that gives each tick its usual delta.
    fn with_rate(&self, speed: Speed, rate: i32, is_free: bool) -> FramePlan {
        FramePlan {
            rate,
            scale: exact_scale(speed, rate).unwrap_or(speed.scale * f64::from(rate) / f64::from(speed.rate)),
            needs_exact_ticks: !is_free || !self.is_idle(),
            hides_ticks: false,
            resets_interpolation: false,
            ticks_per_second: f64::from(speed.rate) * speed.pace,
            is_free,
        }
    }
}

/// The time scale at which the engine's arithmetic gives a tick at `rate` the usual delta, to the last bit.
fn exact_scale(speed: Speed, rate: i32) -> Option<f64> {
    let delta = |rate: i32, scale: f64| 1.0 / f64::from(rate) * scale;
    let near = speed.scale * (f64::from(rate) / f64::from(speed.rate));
    let choices = [near, near.next_up(), near.next_down(), near.next_up().next_up(), near.next_down().next_down()];
    choices.into_iter().find(|&scale| delta(rate, scale) == delta(speed.rate, speed.scale))
}

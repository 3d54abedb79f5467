//! How much unscaled time each frame counts for.

use godot::classes::tween::TweenPauseMode;
use godot::classes::{Engine, Time, Tween};
use godot::prelude::*;
use impact_core::time::HitchFilter;

pub struct FrameTimer {
    /// Whether to use the engine's frame step and not the wall clock, as in Movie Maker mode.
    pub counts_frames: bool,
    /// For the editor's scrubbing: frames don't advance the time, and only `given_step` does.
    pub is_by_hand: bool,
    pub given_step: Option<f32>,
    /// When the last pass ran.
    microseconds: u64,
    frame: Option<u64>,
    /// A tween that measures the engine's unscaled step, with its elapsed time as last read. The engine gives that step
    /// only to a tween or timer that ignores the time scale.
    stopwatch: Option<(Gd<Tween>, f64)>,
    frame_step: f32,
    pace: HitchFilter,
}

impl FrameTimer {
    pub fn new() -> Self {
        let counts_frames = !Engine::singleton().get_write_movie_path().is_empty();
        Self {
            counts_frames,
            is_by_hand: false,
            given_step: None,
            microseconds: 0,
            frame: None,
            stopwatch: None,
            frame_step: 1.0 / 60.0,
            pace: HitchFilter::default(),
        }
    }

    /// Restarts the timer after a sleep, and returns the seconds since the last pass. `delta` is the game's latest.
    pub fn wake(&mut self, delta: f64) -> f32 {
        // If the time scale was lowered since that frame began, dividing by it would make the frame seem long.
        self.pace = HitchFilter::steady((delta / Engine::singleton().get_time_scale().max(1.0)) as f32);
        let frames = self.frame.map_or(u64::MAX, |last| Engine::singleton().get_process_frames() - last);
        let real = self.lap();
        if self.counts_frames { frames.saturating_sub(1) as f32 * self.frame_step } else { real }
    }

    pub fn sleep(&mut self) {
        if let Some((mut tween, _)) = self.stopwatch.take() {
            tween.kill();
        }
    }

    /// The unscaled seconds that this frame counts for. `None` if the frame has already had its pass.
    pub fn step(&mut self, tree: &mut Gd<SceneTree>) -> Option<f32> {
        if self.is_by_hand {
            return self.given_step.take();
        }
        let frame = Engine::singleton().get_process_frames();
        if self.frame.replace(frame) == Some(frame) {
            return None;
        }
        let real = self.lap();
        let seconds = if self.counts_frames { self.engine_step(tree) } else { real };
        Some(self.pace.count(seconds))
    }

    /// The wall-clock seconds since the last call.
    fn lap(&mut self) -> f32 {
        let now = Time::singleton().get_ticks_usec();
        (now - std::mem::replace(&mut self.microseconds, now)) as f32 * 1e-6
    }

    /// The engine's unscaled step. Tweens run after the pass, so this is the step of the frame before.
    fn engine_step(&mut self, tree: &mut Gd<SceneTree>) -> f32 {
        if let Some((tween, seen)) = self.stopwatch.as_mut().filter(|(tween, _)| tween.is_valid()) {
            let elapsed = tween.get_total_elapsed_time();
            self.frame_step = (elapsed - std::mem::replace(seen, elapsed)) as f32;
        } else if let Some(mut tween) = tree.create_tween() {
            tween.set_ignore_time_scale();
            tween.set_pause_mode(TweenPauseMode::PROCESS);
            tween.tween_interval(1e9);
            self.stopwatch = Some((tween, 0.0));
        }
        self.frame_step
    }
}

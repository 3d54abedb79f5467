//! A displayed value that eases toward a real value, for a counter or a bar's trail.

use godot::prelude::*;
use impact_core::settings::Settings;

use crate::control::time;
use crate::server::Runtime;

#[derive(Default)]
pub struct CatchUp {
    pub shown: f64,
    from: f64,
    /// The seconds since the easing began. Negative during the delay.
    age: f64,
}

impl CatchUp {
    /// Starts a new easing from the displayed value, after `delay` seconds.
    pub fn restart(&mut self, delay: f64) {
        (self.from, self.age) = (self.shown, -delay);
    }

    /// Advances by one frame of `node`, in real time. Returns whether the displayed value has reached `value`.
    ///
    /// With the player's motion setting at 0, the displayed value jumps to `value` at once.
    pub fn advance(&mut self, node: &Node, value: f64, duration: f64) -> bool {
        let scale = time::effective_scale();
        self.age += if scale > 0.0 { node.get_process_delta_time() / scale } else { 1.0 / 60.0 };
        let has_arrived = is_motion_off() || self.age + 1e-6 >= duration || !(self.from - value).is_finite();
        let left = if has_arrived { 0.0 } else { (1.0 - self.age.max(0.0) / duration.max(1e-6)).powi(3) };
        self.shown = if has_arrived { value } else { value + (self.from - value) * left };
        has_arrived
    }
}

fn is_motion_off() -> bool {
    Runtime::main().is_some_and(|runtime| Settings::from(runtime.choices.get()).motion == 0.0)
}

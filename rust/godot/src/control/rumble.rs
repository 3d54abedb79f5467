//! Runs the gamepads' motors.

use godot::classes::Input;
use godot::prelude::*;
use impact_core::totals::Motors;

/// Each order runs out by itself, so a game that hangs doesn't rumble on.
const ORDER_SECONDS: f32 = 0.25;

#[derive(Default)]
pub struct Rumble {
    /// The last order for each gamepad, and its age.
    running: Vec<(Motors, f32)>,
}

impl Rumble {
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn apply(&mut self, wanted: &[Motors], seconds: f32) {
        let wanted = || wanted.iter().filter(|motors| motors.weak > 0.0 || motors.strong > 0.0);
        self.running.retain_mut(|(last, age)| {
            *age += seconds;
            let now = wanted().find(|motors| motors.device == last.device);
            if now.is_none() {
                Input::singleton().stop_joy_vibration(last.device);
            }
            now == Some(last) && *age < ORDER_SECONDS / 2.0
        });
        for &motors in wanted() {
            if self.running.iter().all(|(last, _)| last.device != motors.device) {
                let mut input = Input::singleton();
                input.start_joy_vibration_ex(motors.device, motors.weak, motors.strong).duration(ORDER_SECONDS).done();
                self.running.push((motors, 0.0));
            }
        }
    }
}

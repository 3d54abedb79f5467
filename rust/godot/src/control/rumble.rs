//! Runs the gamepads' motors, and a phone's.

use godot::classes::Input;
use godot::prelude::*;
use impact_core::totals::Motors;

/// The length of one vibration command. Each ends by itself, so that a game that hangs doesn't keep rumbling.
const ORDER_SECONDS: f32 = 0.25;
const PHONE_SECONDS: f32 = 0.05;

#[derive(Default)]
pub struct Rumble {
    /// The last command to each gamepad, and its age in seconds.
    running: Vec<(Motors, f32)>,
    /// The seconds until the phone needs its next command.
    phone_due: f32,
}

impl Rumble {
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// Vibrates the phone in short pulses, one after another, because its motor can't be stopped early.
    pub fn vibrate_phone(&mut self, wanted: &[Motors], seconds: f32) {
        let level = wanted.iter().map(|motors| motors.strong.max(motors.weak / 2.0)).fold(0.0, f32::max);
        self.phone_due = if level > 0.0 { self.phone_due - seconds } else { 0.0 };
        if level > 0.0 && self.phone_due <= 0.0 {
            self.phone_due = PHONE_SECONDS;
            Input::singleton()
                .vibrate_handheld_ex()
                .duration_ms((PHONE_SECONDS * 1250.0) as i32)
                .amplitude(level)
                .done();
        }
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

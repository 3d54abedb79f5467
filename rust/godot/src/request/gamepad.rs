//! Which gamepad rumbles when a play names none.

use std::cell::Cell;

use godot::classes::{Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion};
use godot::prelude::*;

#[derive(Default)]
pub struct Gamepad {
    last_used: Cell<Option<i32>>,
    first_connected: Cell<i32>,
    /// The frame on which `first_connected` was looked up.
    looked_up: Cell<Option<u64>>,
}

impl Gamepad {
    pub fn note(&self, event: Gd<InputEvent>) {
        let device = event.get_device();
        let is_used = match_class! { event,
            _ @ InputEventJoypadButton => true,
            // An idle stick drifts.
            motion @ InputEventJoypadMotion => motion.get_axis_value().abs() > 0.5,
            _ => false,
        };
        if is_used {
            self.last_used.set(Some(device));
        }
    }

    /// The gamepad that was used last, or else the first that is connected.
    pub fn device(&self, frame: u64) -> i32 {
        self.last_used.get().unwrap_or_else(|| {
            if self.looked_up.replace(Some(frame)) != Some(frame) {
                self.first_connected.set(Input::singleton().get_connected_joypads().get(0).unwrap_or(0) as i32);
            }
            self.first_connected.get()
        })
    }
}

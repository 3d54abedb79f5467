//! Binds a slider or a toggle button to one setting.

use godot::classes::{BaseButton, Control, Range};
use godot::prelude::*;

#[derive(Clone, Copy)]
pub struct Binding {
    pub control: InstanceId,
    pub setting: &'static str,
    /// The Range's latest limits and value, to tell the player's input from the game changing the limits.
    seen: Option<Scale>,
}

#[derive(Clone, Copy)]
struct Scale {
    min: f64,
    max: f64,
    value: f64,
}

impl Scale {
    fn of(range: &Gd<Range>) -> Self {
        // A scroll bar stops a page short of its maximum.
        Self { min: range.get_min(), max: range.get_max() - range.get_page(), value: range.get_value() }
    }
}

impl Binding {
    /// `None` for a control that can't show a setting.
    ///
    /// `moved` is called with the control's new value and its id. `rescaled` is called when a Range's limits change.
    pub fn new(mut control: Gd<Control>, setting: &'static str, moved: &Callable, rescaled: &Callable) -> Option<Self> {
        let moved = moved.bind(&[control.instance_id().to_variant()]);
        let listeners = match_class! { control.clone(),
            _ @ Range => vec![("value_changed", &moved), ("changed", rescaled)],
            button @ BaseButton => button.is_toggle_mode().then(|| vec![("toggled", &moved)])?,
            _ => return None,
        };
        for (signal, listener) in listeners {
            if !control.is_connected(signal, listener) {
                control.connect(signal, listener);
            }
        }
        Some(Self { control: control.instance_id(), setting, seen: None })
    }

    /// The control's value, from 0 to 1. `None` if a Range's value has only been clamped to new limits.
    pub fn read(&mut self) -> Option<f64> {
        match_class! { Gd::<Control>::try_from_instance_id(self.control).ok()?,
            range @ Range => {
                let now = Scale::of(&range);
                let is_squeezed = self.seen.replace(now).is_some_and(|old| {
                    let kept = old.value.min(now.max).max(now.min);
                    (old.min, old.max) != (now.min, now.max) && (now.value - kept).abs() <= range.get_step() / 2.0
                });
                (now.max > now.min && !is_squeezed).then(|| (now.value - now.min) / (now.max - now.min))
            },
            button @ BaseButton => Some(f64::from(u8::from(button.is_pressed()))),
            _ => None,
        }
    }

    /// Notes a Range's present state, after [`Self::write`].
    pub fn remember(&mut self) {
        self.seen = Gd::<Range>::try_from_instance_id(self.control).ok().map(|range| Scale::of(&range));
    }

    /// Sets the control to `level`, from 0 to 1. The control emits its signals, so the game's code may run.
    pub fn write(self, level: f64) {
        let Ok(control) = Gd::<Control>::try_from_instance_id(self.control) else { return };
        match_class! { control,
            mut range @ Range => {
                let Scale { min, max, .. } = Scale::of(&range);
                range.set_value(min + level * (max - min));
            },
            mut button @ BaseButton => button.set_pressed(level > 0.0),
            _ => {},
        }
    }
}

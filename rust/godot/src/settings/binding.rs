//! A control that shows one setting.

use godot::classes::{BaseButton, Control, Range};
use godot::prelude::*;

#[derive(Clone, Copy)]
pub struct Binding {
    pub control: InstanceId,
    pub setting: &'static str,
}

impl Binding {
    /// `listener` gets the control's new value and its id. `None` for a control that can't show a setting.
    pub fn new(mut control: Gd<Control>, setting: &'static str, listener: &Callable) -> Option<Self> {
        let signal = match_class! { control.clone(),
            _ @ Range => "value_changed",
            button @ BaseButton => button.is_toggle_mode().then_some("toggled")?,
            _ => return None,
        };
        let listener = listener.bind(&[control.instance_id().to_variant()]);
        if !control.is_connected(signal, &listener) {
            control.connect(signal, &listener);
        }
        Some(Self { control: control.instance_id(), setting })
    }

    /// From 0 to 1.
    pub fn read(self) -> Option<f64> {
        match_class! { Gd::<Control>::try_from_instance_id(self.control).ok()?,
            range @ Range => (span(&range) > 0.0).then(|| (range.get_value() - range.get_min()) / span(&range)),
            button @ BaseButton => Some(f64::from(u8::from(button.is_pressed()))),
            _ => None,
        }
    }

    pub fn write(self, level: f64) {
        let Ok(control) = Gd::<Control>::try_from_instance_id(self.control) else { return };
        match_class! { control,
            mut range @ Range => {
                let value = range.get_min() + level * span(&range);
                range.set_value(value);
            },
            mut button @ BaseButton => button.set_pressed(level > 0.0),
            _ => {},
        }
    }
}

/// A scroll bar stops a page short of its maximum.
fn span(range: &Gd<Range>) -> f64 {
    range.get_max() - range.get_page() - range.get_min()
}

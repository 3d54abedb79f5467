//! Warnings for the game's developer. Each is given once, however often its cause repeats.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use godot::prelude::*;

/// A game that makes up names without end mustn't fill the memory or the log.
const MAX_REMEMBERED: usize = 1000;

static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub fn once(message: String) {
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_new = given.len() < MAX_REMEMBERED && given.insert(message.clone());
    // A game's logger may call back into Impact.
    drop(given);
    if is_new {
        // Unlike `godot_warn!`, this points at the script that made the call.
        godot::global::push_warning(&[format!("Impact: {message}").to_variant()]);
    }
}

macro_rules! give_warning {
    ($($format:tt)*) => {
        $crate::report::once(format!($($format)*))
    };
}

pub(crate) use give_warning as warn;

/// What `value` is, in words that fit after "not".
pub fn describe(value: &Variant) -> String {
    match value.get_type() {
        VariantType::NIL => "null".into(),
        VariantType::OBJECT => {
            value.try_to::<Gd<Object>>().map_or("a freed object".into(), |object| object.get_class().to_string())
        }
        VariantType::FLOAT | VariantType::INT | VariantType::VECTOR2 | VariantType::VECTOR3 if !is_finite(value) => {
            value.to_string()
        }
        kind => godot::global::type_string(kind.ord().into()).to_string(),
    }
}

fn is_finite(value: &Variant) -> bool {
    value.try_to::<f64>().map_or(true, f64::is_finite)
        && value.try_to::<Vector2>().map_or(true, Vector2::is_finite)
        && value.try_to::<Vector3>().map_or(true, Vector3::is_finite)
}

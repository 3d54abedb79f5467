//! Keeps the values that a game sets within their ranges.

use godot::prelude::*;

use crate::report::warn;

/// What `or_greater` stops at, so that no product of settings overflows.
const FAR: f64 = 100_000.0;

/// A type that a property can have.
pub trait Field: Sized + PartialEq + std::fmt::Debug {
    /// The nearest value that `hint`, a range or a list of choices, allows. `None` for NaN and infinity.
    fn within(&self, hint: &str) -> Option<Self>;

    fn differs_from(&self, other: &Self) -> bool {
        self != other
    }
}

/// `value` as the property `name` may hold it. Anything else gets a warning.
pub fn checked<T: Field>(name: &str, value: T, hint: &str) -> Option<T> {
    let allowed = value.within(hint);
    match &allowed {
        None => warn!("{name} can't be {value:?}, so it stays as it was. Give it a finite value."),
        Some(allowed) if allowed.differs_from(&value) => {
            warn!("{name} can't be {value:?}, so it is {allowed:?}, the nearest in its range.")
        }
        Some(_) => {}
    }
    allowed
}

impl Field for f64 {
    fn within(&self, hint: &str) -> Option<Self> {
        let mut bounds = hint.split(',').map(|bound| bound.parse::<f64>().ok());
        let (min, max) = match (bounds.next().flatten(), bounds.next().flatten()) {
            (Some(min), Some(max)) if hint.contains("radians") => {
                (min.to_radians() - 1e-5 * min.abs(), max.to_radians() + 1e-5)
            }
            (Some(min), Some(max)) => (min, max),
            _ => (0.0, hint.matches(',').count() as f64),
        };
        self.is_finite().then(|| self.clamp(min, if hint.contains("or_greater") { FAR } else { max }))
    }
}

impl Field for i64 {
    fn within(&self, hint: &str) -> Option<Self> {
        (*self as f64).within(hint).map(|value| value as i64)
    }
}

impl Field for Color {
    fn within(&self, _: &str) -> Option<Self> {
        crate::convert::rgba(*self).is_finite().then_some(*self)
    }
}

impl Field for Vector2 {
    fn within(&self, _: &str) -> Option<Self> {
        self.is_finite().then(|| self.clamp(Vector2::splat(-FAR as real), Vector2::splat(FAR as real)))
    }
}

impl Field for Vector3 {
    fn within(&self, _: &str) -> Option<Self> {
        self.is_finite().then(|| self.clamp(Vector3::splat(-FAR as real), Vector3::splat(FAR as real)))
    }
}

/// For the types that have no range.
macro_rules! any_value {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn within(&self, _: &str) -> Option<Self> {
                Some(self.clone())
            }

            fn differs_from(&self, _: &Self) -> bool {
                false
            }
        }
    )*};
}

any_value!(bool, GString, StringName, NodePath, VarArray, Variant);

impl<T: GodotClass> Field for Option<Gd<T>> {
    fn within(&self, _: &str) -> Option<Self> {
        Some(self.clone())
    }
}

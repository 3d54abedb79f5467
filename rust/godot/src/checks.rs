//! The values that a property or an argument may have. The inspector's hint and the setter's check share one source.

use std::fmt::Debug;

use godot::prelude::*;

use crate::report::warn;

/// The hard limit for `or_greater` and `or_less`, so that no product of settings overflows.
const FAR: f64 = 100_000.0;

/// What values of the type `T` are allowed.
pub trait Allowed<T> {
    /// The nearest allowed value, and whether `value` was outside. `None` for NaN and infinity.
    fn nearest(&self, value: &T) -> Option<(T, bool)>;
}

/// The nearest allowed value. A `value` that is not allowed gets a warning, which names it as `name`.
pub fn checked<T: Debug>(name: &str, value: T, allowed: impl Allowed<T>) -> Option<T> {
    let nearest = allowed.nearest(&value);
    match &nearest {
        None => warn!("{name} can't be {value:?}, so it stays as it was. Give it a finite value."),
        Some((nearest, true)) => warn!("{name} can't be {value:?}, so it is {nearest:?}, the nearest in its range."),
        Some(_) => {}
    }
    nearest.map(|(nearest, _)| nearest)
}

#[derive(Clone, Copy)]
pub struct Range {
    min: f64,
    max: f64,
    step: f64,
    or_less: bool,
    or_greater: bool,
    is_in_degrees: bool,
    is_exponential: bool,
    suffix: Option<&'static str>,
}

/// The numbers from `min` to `max`. The inspector's slider moves by `step`.
pub const fn range(min: f64, max: f64, step: f64) -> Range {
    Range {
        min,
        max,
        step,
        or_less: false,
        or_greater: false,
        is_in_degrees: false,
        is_exponential: false,
        suffix: None,
    }
}

/// A range for an argument, which has no slider.
pub const fn between(min: f64, max: f64) -> Range {
    range(min, max, 0.0)
}

/// For the amount of a number or a counter.
pub const ANY_AMOUNT: Range = between(-1e300, 1e300);

impl Range {
    pub const fn or_less(self) -> Self {
        Self { or_less: true, ..self }
    }

    /// The slider ends at the maximum, but a larger value can be typed.
    pub const fn or_greater(self) -> Self {
        Self { or_greater: true, ..self }
    }

    /// The range is in degrees, as the inspector shows it, and the value is in radians.
    pub const fn degrees(self) -> Self {
        Self { is_in_degrees: true, ..self }
    }

    pub const fn exponential(self) -> Self {
        Self { is_exponential: true, ..self }
    }

    /// The unit that the inspector shows.
    pub const fn suffix(self, suffix: &'static str) -> Self {
        Self { suffix: Some(suffix), ..self }
    }

    pub fn hint(&self) -> String {
        let flags = [
            (self.or_less, ",or_less"),
            (self.or_greater, ",or_greater"),
            (self.is_in_degrees, ",radians_as_degrees"),
            (self.is_exponential, ",exp"),
        ];
        let flags = String::from_iter(flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)));
        let suffix = self.suffix.map(|suffix| format!(",suffix:{suffix}")).unwrap_or_default();
        format!("{},{},{}{flags}{suffix}", self.min, self.max, self.step)
    }

    fn clamp(&self, value: f64) -> f64 {
        let Self { mut min, mut max, .. } = *self;
        if self.is_in_degrees {
            // The inspector converts in single precision, which can land a hair outside.
            (min, max) = (min.to_radians() - 1e-5 * min.abs(), max.to_radians() + 1e-5);
        }
        value.clamp(if self.or_less { -FAR } else { min }, if self.or_greater { FAR } else { max })
    }
}

fn compared<T: PartialEq>(value: &T, nearest: T) -> (T, bool) {
    let differs = nearest != *value;
    (nearest, differs)
}

impl Allowed<f64> for Range {
    fn nearest(&self, value: &f64) -> Option<(f64, bool)> {
        value.is_finite().then(|| compared(value, self.clamp(*value)))
    }
}

impl Allowed<i64> for Range {
    fn nearest(&self, value: &i64) -> Option<(i64, bool)> {
        Some(compared(value, self.clamp(*value as f64) as i64))
    }
}

impl Allowed<Vector3> for Range {
    fn nearest(&self, value: &Vector3) -> Option<(Vector3, bool)> {
        let nearest = Vector3::from_array(value.to_array().map(|one| self.clamp(one.into()) as real));
        value.is_finite().then(|| compared(value, nearest))
    }
}

/// The names of the values 0, 1, 2 and so on.
pub struct Choices(pub &'static [&'static str]);

impl Choices {
    pub fn hint(&self) -> String {
        self.0.join(",")
    }
}

impl Allowed<i64> for Choices {
    fn nearest(&self, value: &i64) -> Option<(i64, bool)> {
        Some(compared(value, (*value).clamp(0, self.0.len() as i64 - 1)))
    }
}

/// Allows any finite value. It isn't implemented for plain numbers, so a number with no range fails to compile.
pub struct Finite;

/// [`Finite`] with a hint string for the inspector, such as the class of a resource.
pub struct Hinted(pub &'static str);

impl Hinted {
    pub fn hint(&self) -> String {
        self.0.into()
    }
}

impl<T> Allowed<T> for Hinted
where
    Finite: Allowed<T>,
{
    fn nearest(&self, value: &T) -> Option<(T, bool)> {
        Finite.nearest(value)
    }
}

impl Allowed<Color> for Finite {
    fn nearest(&self, value: &Color) -> Option<(Color, bool)> {
        crate::convert::rgba(*value).is_finite().then_some((*value, false))
    }
}

impl Allowed<Vector2> for Finite {
    fn nearest(&self, value: &Vector2) -> Option<(Vector2, bool)> {
        let far = Vector2::splat(FAR as real);
        value.is_finite().then(|| compared(value, value.clamp(-far, far)))
    }
}

impl Allowed<Vector3> for Finite {
    fn nearest(&self, value: &Vector3) -> Option<(Vector3, bool)> {
        between(-FAR, FAR).nearest(value)
    }
}

impl<T: GodotClass> Allowed<Option<Gd<T>>> for Finite {
    fn nearest(&self, value: &Option<Gd<T>>) -> Option<(Option<Gd<T>>, bool)> {
        Some((value.clone(), false))
    }
}

macro_rules! always_finite {
    ($($type:ty),*) => {$(
        impl Allowed<$type> for Finite {
            fn nearest(&self, value: &$type) -> Option<($type, bool)> {
                Some((value.clone(), false))
            }
        }
    )*};
}

always_finite!(bool, GString, StringName, NodePath, VarArray, VarDictionary, Variant);

/// Warns if `resource` has no `property`, as when a file that was edited by hand has a misspelt one. The engine drops
/// such a value in silence. A script may take any property, so a resource with a script is left alone.
pub fn check_property(resource: &Gd<Resource>, property: &StringName) {
    let (mut database, class) = (godot::classes::ClassDb::singleton(), StringName::from(&resource.get_class()));
    if !database.class_get_property_getter(&class, property).is_empty() || resource.get_script().is_some() {
        return;
    }
    let name = property.to_string();
    if name != "script" && !name.starts_with("metadata/") && !name.starts_with("__") {
        let properties = database.class_get_property_list(&class);
        let known = Vec::from_iter(properties.iter_shared().filter_map(|info| Some(info.get("name")?.to_string())));
        let near = impact_core::names::suggestion(&name, known.iter().map(String::as_str));
        let path = resource.get_path();
        let place = if path.is_empty() {
            String::new()
        } else {
            format!(" in {}", path.get_slice("::", 0).unwrap_or_default())
        };
        warn!("{class} has no property \"{name}\", so that value{place} is left out.{near}");
    }
}

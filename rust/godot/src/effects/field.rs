//! Names and conversions that the properties of all effects share.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

/// The name that an effect has in a recipe's list, such as "Hit-stop 80 ms".
pub fn caption(title: &str, enabled: bool, duration: f32) -> String {
    let length = match duration {
        1.0.. => format!(" {} s", (duration * 100.0).round() / 100.0),
        0.0005.. => format!(" {:.0} ms", duration * 1000.0),
        _ => String::new(),
    };
    format!("{title}{length}{}", if enabled { "" } else { " (off)" })
}

/// Tells the inspector and any listener that an effect has changed.
pub fn announce(effect: &mut Gd<Resource>, caption: String, may_hide_others: bool) {
    if Engine::singleton().is_editor_hint() && may_hide_others {
        effect.notify_property_list_changed();
    }
    if effect.get_name() == caption.as_str() {
        effect.emit_changed();
    } else {
        // Renaming emits `changed` itself.
        effect.set_name(&caption);
    }
}

/// Connects `listener` to the `changed` signal of `resource`, unless it is connected already.
pub fn watch(mut resource: Gd<Resource>, listener: &Callable) {
    if !resource.is_connected("changed", listener) {
        resource.connect("changed", listener);
    }
}

/// Adjusts how the inspector shows and saves one property of an effect. A `hidden` property is still saved.
pub fn validate(property: &mut PropertyInfo, hidden: bool) {
    if property.property_name == "resource_name" {
        // The name is the caption, which is computed from the other properties, so it isn't shown or saved.
        property.usage = PropertyUsageFlags::NONE;
    } else if property.property_name == "effects" {
        super::list::offer_classes(property, &["ImpactRecipe"]);
    } else if hidden {
        property.usage = PropertyUsageFlags::STORAGE;
    }
}

/// Makes the inspector show a `style`, which is a name or a resource, as the one that `value` is.
pub fn offer_styles(property: &mut PropertyInfo, value: &Variant) {
    if property.property_name == "style" && Engine::singleton().is_editor_hint() {
        (property.variant_type, property.hint_info.hint, property.hint_info.hint_string) = match value.get_type() {
            VariantType::OBJECT | VariantType::NIL => {
                (VariantType::OBJECT, PropertyHint::RESOURCE_TYPE, "ImpactStyle".into())
            }
            _ => (VariantType::STRING, PropertyHint::NONE, GString::new()),
        };
    }
}

pub mod easing {
    use std::rc::Rc;

    use godot::classes::tween::{EaseType, TransitionType};
    use godot::classes::{Curve, Tween};
    use godot::prelude::*;
    use impact_core::easing::{CURVE_SAMPLES, Easing};

    use crate::checks::Choices;

    #[rustfmt::skip]
pub const NAMES: Choices = Choices(&[
        "Linear", "Out", "Out Sharp", "In", "In Out", "Sine In", "Sine Out", "Sine In Out", "Sine Out In", "Quint In",
        "Quint Out", "Quint In Out", "Quint Out In", "Quart In", "Quart Out", "Quart In Out", "Quart Out In",
        "Quad In", "Quad Out", "Quad In Out", "Quad Out In", "Expo In", "Expo Out", "Expo In Out", "Expo Out In",
        "Elastic In", "Elastic Out", "Elastic In Out", "Elastic Out In", "Cubic In", "Cubic Out", "Cubic In Out",
        "Cubic Out In", "Circ In", "Circ Out", "Circ In Out", "Circ Out In", "Bounce In", "Bounce Out",
        "Bounce In Out", "Bounce Out In", "Back In", "Back Out", "Back In Out", "Back Out In", "Spring In",
        "Spring Out", "Spring In Out", "Spring Out In",
    ]);

    pub const LINEAR: i64 = 0;
    pub const OUT: i64 = 1;
    pub const OUT_SHARP: i64 = 2;
    pub const IN: i64 = 3;
    pub const IN_OUT: i64 = 4;

    /// The first value that stands for a Tween transition. Each transition but the linear one has four values, one per
    /// ease.
    const FIRST_OF_TWEEN: i64 = 5;

    /// The `easing` value for a Tween's `TransitionType` and `EaseType`.
    pub fn of_tween(transition: i64, ease: i64) -> i64 {
        if transition == 0 { LINEAR } else { FIRST_OF_TWEEN + (transition - 1) * 4 + ease }
    }

    /// Samples a Tween transition into a curve. `index` counts from `FIRST_OF_TWEEN`.
    fn from_tween(index: i32) -> Easing {
        let (transition, ease) = (TransitionType::from_ord(index / 4 + 1), EaseType::from_ord(index % 4));
        let sample = |index: usize| {
            let (from, by, length) = (1.0.to_variant(), (-1.0).to_variant(), (CURVE_SAMPLES - 1) as f64);
            Tween::interpolate_value(&from, &by, index as f64, length, transition, ease).try_to().unwrap_or(0.0)
        };
        Easing::Curve(Rc::new(std::array::from_fn(sample)))
    }

    /// Converts the `easing` and `curve` properties to the core's type. A curve wins, unless it has no points.
    pub fn compile(easing: i64, curve: Option<&Gd<Curve>>) -> Easing {
        if let Some(curve) = curve.filter(|curve| curve.get_point_count() > 0) {
            let (start, span) = (curve.get_min_domain(), curve.get_domain_range());
            let sample = |index: usize| curve.sample(start + span * index as f32 / (CURVE_SAMPLES - 1) as f32);
            return Easing::Curve(Rc::new(
                std::array::from_fn(sample).map(|y| if y.is_finite() { y.clamp(-8.0, 8.0) } else { 0.0 }),
            ));
        }
        match easing {
            LINEAR => Easing::Linear,
            OUT_SHARP => Easing::OutSharp,
            IN => Easing::In,
            IN_OUT => Easing::InOut,
            FIRST_OF_TWEEN.. => from_tween((easing - FIRST_OF_TWEEN) as i32),
            _ => Easing::Out,
        }
    }
}

pub mod setting {
    use impact_core::settings::Obeys;

    pub const NONE: i64 = 0;
    pub const FLASHES: i64 = 1;
    pub const MOTION: i64 = 2;
    pub const SHAKE: i64 = 3;

    pub fn compile(setting: i64) -> Obeys {
        match setting {
            FLASHES => Obeys::Flashes,
            MOTION => Obeys::Motion,
            SHAKE => Obeys::Shake,
            _ => Obeys::Nothing,
        }
    }
}

/// The variant that the value of a property with `choices` stands for. `variants` are in the order of the choices.
pub fn chosen<T: Copy, const COUNT: usize>(value: i64, variants: [T; COUNT]) -> T {
    variants.get(value as usize).copied().unwrap_or(variants[0])
}

pub mod time_mode {
    use impact_core::time::TimeMode;

    pub const REAL: i64 = 0;
    pub const GAME: i64 = 1;
    pub const SLOWED: i64 = 2;

    pub fn compile(mode: i64) -> TimeMode {
        match mode {
            GAME => TimeMode::Game,
            SLOWED => TimeMode::Slowed,
            _ => TimeMode::Real,
        }
    }
}

/// The values of a `separators` property.
pub mod separators {
    use impact_core::numbers::text::Separators;

    pub const NONE: i64 = 0;
    pub const LANGUAGE: i64 = 1;
    pub const COMMA_AND_POINT: i64 = 2;
    pub const POINT_AND_COMMA: i64 = 3;
    pub const SPACE_AND_COMMA: i64 = 4;

    pub fn compile(value: i64) -> Separators {
        match value {
            LANGUAGE => Separators::Language,
            COMMA_AND_POINT => Separators::CommaAndPoint,
            POINT_AND_COMMA => Separators::PointAndComma,
            SPACE_AND_COMMA => Separators::SpaceAndComma,
            _ => Separators::None,
        }
    }
}

//! The list of effects of a recipe or a group.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use godot::register::property::SimpleVar;

use super::resource::CLASS_NAMES;
use crate::checks::{Allowed, Finite};
use crate::convert::{is_null, object_in};
use crate::report::{describe, warn};

/// An array of resources that a script can set to a plain `[effect]`, which a typed array would refuse.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects(pub AnyArray);

impl GodotConvert for Effects {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        AnyArray::godot_shape()
    }
}

impl ToGodot for Effects {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl FromGodot for Effects {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array))
    }
}

impl SimpleVar for Effects {}

impl Export for Effects {}

impl Default for Effects {
    fn default() -> Self {
        Self(Array::<Option<Gd<Resource>>>::new().upcast_any_array())
    }
}

impl Effects {
    /// A typed copy of the array. An entry that is neither a resource nor null is dropped with a warning.
    pub fn typed(&self, owner: &str) -> Self {
        let resource = |slot: Variant| {
            let resource = object_in::<Resource>(&slot);
            if resource.is_none() && !is_null(&slot) {
                warn!("{owner}.effects holds effects, not {}. It is left out.", describe(&slot));
                return None;
            }
            Some(resource)
        };
        Self(self.0.iter_shared().filter_map(resource).collect::<Array<_>>().upcast_any_array())
    }
}

impl Allowed<Effects> for Finite {
    fn nearest(&self, effects: &Effects) -> Option<(Effects, bool)> {
        Some((effects.typed("ImpactGroup or ImpactStyle"), false))
    }
}

/// Makes the inspector offer every effect class, and the classes in `others`, for the array's elements.
pub fn offer_classes(property: &mut PropertyInfo, others: &[&str]) {
    let (object, resource) = (VariantType::OBJECT.ord(), PropertyHint::RESOURCE_TYPE.ord());
    let classes: Vec<&str> = CLASS_NAMES.iter().map(String::as_str).chain(others.iter().copied()).collect();
    property.hint_info.hint = PropertyHint::TYPE_STRING;
    property.hint_info.hint_string = GString::from(&format!("{object}/{resource}:{}", classes.join(",")));
}

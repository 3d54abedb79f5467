use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use godot::register::property::SimpleVar;

use crate::convert::{is_null, object_in};
use crate::effects::{CLASS_NAMES, Revision, as_effect};
use crate::report::{describe, warn};

/// An array of resources that a script can set to a plain `[effect]`, which a typed array would refuse.
#[derive(Clone, Debug)]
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

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct ImpactRecipe {
    #[export]
    #[var(set)]
    #[init(val = Effects(Array::<Option<Gd<Resource>>>::new().upcast_any_array()))]
    pub effects: Effects,
    #[export]
    #[var(set)]
    pub linger: bool,
    pub(super) revision: Revision,
    base: Base<Resource>,
}

#[godot_api]
impl ImpactRecipe {
    #[func]
    pub fn set_effects(&mut self, effects: Effects) {
        let resource = |slot: Variant| {
            let resource = object_in::<Resource>(&slot);
            let is_empty = is_null(&slot);
            if resource.is_none() && !is_empty {
                warn!("ImpactRecipe.effects holds effects, not {}. It is left out.", describe(&slot));
                return None;
            }
            Some(resource)
        };
        self.effects = Effects(effects.0.iter_shared().filter_map(resource).collect::<Array<_>>().upcast_any_array());
        // An effect that is at its defaults has had no setter name it.
        let (slots, reentrant) = (self.effects.0.clone(), self.base_mut());
        for mut effect in slots.iter_shared().filter_map(|slot| as_effect(&slot)) {
            let caption = effect.dyn_bind().caption();
            if effect.get_name() != caption.as_str() {
                effect.set_name(&caption);
            }
        }
        drop(reentrant);
        self.edited();
    }

    #[func]
    pub fn set_linger(&mut self, linger: bool) {
        self.linger = linger;
        self.edited();
    }
}

impl ImpactRecipe {
    fn edited(&mut self) {
        self.revision.bump();
        self.base_mut().emit_changed();
    }
}

#[godot_api]
impl IResource for ImpactRecipe {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "effects" {
            let (object, resource) = (VariantType::OBJECT.ord(), PropertyHint::RESOURCE_TYPE.ord());
            property.hint_info.hint = PropertyHint::TYPE_STRING;
            property.hint_info.hint_string = GString::from(&format!("{object}/{resource}:{}", CLASS_NAMES.join(",")));
        }
    }
}

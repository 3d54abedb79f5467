use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::faults::faults;
use crate::checks::{Range, checked, range};
use crate::convert::object_in;
use crate::effects::list::{Effects, offer_classes};
use crate::effects::{Revision, as_effect};

const USUAL_AMOUNTS: Range = range(0.0, 1e15, 0.01).exponential();
const STYLE_STRENGTHS: Range = range(0.0, 3.0, 0.01).or_greater();

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct ImpactRecipe {
    #[export]
    #[var(set)]
    pub effects: Effects,
    #[export]
    #[var(set)]
    pub linger: bool,
    #[export]
    #[var(set, hint = RANGE, hint_string = &USUAL_AMOUNTS.hint())]
    pub usual_amount: f64,
    #[export]
    #[var(set, hint = RANGE, hint_string = &STYLE_STRENGTHS.hint())]
    pub style_strength: f64,
    pub(super) revision: Revision,
    base: Base<Resource>,
}

#[godot_api]
impl ImpactRecipe {
    #[func]
    pub fn set_effects(&mut self, effects: Effects) {
        self.effects = effects.typed("ImpactRecipe");
        // Setters give an effect its caption, so an effect with only default values has none yet.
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

    /// For the editor: the recipe's mistakes when played on `target`, or on any target if that is null.
    #[func(gd_self)]
    fn _get_faults(this: Gd<Self>, target: Variant) -> PackedStringArray {
        faults(&this.upcast(), object_in(&target).as_ref()).iter().map(GString::from).collect()
    }

    #[func]
    pub fn set_linger(&mut self, linger: bool) {
        self.linger = linger;
        self.edited();
    }

    #[func]
    pub fn set_style_strength(&mut self, strength: f64) {
        if let Some(strength) = checked("ImpactRecipe.style_strength", strength, STYLE_STRENGTHS) {
            self.style_strength = strength;
            self.edited();
        }
    }

    #[func]
    pub fn set_usual_amount(&mut self, amount: f64) {
        if let Some(amount) = checked("ImpactRecipe.usual_amount", amount, USUAL_AMOUNTS) {
            self.usual_amount = amount;
            self.edited();
        }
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
    fn on_set(&mut self, property: StringName, _: Variant) -> bool {
        crate::checks::check_property(&self.to_gd().upcast(), &property);
        false
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "effects" {
            offer_classes(property, &[]);
        }
    }
}

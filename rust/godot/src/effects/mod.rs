//! The effect resources. Each file declares one effect's properties and hands them to its formula in the core.

pub mod camera;
mod context;
mod custom;
mod define;
pub mod field;
pub mod output;
mod screen;
pub mod target;
pub mod time;
pub mod world;

use std::rc::Rc;

use godot::prelude::*;
use impact_core::effect::{Effect, Spec};

pub use context::ImpactEffectContext;
pub use custom::ScriptHandle;

/// What a recipe needs of any effect resource. `effect!` implements it.
pub trait EffectResource {
    /// Its name in a recipe's list.
    fn caption(&self) -> String;

    /// The effect as plain data, or `None` where it is switched off or lacks something.
    fn compile(&self) -> Option<Rc<Spec>>;
}

/// The part of an effect resource that is written by hand.
pub trait Describe {
    fn formula(&self) -> Option<impl Effect + 'static>;

    /// Whether the inspector leaves out `property`, which does nothing with the present settings.
    fn hides(&self, _property: &str) -> bool {
        false
    }
}

/// The effect behind `value`, if it is one.
pub fn as_effect(value: &Variant) -> Option<DynGd<Resource, dyn EffectResource>> {
    value.try_to::<Gd<Resource>>().ok()?.try_dynify().ok()
}

/// The class of every effect.
pub fn class_names() -> Vec<String> {
    use godot::meta::GodotConvert;
    let hint = <Option<DynGd<Resource, dyn EffectResource>>>::godot_shape().export_hint().hint_string;
    let mut names: Vec<String> = hint.to_string().split(',').map(|name| name.trim().to_owned()).collect();
    names.sort();
    names
}

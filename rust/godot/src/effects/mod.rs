//! The effect resources. Each file declares one effect's properties and hands them to its formula in the core.

pub mod camera;
mod context;
mod custom;
mod define;
pub mod field;
pub mod game;
pub mod group;
pub mod list;
pub mod output;
mod revision;
mod screen;
mod script_runs;
pub mod target;
pub mod time;
pub mod world;

use std::rc::Rc;
use std::sync::LazyLock;

use godot::prelude::*;
use impact_core::effect::{Effect, Spec};

pub use custom::needs_2d_target;
pub use revision::Revision;
pub use script_runs::ScriptRuns;

use crate::convert::{dynify, with_dyn_registry};

/// What a recipe needs of any effect resource. `effect!` implements it.
pub trait EffectResource {
    /// Its name in a recipe's list.
    fn caption(&self) -> String;

    fn revision(&self) -> Revision;

    /// The effect as plain data, or `None` where it is switched off or lacks something.
    fn compile(&self) -> Option<Rc<Spec>>;

    /// What would keep it from playing on `target`, or on any, with the fix.
    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String>;
}

/// The part of an effect resource that is written by hand.
pub trait Describe {
    fn formula(&self) -> Option<impl Effect + 'static>;

    fn check(&self, _target: Option<&Gd<Node>>) -> Result<(), String> {
        Ok(())
    }

    /// Whether the inspector leaves out `property`, which does nothing with the present settings.
    fn hides(&self, _property: &str) -> bool {
        false
    }
}

pub type AnyEffect = DynGd<Resource, dyn EffectResource>;

/// The effect behind `value`, if it is one.
pub fn as_effect(value: &Variant) -> Option<AnyEffect> {
    dynify(crate::convert::object_in::<Resource>(value)?)
}

/// The class of every effect.
pub static CLASS_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    use godot::meta::GodotConvert;
    let hint = with_dyn_registry(|| <Option<AnyEffect>>::godot_shape().export_hint().hint_string);
    let mut names: Vec<String> = hint.to_string().split(',').map(|name| name.trim().to_owned()).collect();
    names.sort();
    names
});

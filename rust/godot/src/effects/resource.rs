//! What all effect resources have in common, for recipes and the editor.

use std::rc::Rc;
use std::sync::LazyLock;

use godot::classes::ClassDb;
use godot::prelude::*;
use impact_core::effect::Spec;

use super::revision::Revision;
use crate::convert::{dynify, with_dyn_registry};

/// The submenus of the editor's "Add effect", in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Camera,
    Time,
    Target,
    Particles,
    Screen,
    Output,
    Game,
    Group,
    Custom,
}

impl Family {
    pub fn title(self) -> &'static str {
        match self {
            Self::Camera => "Camera",
            Self::Time => "Time",
            Self::Target => "Target",
            Self::Particles => "Particles and numbers",
            Self::Screen => "Screen",
            Self::Output => "Sound and rumble",
            Self::Game => "The game's own",
            Self::Group => "Groups",
            Self::Custom => "Custom",
        }
    }
}

/// What a recipe needs of any effect resource. `effect!` implements it.
pub trait EffectResource {
    /// The effect's name in a recipe's list.
    fn caption(&self) -> String;

    fn family(&self) -> Family;

    fn revision(&self) -> Revision;

    /// The effect as plain data, or `None` where it is switched off or lacks something.
    fn compile(&self) -> Option<Rc<Spec>>;

    /// See `Describe::needs_request`.
    fn needs_request(&self) -> bool;

    /// Checks that the effect can play on `target`, or on any target if that is `None`. The error names the cause and
    /// the fix.
    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String>;
}

pub type AnyEffect = DynGd<Resource, dyn EffectResource>;

/// The effect behind `value`, if it is one.
pub fn as_effect(value: &Variant) -> Option<AnyEffect> {
    dynify(crate::convert::object_in::<Resource>(value)?)
}

/// The names of all effect classes, sorted.
pub static CLASS_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    use godot::meta::GodotConvert;
    let hint = with_dyn_registry(|| <Option<AnyEffect>>::godot_shape().export_hint().hint_string);
    let mut names: Vec<String> = hint.to_string().split(',').map(|name| name.trim().to_owned()).collect();
    names.sort();
    names
});

/// The family and the class of each effect except `ImpactCustomEffect`, in the order of the editor's menu.
pub fn built_in_effects() -> impl Iterator<Item = (Family, &'static str)> {
    let with_family = |class: &'static String| {
        Some((as_effect(&ClassDb::singleton().instantiate(class))?.dyn_bind().family(), class.as_str()))
    };
    let mut effects: Vec<_> = CLASS_NAMES.iter().filter_map(with_family).collect();
    effects.sort();
    effects.into_iter().filter(|(family, _)| *family != Family::Custom)
}

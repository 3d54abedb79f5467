//! Compiles a recipe, with the groups and recipes nested in it.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use impact_core::effect::{Common, Spec};
use impact_core::effects::group::Group;

use super::ImpactRecipe;
use super::compiled::{Compiled, CompiledEffect, List};
use crate::convert::is_null;
use crate::effects::group::ImpactGroup;
use crate::effects::{AnyEffect, EffectResource, Revision, as_effect};
use crate::project::ADDON_FOLDER;
use crate::report::{describe, warn};

/// The most effects that one recipe plays, including those in its groups.
pub(super) const MAX_EFFECTS: usize = 256;

/// How deep groups and recipes can be nested.
pub(super) const MAX_DEPTH: usize = 16;

/// Returns the recipe that a name plays.
pub type Lookup<'a> = &'a mut dyn FnMut(&StringName) -> Option<Gd<Resource>>;

struct Compiler<'a> {
    lookup: Option<Lookup<'a>>,
    /// The resource that is compiled.
    root: InstanceId,
    name: String,
    compiled: Compiled,
    /// The groups and recipes that enclose the present effect, for detecting cycles.
    above: Vec<InstanceId>,
    count: usize,
}

/// Returns `None` where `resource` is neither a recipe nor an effect.
pub fn compile(resource: &Gd<Resource>) -> Option<Compiled> {
    compile_following(resource, None)
}

/// Like [`compile`]. With a `lookup`, a built-in recipe in a group stands for the recipe that its name plays.
pub(super) fn compile_following(resource: &Gd<Resource>, lookup: Option<Lookup>) -> Option<Compiled> {
    let mut compiler = Compiler { lookup, ..Compiler::new(resource, "a recipe") };
    let effects = match resource.clone().try_cast::<ImpactRecipe>() {
        Ok(recipe) => compiler.recipe(&recipe),
        Err(effect) => vec![Slot::Effect(compiler.effect(as_effect(&effect.to_variant())?))],
    };
    Some(compiler.finish(effects))
}

/// Compiles the `effects` of a style.
pub fn compile_list(style: &Gd<Resource>, effects: AnyArray, revision: Revision) -> Compiled {
    let mut compiler = Compiler::new(style, "a style");
    let effects = compiler.list(effects, revision, false);
    compiler.finish(effects)
}

/// One compiled entry of a list of effects.
enum Slot {
    Effect(Rc<CompiledEffect>),
    /// A recipe in a group.
    Recipe(Rc<Spec>),
}

impl Slot {
    fn effect(self) -> Option<Rc<CompiledEffect>> {
        if let Self::Effect(compiled) = self { Some(compiled) } else { None }
    }
}

impl Compiler<'_> {
    /// Warnings name the resource by its path, or as `unsaved`.
    fn new(resource: &Gd<Resource>, unsaved: &str) -> Self {
        let name = Some(resource.get_path().to_string()).filter(|path| !path.is_empty()).unwrap_or(unsaved.into());
        let compiled = Compiled { checked_at: Cell::new(Revision::now()), ..Compiled::default() };
        Self { lookup: None, root: resource.instance_id(), name, compiled, above: Vec::new(), count: 0 }
    }

    fn finish(self, effects: Vec<Slot>) -> Compiled {
        if self.compiled.cut > 0 {
            warn!("{} has over {MAX_EFFECTS} effects. The rest are skipped: split it in two.", self.name);
        }
        Compiled { effects: effects.into_iter().filter_map(Slot::effect).collect(), ..self.compiled }.summed_up()
    }

    fn recipe(&mut self, recipe: &Gd<ImpactRecipe>) -> Vec<Slot> {
        let (array, revision) = (recipe.bind().effects.0.clone(), recipe.bind().revision.clone());
        self.compiled.linger |= recipe.bind().linger;
        if self.compiled.usual_amount == 0.0 {
            self.compiled.usual_amount = recipe.bind().usual_amount;
        }
        if self.compiled.style_strength == 0.0 {
            self.compiled.style_strength = recipe.bind().style_strength as f32;
        }
        self.list(array, revision, false)
    }

    /// The recipe that plays for `held`, which is in a group. A project's `heavy_hit` that holds the built-in
    /// `heavy_hit` gets the built-in one, and not itself.
    fn followed(&mut self, held: Gd<ImpactRecipe>) -> Gd<ImpactRecipe> {
        let path = held.get_path();
        let is_built_in = path.get_base_dir() == GString::from(ADDON_FOLDER).path_join("recipes");
        let lookup = self.lookup.as_mut().filter(|_| is_built_in);
        let named = lookup.and_then(|lookup| lookup(&StringName::from(&path.get_file().get_basename())));
        self.compiled.followed.extend(named.as_ref().map(Gd::instance_id));
        let is_outside =
            |named: &Gd<Resource>| named.instance_id() != self.root && !self.above.contains(&named.instance_id());
        named.filter(is_outside).and_then(|named| named.try_cast().ok()).unwrap_or(held)
    }

    fn effect(&mut self, effect: AnyEffect) -> Rc<CompiledEffect> {
        self.compiled.needs_request |= effect.dyn_bind().needs_request();
        let group = effect.clone().into_gd().try_cast::<ImpactGroup>();
        let Some(group) = group.ok().filter(|group| group.bind().enabled) else { return CompiledEffect::plain(effect) };
        let (array, revision) = (group.bind().effects.0.clone(), group.bind().revision());
        let specs = self.inside(group.instance_id(), |compiler| compiler.list(array, revision, true));
        CompiledEffect::new(effect, specs.map(|specs| group.bind().compile_with(specs)))
    }

    /// Compiles the contents of the group or nested recipe `id` by calling `walk`, and returns their specs. Warns and
    /// returns `None` if it contains itself or is nested too deep.
    fn inside(&mut self, id: InstanceId, walk: impl FnOnce(&mut Self) -> Vec<Slot>) -> Option<Vec<Rc<Spec>>> {
        if self.above.contains(&id) {
            warn!(
                "an ImpactGroup in {} holds itself, so it is skipped there. To loop, set its repeat to 0.",
                self.name
            );
            return None;
        }
        if self.above.len() == MAX_DEPTH {
            warn!("{} has ImpactGroups over {MAX_DEPTH} deep, so the deepest is skipped. Nest fewer.", self.name);
            return None;
        }
        self.above.push(id);
        let slots = walk(self);
        self.above.pop();
        let spec = |slot| match slot {
            Slot::Recipe(spec) => Some(spec),
            Slot::Effect(compiled) => {
                self.compiled.inner_effects.push(Rc::clone(&compiled));
                compiled.spec.clone()
            }
        };
        Some(slots.into_iter().filter_map(spec).collect())
    }

    /// Compiles each entry of `array`, and warns about invalid ones. Only a group's list `takes_recipes`.
    fn list(&mut self, array: AnyArray, revision: Revision, takes_recipes: bool) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (index, slot) in array.iter_shared().enumerate() {
            if self.count == MAX_EFFECTS {
                self.compiled.cut += array.len() - index;
                break;
            }
            self.count += 1;
            let name = &self.name;
            match (as_effect(&slot), slot.try_to::<Gd<ImpactRecipe>>()) {
                (Some(effect), _) => slots.push(Slot::Effect(self.effect(effect))),
                (_, Ok(recipe)) if takes_recipes => {
                    let recipe = self.followed(recipe);
                    let key = recipe.instance_id();
                    let group = self.inside(key, |compiler| compiler.recipe(&recipe)).map(Group::together);
                    let spec = |group| Spec::new(key.to_i64(), Common::default(), group);
                    slots.extend(group.map(spec).map(Slot::Recipe));
                }
                (_, Ok(_)) => {
                    warn!("slot {index} of {name} holds a recipe, so it is skipped. Put it in an ImpactGroup.")
                }
                _ if is_null(&slot) => {
                    warn!("slot {index} of {name} is empty, so it is skipped. Pick an effect for it, or remove it.")
                }
                _ => warn!("slot {index} of {name} must hold an effect, not {}. It is skipped.", describe(&slot)),
            }
        }
        self.compiled.lists.push(List { revision, hash: array.hash_u32(), array });
        slots
    }
}

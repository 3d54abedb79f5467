//! A recipe or a single effect as plain data, which a play reads without touching the engine.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::effect::{Scope, Spec};

use super::ImpactRecipe;
use crate::effects::as_effect;
use crate::report::{describe, warn};

/// How many effects of one recipe play.
const MAX_EFFECTS: usize = 256;

pub struct Step {
    pub spec: Rc<Spec>,
    /// Its class and, for a scripted effect, its script: what the option `skip` can name.
    pub class: String,
    pub script: Option<Gd<godot::classes::Script>>,
}

#[derive(Default)]
pub struct Compiled {
    pub steps: Vec<Step>,
    pub linger: bool,
    /// How many effects are past the capacity.
    pub cut: usize,
    edits: u64,
    /// A recipe's array and its hash. `append` and the like go through no setter.
    array: Option<(AnyArray, u32)>,
}

impl Compiled {
    /// `None` where `resource` is neither a recipe nor an effect.
    pub fn new(resource: &Gd<Resource>) -> Option<Self> {
        let mut compiled = Self { edits: super::edits(), ..Self::default() };
        let Ok(recipe) = resource.clone().try_cast::<ImpactRecipe>() else {
            return compiled.add(&resource.to_variant()).then_some(compiled);
        };
        let name = Some(resource.get_path().to_string()).filter(|path| !path.is_empty()).unwrap_or("a recipe".into());
        let effects = recipe.bind().effects.0.clone();
        compiled.cut = effects.len().saturating_sub(MAX_EFFECTS);
        if compiled.cut > 0 {
            warn!("{name} has over {MAX_EFFECTS} effects. The rest are skipped: split it in two.");
        }
        for (index, slot) in effects.iter_shared().take(MAX_EFFECTS).enumerate() {
            if slot.try_to::<Option<Gd<Resource>>>().is_ok_and(|slot| slot.is_none()) {
                warn!("slot {index} of {name} is empty, so it is skipped. Pick an effect for it, or remove it.");
            } else if !compiled.add(&slot) {
                warn!("slot {index} of {name} must hold an effect, not {}. It is skipped.", describe(&slot));
            }
        }
        compiled.linger = recipe.bind().linger;
        compiled.array = Some((effects.clone(), effects.hash_u32()));
        Some(compiled)
    }

    pub fn of_spec(spec: Option<Rc<Spec>>) -> Self {
        let steps = spec.into_iter().map(|spec| Step { spec, class: String::new(), script: None }).collect();
        Self { steps, ..Self::default() }
    }

    fn add(&mut self, value: &Variant) -> bool {
        let Some(effect) = as_effect(value) else { return false };
        let spec = effect.dyn_bind().compile();
        self.steps.extend(spec.map(|spec| Step {
            spec,
            class: effect.get_class().to_string(),
            script: effect.get_script(),
        }));
        true
    }

    pub fn is_current(&self) -> bool {
        self.edits == super::edits() && self.array.as_ref().is_none_or(|(array, hash)| array.hash_u32() == *hash)
    }

    pub fn needs_drawable(&self) -> bool {
        self.steps.iter().any(|step| step.spec.effect.scope() == Scope::Target)
    }
}

//! A recipe or a single effect as plain data, which a play reads without touching the engine.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use impact_core::effect::Spec;

use super::ImpactRecipe;
use crate::convert::is_null;
use crate::effects::{AnyEffect, Revision, as_effect, needs_2d_target};
use crate::report::{describe, warn};

/// How many effects of one recipe play.
const MAX_EFFECTS: usize = 256;

/// One effect of a recipe.
pub struct Step {
    /// `None` where the effect is switched off.
    pub spec: Option<Rc<Spec>>,
    pub effect: AnyEffect,
    revision: Revision,
    /// Whether it is a custom effect for 2D targets alone.
    needs_2d_target: bool,
}

impl Step {
    fn new(effect: AnyEffect) -> Rc<Self> {
        let (spec, revision) = (effect.dyn_bind().compile(), effect.dyn_bind().revision());
        let needs_2d_target = spec.is_some() && needs_2d_target(effect.clone().into_gd());
        Rc::new(Self { spec, effect, revision, needs_2d_target })
    }

    /// One that doesn't gets a warning.
    pub fn takes_3d_target(&self) -> bool {
        if self.needs_2d_target {
            let script = self.effect.get_script().map(|script| script.get_path()).unwrap_or_default();
            warn!(
                "the custom effect {script} skips 3D targets. If it suits them, have its _supports_3d() return true."
            );
        }
        !self.needs_2d_target
    }

    /// Whether it is of one of these classes or scripts, as the option `skip` names them.
    pub fn is_any_of(&self, classes: &[String], scripts: &[Gd<Script>]) -> bool {
        classes.iter().any(|class| self.effect.get_class() == class.as_str())
            || scripts.iter().any(|script| self.effect.get_script().as_ref() == Some(script))
    }
}

/// A recipe's list of effects, as it was compiled.
#[derive(Clone)]
struct List {
    revision: Revision,
    /// `append` and the like go through no setter, so the array's hash is watched too.
    array: AnyArray,
    hash: u32,
}

#[derive(Default)]
pub struct Compiled {
    pub steps: Vec<Rc<Step>>,
    pub linger: bool,
    /// How many effects are past the capacity.
    pub cut: usize,
    /// The count of edits at which it was last known to be current.
    checked_at: Cell<u64>,
    list: Option<List>,
}

impl Compiled {
    /// `None` where `resource` is neither a recipe nor an effect.
    pub fn new(resource: &Gd<Resource>) -> Option<Self> {
        let checked_at = Cell::new(Revision::now());
        let Ok(recipe) = resource.clone().try_cast::<ImpactRecipe>() else {
            return Some(Self {
                steps: vec![Step::new(as_effect(&resource.to_variant())?)],
                checked_at,
                ..Self::default()
            });
        };
        let name = Some(resource.get_path().to_string()).filter(|path| !path.is_empty()).unwrap_or("a recipe".into());
        let (array, linger, revision) = {
            let recipe = recipe.bind();
            (recipe.effects.0.clone(), recipe.linger, recipe.revision.clone())
        };
        let cut = array.len().saturating_sub(MAX_EFFECTS);
        if cut > 0 {
            warn!("{name} has over {MAX_EFFECTS} effects. The rest are skipped: split it in two.");
        }
        let mut steps = Vec::new();
        for (index, slot) in array.iter_shared().take(MAX_EFFECTS).enumerate() {
            match as_effect(&slot) {
                Some(effect) => steps.push(Step::new(effect)),
                None if is_null(&slot) => {
                    warn!("slot {index} of {name} is empty, so it is skipped. Pick an effect for it, or remove it.")
                }
                None => warn!("slot {index} of {name} must hold an effect, not {}. It is skipped.", describe(&slot)),
            }
        }
        Some(Self { steps, linger, cut, checked_at, list: Some(List { revision, hash: array.hash_u32(), array }) })
    }

    pub fn is_current(&self) -> bool {
        let (then, now) = (self.checked_at.get(), Revision::now());
        let is_current =
            self.has_its_list() && (then == now || !self.steps.iter().any(|step| step.revision.is_after(then)));
        if is_current {
            self.checked_at.set(now);
        }
        is_current
    }

    /// A copy in which only the edited effects are compiled anew. `None` where the list itself has changed.
    pub fn updated(&self) -> Option<Self> {
        let (then, checked_at) = (self.checked_at.get(), Cell::new(Revision::now()));
        let update =
            |step: &Rc<Step>| if step.revision.is_after(then) { Step::new(step.effect.clone()) } else { step.clone() };
        let steps = self.has_its_list().then(|| self.steps.iter().map(update).collect())?;
        Some(Self { steps, checked_at, list: self.list.clone(), ..*self })
    }

    fn has_its_list(&self) -> bool {
        let is_same =
            |list: &List| !list.revision.is_after(self.checked_at.get()) && list.array.hash_u32() == list.hash;
        self.list.as_ref().is_none_or(is_same)
    }
}

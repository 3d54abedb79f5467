//! A recipe or a single effect as plain data, which a play reads without touching the engine.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use impact_core::effect::Spec;
use impact_core::roles::Role;

use crate::effects::{AnyEffect, Revision, needs_2d_target};
use crate::report::warn;

/// One effect of a recipe.
pub struct CompiledEffect {
    /// `None` where the effect is switched off.
    pub spec: Option<Rc<Spec>>,
    pub resource: AnyEffect,
    revision: Revision,
    /// Whether this is a custom effect that supports only 2D targets.
    needs_2d_target: bool,
}

impl CompiledEffect {
    pub(super) fn new(effect: AnyEffect, spec: Option<Rc<Spec>>) -> Rc<Self> {
        let (revision, needs_2d_target) =
            (effect.dyn_bind().revision(), spec.is_some() && needs_2d_target(effect.clone().into_gd()));
        Rc::new(Self { spec, resource: effect, revision, needs_2d_target })
    }

    /// Compiles an effect that is not an enabled group.
    pub(super) fn plain(effect: AnyEffect) -> Rc<Self> {
        let spec = effect.dyn_bind().compile();
        Self::new(effect, spec)
    }

    /// Whether the effect can play on a 3D target. Gives a warning if it can't.
    pub fn takes_3d_target(&self) -> bool {
        if self.needs_2d_target {
            let script = self.resource.get_script().map(|script| script.get_path()).unwrap_or_default();
            warn!(
                "the custom effect {script} skips 3D targets. If it suits them, have its _supports_3d() return true."
            );
        }
        !self.needs_2d_target
    }

    /// Whether the effect has one of these classes or scripts. The play option `skip` uses this.
    pub fn is_any_of(&self, classes: &[String], scripts: &[Gd<Script>]) -> bool {
        classes.iter().any(|class| self.resource.get_class() == class.as_str())
            || scripts.iter().any(|script| self.resource.get_script().as_ref() == Some(script))
    }
}

/// The list of effects of a recipe or a group, as it was compiled.
#[derive(Clone)]
pub(super) struct List {
    pub revision: Revision,
    /// `append` and the like go through no setter, so the array's hash is watched too.
    pub array: AnyArray,
    pub hash: u32,
}

/// A compiled recipe, or a single compiled effect.
#[derive(Default)]
pub struct Compiled {
    pub effects: Vec<Rc<CompiledEffect>>,
    /// The effects inside the recipe's groups, at any depth.
    pub inner_effects: Vec<Rc<CompiledEffect>>,
    pub linger: bool,
    /// The first `usual_amount` above 0, of the recipe or of one in its groups. 0 if there is none.
    pub usual_amount: f64,
    /// The same for `style_strength`.
    pub style_strength: f32,
    /// Whether any of the effects has the role of debris, and so needs the target's colours.
    pub has_debris: bool,
    /// Whether any of the effects needs the play's `Request`. See `Describe::needs_request`.
    pub needs_request: bool,
    /// How many effects were skipped because the recipe has more than `MAX_EFFECTS`.
    pub cut: usize,
    /// The global edit count at which this was last known to be up to date.
    pub(super) checked_at: Cell<u64>,
    pub(super) lists: Vec<List>,
    /// The recipes that were looked up by name, for the built-in recipes in groups.
    pub(super) followed: Vec<InstanceId>,
}

impl Compiled {
    /// The most pieces that any of the effects breaks its target into.
    pub fn pieces(&self) -> u32 {
        self.specs().map(|spec| spec.pieces).max().unwrap_or(0)
    }

    /// Whether no effect and no list of effects has been edited since this was compiled.
    pub fn is_current(&self) -> bool {
        let (then, now) = (self.checked_at.get(), Revision::now());
        let is_edited =
            || self.effects.iter().chain(&self.inner_effects).any(|compiled| compiled.revision.is_after(then));
        let is_current = self.has_unchanged_lists() && (then == now || !is_edited());
        if is_current {
            self.checked_at.set(now);
        }
        is_current
    }

    /// A copy in which only the edited effects are compiled again. `None` if a full compile is needed: a list has
    /// changed, or an effect needs the request, as every group does.
    pub fn updated(&self) -> Option<Self> {
        let (then, checked_at) = (self.checked_at.get(), Cell::new(Revision::now()));
        let update = |compiled: &Rc<CompiledEffect>| {
            if compiled.revision.is_after(then) {
                CompiledEffect::plain(compiled.resource.clone())
            } else {
                compiled.clone()
            }
        };
        let needs_request = self.effects.iter().any(|compiled| compiled.resource.dyn_bind().needs_request());
        let effects = (self.has_unchanged_lists() && !self.needs_request && !needs_request)
            .then(|| self.effects.iter().map(update).collect())?;
        Some(
            Self {
                effects,
                inner_effects: Vec::new(),
                followed: Vec::new(),
                checked_at,
                lists: self.lists.clone(),
                ..*self
            }
            .summed_up(),
        )
    }

    /// Sets the fields that follow from the effects.
    pub(super) fn summed_up(self) -> Self {
        let has_debris = self.specs().any(|spec| spec.common.role == Role::Debris);
        Self { has_debris, ..self }
    }

    fn specs(&self) -> impl Iterator<Item = &Rc<Spec>> {
        self.effects.iter().chain(&self.inner_effects).flat_map(|compiled| &compiled.spec)
    }

    /// Whether the lists of effects, in the recipe and in its groups, are unchanged.
    fn has_unchanged_lists(&self) -> bool {
        self.lists
            .iter()
            .all(|list| !list.revision.is_after(self.checked_at.get()) && list.array.hash_u32() == list.hash)
    }
}

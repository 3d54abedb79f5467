//! A recipe or a single effect as plain data, which a play reads without touching the engine.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use impact_core::effect::Spec;

use crate::effects::{AnyEffect, Revision, needs_2d_target};
use crate::report::warn;

/// One effect of a recipe.
pub struct CompiledEffect {
    /// `None` where the effect is switched off.
    pub spec: Option<Rc<Spec>>,
    pub resource: AnyEffect,
    revision: Revision,
    /// Whether it is a custom effect for 2D targets alone.
    needs_2d_target: bool,
}

impl CompiledEffect {
    pub(super) fn new(effect: AnyEffect, spec: Option<Rc<Spec>>) -> Rc<Self> {
        let (revision, needs_2d_target) =
            (effect.dyn_bind().revision(), spec.is_some() && needs_2d_target(effect.clone().into_gd()));
        Rc::new(Self { spec, resource: effect, revision, needs_2d_target })
    }

    pub(super) fn plain(effect: AnyEffect) -> Rc<Self> {
        let spec = effect.dyn_bind().compile();
        Self::new(effect, spec)
    }

    /// One that doesn't gets a warning.
    pub fn takes_3d_target(&self) -> bool {
        if self.needs_2d_target {
            let script = self.resource.get_script().map(|script| script.get_path()).unwrap_or_default();
            warn!(
                "the custom effect {script} skips 3D targets. If it suits them, have its _supports_3d() return true."
            );
        }
        !self.needs_2d_target
    }

    /// Whether it is of one of these classes or scripts, as the option `skip` names them.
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

#[derive(Default)]
pub struct Compiled {
    pub effects: Vec<Rc<CompiledEffect>>,
    /// Those in its groups, at any depth.
    pub inner_effects: Vec<Rc<CompiledEffect>>,
    pub linger: bool,
    /// Whether an effect of it may have to be aimed again, or to name its recipe in a message.
    pub needs_request: bool,
    /// How many effects are past the capacity.
    pub cut: usize,
    /// The count of edits at which it was last known to be current.
    pub(super) checked_at: Cell<u64>,
    pub(super) lists: Vec<List>,
}

impl Compiled {
    /// `None` where `resource` is neither a recipe nor an effect.
    pub fn new(resource: &Gd<Resource>) -> Option<Self> {
        super::compiler::compile(resource)
    }

    pub fn is_current(&self) -> bool {
        let (then, now) = (self.checked_at.get(), Revision::now());
        let is_edited =
            || self.effects.iter().chain(&self.inner_effects).any(|compiled| compiled.revision.is_after(then));
        let is_current = self.has_its_lists() && (then == now || !is_edited());
        if is_current {
            self.checked_at.set(now);
        }
        is_current
    }

    /// A copy in which only the edited effects are compiled anew. `None` where a list has changed, or it has groups.
    pub fn updated(&self) -> Option<Self> {
        let (then, checked_at) = (self.checked_at.get(), Cell::new(Revision::now()));
        let update = |compiled: &Rc<CompiledEffect>| {
            if compiled.revision.is_after(then) {
                CompiledEffect::plain(compiled.resource.clone())
            } else {
                compiled.clone()
            }
        };
        let effects =
            (self.has_its_lists() && !self.needs_request).then(|| self.effects.iter().map(update).collect())?;
        Some(Self { effects, inner_effects: Vec::new(), checked_at, lists: self.lists.clone(), ..*self })
    }

    fn has_its_lists(&self) -> bool {
        self.lists
            .iter()
            .all(|list| !list.revision.is_after(self.checked_at.get()) && list.array.hash_u32() == list.hash)
    }
}

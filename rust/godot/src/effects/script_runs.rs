//! The running custom effects. Each run keeps one context object, which its script gets on every call.

use std::cell::RefCell;

use godot::prelude::*;
use impact_core::ids::PlayId;
use impact_core::runner::Addition;
use impact_core::totals::{CustomCall, ScriptCall};
use rustc_hash::FxHashMap;

use super::context::ImpactEffectContext;
use crate::handles;

#[derive(Default)]
pub struct ScriptRuns(RefCell<FxHashMap<u64, Gd<ImpactEffectContext>>>);

impl ScriptRuns {
    /// Runs the script, and returns what it adds to the frame. `root` is the play id that the game knows. With no
    /// `root` the play has ended, and only the script's `_end` is called.
    pub fn call(&self, call: &CustomCall, root: Option<PlayId>) -> Vec<Addition> {
        let context = match call.phase {
            // A run that never started has no context, so its `_end` isn't called.
            ScriptCall::End => self.0.borrow_mut().remove(&call.run),
            _ => root
                .is_some()
                .then(|| self.0.borrow_mut().entry(call.run).or_insert_with(ImpactEffectContext::new_gd).clone()),
        };
        let Some(mut context) = context else { return Vec::new() };
        context.bind_mut().prepare(call, root.unwrap_or(call.play));
        handles::open(&call.script).call(call.phase, &context);
        context.bind_mut().take_additions()
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

//! The base of effects that are written in a script.

use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::custom::Custom;
use impact_core::handle::kind;
use impact_core::totals::ScriptCall;

use super::context::ImpactEffectContext;
use super::define::{Describe, effect};
use crate::handles::{self, Kind};

effect! {
    ImpactCustomEffect, "Custom", Family::Custom, max_per_frame = 0, eased(0.3, OUT, REAL);
    needs_target: bool = false;
}

/// Keeps a scripted effect alive for as long as one of its runs.
pub struct EffectScript(Gd<ImpactCustomEffect>);

impl Kind for kind::Script {
    type Content = EffectScript;
}

impl Describe for ImpactCustomEffect {
    fn formula(&self) -> Option<impl Effect> {
        Some(Custom { script: handles::wrap(EffectScript(self.to_gd())), needs_target: self.needs_target })
    }
}

#[godot_api(secondary)]
impl ImpactCustomEffect {
    #[func(virtual, gd_self)]
    fn start(_this: Gd<Self>, context: Gd<ImpactEffectContext>) {
        drop(context);
    }

    #[func(virtual, gd_self)]
    fn tick(_this: Gd<Self>, context: Gd<ImpactEffectContext>) {
        drop(context);
    }

    #[func(virtual, gd_self)]
    fn end(_this: Gd<Self>, context: Gd<ImpactEffectContext>) {
        drop(context);
    }

    #[func(virtual, gd_self)]
    fn supports_3d(_this: Gd<Self>) -> bool {
        false
    }
}

/// Whether `effect` is a custom effect that needs a target, and whose `_supports_3d()` doesn't return true.
pub fn needs_2d_target(effect: Gd<Resource>) -> bool {
    let Ok(effect) = effect.try_cast::<ImpactCustomEffect>() else { return false };
    let (needs_target, mut effect) = (effect.bind().needs_target, effect.clone().upcast::<Object>());
    let can_answer =
        effect.get_script().is_some_and(|script| script.can_instantiate()) && effect.has_method("_supports_3d");
    needs_target && !(can_answer && effect.try_call("_supports_3d", &[]).is_ok_and(|answer| answer.booleanize()))
}

impl EffectScript {
    /// Runs the script, which may call back into Impact.
    pub fn call(&self, phase: ScriptCall, context: &Gd<ImpactEffectContext>) {
        // The editor runs only tool scripts.
        if self.0.get_script().is_none_or(|script| !script.can_instantiate()) {
            return;
        }
        let methods: &[&str] = match phase {
            ScriptCall::Start => &["_start", "_tick"],
            ScriptCall::Tick => &["_tick"],
            ScriptCall::End => &["_end"],
        };
        // Called by name, a method may await or return anything. The engine reports its errors itself.
        let mut effect = self.0.clone().upcast::<Object>();
        for &method in methods {
            if effect.has_method(method) {
                _ = effect.try_call(method, &[context.to_variant()]);
            }
        }
    }
}

//! The base of effects that are written in a script.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::custom::{Custom, Phase};

use super::define::effect;
use super::{Describe, ImpactEffectContext};

effect! {
    ImpactCustomEffect, "Custom", max_per_frame = 0, eased(0.3, OUT, REAL);
    needs_target: bool = false, NONE "";
}

/// Keeps a scripted effect alive for as long as one of its runs.
pub struct ScriptHandle(Gd<ImpactCustomEffect>);

impl Describe for ImpactCustomEffect {
    fn formula(&self) -> Option<impl Effect + 'static> {
        Some(Custom { script: Rc::new(ScriptHandle(self.to_gd())), needs_target: self.needs_target })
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
}

impl ScriptHandle {
    /// Runs the script, which may call back into Impact.
    pub fn call(&self, phase: Phase, context: &Gd<ImpactEffectContext>) {
        // The editor runs only tool scripts.
        if self.0.get_script().is_none_or(|script| !script.can_instantiate()) {
            return;
        }
        if phase == Phase::Start {
            ImpactCustomEffect::start(self.0.clone(), context.clone());
        }
        match phase {
            Phase::Start | Phase::Tick => ImpactCustomEffect::tick(self.0.clone(), context.clone()),
            Phase::End => ImpactCustomEffect::end(self.0.clone(), context.clone()),
        }
    }
}

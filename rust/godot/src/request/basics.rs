//! The calls that need no recipe. Each plays one effect with its defaults, apart from its arguments.

use godot::obj::WithBaseField;
use godot::prelude::*;
use impact_core::hit::Caption;

use super::options::Options;
use crate::checks::{ANY_AMOUNT, Finite, between, checked};
use crate::effects::camera::shake::ImpactShake;
use crate::effects::target::flash::ImpactFlash;
use crate::effects::target::squash::ImpactSquash;
use crate::effects::time::hit_stop::ImpactHitStop;
use crate::effects::time::slow_motion::ImpactSlowMotion;
use crate::effects::world::damage_number::ImpactDamageNumber;
use crate::recipes::{Compiled, compile};
use crate::report::warn;

pub enum Basic {
    Shake(f64),
    HitStop(f64),
    SlowMotion(f64, f64),
    Flash(Color),
    Squash(f64),
    DamageNumber(f64),
}

/// One effect resource for each kind of call. Limits count per resource, so calls of one kind must share theirs.
#[derive(Default)]
pub struct Basics {
    shake: Gd<ImpactShake>,
    hit_stop: Gd<ImpactHitStop>,
    slow_motion: Gd<ImpactSlowMotion>,
    flash: Gd<ImpactFlash>,
    squash: Gd<ImpactSquash>,
    number: Gd<ImpactDamageNumber>,
}

impl Basics {
    /// The recipe and the options that `basic` stands for. A bad argument gets a warning.
    pub fn read(&self, basic: Basic) -> Option<(Compiled, Options)> {
        let mut options = Options::default();
        options.for_effects.is_direct = true;
        let recipe = match basic {
            Basic::Shake(trauma) => {
                let trauma = zero_or_more("shake's trauma", trauma)?.min(1.0);
                with(&self.shake, |shake| shake.trauma = trauma)
            }
            Basic::HitStop(seconds) => {
                let seconds = zero_or_more("hit_stop's seconds", seconds)?;
                if seconds >= 10.0 {
                    warn!(
                        "hit_stop({seconds}) freezes the game for that many seconds. For milliseconds, divide by 1000."
                    );
                }
                with(&self.hit_stop, |stop| stop.duration = seconds)
            }
            Basic::SlowMotion(scale, seconds) => {
                let scale =
                    checked("slow_motion's scale", zero_or_more("slow_motion's scale", scale)?, between(0.0, 1.0))?;
                let seconds = zero_or_more("slow_motion's seconds", seconds)?;
                with(&self.slow_motion, |slow| (slow.time_scale, slow.duration) = (scale, seconds))
            }
            Basic::Flash(color) => {
                let color = checked("flash's color", color, Finite)?;
                with(&self.flash, |flash| flash.color = color)
            }
            Basic::Squash(strength) => {
                options.strength = Some(zero_or_more("squash's strength", strength)?.min(100.0) as f32);
                with(&self.squash, |_| {})
            }
            Basic::DamageNumber(amount) => {
                options.for_effects.caption =
                    Some(Caption::Amount(checked("damage_number's amount", amount, ANY_AMOUNT)?));
                with(&self.number, |_| {})
            }
        };
        Some((recipe?, options))
    }
}

/// Changes `effect` with `change`, and compiles it as a recipe.
fn with<T>(effect: &Gd<T>, change: impl FnOnce(&mut T)) -> Option<Compiled>
where
    T: WithBaseField + Inherits<Resource>,
{
    let mut effect = effect.clone();
    change(&mut effect.bind_mut());
    compile(&effect.upcast())
}

fn zero_or_more(name: &str, value: f64) -> Option<f64> {
    let is_valid = value.is_finite() && value >= 0.0;
    if !is_valid {
        warn!("{name} can't be {value}, so nothing plays. Give it a finite number, 0 or more.");
    }
    is_valid.then_some(value)
}

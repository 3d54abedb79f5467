//! The calls that need no recipe. Each plays one effect with its defaults, apart from its arguments.

use godot::classes::Engine;
use godot::obj::WithBaseField;
use godot::prelude::*;
use impact_core::ids::PlayId;
use impact_core::play::Caption;

use super::options::Options;
use super::rig::Rig;
use crate::effects::EffectResource;
use crate::effects::camera::shake::ImpactShake;
use crate::effects::field::checked;
use crate::effects::target::flash::ImpactFlash;
use crate::effects::target::squash::ImpactSquash;
use crate::effects::time::hit_stop::ImpactHitStop;
use crate::effects::time::slow_motion::ImpactSlowMotion;
use crate::effects::world::damage_number::ImpactDamageNumber;
use crate::recipes::Compiled;
use crate::report::warn;

pub enum Basic {
    Shake(f64),
    HitStop(f64),
    SlowMotion(f64, f64),
    Flash(Color),
    Squash(f64),
    DamageNumber(f64),
}

/// Limits count per resource, so each call keeps one.
#[derive(Default)]
pub struct Basics {
    shake: Gd<ImpactShake>,
    hit_stop: Gd<ImpactHitStop>,
    slow_motion: Gd<ImpactSlowMotion>,
    flash: Gd<ImpactFlash>,
    squash: Gd<ImpactSquash>,
    number: Gd<ImpactDamageNumber>,
}

impl Rig {
    pub(super) fn play_basic(&self, basic: Basic, target: &Variant) -> Option<PlayId> {
        let (basics, mut options) = (&self.basics, Options::default());
        let recipe = match basic {
            Basic::Shake(trauma) => {
                let trauma = zero_or_more("shake's trauma", trauma)?.min(1.0);
                with(&basics.shake, |shake| shake.trauma = trauma)
            }
            Basic::HitStop(seconds) => {
                let seconds = zero_or_more("hit_stop's seconds", seconds)?;
                if seconds >= 10.0 {
                    warn!(
                        "hit_stop({seconds}) freezes the game for that many seconds. For milliseconds, divide by 1000."
                    );
                }
                with(&basics.hit_stop, |stop| stop.duration = seconds)
            }
            Basic::SlowMotion(scale, seconds) => {
                let scale = checked("slow_motion's scale", zero_or_more("slow_motion's scale", scale)?, "0,1")?;
                let seconds = zero_or_more("slow_motion's seconds", seconds)?;
                with(&basics.slow_motion, |slow| (slow.time_scale, slow.duration) = (scale, seconds))
            }
            Basic::Flash(color) => {
                let color = checked("flash's color", color, "")?;
                with(&basics.flash, |flash| flash.color = color)
            }
            Basic::Squash(strength) => {
                options.strength = Some(zero_or_more("squash's strength", strength)?.min(100.0) as f32);
                with(&basics.squash, |_| {})
            }
            Basic::DamageNumber(amount) => {
                options.caption = Some(Caption::Amount(checked("damage_number's amount", amount, "-1e300,1e300")?));
                with(&basics.number, |_| {})
            }
        };
        self.start(&recipe, target, &options, Engine::singleton().get_process_frames())
    }
}

fn with<T: EffectResource + WithBaseField>(effect: &Gd<T>, change: impl FnOnce(&mut T)) -> Compiled {
    let mut effect = effect.clone();
    let mut effect = effect.bind_mut();
    change(&mut effect);
    Compiled::of_spec(effect.compile())
}

fn zero_or_more(name: &str, value: f64) -> Option<f64> {
    let is_valid = value.is_finite() && value >= 0.0;
    if !is_valid {
        warn!("{name} can't be {value}, so nothing plays. Give it a finite number, 0 or more.");
    }
    is_valid.then_some(value)
}

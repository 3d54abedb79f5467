//! Tells the debugger's reporter, `addons/impact/reporter.gd`, what has played and why.

use std::cell::RefCell;

use godot::classes::Time;
use godot::prelude::*;
use impact_core::ids::PlayId;
use impact_core::runner::journal::{Cause, Entry, Gauges};
use rustc_hash::FxHashMap;

use super::life;
use super::runtime::Runtime;
use crate::convert::object_in;
use crate::recipes::{Compiled, Step};
use crate::request::Options;

/// How many plays are told of in a second: of one recipe, so that a horde leaves room for the rare ones, and of all.
const MAX_OF_A_RECIPE: u32 = 10;
const MAX_OF_ALL: u32 = 80;

#[derive(Default)]
pub struct Watcher(RefCell<Option<Watch>>);

struct Watch {
    listener: Callable,
    second: u64,
    /// In that second, by the first effect of their recipe.
    told: FxHashMap<Option<InstanceId>, u32>,
    untold: i64,
}

impl Watcher {
    pub fn is_on(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Whether a play of `recipe` is to be told of.
    pub fn admits(&self, recipe: &Compiled) -> bool {
        let Some(watch) = &mut *self.0.borrow_mut() else { return false };
        let second = Time::singleton().get_ticks_msec() / 1000;
        if std::mem::replace(&mut watch.second, second) != second {
            watch.told.clear();
        }
        let key = recipe.steps.first().map(|step| step.effect.instance_id());
        let has_room = watch.told.values().sum::<u32>() < MAX_OF_ALL
            && watch.told.get(&key).is_none_or(|&count| count < MAX_OF_A_RECIPE);
        if has_room {
            *watch.told.entry(key).or_default() += 1;
        } else {
            watch.untold += 1;
        }
        has_room
    }
}

/// With a valid `listener` the server stays awake, so that its budgets can be read. An empty one ends the watch.
pub fn watch(runtime: &Runtime, listener: Callable) {
    let is_on = listener.is_valid() && life::wake(runtime);
    runtime.watcher.0.replace(is_on.then(|| Watch { listener, second: 0, told: FxHashMap::default(), untold: 0 }));
    runtime.pipeline.with(|pipeline| pipeline.runner.journal = is_on.then(Box::default));
}

/// It is still inside the game's call, so the listener can read the stack.
pub fn tell(
    runtime: &Runtime,
    id: PlayId,
    (given, recipe): (&Variant, &Compiled),
    target: &Variant,
    options: &Options,
) {
    let Some(listener) = runtime.watcher.0.borrow().as_ref().map(|watch| watch.listener.clone()) else { return };
    let key = |step: &Step| step.effect.instance_id().to_i64();
    let is_3d = object_in::<Node3D>(target).is_some();
    let left_out = recipe.steps.iter().filter(|step| options.skips(step) || (is_3d && !step.takes_3d_target()));
    let left_out: Vec<i64> = left_out.map(|step| key(step)).collect();
    runtime.pipeline.with(|pipeline| {
        let journal = pipeline.runner.journal.as_mut()?;
        left_out.into_iter().for_each(|effect| journal.note(id, effect, Cause::LeftOut, Some(0.0)));
        Some(())
    });
    let describe = |step: &Step| varray![key(step), step.effect.dyn_bind().caption(), step.spec.is_some()].to_variant();
    let effects: VarArray = recipe.steps.iter().chain(&recipe.inner_steps).map(|step| describe(step)).collect();
    let arguments = [id.0.to_variant(), given.clone(), target.clone(), effects.to_variant()];
    runtime.events.calling_back(|| listener.call(&arguments));
}

/// What has happened since this was last asked.
pub fn take_news(runtime: &Runtime) -> Option<VarDictionary> {
    let untold = std::mem::take(&mut runtime.watcher.0.borrow_mut().as_mut()?.untold);
    runtime.pipeline.with(|pipeline| {
        let Gauges { trauma, time_budget, flash_budget } = pipeline.runner.gauges();
        let entries = pipeline.runner.journal.as_mut()?.take_entries();
        let outcomes: VarArray = entries.into_iter().map(outcome).collect();
        let gauges = [trauma, crate::control::time::effective_scale() as f32, time_budget, flash_budget];
        Some(vdict! { "outcomes" => &outcomes, "gauges" => &PackedFloat32Array::from(gauges), "untold" => untold })
    })?
}

/// The play, the effect, the part that is left or -1, and the reason.
fn outcome(Entry { play, effect, cause, left }: Entry) -> Variant {
    let reason = match cause {
        Cause::Started => "",
        Cause::LeftOut => "the option skip names it, or it can't take a 3D target",
        Cause::NoStrength => "its strength is 0",
        Cause::NoTarget => "it needs a node to play on",
        Cause::NoPlace => "it needs a target or a position",
        Cause::NoView => "no view shows the target",
        Cause::NoAmount => "the play has no amount or text",
        Cause::Distance => "the hit is far out of view (impact/range_3d)",
        Cause::MaxPerFrame => "its max_per_frame went to other starts",
        Cause::Cooldown => "its cooldown is running",
        Cause::Setting(obeys) => &format!("the player's {} setting", obeys.name()),
        Cause::Mixer => "the mixer, in a pile-up",
        Cause::FlashGuard => "the flash guard",
    };
    varray![play.0, effect, left.unwrap_or(-1.0), reason].to_variant()
}

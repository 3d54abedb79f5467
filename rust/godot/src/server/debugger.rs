//! Tells the debugger's reporter, `addons/impact/reporter.gd`, what has played and why.

use godot::prelude::*;
use impact_core::ids::PlayId;
use impact_core::runner::journal::{Cause, Entry, Gauges};

use super::runtime::Runtime;
use super::waking;
use crate::convert::object_in;
use crate::recipes::{Compiled, CompiledEffect};
use crate::request::{Options, styling};
use crate::styles::Stack;

/// Starts reporting plays to `listener`, or stops if the Callable is invalid. While it reports, the server stays awake
/// so that its budgets can be read.
pub fn watch(runtime: &Runtime, listener: Callable) {
    let is_on = listener.is_valid() && waking::wake(runtime);
    runtime.watcher.set_listener(is_on.then_some(listener));
    runtime.pipeline.with(|pipeline| pipeline.runner.journal = is_on.then(Box::default));
}

/// Reports a new play. This runs inside the game's call, so the listener can read the script's stack.
pub fn report_play(
    runtime: &Runtime,
    id: PlayId,
    (given, recipe): (&Variant, &Compiled),
    target: &Variant,
    options: &Options,
) {
    let Some(listener) = runtime.watcher.listener() else { return };
    let key = |compiled: &CompiledEffect| compiled.resource.instance_id().to_i64();
    let is_3d = object_in::<Node3D>(target).is_some();
    let styled = runtime
        .pipeline
        .with(|pipeline| Some(pipeline.runner.hit_of(id)?.styled.clone()))
        .flatten()
        .unwrap_or_default();
    let of_styles = || styling::hit_styles(&styled).flat_map(|layer| &layer.effects.effects);
    let left_out = recipe.effects.iter().chain(of_styles()).filter(|compiled| !options.skips.let_play(compiled, is_3d));
    let left_out: Vec<i64> = left_out.map(|compiled| key(compiled)).collect();
    runtime.pipeline.with(|pipeline| {
        let journal = pipeline.runner.journal.as_mut()?;
        left_out.into_iter().for_each(|effect| journal.note(id, effect, Cause::LeftOut, Some(0.0)));
        Some(())
    });
    let describe = |compiled: &CompiledEffect| {
        varray![key(compiled), compiled.resource.dyn_bind().caption(), compiled.spec.is_some()].to_variant()
    };
    let effects: VarArray = recipe
        .effects
        .iter()
        .chain(&recipe.inner_effects)
        .chain(of_styles())
        .map(|compiled| describe(compiled))
        .collect();
    let styles = Stack::of(&styled).into_iter().flat_map(Stack::layers).map(|layer| layer.name.as_str());
    let styles = Vec::from_iter(styles).join(" + ");
    let arguments = [id.0.to_variant(), given.clone(), target.clone(), effects.to_variant(), styles.to_variant()];
    runtime.events.calling_back(|| listener.call(&arguments));
}

/// Reports a call whose recipe was not found, as a play with the id 0.
pub fn report_unknown(runtime: &Runtime, given: &Variant, target: &Variant) {
    if let Some(listener) = runtime.watcher.listener().filter(|_| runtime.watcher.admits(&Compiled::default())) {
        let arguments = [0.to_variant(), given.clone(), target.clone(), VarArray::new().to_variant(), "".to_variant()];
        runtime.events.calling_back(|| listener.call(&arguments));
    }
}

/// What has become of the reported plays' effects since the last report, and the present budgets.
pub fn take_report(runtime: &Runtime) -> Option<VarDictionary> {
    let unreported = runtime.watcher.take_unreported()?;
    runtime.pipeline.with(|pipeline| {
        let Gauges { trauma, time_budget, flash_budget } = pipeline.runner.gauges();
        let entries = pipeline.runner.journal.as_mut()?.take_entries();
        let outcomes: VarArray = entries.into_iter().map(outcome).collect();
        let gauges = [trauma, crate::control::time::effective_scale() as f32, time_budget, flash_budget];
        let repeats: VarArray = runtime
            .watcher
            .take_repeats()
            .into_iter()
            .map(|(play, count)| varray![play.0, count].to_variant())
            .collect();
        let spared: PackedStringArray =
            runtime.controls.spared.roots().into_iter().map(|node| GString::from(&node.get_name())).collect();
        Some(vdict! {
            "outcomes" => &outcomes,
            "gauges" => &PackedFloat32Array::from(gauges),
            "untold" => unreported,
            "repeats" => &repeats,
            "spared" => &spared,
        })
    })?
}

/// A journal entry as an array: the play, the effect, the fraction that is left or -1, and the reason.
fn outcome(Entry { play, effect, cause, left }: Entry) -> Variant {
    let reason = match cause {
        Cause::Started => "",
        Cause::LeftOut => "the option skip names it, or it can't take a 3D target",
        Cause::NoStrength => "its strength is 0",
        Cause::NoTarget => "it needs a node to play on",
        Cause::NoPlace => "it needs a target or a position",
        Cause::NoView => "no view shows the target",
        Cause::NoAmount => "the play has no amount or text",
        Cause::NoAim => "it needs a direction or a source",
        Cause::Distance => "the hit is far out of view (impact/range_3d)",
        Cause::MaxPerFrame => "its max_per_frame went to other starts",
        Cause::Cooldown => "its cooldown is running",
        Cause::Setting(obeys) => &format!("the player's {} setting", obeys.name()),
        Cause::Mixer => "the mixer, in a pile-up",
        Cause::FlashGuard => "the flash guard",
    };
    varray![play.0, effect, left.unwrap_or(-1.0), reason].to_variant()
}

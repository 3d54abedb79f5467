//! Starting and changing plays. A play is read and queued here, and `frame` runs it.

use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::hit::{EffectOptions, Hit, weight_of};
use impact_core::ids::PlayId;
use impact_core::style::Styled;
use smallvec::SmallVec;

use super::runtime::{Pipeline, Runtime};
use super::{debugger, waking};
use crate::checks::{between, checked};
use crate::convert::vec3;
use crate::recipes::Compiled;
use crate::report::{self, warn};
use crate::request::{Aim, Basic, Endpoint, LateAimer, Options, Request, aim, styling};
use crate::scene::Scene;
use crate::scene::known::Known;
use crate::{direct, handles};

pub fn play(runtime: &Runtime, recipe: &Variant, target: &Variant, options: &AnyDictionary) -> Option<PlayId> {
    play_or_hold(runtime, recipe, target, options, false)
}

/// Reads a call and queues its play. Warnings wait until the end, because a Logger of the game may free the target.
pub fn play_or_hold(
    runtime: &Runtime,
    given: &Variant,
    target: &Variant,
    options: &AnyDictionary,
    is_held: bool,
) -> Option<PlayId> {
    report::with_warnings_after(|| {
        let frame = direct::process_frames();
        let Some(recipe) = runtime.library.with(|library| library.resolve(given, frame))? else {
            debugger::report_unknown(runtime, given, target);
            return None;
        };
        let mut options = Options::read(options, &runtime.reader.keys);
        options.is_held = is_held;
        start(runtime, &Call { given, recipe: &recipe, target, options: &options, frame })
    })
}

pub(super) fn play_basic(runtime: &Runtime, basic: Basic, target: &Variant) -> Option<PlayId> {
    report::with_warnings_after(|| {
        let (recipe, options) = runtime.reader.basics.read(basic)?;
        let (given, frame) = (&Variant::nil(), direct::process_frames());
        start(runtime, &Call { given, recipe: &recipe, target, options: &options, frame })
    })
}

/// One call of `play`, `hold` or a shortcut such as `flash`, with the recipe found and the options read.
#[derive(Clone, Copy)]
struct Call<'a> {
    /// The recipe as the call has named it.
    given: &'a Variant,
    recipe: &'a Compiled,
    target: &'a Variant,
    options: &'a Options,
    frame: u64,
}

/// Wakes the server, queues the play, and reports it to the debugger. A call with a recent key gets that play's id.
fn start(runtime: &Runtime, call: &Call) -> Option<PlayId> {
    let tree = admit(runtime)?;
    let key = call.options.for_effects.key;
    if let Some(id) = key.and_then(|key| {
        runtime.pipeline.with(|pipeline| {
            // A new scene counts its ticks from 0 again, and so uses the same keys.
            pipeline.follow_scene_change(&tree);
            pipeline.runner.keys.play_of(key)
        })?
    }) {
        runtime.watcher.note_repeat(id);
        return Some(id);
    }
    let is_reported = runtime.watcher.admits(call.recipe);
    let id = runtime.pipeline.with(|pipeline| {
        pipeline.runner.journal.iter_mut().for_each(|journal| journal.follows_next = is_reported);
        queue(runtime, pipeline, &tree, call)
    })??;
    if is_reported {
        debugger::report_play(runtime, id, (call.given, call.recipe), call.target, call.options);
    }
    Some(id)
}

/// Reads the call's nodes, aims the hit, and hands it to the runner.
fn queue(runtime: &Runtime, pipeline: &mut Pipeline, tree: &Gd<SceneTree>, call: &Call) -> Option<PlayId> {
    let Call { recipe, options, .. } = *call;
    // Handle a scene change first, so that it doesn't end this play. A play on a node in the tree survives one anyway.
    let has_moved_on = pipeline.scene.spaces.refresh(call.frame, direct::node_count(tree)?);
    if has_moved_on || call.target.get_type() != VariantType::OBJECT {
        pipeline.follow_scene_change(tree);
    }
    let Pipeline { scene, styles, runner, drawing, placed_later } = pipeline;
    let mut source =
        options.source.as_ref().and_then(|source| Endpoint::read("the option source", source, &mut scene.known));
    let mut target = Endpoint::read("the target", call.target, &mut scene.known);
    let node = target.as_ref().and_then(|target| target.node.as_ref());
    let mut styled = styling::of_call(recipe, node, options, call.frame, &mut LateAimer { scene, styles });
    Endpoint::measure([target.as_mut(), source.as_mut()], scene);
    let node = target.as_ref().and_then(|target| target.node.as_ref());
    let lingering = node.filter(|node| recipe.linger && node.is_visible());
    if let Some(node) = lingering {
        drawing.end_exits_of_returned(runner, Some(node.id()));
    }
    if let Some(node) = node {
        scene.note_hit(node);
    }
    let aim = aim(target.as_ref(), source.as_ref(), options, scene);
    styling::choose_brush(&mut styled, aim.place.as_ref(), scene);
    let hit = Hit {
        lingers: lingering.is_some(),
        source: source.as_ref().and_then(|source| source.node.as_ref()).map(Known::id),
        options: effect_options(runtime, call, scene),
        ..hit_on(target.as_ref(), (&aim, styled), tree, call)
    };
    let strength = hit.strength;
    let is_3d = matches!(node, Some(Known::Spatial(_)));
    let effects = recipe.effects.iter().filter(|effect| options.skips.let_play(effect, is_3d));
    let of_styles: SmallVec<[_; 16]> =
        styling::added_effects(styling::hit_styles(&hit.styled), &hit, &options.skips).collect();
    let id = runner.play(effects.flat_map(|effect| &effect.spec).chain(&of_styles), hit, &aim.in_views);
    runtime.guard.checkpoint("play");
    let load = &runtime.load;
    load.dropped.set(load.dropped.get() + recipe.cut + usize::from(options.is_text_cut));
    load.count_dropped(usize::from(id.is_none()), "too many plays are live, so new ones are refused");
    if let Some(control) = target.as_ref().filter(|target| target.is_control() && options.position.is_none()) {
        placed_later.note(id?, control);
    }
    if let Some(node) = lingering {
        let has_room = drawing.linger(node, id?, (recipe.pieces(), strength), scene);
        load.count_dropped(usize::from(!has_room), "too many targets linger, so new ones don't");
    }
    id
}

/// The fields of a hit that follow from its target, its aim and the options that the runner reads.
fn hit_on(target: Option<&Endpoint>, (aim, styled): (&Aim, Styled), tree: &Gd<SceneTree>, call: &Call) -> Hit {
    let (node, Call { given, recipe, options, .. }) = (target.and_then(|target| target.node.as_ref()), *call);
    let runs_in_pause = || node.map_or_else(|| tree.is_paused(), |node| crate::control::runs_in_pause(&node.node()));
    let (id, delay) = (node.map(Known::id), options.delay.unwrap_or(0.0));
    let needs_request =
        recipe.needs_request || delay > 0.0 || styling::hit_styles(&styled).any(|layer| layer.effects.needs_request);
    Hit {
        target: id,
        styled,
        is_control: target.is_some_and(Endpoint::is_control),
        place: aim.place,
        direction: aim.direction,
        contact: aim.contact,
        nearness: aim.nearness,
        strength: options.strength.unwrap_or(1.0) * weight(call).unwrap_or(1.0),
        ignore_pause: options.ignore_pause.unwrap_or_else(runs_in_pause),
        is_held: options.is_held,
        delay,
        request: needs_request.then(|| handles::wrap(Request::new(given, recipe, id, options))),
        ..Hit::default()
    }
}

/// The options for the effects. `device` and `from` are resolved here, because they depend on the game's present state.
fn effect_options(runtime: &Runtime, call: &Call, scene: &mut Scene) -> EffectOptions {
    let Call { options, frame, .. } = call;
    let from = options.from.as_ref().and_then(|from| Endpoint::read("the option from", from, &mut scene.known));
    EffectOptions {
        device: options.device.unwrap_or_else(|| runtime.reader.gamepad.device(*frame)),
        from: from.map(|from| vec3(from.point.in_3d())),
        weight: weight(call),
        ..options.for_effects.clone()
    }
}

/// How heavy the call's `amount` is for its recipe. `None` if the recipe has no `usual_amount`, or the call no amount.
fn weight(Call { recipe, options, .. }: &Call) -> Option<f32> {
    options.amount.filter(|_| recipe.usual_amount > 0.0).map(|amount| weight_of(amount / recipe.usual_amount))
}

/// Wakes the server for a play, and returns its tree. `None`, with a warning, where nothing can play now.
fn admit(runtime: &Runtime) -> Option<Rc<Gd<SceneTree>>> {
    let Some(tree) = runtime.host.shared_tree() else {
        if runtime.host.node().is_some_and(|node| !node.is_inside_tree()) {
            warn!("nothing can play while Impact is outside the scene tree. Play from _ready() or later.");
        }
        return None;
    };
    if !runtime.events.admit_play() {
        let cause = "too many plays were started from Impact's own callbacks in one frame. Does a recipe play itself? \
            The rest are refused";
        runtime.load.count_dropped(1, cause);
        return None;
    }
    waking::wake(runtime).then_some(tree)
}

pub fn is_playing(runtime: &Runtime, id: PlayId) -> bool {
    runtime.pipeline.with(|pipeline| pipeline.runner.is_playing(id)).unwrap_or(false)
}

/// `listener` is called with the play's id when it has ended.
pub fn notify_at_end(runtime: &Runtime, id: PlayId, listener: Callable) {
    runtime.events.notify_at_end(id, listener);
}

pub fn release(runtime: &Runtime, id: PlayId) {
    runtime.pipeline.with(|pipeline| pipeline.runner.release(id));
}

pub fn set_strength(runtime: &Runtime, id: PlayId, strength: f64) {
    if let Some(strength) = checked("set_strength's strength", strength, between(0.0, 100.0)) {
        runtime.pipeline.with(|pipeline| pipeline.runner.set_strength(id, strength as f32));
    }
}

pub fn trauma(runtime: &Runtime, viewport: &Gd<Viewport>) -> f32 {
    let read = |pipeline: &mut Pipeline| Some(pipeline.runner.trauma(pipeline.scene.spaces.views.find(viewport)?));
    runtime.pipeline.with(read).flatten().unwrap_or(0.0)
}

pub fn set_trauma(runtime: &Runtime, viewport: &Gd<Viewport>, trauma: f32) {
    if let Some(tree) = runtime.host.tree().filter(|_| waking::wake(runtime)) {
        runtime.pipeline.with(|pipeline| {
            // Otherwise the next pass would take this trauma for the old scene's, and clear it.
            pipeline.follow_scene_change(&tree);
            let Pipeline { scene, styles, runner, .. } = pipeline;
            let (view, stack) =
                (scene.spaces.views.slot(viewport)?, styles.stack(None, None, direct::process_frames()));
            *runner.brush(view) = styles.merge(stack).map(|style| style.brush()).unwrap_or_default();
            runner.set_trauma(view, trauma, runtime.host.is_paused());
            Some(())
        });
    }
}

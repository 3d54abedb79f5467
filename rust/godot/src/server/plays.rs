//! Starting and stopping plays. A play is read and queued here, and `frame` runs it.

use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::effect::Asset;
use impact_core::ids::{NodeId, PlayId};
use impact_core::play::Hit;
use impact_core::runner::Runner;

use super::runtime::{Pipeline, Runtime};
use super::{frame, life, watcher};
use crate::checks::checked;
use crate::convert::vec3;
use crate::direct;
use crate::recipes::Compiled;
use crate::report::{self, warn};
use crate::request::{Anchor, Basic, Options, Request, aim};
use crate::scene::known::Known;

pub fn play(runtime: &Runtime, recipe: &Variant, target: &Variant, options: &AnyDictionary) -> Option<PlayId> {
    play_or_hold(runtime, recipe, target, options, false)
}

/// A warning runs the game's Loggers, which may free the target. So those of a call come when it is done.
pub fn play_or_hold(
    runtime: &Runtime,
    given: &Variant,
    target: &Variant,
    options: &AnyDictionary,
    is_held: bool,
) -> Option<PlayId> {
    report::after(|| {
        let frame = direct::process_frames();
        let recipe = runtime.library.with(|library| library.resolve(given, frame))??;
        let mut options = Options::read(options, &runtime.reader.keys);
        options.is_held = is_held;
        start(runtime, (given, &recipe), target, &options, frame)
    })
}

pub(super) fn play_basic(runtime: &Runtime, basic: Basic, target: &Variant) -> Option<PlayId> {
    report::after(|| {
        let (recipe, options) = runtime.reader.basics.read(basic)?;
        start(runtime, (&Variant::nil(), &recipe), target, &options, direct::process_frames())
    })
}

/// `given` is the recipe as the call has named it.
fn start(
    runtime: &Runtime,
    (given, recipe): (&Variant, &Compiled),
    target: &Variant,
    options: &Options,
    frame: u64,
) -> Option<PlayId> {
    let (tree, is_told) = (admit(runtime)?, runtime.watcher.admits(recipe));
    let id = runtime.pipeline.with(|pipeline| {
        // A play on a node outlasts a scene change anyway, if its node does.
        if pipeline.scene.spaces.refresh(frame, direct::node_count(&tree)?) || target.get_type() != VariantType::OBJECT
        {
            frame::follow_scene_change(pipeline, &tree);
        }
        let Pipeline { scene, runner, drawing, placed_later } = pipeline;
        let source =
            options.source.as_ref().and_then(|source| Anchor::read("the option source", source, &mut scene.known));
        let target = Anchor::read("the target", target, &mut scene.known);
        let node = target.as_ref().and_then(|target| target.node.as_ref());
        let runs_in_pause =
            || node.map_or_else(|| tree.is_paused(), |node| crate::control::runs_in_pause(&node.node()));
        let ignore_pause = options.ignore_pause.unwrap_or_else(runs_in_pause);
        let lingering = node.filter(|node| recipe.linger && node.is_visible());
        if let Some(node) = lingering {
            drawing.end_exits_of_returned(runner, Some(node.id()));
        }
        if let Some(node) = node {
            scene.note_hit(node);
        }
        let aim = aim(target.as_ref(), source.as_ref(), options, scene);
        let from = options.from.as_ref().and_then(|from| Anchor::read("the option from", from, &mut scene.known));
        let request = || Rc::new(Request::new(given, recipe, node.map(Known::id), options)) as Asset;
        let control = target.as_ref().filter(|target| target.is_control());
        let hit = Hit {
            target: node.map(Known::id),
            lingers: lingering.is_some(),
            source: source.as_ref().and_then(|source| source.node.as_ref()).map(Known::id),
            place: aim.place,
            direction: aim.direction,
            strength: options.strength.unwrap_or(1.0),
            nearness: aim.nearness,
            caption: options.caption.clone(),
            color: options.color,
            device: options.device.unwrap_or_else(|| runtime.reader.gamepad.device(frame)),
            ignore_pause,
            is_direct: options.is_direct,
            is_held: options.is_held,
            is_control: control.is_some(),
            delay: options.delay,
            pitch: options.pitch.unwrap_or(1.0),
            from: from.map(|from| vec3(from.point.in_3d())),
            request: (recipe.needs_request || options.delay > 0.0).then(request),
        };
        let is_3d = matches!(node, Some(Known::Spatial(_)));
        let steps = recipe.steps.iter().filter(|step| !options.skips(step) && (!is_3d || step.takes_3d_target()));
        let specs = steps.flat_map(|step| &step.spec);
        runner.journal.iter_mut().for_each(|journal| journal.follows_next = is_told);
        let id = runner.play(specs, hit, &aim.in_views);
        runtime.guard.checkpoint("play");
        if let Some((id, control)) = id.zip(control).filter(|_| options.position.is_none()) {
            placed_later.note(id, control);
        }
        let load = &runtime.load;
        load.dropped.set(load.dropped.get() + recipe.cut + usize::from(options.cut));
        load.count_dropped(usize::from(id.is_none()), "too many plays are live, so new ones are refused");
        if let Some(node) = lingering {
            let has_room = drawing.linger(node, id?, scene);
            load.count_dropped(usize::from(!has_room), "too many targets linger, so new ones don't");
        }
        id
    })??;
    if is_told {
        watcher::tell(runtime, id, (given, recipe), target, options);
    }
    Some(id)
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
    life::wake(runtime).then_some(tree)
}

pub fn is_playing(runtime: &Runtime, id: PlayId) -> bool {
    runtime.pipeline.with(|pipeline| pipeline.runner.is_playing(id)).unwrap_or(false)
}

/// `listener` is called with the play's id when it has ended.
pub fn notify_at_end(runtime: &Runtime, id: PlayId, listener: Callable) {
    runtime.events.notify_at_end(id, listener);
}

pub fn checked_fade(fade: f64) -> f32 {
    checked("stop's fade", fade, "0,60,or_greater").unwrap_or(0.0) as f32
}

pub fn stop(runtime: &Runtime, id: PlayId, fade: f32) {
    end(runtime, |runner| runner.stop(id, fade));
}

pub fn release(runtime: &Runtime, id: PlayId) {
    runtime.pipeline.with(|pipeline| pipeline.runner.release(id));
}

pub fn set_strength(runtime: &Runtime, id: PlayId, strength: f64) {
    if let Some(strength) = checked("set_strength's strength", strength, "0,100") {
        runtime.pipeline.with(|pipeline| pipeline.runner.set_strength(id, strength as f32));
    }
}

pub fn stop_loops(runtime: &Runtime, id: PlayId) {
    runtime.pipeline.with(|pipeline| pipeline.runner.stop_loops(id));
}

pub(super) fn stop_on(runtime: &Runtime, target: NodeId) {
    end(runtime, |runner| runner.stop_on(target));
}

pub(super) fn stop_all(runtime: &Runtime) {
    end(runtime, |runner| {
        runner.stop_all();
        runner.rewind_mixer();
    });
}

/// Lets `stop` end plays, and then tells the game of all that have ended.
pub(super) fn end(runtime: &Runtime, stop: impl FnOnce(&mut Runner)) {
    runtime.pipeline.with(|Pipeline { runner, .. }| {
        stop(runner);
        runtime.events.note_ends(runner.take_finished());
    });
    runtime.events.announce_ends();
}

pub fn trauma(runtime: &Runtime, viewport: &Gd<Viewport>) -> f32 {
    let read = |pipeline: &mut Pipeline| Some(pipeline.runner.trauma(pipeline.scene.spaces.views.find(viewport)?));
    runtime.pipeline.with(read).flatten().unwrap_or(0.0)
}

pub fn set_trauma(runtime: &Runtime, viewport: &Gd<Viewport>, trauma: f32) {
    if life::wake(runtime) {
        runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
            scene.spaces.views.slot(viewport).map(|view| runner.set_trauma(view, trauma, runtime.host.is_paused()))
        });
    }
}

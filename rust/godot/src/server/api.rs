//! `ImpactServer`: the calls that a game makes. `impact.gd` gives them their default arguments.
//!
//! The game's code runs inside many of these calls, and may call Impact again. So the methods take `Gd<Self>`, hold no
//! borrow of the server, and hand the work to the shared [`Runtime`].

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, Viewport};
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};

use super::recovery::guarded;
use super::runtime::Runtime;
use super::{frame, life, plays, queries, stops};
use crate::checks::{between, checked};
use crate::control::time;
use crate::convert::{id_of, is_null, object_in};
use crate::effects::field::easing;
use crate::recipes::compile;
use crate::report::{describe, warn};
use crate::request::Basic;
use crate::settings::ImpactSettings;
use crate::styles::Styles;

#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct ImpactServer {
    #[var(no_set)]
    settings: Gd<ImpactSettings>,
    #[var(get, set, hint = ENUM, hint_string = "Real,Frame")]
    clock: PhantomVar<i64>,
    #[var(get, set)]
    game_time_scale: PhantomVar<f64>,
    #[var(get, no_set)]
    effective_time_scale: PhantomVar<f64>,
    #[var(get, set)]
    style: PhantomVar<Variant>,
    runtime: Rc<Runtime>,
    base: Base<Node>,
}

#[godot_api]
impl INode for ImpactServer {
    fn init(base: Base<Node>) -> Self {
        let settings = ImpactSettings::new_gd();
        let runtime = Rc::new(Runtime::new(base.to_init_gd().instance_id(), settings.clone()));
        let (clock, game_time_scale, effective_time_scale, style) = Default::default();
        Self { settings, clock, game_time_scale, effective_time_scale, style, runtime, base }
    }

    // A script's `_process` or `_ready` would replace a Rust one, but notifications reach both.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.serve(life::enter),
            NodeNotification::READY => self.serve(|runtime| life::ready(runtime)),
            NodeNotification::INTERNAL_PROCESS => self.serve(|runtime| frame::pass(runtime)),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.serve(|runtime| frame::physics_tick(runtime)),
            NodeNotification::RESET_PHYSICS_INTERPOLATION => self.serve(|runtime| frame::note_places(runtime)),
            NodeNotification::DISABLED => self.serve(|runtime| life::restore_all(runtime)),
            NodeNotification::EXIT_TREE => self.serve(life::exit),
            // A phone may end a game in the background with no further notice.
            NodeNotification::APPLICATION_PAUSED => self.serve(|runtime| life::save_settings(runtime)),
            // The engine and gdext both crash if an object goes while a call into it is under way. The node still
            // leaves the tree now, so all that is put off is the freeing of its memory.
            NodeNotification::PREDELETE if self.runtime.guard.is_in_call() => {
                let mut node = self.base_mut();
                node.cancel_free();
                node.queue_free();
            }
            _ => {}
        }
    }
}

impl ImpactServer {
    /// [`serve`] for the methods that the engine calls with `self` borrowed.
    fn serve(&mut self, call: impl FnOnce(&Rc<Runtime>)) {
        if on_main_thread() {
            let runtime = self.runtime.clone();
            let _reentrant = self.base_mut();
            guarded(&runtime, || call(&runtime));
        }
    }
}

/// Runs `call` with the runtime of `server`, and catches a panic. On any thread but the main one, it only warns.
pub(super) fn serve<R: Default>(server: &Gd<ImpactServer>, call: impl FnOnce(&Runtime) -> R) -> R {
    serve_id(server.instance_id_unchecked(), call)
}

fn serve_id<R: Default>(server: InstanceId, call: impl FnOnce(&Runtime) -> R) -> R {
    // Only the main thread has a main runtime. The other way is slow: ending a `bind` takes a system call.
    let main = Runtime::main().filter(|main| main.host.id == server);
    let runtime = main.or_else(|| {
        let server = on_main_thread().then(|| Gd::<ImpactServer>::try_from_instance_id(server))?.ok()?;
        Some(server.bind().runtime.clone())
    });
    runtime.map_or_else(R::default, |runtime| guarded(&runtime, || call(&runtime)))
}

fn on_main_thread() -> bool {
    let is_main = godot::sys::is_main_thread();
    if !is_main {
        warn!("Impact works on the main thread only, so a call from another is ignored. Use call_deferred().");
    }
    is_main
}

fn with_styles<R>(runtime: &Runtime, work: impl FnOnce(&mut Styles) -> R) -> Option<R> {
    crate::report::with_warnings_after(|| runtime.pipeline.with(|pipeline| work(&mut pipeline.styles)))
}

fn basic(server: &Gd<ImpactServer>, basic: Basic, target: &Variant) -> i64 {
    serve(server, |runtime| plays::play_basic(runtime, basic, target)).map_or(0, |id| id.0)
}

#[godot_api]
impl ImpactServer {
    #[constant]
    const CLOCK_REAL: i64 = 0;
    #[constant]
    const CLOCK_FRAME: i64 = 1;

    #[signal]
    fn finished(id: i64);
    #[signal]
    fn hit_stop_started();
    #[signal]
    fn hit_stop_ended();

    // This is static because gdext checks a `Gd<Self>` three times, each under a lock, and a crowd calls it
    // often.
    #[func]
    fn _play(server: Variant, recipe: Variant, target: Variant, options: AnyDictionary) -> i64 {
        let play = |runtime: &Runtime| plays::play(runtime, &recipe, &target, &options);
        server.object_id_unchecked().and_then(|server| serve_id(server, play)).map_or(0, |id| id.0)
    }

    #[func(gd_self)]
    fn _hold(this: Gd<Self>, recipe: Variant, target: Variant, options: AnyDictionary) -> i64 {
        serve(&this, |runtime| plays::play_or_hold(runtime, &recipe, &target, &options, true)).map_or(0, |id| id.0)
    }

    #[func(gd_self)]
    fn release(this: Gd<Self>, id: i64) {
        serve(&this, |runtime| plays::release(runtime, PlayId(id)));
    }

    #[func(gd_self)]
    fn set_strength(this: Gd<Self>, id: i64, strength: f64) {
        serve(&this, |runtime| plays::set_strength(runtime, PlayId(id), strength));
    }

    #[func]
    fn get_easing(transition: i64, ease: i64) -> i64 {
        let (transition, ease) = (
            checked("get_easing's transition", transition, between(0.0, 11.0)),
            checked("get_easing's ease", ease, between(0.0, 3.0)),
        );
        easing::of_tween(transition.unwrap_or_default(), ease.unwrap_or_default())
    }

    #[func(gd_self)]
    fn _shake(this: Gd<Self>, trauma: f64, target: Variant) -> i64 {
        basic(&this, Basic::Shake(trauma), &target)
    }

    #[func(gd_self)]
    fn _hit_stop(this: Gd<Self>, seconds: f64) -> i64 {
        basic(&this, Basic::HitStop(seconds), &Variant::nil())
    }

    #[func(gd_self)]
    fn _slow_motion(this: Gd<Self>, scale: f64, seconds: f64) -> i64 {
        basic(&this, Basic::SlowMotion(scale, seconds), &Variant::nil())
    }

    #[func(gd_self)]
    fn _flash(this: Gd<Self>, target: Variant, color: Color) -> i64 {
        basic(&this, Basic::Flash(color), &target)
    }

    #[func(gd_self)]
    fn _squash(this: Gd<Self>, target: Variant, strength: f64) -> i64 {
        basic(&this, Basic::Squash(strength), &target)
    }

    #[func(gd_self)]
    fn _damage_number(this: Gd<Self>, target: Variant, amount: f64) -> i64 {
        basic(&this, Basic::DamageNumber(amount), &target)
    }

    #[func(gd_self)]
    fn _stop(this: Gd<Self>, id: i64, fade: f64) {
        serve(&this, |runtime| stops::stop(runtime, PlayId(id), stops::checked_fade(fade)));
    }

    #[func(gd_self)]
    fn stop_on(this: Gd<Self>, target: Variant) {
        // A freed node still has its id, and its plays can still be stopped.
        serve(&this, |runtime| match target.object_id_unchecked() {
            Some(id) => stops::stop_on(runtime, NodeId(id.to_i64())),
            None => warn!("stop_on() takes a node, not {}.", describe(&target)),
        });
    }

    #[func(gd_self)]
    fn stop_all(this: Gd<Self>) {
        serve(&this, stops::stop_all);
    }

    #[func(gd_self)]
    fn is_playing(this: Gd<Self>, id: i64) -> bool {
        serve(&this, |runtime| plays::is_playing(runtime, PlayId(id)))
    }

    #[func(gd_self)]
    fn is_hit_stopped(this: Gd<Self>) -> bool {
        serve(&this, |runtime| runtime.events.is_hit_stopped())
    }

    #[func(gd_self)]
    fn is_frozen(this: Gd<Self>, node: Variant) -> bool {
        serve(&this, |runtime| {
            let found = object_in::<Node>(&node);
            if found.is_none() {
                warn!("is_frozen() takes a node, not {}.", describe(&node));
            }
            found.is_some_and(|node| runtime.controls.freezer.is_frozen(id_of(&node)))
        })
    }

    #[func(gd_self)]
    fn register_recipe(this: Gd<Self>, name: StringName, recipe: Variant) {
        serve(&this, |runtime| {
            let resource = object_in::<Resource>(&recipe).filter(|resource| compile(resource).is_some());
            if resource.is_none() && !is_null(&recipe) {
                warn!("register_recipe() takes an ImpactRecipe or an effect, not {}.", describe(&recipe));
            } else {
                runtime.library.with(|library| library.register(&name, resource));
            }
        });
    }

    #[func(gd_self)]
    fn get_recipe(this: Gd<Self>, name: StringName) -> Option<Gd<Resource>> {
        serve(&this, |runtime| runtime.library.with(|library| library.find_or_warn(&name))?)
    }

    #[func(gd_self)]
    fn get_recipe_names(this: Gd<Self>) -> PackedStringArray {
        let names = serve(&this, |runtime| runtime.library.with(|library| library.names()));
        names.unwrap_or_default().iter().map(GString::from).collect()
    }

    #[func(gd_self)]
    fn find_style(this: Gd<Self>, name: GString) -> Option<Gd<Resource>> {
        serve(&this, |runtime| with_styles(runtime, |styles| styles.find_or_warn(&name.to_string()))?)
    }

    #[func(gd_self)]
    fn get_style_names(this: Gd<Self>) -> PackedStringArray {
        serve(&this, |runtime| with_styles(runtime, Styles::names))
            .unwrap_or_default()
            .iter()
            .map(GString::from)
            .collect()
    }

    #[func]
    fn get_style(&self) -> Variant {
        on_main_thread().then(|| with_styles(&self.runtime, |styles| styles.current())).flatten().unwrap_or_default()
    }

    #[func]
    fn set_style(&mut self, style: Variant) {
        self.serve(|runtime| _ = with_styles(runtime, |styles| styles.set_current(&style)));
    }

    #[func(gd_self)]
    fn set_seed(this: Gd<Self>, seed: i64) {
        serve(&this, |runtime| runtime.pipeline.with(|pipeline| pipeline.runner.set_seed(seed as u64)));
    }

    #[func(gd_self)]
    fn get_stats(this: Gd<Self>) -> VarDictionary {
        serve(&this, queries::stats).unwrap_or_default()
    }

    #[func(gd_self)]
    fn _get_view_overlay(this: Gd<Self>, viewport: Option<Gd<Viewport>>) -> VarDictionary {
        serve(&this, |runtime| queries::view_overlay(runtime, viewport)).unwrap_or_default()
    }

    #[func(gd_self)]
    fn _unproject_position(this: Gd<Self>, point: Vector3, viewport: Option<Gd<Viewport>>) -> Vector2 {
        serve(&this, |runtime| queries::unproject(runtime, point, viewport)).unwrap_or(Vector2::INF)
    }

    #[func(gd_self)]
    fn get_node_overlay(this: Gd<Self>, node: Variant) -> VarDictionary {
        serve(&this, |runtime| queries::node_overlay(runtime, &node)).unwrap_or_default()
    }

    #[func]
    fn get_clock(&self) -> i64 {
        i64::from(on_main_thread() && self.runtime.timer.borrow().counts_frames)
    }

    #[func]
    fn set_clock(&mut self, clock: i64) {
        self.serve(|runtime| match clock {
            Self::CLOCK_REAL | Self::CLOCK_FRAME => {
                runtime.timer.borrow_mut().counts_frames = clock == Self::CLOCK_FRAME
            }
            _ => warn!("clock can't be {clock}. Use ImpactServer.CLOCK_REAL or ImpactServer.CLOCK_FRAME."),
        });
    }

    #[func]
    fn get_game_time_scale(&self) -> f64 {
        Engine::singleton().get_time_scale()
    }

    #[func]
    fn set_game_time_scale(&mut self, scale: f64) {
        self.serve(|_| {
            if let Some(scale) = checked("game_time_scale", scale, between(0.0, 10.0).or_greater()) {
                Engine::singleton().set_time_scale(scale);
            }
        });
    }

    #[func]
    fn get_effective_time_scale(&self) -> f64 {
        time::effective_scale()
    }
}

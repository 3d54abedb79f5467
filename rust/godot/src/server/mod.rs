//! `ImpactServer`: the calls that a game makes. `impact.gd` gives them their default arguments.
//!
//! A game's code runs inside many of these calls, through signals and notifications, and may call back in.
//! So they take `Gd<Self>` and hold no borrow of it: the state is in a shared [`Rig`].

mod basics;
mod clock;
mod ends;
mod monitors;
mod options;
mod pass;
mod queries;
mod request;
mod rig;
mod stage;

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, Viewport};
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};

pub use rig::Rig;

use crate::effects::field::checked;
use crate::recipes::Compiled;
use crate::report::{describe, warn};
use crate::settings::ImpactSettings;
use basics::Basic;

#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct ImpactServer {
    #[var(no_set)]
    settings: Gd<ImpactSettings>,
    #[var(get, set, hint = ENUM, hint_string = "Real,Frame")]
    clock: PhantomVar<i64>,
    #[var(get, set)]
    game_time_scale: PhantomVar<f64>,
    rig: Rc<Rig>,
    base: Base<Node>,
}

#[godot_api]
impl INode for ImpactServer {
    fn init(base: Base<Node>) -> Self {
        let settings = ImpactSettings::new_gd();
        let rig = Rc::new(Rig::new(base.to_init_gd().instance_id(), settings.clone()));
        Self { settings, clock: PhantomVar::default(), game_time_scale: PhantomVar::default(), rig, base }
    }

    // A script's `_process` or `_ready` would replace a Rust one, but notifications reach both.
    fn on_notification(&mut self, what: NodeNotification) {
        let act: fn(&Rc<Rig>) = match what {
            NodeNotification::ENTER_TREE => Rig::enter,
            NodeNotification::READY => |rig| rig.ready(),
            NodeNotification::INTERNAL_PROCESS => |rig| rig.pass(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => |rig| rig.physics_tick(),
            NodeNotification::DISABLED => |rig| rig.disabled(),
            NodeNotification::EXIT_TREE => Rig::exit,
            // A phone may end a game in the background with no further notice.
            NodeNotification::APPLICATION_PAUSED => |rig| rig.settings.clone().bind_mut()._save_if_changed(),
            _ => return,
        };
        let rig = self.rig.clone();
        let _reentrant = self.base_mut();
        act(&rig);
    }
}

/// The state of `server`, unless the call comes from another thread.
fn rig(server: &Gd<ImpactServer>) -> Option<Rc<Rig>> {
    // Ending a `bind` takes a system call.
    let main = || Rig::main().filter(|rig| rig.server == server.instance_id_unchecked());
    on_main_thread().then(|| main().unwrap_or_else(|| server.bind().rig.clone()))
}

fn on_main_thread() -> bool {
    let is_main = godot::sys::is_main_thread();
    if !is_main {
        warn!("Impact works on the main thread only, so a call from another is ignored. Use call_deferred().");
    }
    is_main
}

fn basic(server: &Gd<ImpactServer>, basic: Basic, target: &Variant) -> i64 {
    rig(server).and_then(|rig| rig.play_basic(basic, target)).map_or(0, |id| id.0)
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

    #[func(gd_self)]
    fn _play(this: Gd<Self>, recipe: Variant, target: Variant, options: AnyDictionary) -> i64 {
        rig(&this).and_then(|rig| rig.play(&recipe, &target, &options)).map_or(0, |id| id.0)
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
        let fade = checked("stop's fade", fade, "0,60,or_greater").unwrap_or(0.0);
        rig(&this).inspect(|rig| rig.stop(PlayId(id), fade as f32));
    }

    #[func(gd_self)]
    fn stop_on(this: Gd<Self>, target: Variant) {
        // A freed node still has its id, and its plays can still be stopped.
        match target.object_id_unchecked() {
            Some(id) => _ = rig(&this).inspect(|rig| rig.stop_on(NodeId(id.to_i64()))),
            None => warn!("stop_on() takes a node, not {}.", describe(&target)),
        }
    }

    #[func(gd_self)]
    fn stop_all(this: Gd<Self>) {
        rig(&this).inspect(|rig| rig.stop_all());
    }

    #[func(gd_self)]
    fn is_playing(this: Gd<Self>, id: i64) -> bool {
        rig(&this).is_some_and(|rig| rig.is_playing(PlayId(id)))
    }

    #[func(gd_self)]
    fn is_hit_stopped(this: Gd<Self>) -> bool {
        rig(&this).is_some_and(|rig| rig.hit_stopped.get())
    }

    #[func(gd_self)]
    fn register_recipe(this: Gd<Self>, name: StringName, recipe: Variant) {
        let resource = recipe.try_to::<Gd<Resource>>().ok().filter(|resource| Compiled::new(resource).is_some());
        if resource.is_none() && !recipe.is_nil() {
            warn!("register_recipe() takes an ImpactRecipe or an effect, not {}.", describe(&recipe));
        } else if let Some(rig) = rig(&this) {
            rig.with_library(|library| library.register(&name, resource));
        }
    }

    #[func(gd_self)]
    fn get_recipe(this: Gd<Self>, name: StringName) -> Option<Gd<Resource>> {
        rig(&this)?.with_library(|library| library.find_or_warn(&name))?
    }

    #[func(gd_self)]
    fn get_recipe_names(this: Gd<Self>) -> PackedStringArray {
        let names = rig(&this).and_then(|rig| rig.with_library(|library| library.names()));
        names.unwrap_or_default().iter().map(GString::from).collect()
    }

    #[func(gd_self)]
    fn set_seed(this: Gd<Self>, seed: i64) {
        rig(&this).and_then(|rig| rig.with_stage(|stage| stage.runner.set_seed(seed as u64)));
    }

    #[func(gd_self)]
    fn get_stats(this: Gd<Self>) -> VarDictionary {
        rig(&this).and_then(|rig| rig.with_stage(|stage| stage.stats())).unwrap_or_default()
    }

    #[func(gd_self)]
    fn _get_view_overlay(this: Gd<Self>, viewport: Option<Gd<Viewport>>) -> VarDictionary {
        rig(&this).and_then(|rig| rig.with_stage(|stage| stage.view_overlay(viewport))).unwrap_or_default()
    }

    #[func(gd_self)]
    fn get_node_overlay(this: Gd<Self>, node: Variant) -> VarDictionary {
        rig(&this).and_then(|rig| rig.with_stage(|stage| stage.node_overlay(&node))).unwrap_or_default()
    }

    #[func]
    fn get_clock(&self) -> i64 {
        i64::from(on_main_thread() && self.rig.clock.borrow().counts_frames)
    }

    #[func]
    fn set_clock(&mut self, clock: i64) {
        if !matches!(clock, Self::CLOCK_REAL | Self::CLOCK_FRAME) {
            warn!("clock can't be {clock}. Use ImpactServer.CLOCK_REAL or ImpactServer.CLOCK_FRAME.");
        } else if on_main_thread() {
            self.rig.clock.borrow_mut().counts_frames = clock == Self::CLOCK_FRAME;
        }
    }

    #[func]
    fn get_game_time_scale(&self) -> f64 {
        if on_main_thread() { self.rig.time_scale.borrow().game() } else { Engine::singleton().get_time_scale() }
    }

    #[func]
    fn set_game_time_scale(&mut self, scale: f64) {
        if let Some(scale) = checked("game_time_scale", scale, "0,10,or_greater").filter(|_| on_main_thread()) {
            self.rig.time_scale.borrow_mut().set_game(scale);
        }
    }
}

/// What the engine and the editor's preview call.
#[godot_api(secondary)]
impl ImpactServer {
    /// Keeps every effect inside `viewport`, and off the engine's time scale. Call it before entering the tree.
    #[func(gd_self)]
    fn _confine_to(this: Gd<Self>, viewport: Gd<Viewport>) {
        rig(&this).inspect(|rig| rig.confined_to.set(Some(crate::convert::id_of(&viewport))));
    }

    #[func(gd_self)]
    fn _catch_up(this: Gd<Self>) {
        let in_tick = Engine::singleton().is_in_physics_frame();
        rig(&this).filter(|rig| rig.woke_in_process.take() && !in_tick).inspect(|rig| rig.pass());
    }

    #[func(gd_self)]
    fn _woke_elsewhere(this: Gd<Self>) {
        rig(&this).inspect(|rig| rig.woke_in_process.set(false));
    }

    #[func(gd_self)]
    fn _before_draw(this: Gd<Self>) {
        rig(&this).inspect(|rig| rig.before_draw());
    }

    #[func(gd_self)]
    fn _after_draw(this: Gd<Self>) {
        // The dummy renderer and a render thread both end up here on the main thread.
        rig(&this).and_then(|rig| rig.with_stage(|stage| stage.targets.items.undo()));
    }

    #[func(gd_self)]
    fn _end_warm_up(this: Gd<Self>) {
        rig(&this).and_then(|rig| rig.with_stage(|stage| stage.warm_up.clear()));
    }

    #[func(gd_self)]
    fn _hold_physics(this: Gd<Self>) {
        rig(&this).inspect(|rig| rig.time_scale.borrow().hold_physics());
    }

    #[func(gd_self)]
    fn _read_project(this: Gd<Self>) {
        rig(&this).inspect(|rig| rig.read_project());
    }

    #[func(gd_self)]
    fn _note_input(this: Gd<Self>, event: Gd<InputEvent>) {
        let device = event.get_device();
        let used = match_class! { event,
            _ @ InputEventJoypadButton => true,
            // An idle stick drifts.
            motion @ InputEventJoypadMotion => motion.get_axis_value().abs() > 0.5,
            _ => false,
        };
        rig(&this).filter(|_| used).inspect(|rig| rig.gamepad.set(Some(device)));
    }

    #[func(gd_self)]
    fn _monitor(this: Gd<Self>, index: i64) -> f64 {
        rig(&this).and_then(|rig| monitors::read(&rig, index as usize)).unwrap_or_default()
    }
}

//! The appliers whose job is to change the game, or to be heard and felt: time, freezes, real knockback, sound,
//! rumble, and the game's own properties, methods and scenes. The game's code may run inside any of them.

mod audio;
mod ducks;
mod freeze;
mod pin;
mod properties;
mod push;
mod rumble;
mod scenes;
mod time_scale;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::ProjectSettings;
use godot::prelude::*;
use impact_core::effects::game::{MethodCall, PropertyChange, ShownScene};
use impact_core::effects::output::DuckedBus;
use impact_core::glam::Vec3;
use impact_core::ids::NodeId;
use impact_core::totals::{Motors, TimeTotals, Totals, Voice};

use crate::convert::{id_of, node_of};
use crate::effects::game::call::Method;
use crate::exclusive::Exclusive;
use crate::project::Project;
use crate::request::Request;
use crate::scene::views::Views;
use audio::Audio;
use ducks::Ducks;
use freeze::Freezer;
use properties::Properties;
use rumble::Rumble;
use scenes::{Scenes, WantedScene};
use time_scale::TimeScale;

/// The part of a frame's totals that is for these appliers. It is a copy, so the game is free to play meanwhile.
pub struct Orders {
    pub time: TimeTotals,
    pub frozen: Vec<NodeId>,
    pub pushes: Vec<(NodeId, Vec3)>,
    pub voices: Vec<Voice>,
    pub motors: Vec<Motors>,
    ducks: Vec<DuckedBus>,
    pub properties: Vec<PropertyChange>,
    pub scenes: Vec<WantedScene>,
    calls: Vec<MethodCall>,
}

/// What a game has only one of, however many servers it runs. Two that each saved and restored a value would take
/// the other's for the game's.
#[derive(Default)]
pub struct Shared {
    pub time_scale: RefCell<TimeScale>,
    pub freezer: Freezer,
}

thread_local! {
    static SHARED: RefCell<Weak<Shared>> = const { RefCell::new(Weak::new()) };
}

pub struct Controls {
    server: InstanceId,
    pub shared: Rc<Shared>,
    audio: Exclusive<Audio>,
    rumble: RefCell<Rumble>,
    ducks: Exclusive<Ducks>,
    scenes: Exclusive<Scenes>,
    pub properties: Properties,
    /// Moves that wait for a physics tick.
    pushes: RefCell<Vec<(NodeId, Vec3)>>,
}

impl Controls {
    pub fn new(server: InstanceId) -> Self {
        let shared = SHARED.with_borrow(Weak::upgrade).unwrap_or_default();
        SHARED.set(Rc::downgrade(&shared));
        let (audio, rumble, ducks, scenes, properties, pushes) = Default::default();
        Self { server, shared, audio, rumble, ducks, scenes, properties, pushes }
    }

    pub fn orders(&self, totals: &Totals, views: &Views) -> Orders {
        let Totals { time, frozen, frozen_after_pause, pushes, voices, motors, .. } = totals;
        // A node that the pause stops anyway stays frozen through it, or it would run in the frame that ends it.
        let is_stopped = |id: &&NodeId| node_of(**id).is_some_and(|node| !self.shared.freezer.runs_in_pause(&node));
        let frozen = frozen.iter().chain(frozen_after_pause.iter().filter(is_stopped)).copied().collect();
        let wanted = |shown: &ShownScene| {
            let parent = shown.start.as_ref().and_then(|(hit, view)| {
                // A canvas is named by its CanvasLayer, if it has one.
                let layer = node_of::<Node>(NodeId(hit.place?.space.0 as i64));
                layer.as_ref().map(id_of).or(views.viewport(*view).map(id_of))
            });
            WantedScene { shown: shown.clone(), parent }
        };
        Orders {
            time: *time,
            frozen,
            pushes: pushes.clone(),
            voices: voices.clone(),
            motors: motors.clone(),
            ducks: totals.ducks.clone(),
            properties: totals.properties.clone(),
            scenes: totals.scenes.iter().map(wanted).collect(),
            calls: totals.calls.clone(),
        }
    }

    /// The time scale, the gamepads and the audio buses. Never call this in a physics tick.
    pub fn apply_to_engine(&self, orders: &Orders, seconds: f32, paused: bool, project: &Project) {
        crate::report::after(|| {
            let mut time_scale = self.shared.time_scale.borrow_mut();
            time_scale.ask(self.server, orders.time);
            time_scale.apply(paused, project.stop_physics);
        });
        self.rumble.borrow_mut().apply(&orders.motors, seconds);
        if project.vibrate_phone {
            self.rumble.borrow_mut().vibrate_phone(&orders.motors, seconds);
        }
        self.ducks.with(|ducks| ducks.apply(&orders.ducks));
    }

    /// Catches what the game has written since the pass.
    pub fn apply_time_again(&self, paused: bool, project: &Project) {
        if self.shared.time_scale.borrow().is_held() {
            crate::report::after(|| self.shared.time_scale.borrow_mut().apply(paused, project.stop_physics));
        }
    }

    /// Freezes, sounds, pushes, scenes and calls. `parent` is for the audio players.
    pub fn apply_to_nodes(&self, orders: Orders, tree: &Gd<SceneTree>, parent: Option<NodeId>, project: &Project) {
        self.shared.freezer.ask(self.server, orders.frozen);
        self.shared.freezer.apply(tree.is_paused());
        self.audio.with(|audio| audio.apply(&orders.voices, parent, project));
        self.pushes.borrow_mut().extend(orders.pushes);
        if !self.pushes.borrow().is_empty() && !pushes_need_a_tick(tree) {
            self.push();
        }
        self.scenes.with(|scenes| scenes.apply(&orders.scenes));
        for MethodCall { method, hit } in &orders.calls {
            let target = hit.target.and_then(node_of::<Node>);
            if let Some(Err(fault)) = method.downcast_ref::<Method>().map(|method| method.call(target.as_ref())) {
                Request::report(&hit.request, "ImpactCall", &fault);
            }
        }
    }

    /// Removes what waits in the game for its next use.
    pub fn clear_leftovers(&self) {
        self.scenes.with(Scenes::clear);
        self.ducks.with(Ducks::clear);
    }

    /// At the start of a physics tick. Returns whether [`Self::before_physics_step`] has anything to do.
    pub fn begin_physics_tick(&self, paused: bool) -> bool {
        self.shared.freezer.end_input(paused);
        self.shared.freezer.give_velocities_back();
        self.push();
        self.shared.time_scale.borrow().is_held() || !self.shared.freezer.is_idle()
    }

    /// After the game's `_physics_process`.
    pub fn before_physics_step(&self) {
        self.shared.time_scale.borrow().hold_physics();
        self.shared.freezer.pin_bodies();
    }

    pub fn drop_pushes(&self) {
        self.pushes.take();
    }

    fn push(&self) {
        self.pushes.take().into_iter().for_each(|(target, motion)| push::push(target, motion));
    }

    /// Whether nothing is held or due, so that no further frame is needed.
    pub fn is_idle(&self) -> bool {
        self.shared.time_scale.borrow().is_idle()
            && self.shared.freezer.is_idle()
            && self.audio.with(|audio| audio.is_idle()) == Some(true)
            && self.rumble.borrow().is_idle()
            && self.pushes.borrow().is_empty()
            && self.ducks.with(|ducks| ducks.is_idle()) == Some(true)
            && self.scenes.with(|scenes| scenes.is_idle()) == Some(true)
    }

    pub fn wait_for_audio_thread(&self) {
        self.audio.with(|audio| audio.wait_for_mix());
    }
}

/// Between ticks, an interpolated body would judder, and one on a physics thread can't be swept.
fn pushes_need_a_tick(tree: &Gd<SceneTree>) -> bool {
    tree.is_physics_interpolation_enabled()
        || ["physics/2d/run_on_separate_thread", "physics/3d/run_on_separate_thread"]
            .iter()
            .any(|name| ProjectSettings::singleton().get_setting(*name).booleanize())
}

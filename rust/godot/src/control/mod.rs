//! The appliers whose job is to change the game, or to be heard and felt: time, freezes, real knockback, sound,
//! rumble, and the game's own properties, methods and scenes. The game's code may run inside any of them.

mod audio;
mod bound_tweens;
mod callbacks;
mod ducks;
mod freeze;
mod input;
mod particle_speeds;
mod properties;
mod push;
mod rumble;
mod scenes;
mod sound_speed;
mod spare;
pub mod time;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::{CanvasLayer, ProjectSettings};
use godot::prelude::*;
use impact_core::glam::Vec3;
use impact_core::ids::NodeId;
use impact_core::slowings::Slowing;
use impact_core::totals::DuckedBus;
use impact_core::totals::{MethodCall, PropertyChange, ShownScene};
use impact_core::totals::{Motors, TimeTotals, Totals, Voice};
use rustc_hash::FxHashSet;

use crate::convert::{id_of, node_of};
use crate::exclusive::Exclusive;
use crate::handles;
use crate::project::Project;
use crate::request::Request;
use crate::scene::views::Views;
use audio::Audio;
pub use callbacks::Phase;
use ducks::Ducks;
use freeze::Freezer;
pub use freeze::runs_in_pause;
use properties::Properties;
use rumble::Rumble;
use scenes::{Scenes, WantedScene};
use sound_speed::SoundSpeed;
use spare::Spared;

/// The values from a frame's totals that these appliers need. They are copied, so the game may call `play` meanwhile.
pub struct Orders {
    pub time: TimeTotals,
    slowings: Vec<Slowing>,
    pub frozen: Vec<NodeId>,
    pub pushes: Vec<(NodeId, Vec3)>,
    pub voices: Vec<Voice>,
    pub motors: Vec<Motors>,
    ducks: Vec<DuckedBus>,
    pub properties: Vec<PropertyChange>,
    pub scenes: Vec<WantedScene>,
    calls: Vec<MethodCall>,
}

thread_local! {
    /// All servers share one freezer. With two, each would save the other's changes as the game's own values.
    static FREEZER: RefCell<Weak<Freezer>> = const { RefCell::new(Weak::new()) };
}

pub struct Controls {
    server: InstanceId,
    pub freezer: Rc<Freezer>,
    pub spared: Spared,
    audio: Exclusive<Audio>,
    sound_speed: Exclusive<SoundSpeed>,
    rumble: RefCell<Rumble>,
    ducks: Exclusive<Ducks>,
    scenes: Exclusive<Scenes>,
    pub properties: Properties,
    /// Moves that wait for a physics tick.
    pushes: RefCell<Vec<(NodeId, Vec3)>>,
}

impl Controls {
    pub fn new(server: InstanceId) -> Self {
        let freezer = FREEZER.with_borrow(Weak::upgrade).unwrap_or_default();
        FREEZER.set(Rc::downgrade(&freezer));
        let (spared, audio, sound_speed, rumble, ducks, scenes, properties, pushes) = Default::default();
        Self { server, freezer, spared, audio, sound_speed, rumble, ducks, scenes, properties, pushes }
    }

    pub fn orders(&self, totals: &Totals, views: &Views) -> Orders {
        let Totals { time, frozen, frozen_after_pause, pushes, voices, motors, .. } = totals;
        // A freeze lasts through a pause that stops its node, or the node would run on the frame that ends the pause.
        let is_stopped = |id: &&NodeId| node_of(**id).is_some_and(|node| !runs_in_pause(&node));
        let frozen = frozen.iter().chain(frozen_after_pause.iter().filter(is_stopped)).copied().collect();
        let wanted = |shown: &ShownScene| {
            let parent = shown.start.as_ref().and_then(|(hit, view)| {
                // If a canvas has a CanvasLayer, the id of its space is that layer's instance id.
                let layer = node_of::<CanvasLayer>(NodeId(hit.place?.space.0 as i64)).map(Gd::upcast);
                layer.or_else(|| Some(views.viewport(*view)?.clone().upcast::<Node>())).as_ref().map(id_of)
            });
            WantedScene { shown: shown.clone(), parent }
        };
        Orders {
            time: *time,
            slowings: totals.slowings.clone(),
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

    /// Applies the time scale, the speed of sound, rumble and ducking. Never call this in a physics tick.
    pub fn apply_to_engine(&self, orders: &Orders, seconds: f32, tree: &Gd<SceneTree>, project: &Project) {
        let mut wanted = orders.time;
        self.spared.choose(&orders.slowings, &mut wanted, tree);
        self.sound_speed.with(|speed| speed.apply(&orders.slowings, tree));
        time::ask(self.server, wanted, tree, project.stop_physics);
        self.rumble.borrow_mut().apply(&orders.motors, seconds);
        if project.vibrate_phone {
            self.rumble.borrow_mut().vibrate_phone(&orders.motors, seconds);
        }
        self.ducks.with(|ducks| ducks.apply(&orders.ducks));
    }

    /// Applies freezes, sounds, pushes, scenes and method calls. New audio players are added under `parent`.
    pub fn apply_to_nodes(&self, orders: Orders, tree: &Gd<SceneTree>, parent: Option<NodeId>, project: &Project) {
        self.freezer.ask(self.server, orders.frozen, tree);
        self.audio.with(|audio| audio.apply(&orders.voices, parent, project));
        self.pushes.borrow_mut().extend(orders.pushes);
        if !self.pushes.borrow().is_empty() && !pushes_need_a_tick(tree) {
            self.push();
        }
        self.scenes.with(|scenes| scenes.apply(&orders.scenes));
        for MethodCall { method, hit } in &orders.calls {
            let target = hit.target.and_then(node_of::<Node>);
            if let Err(fault) = handles::open(method).call(target.as_ref()) {
                Request::report(&hit.request, "ImpactCall", &fault);
            }
        }
    }

    /// The runs whose scenes still play. Call it once a frame.
    pub fn unfinished_scenes(&self) -> FxHashSet<u64> {
        self.scenes.with(Scenes::unfinished).unwrap_or_default()
    }

    /// At the start of a physics tick. Returns whether [`Self::before_physics_step`] has anything to do.
    pub fn begin_physics_tick(&self) -> bool {
        self.freezer.restore_process_switches();
        self.push();
        !self.freezer.is_idle()
    }

    /// Holds frozen bodies and physics tweens still. Call it after the game's `_physics_process`.
    pub fn before_physics_step(&self, tree: &Gd<SceneTree>) {
        self.freezer.before_physics_step(tree);
    }

    /// Takes the extra steps of the nodes that a slow motion spares.
    pub fn step_spared(&self, phase: Phase, tree: &Gd<SceneTree>) {
        self.spared.step(phase, &self.freezer, tree);
    }

    /// Gives the GPU particles of frozen and of spared nodes their speeds, until [`Self::after_draw`].
    pub fn before_draw(&self) {
        self.after_draw();
        self.spared.particles.before_draw();
        self.freezer.self_moving.particles.before_draw();
    }

    pub fn after_draw(&self) {
        self.freezer.self_moving.particles.after_draw();
        self.spared.particles.after_draw();
    }

    pub fn drop_pushes(&self) {
        self.pushes.take();
    }

    fn push(&self) {
        self.pushes.take().into_iter().for_each(|(target, motion)| push::push(target, motion));
    }

    /// Whether nothing is held or due, so that no further frame is needed.
    pub fn is_idle(&self) -> bool {
        self.freezer.is_idle()
            && self.spared.is_idle()
            && self.sound_speed.with(|speed| speed.is_idle()) == Some(true)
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

/// Whether knockback must wait for a physics tick. Between ticks, an interpolated body would judder, and
/// `move_and_collide` can't be used with physics on its own thread.
fn pushes_need_a_tick(tree: &Gd<SceneTree>) -> bool {
    tree.is_physics_interpolation_enabled()
        || ["physics/2d/run_on_separate_thread", "physics/3d/run_on_separate_thread"]
            .iter()
            .any(|name| ProjectSettings::singleton().get_setting(*name).booleanize())
}

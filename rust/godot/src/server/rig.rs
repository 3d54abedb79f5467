//! The server's state, and its life: entering the tree, waking, leaving.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use godot::classes::node::ProcessMode;
use godot::classes::object::ConnectFlags;
use godot::classes::{DisplayServer, Engine, ProjectSettings, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::glam::Vec2;
use impact_core::ids::{NodeId, PlayId};
use rustc_hash::FxHashMap;

use super::basics::Basics;
use super::clock::Clock;
use super::options::Keys;
use super::stage::Stage;
use super::{ImpactServer, monitors};
use crate::apply::freeze::Freezer;
use crate::apply::rumble::Rumbler;
use crate::apply::sound::Mixer;
use crate::apply::time_scale::TimeScale;
use crate::apply::warm_up;
use crate::convert::node_of;
use crate::effects::ImpactEffectContext;
use crate::project::Project;
use crate::recipes::Library;
use crate::report::warn;
use crate::settings::ImpactSettings;

/// After the game's own `_process`, and before its `_physics_process`.
const PRIORITY: i32 = 1 << 30;

thread_local! {
    /// The server that nodes such as `ImpactPlayer` use: the first in the tree.
    static MAIN: RefCell<Weak<Rig>> = const { RefCell::new(Weak::new()) };
}

/// Each part has its own cell, so that one which runs the game's code leaves the others free for it.
pub struct Rig {
    pub(super) server: InstanceId,
    pub settings: Gd<ImpactSettings>,
    stage: RefCell<Stage>,
    library: RefCell<Library>,
    pub(super) clock: RefCell<Clock>,
    pub(super) time_scale: RefCell<TimeScale>,
    pub(super) freezer: RefCell<Freezer>,
    pub(super) mixer: RefCell<Mixer>,
    pub(super) rumbler: RefCell<Rumbler>,
    /// Moves that wait for a physics tick.
    pub(super) pushes: RefCell<Vec<(NodeId, Vec2)>>,
    pub(super) contexts: RefCell<FxHashMap<u64, Gd<ImpactEffectContext>>>,
    /// Holds Impact's own nodes. A child added to the server itself would notify it in the middle of a call.
    pub(super) keeper: Cell<Option<NodeId>>,
    pub(super) confined_to: Cell<Option<NodeId>>,
    pub(super) gamepad: Cell<Option<i32>>,
    /// The frame on which the first connected gamepad was looked up, and that gamepad.
    pub(super) first_gamepad: Cell<(u64, i32)>,
    pub(super) keys: Keys,
    pub(super) basics: Basics,
    pub(super) hit_stopped: Cell<bool>,
    pub(super) awake: Cell<bool>,
    pub(super) woke_in_process: Cell<bool>,
    pub(super) tree: RefCell<Option<Gd<SceneTree>>>,
    /// Plays that have ended, and whose `finished` is still to come.
    pub(super) ended: RefCell<VecDeque<PlayId>>,
    pub(super) announcing: Cell<bool>,
    /// Each is called with its play's id. A listener to `finished` would hear of every play in a crowd.
    pub(super) listeners: RefCell<FxHashMap<PlayId, Callable>>,
    /// Whether the game's code is running inside Impact's, and how many plays it has started on this frame.
    pub(super) in_callback: Cell<bool>,
    pub(super) callback_plays: Cell<u32>,
    pub(super) busy_seconds: Cell<f64>,
}

impl Rig {
    pub(super) fn new(server: InstanceId, settings: Gd<ImpactSettings>) -> Self {
        let project = Project::read();
        Self {
            server,
            settings,
            library: RefCell::new(Library::new(project.recipes_folder.clone())),
            stage: RefCell::new(Stage::new(project)),
            clock: RefCell::new(Clock::new()),
            time_scale: RefCell::default(),
            freezer: RefCell::default(),
            mixer: RefCell::default(),
            rumbler: RefCell::default(),
            pushes: RefCell::default(),
            contexts: RefCell::default(),
            keeper: Cell::default(),
            confined_to: Cell::default(),
            gamepad: Cell::default(),
            first_gamepad: Cell::new((u64::MAX, 0)),
            keys: Keys::default(),
            basics: Basics::default(),
            hit_stopped: Cell::default(),
            awake: Cell::default(),
            woke_in_process: Cell::default(),
            tree: RefCell::default(),
            ended: RefCell::default(),
            announcing: Cell::default(),
            listeners: RefCell::default(),
            in_callback: Cell::default(),
            callback_plays: Cell::default(),
            busy_seconds: Cell::default(),
        }
    }

    pub fn main() -> Option<Rc<Self>> {
        MAIN.with_borrow(Weak::upgrade)
    }

    /// [`Self::main`] for a `user` that can't do without it.
    pub fn main_for(user: &str) -> Option<Rc<Self>> {
        let rig = Self::main();
        if rig.is_none() && !Engine::singleton().is_editor_hint() {
            warn!("{user} needs the Impact autoload, on the main thread. Enable Impact in Project Settings > Plugins.");
        }
        rig
    }

    pub(super) fn server(&self) -> Option<Gd<ImpactServer>> {
        Gd::try_from_instance_id(self.server).ok()
    }

    pub(super) fn tree(&self) -> Option<Gd<SceneTree>> {
        self.tree.borrow().clone()
    }

    pub(super) fn with_stage<R>(&self, act: impl FnOnce(&mut Stage) -> R) -> Option<R> {
        borrow(&self.stage, act)
    }

    pub(super) fn with_library<R>(&self, act: impl FnOnce(&mut Library) -> R) -> Option<R> {
        borrow(&self.library, act)
    }

    pub(super) fn read_project(&self) {
        let project = Project::read();
        self.with_library(|library| library.set_folder(&project.recipes_folder));
        self.with_stage(|stage| stage.set_project(project));
    }

    pub(super) fn enter(self: &Rc<Self>) {
        let Some(mut server) = self.server() else { return };
        let confined_to = self.confined_to.get().and_then(node_of::<Viewport>);
        if Engine::singleton().is_editor_hint() && confined_to.is_none() {
            return;
        }
        let tree = server.get_tree();
        server.set_process_mode(ProcessMode::ALWAYS);
        server.set_process_priority(PRIORITY);
        server.set_physics_process_priority(-PRIORITY);
        let root = confined_to.clone().or_else(|| server.get_tree().get_root().map(Gd::upcast));
        self.with_stage(|stage| stage.views.set_root(root, confined_to.is_some()));
        self.tree.replace(Some(tree));
        self.read_project();
        self.listen(true);
        if confined_to.is_none() && Self::main().is_none() {
            MAIN.set(Rc::downgrade(self));
            monitors::add(&server);
            if self.with_stage(|stage| stage.project.save_settings) == Some(true) {
                self.settings.clone().bind_mut().open();
            }
        }
    }

    pub(super) fn ready(&self) {
        let Some(server) = self.keeper().and(self.server()) else { return };
        if self.confined_to.get().is_some() {
            return;
        }
        self.with_library(Library::preload);
        if DisplayServer::singleton().get_name() != "headless" {
            self.with_stage(|stage| {
                stage.warm_up =
                    stage.views.root().map(|root| warm_up::begin(&root, &mut stage.shaders)).unwrap_or_default();
            });
            let flags = ConnectFlags::ONE_SHOT;
            RenderingServer::singleton().connect_flags("frame_post_draw", &server.callable("_end_warm_up"), flags);
        }
    }

    pub(super) fn exit(self: &Rc<Self>) {
        let Some(tree) = self.tree() else { return };
        self.listen(false);
        // From here on, a play from a callback is refused.
        self.tree.replace(None);
        self.let_go(&tree);
        self.with_stage(|stage| stage.warm_up.clear());
        self.settings.clone().bind_mut()._save_if_changed();
        if Self::main().is_some_and(|main| Rc::ptr_eq(&main, self)) {
            MAIN.set(Weak::new());
            monitors::remove();
            borrow(&self.mixer, |mixer| mixer.wait_for_mix());
        }
    }

    /// With no more passes to come, nothing may stay frozen.
    pub(super) fn disabled(&self) {
        if let Some(tree) = self.tree.take() {
            self.let_go(&tree);
            self.tree.replace(Some(tree).filter(|_| self.server().is_some_and(|server| server.is_inside_tree())));
        }
    }

    fn let_go(&self, tree: &Gd<SceneTree>) {
        self.stop_all();
        self.pushes.take();
        self.run_custom_effects();
        self.apply_to_game(0.0, tree.is_paused());
        self.sleep();
    }

    fn listen(&self, on: bool) {
        self.link(ProjectSettings::singleton().upcast(), "settings_changed", "_read_project", on);
        if let Some(root) = self.tree().and_then(|tree| tree.get_root()) {
            self.link(root.upcast(), "window_input", "_note_input", on);
        }
    }

    fn link(&self, mut source: Gd<Object>, signal: &str, method: &str, on: bool) {
        let Some(callable) = self.server().map(|server| server.callable(method)) else { return };
        match (source.is_connected(signal, &callable), on) {
            (false, true) => _ = source.connect(signal, &callable),
            (true, false) => source.disconnect(signal, &callable),
            _ => {}
        }
    }

    /// Returns whether passes will come. Nothing may begin without them, because nothing would end it.
    #[must_use]
    pub(super) fn wake(&self) -> bool {
        if self.awake.get() {
            return true;
        }
        let Some(mut server) = self.tree().and(self.server()) else { return false };
        if !server.can_process() {
            warn!("nothing can play while Impact's process_mode stops it. Set that to PROCESS_MODE_ALWAYS.");
            return false;
        }
        self.set_awake(true);
        let idle = self.clock.borrow_mut().wake(server.get_process_delta_time());
        self.with_stage(|stage| stage.runner.rest(idle));
        // Processing that is turned on inside a `_process` begins with the next frame. Only then does the thread
        // group's queue run ahead of the main one, and it does so just where the pass would have been.
        self.woke_in_process.set(true);
        server.call_deferred("_woke_elsewhere", &[]);
        server.call_deferred_thread_group("_catch_up", &[]);
        true
    }

    pub(super) fn sleep(&self) {
        self.set_awake(false);
        self.clock.borrow_mut().sleep();
        self.with_stage(Stage::put_away);
        self.busy_seconds.set(0.0);
        self.callback_plays.set(0);
    }

    fn set_awake(&self, awake: bool) {
        self.awake.set(awake);
        if let Some(mut server) = self.server() {
            // A game's `set_process(false)` on the whole tree leaves these alone.
            server.set_process_internal(awake);
            server.set_physics_process_internal(awake);
        }
        for (signal, method) in [("frame_pre_draw", "_before_draw"), ("frame_post_draw", "_after_draw")] {
            self.link(RenderingServer::singleton().upcast(), signal, method, awake);
        }
    }

    /// The trauma of `viewport`. `change` may replace it.
    pub fn trauma(&self, viewport: &Gd<Viewport>, change: Option<&dyn Fn(f32) -> f32>) -> f32 {
        let paused = self.tree().is_some_and(|tree| tree.is_paused());
        let change = change.filter(|_| self.wake());
        let trauma = self.with_stage(|stage| {
            let view = if change.is_some() { stage.views.slot(viewport) } else { stage.views.find(viewport) }?;
            let trauma = &mut stage.runner.totals.view(view).trauma;
            if let Some(wanted) = change.map(|change| change(trauma.total())) {
                trauma.set(wanted, paused);
            }
            Some(trauma.total())
        });
        trauma.flatten().unwrap_or(0.0)
    }
}

pub(super) fn borrow<T, R>(cell: &RefCell<T>, act: impl FnOnce(&mut T) -> R) -> Option<R> {
    let result = cell.try_borrow_mut().ok().map(|mut part| act(&mut part));
    if result.is_none() {
        warn!(
            "a call came from inside Impact's own work, such as loading a recipe, and is ignored. Use call_deferred()."
        );
    }
    result
}

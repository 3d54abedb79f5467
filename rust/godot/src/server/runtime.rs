//! All state of one server.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};

use godot::classes::Engine;
use godot::prelude::*;
use impact_core::runner::Runner;
use impact_core::settings::Choices;
use rustc_hash::FxHashSet;

use super::events::Events;
use super::frame_timer::FrameTimer;
use super::guard::PanicGuard;
use super::host::Host;
use super::watcher::Watcher;
use crate::control::Controls;
use crate::convert::is_in_tree;
use crate::draw::Drawing;
use crate::effects::ScriptRuns;
use crate::exclusive::Exclusive;
use crate::project::Project;
use crate::recipes::Library;
use crate::report::warn;
use crate::request::{PlacedLater, Reader};
use crate::scene::Scene;
use crate::settings::ImpactSettings;
use crate::styles::Styles;

thread_local! {
    /// The server that nodes such as `ImpactPlayer` use: the first in the tree.
    static MAIN: RefCell<Weak<Runtime>> = const { RefCell::new(Weak::new()) };
}

/// The game's code runs inside many of the server's calls, through signals and notifications, and may call back in.
/// So the runtime is shared, and each field is borrowed only for work that doesn't call the game.
pub struct Runtime {
    pub settings: Gd<ImpactSettings>,
    pub choices: Rc<Cell<Choices>>,
    pub(super) host: Host,
    pub(super) guard: PanicGuard,
    pub(super) project: RefCell<Rc<Project>>,
    pub(super) library: Exclusive<Library>,
    pub(super) reader: Reader,
    pub(super) timer: RefCell<FrameTimer>,
    pub(super) pipeline: Exclusive<Pipeline>,
    pub(super) scripts: ScriptRuns,
    pub(super) controls: Controls,
    pub(super) events: Events,
    pub(super) load: Load,
    pub(super) watcher: Watcher,
}

/// The state that turns a play into pixels: the scene is read, the runner simulates, and the drawing writes.
pub(super) struct Pipeline {
    pub scene: Scene,
    pub styles: Styles,
    pub runner: Runner,
    pub drawing: Drawing,
    pub placed_later: PlacedLater,
}

/// The time that the server has used and how much it has dropped, for `get_stats()` and the monitors.
#[derive(Default)]
pub(super) struct Load {
    pub dropped: Cell<usize>,
    pub busy_seconds: Cell<f64>,
}

impl Runtime {
    pub(super) fn new(node: InstanceId, settings: Gd<ImpactSettings>) -> Self {
        let project = Project::read();
        // The seed doesn't come from Godot's generator, because that would change the game's random sequence.
        let runner = Runner::new(std::hash::RandomState::new().hash_one(0));
        let choices = settings.bind().shared_choices();
        Self {
            settings,
            choices,
            host: Host::new(node),
            guard: PanicGuard::default(),
            library: Exclusive::new(Library::new(project.recipes_folder.clone())),
            project: RefCell::new(Rc::new(project)),
            reader: Reader::default(),
            timer: RefCell::new(FrameTimer::new()),
            pipeline: Exclusive::new(Pipeline {
                scene: Scene::default(),
                styles: Styles::new(),
                runner,
                drawing: Drawing::default(),
                placed_later: PlacedLater::default(),
            }),
            scripts: ScriptRuns::default(),
            controls: Controls::new(node),
            events: Events::new(node),
            load: Load::default(),
            watcher: Watcher::default(),
        }
    }

    /// The runtime of the first server in the tree. `None` if there is none, and on any thread but the main one.
    pub fn main() -> Option<Rc<Self>> {
        MAIN.with_borrow(Weak::upgrade)
    }

    /// Like [`Self::main`], but warns that `user` needs the autoload if there is no runtime.
    pub fn main_for(user: &str) -> Option<Rc<Self>> {
        let runtime = Self::main();
        if runtime.is_none() && !Engine::singleton().is_editor_hint() {
            warn!("{user} needs the Impact autoload, on the main thread. Enable Impact in Project Settings > Plugins.");
        }
        runtime
    }

    pub(super) fn set_main(runtime: Option<&Rc<Self>>) {
        MAIN.set(runtime.map_or_else(Weak::new, Rc::downgrade));
    }

    pub(super) fn project(&self) -> Rc<Project> {
        self.project.borrow().clone()
    }
}

impl Pipeline {
    /// Ends the effects of a scene that the game has left. A new play calls this first, so that it isn't ended too.
    pub fn follow_scene_change(&mut self, tree: &Gd<SceneTree>) {
        if self.scene.has_changed(tree) {
            let mut tied = FxHashSet::default();
            self.runner.leave_scene(|hit| !hit.target.is_some_and(is_in_tree), |play| _ = tied.insert(play));
            self.drawing.remove_plays(|play| tied.contains(&play));
            self.drawing.remove_marks(None);
            self.runner.keys = Default::default();
        }
    }
}

impl Load {
    pub fn count_dropped(&self, count: usize, what: &str) {
        if count > 0 {
            self.dropped.set(self.dropped.get() + count);
            warn!("{what}. get_stats().dropped counts what is lost; docs/limits.md has the capacities.");
        }
    }
}

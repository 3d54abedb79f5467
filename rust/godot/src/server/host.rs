//! The server's node: its place in the tree, its callbacks from the engine, and the nodes below it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::object::ConnectFlags;
use godot::classes::tween::TweenPauseMode;
use godot::classes::{DisplayServer, ProjectSettings, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::ids::NodeId;

use super::own_nodes::ImpactOwnNodes;
use crate::convert::{id_of, node_of};

/// Puts the server after the game's `_process`. Its negative puts the server before the game's `_physics_process`.
const PRIORITY: i32 = 1 << 30;

pub struct Host {
    pub id: InstanceId,
    /// The scene tree, or `None` while the server accepts no plays.
    tree: RefCell<Option<Rc<Gd<SceneTree>>>>,
    own_nodes: Cell<Option<NodeId>>,
    /// For the server of the editor's preview: the only viewport that its effects reach.
    pub confined_to: Cell<Option<NodeId>>,
    is_awake: Cell<bool>,
    follows_phases: Cell<bool>,
    /// Whether the frame in which the server woke may still need its pass.
    pub owes_pass: Cell<bool>,
}

pub struct Closed<'a>(&'a Host);

impl Drop for Closed<'_> {
    fn drop(&mut self) {
        self.0.tree.replace(self.0.node().and_then(|node| node.get_tree_or_null()).map(Rc::new));
    }
}

impl Host {
    pub fn new(id: InstanceId) -> Self {
        let (tree, own_nodes, confined_to, is_awake, follows_phases, owes_pass) = Default::default();
        Self { id, tree, own_nodes, confined_to, is_awake, follows_phases, owes_pass }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.id).ok()
    }

    pub fn tree(&self) -> Option<Gd<SceneTree>> {
        self.tree.borrow().as_deref().cloned()
    }

    /// Like [`Self::tree`], but without the check that cloning a `Gd` makes. Each play calls this.
    pub fn shared_tree(&self) -> Option<Rc<Gd<SceneTree>>> {
        self.tree.borrow().clone()
    }

    /// Refuses new plays until the returned guard is dropped.
    pub fn close(&self) -> Closed<'_> {
        self.leave();
        Closed(self)
    }

    pub fn leave(&self) {
        self.tree.take();
    }

    pub fn is_paused(&self) -> bool {
        self.tree.borrow().as_ref().is_some_and(|tree| tree.is_paused())
    }

    pub fn confinement(&self) -> Option<Gd<Viewport>> {
        self.confined_to.get().and_then(node_of)
    }

    pub fn is_confined(&self) -> bool {
        self.confined_to.get().is_some()
    }

    pub fn is_awake(&self) -> bool {
        self.is_awake.get()
    }

    pub fn enter(&self, node: &mut Gd<Node>) {
        node.set_process_mode(ProcessMode::ALWAYS);
        node.set_process_priority(PRIORITY);
        node.set_physics_process_priority(-PRIORITY);
        self.tree.replace(Some(Rc::new(node.get_tree())));
        self.listen(true);
    }

    /// Connects or disconnects the signals that the server needs even while it sleeps.
    pub fn listen(&self, on: bool) {
        self.link(ProjectSettings::singleton().upcast(), "settings_changed", "_read_project", on);
        if let Some(root) = self.node().and_then(|node| node.get_tree_or_null()?.get_root()) {
            self.link(root.upcast(), "window_input", "_note_input", on);
        }
    }

    /// Turns the server's processing and draw callbacks on or off. Asleep, the server gets no callback on any frame.
    pub fn set_awake(&self, awake: bool) {
        self.is_awake.set(awake);
        if let Some(mut node) = self.node() {
            // A game's `set_process(false)` on the whole tree leaves these alone.
            node.set_process_internal(awake);
            node.set_physics_process_internal(awake);
        }
        for (signal, method) in [("frame_pre_draw", "_before_draw"), ("frame_post_draw", "_after_draw")] {
            self.link(RenderingServer::singleton().upcast(), signal, method, awake);
        }
    }

    /// Turns on or off the callbacks before the game's `_process` and `_physics_process`, which freezes need.
    pub fn follow_phases(&self, on: bool) {
        if self.follows_phases.replace(on) == on && !on {
            return;
        }
        let Some(tree) = self.node().and_then(|node| node.get_tree_or_null()) else { return };
        self.link(tree.clone().upcast(), "process_frame", "_begin_process", on);
        self.link(tree.upcast(), "physics_frame", "_begin_physics", on);
        if let Some(mut first) = self.own_nodes.get().and_then(node_of::<Node>) {
            first.set_process_internal(on);
        }
    }

    pub fn call_deferred(&self, method: &str) {
        self.node().map(|mut node| node.call_deferred(method, &[]));
    }

    /// If this frame will be drawn: calls the method `before` after the frame's timers and tweens, and the method
    /// `after` as the next frame begins.
    pub fn call_around_draw(&self, before: &str, after: &str) {
        let Some((mut tree, node)) = self.tree().zip(self.node()) else { return };
        if !RenderingServer::singleton().is_render_loop_enabled() || !DisplayServer::singleton().window_can_draw() {
            return;
        }
        // Tweens run in the order that they were made in, and this one makes a deferred call to come later still.
        let Some(mut tween) = tree.create_tween() else { return };
        tween.set_pause_mode(TweenPauseMode::PROCESS);
        tween.set_ignore_time_scale();
        tween.tween_callback(&node.callable("call_deferred").bind(&[before.to_variant()]));
        if !tree.is_connected("process_frame", &node.callable(after)) {
            tree.connect_flags("process_frame", &node.callable(after), ConnectFlags::ONE_SHOT);
        }
    }

    /// The parent of Impact's own nodes. It is made anew if the game has freed it.
    pub fn own_nodes(&self) -> Option<Gd<Node>> {
        self.own_nodes.get().and_then(node_of).or_else(|| {
            let mut node = self.tree().and(self.node())?;
            let parent = ImpactOwnNodes::create(&node.callable("_before_games_process"), -PRIORITY);
            let id = id_of(&parent);
            self.own_nodes.set(Some(id));
            node.add_child_ex(&parent).internal(InternalMode::BACK).done();
            node_of(id)
        })
    }

    /// Connects or disconnects a signal of `source` and a method of the server, unless that is done already.
    fn link(&self, mut source: Gd<Object>, signal: &str, method: &str, on: bool) {
        let Some(callable) = self.node().map(|node| node.callable(method)) else { return };
        match (source.is_connected(signal, &callable), on) {
            (false, true) => _ = source.connect(signal, &callable),
            (true, false) => source.disconnect(signal, &callable),
            _ => {}
        }
    }
}

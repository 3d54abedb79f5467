//! Stops single nodes, by their process mode.
//!
//! A frozen node runs "when paused" while the tree runs, and is "pausable" while the tree is paused, so it never
//! runs. Disabling it would do that too, but would hide a game's own disabling of it, and take it out of physics.
//!
//! Setting a mode runs the game's `_notification`, so no cell here stays borrowed across a write.

use std::cell::{Cell, RefCell};

use godot::classes::node::ProcessMode;
use godot::classes::{CanvasItem, CanvasLayer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pin::Pin;
use crate::convert::{id_of, node_of};
use crate::direct;
use crate::scene::parts::IGNORE_GROUP;

/// A node whose process mode a freeze has changed.
#[derive(Clone, Copy)]
struct Hold {
    games: ProcessMode,
    /// What the node holds meanwhile. `None` once the game has set another, which then stays.
    written: Option<ProcessMode>,
}

/// What the freezes need, in their order. Instance ids differ between runs, and the order reaches the physics.
#[derive(Default)]
struct Plan {
    modes: Vec<(NodeId, ProcessMode)>,
    bodies: Vec<NodeId>,
}

#[derive(Default)]
pub struct Freezer {
    /// The nodes that each server wants frozen.
    wanted: RefCell<Vec<(InstanceId, Vec<NodeId>)>>,
    holds: RefCell<FxHashMap<NodeId, Hold>>,
    order: RefCell<Vec<NodeId>>,
    pins: RefCell<Vec<Pin>>,
    is_passing_input: Cell<bool>,
}

impl Freezer {
    pub fn is_idle(&self) -> bool {
        self.wanted.borrow().is_empty() && self.order.borrow().is_empty() && self.pins.borrow().is_empty()
    }

    pub(super) fn ask(&self, server: InstanceId, nodes: Vec<NodeId>) {
        let mut wanted = self.wanted.borrow_mut();
        wanted.retain(|(other, _)| *other != server);
        wanted.extend((!nodes.is_empty()).then_some((server, nodes)));
    }

    /// Brings the nodes in line with what is wanted. Call it also at the moment that the tree pauses or unpauses.
    pub fn apply(&self, paused: bool) {
        if self.is_idle() {
            return;
        }
        let plan = self.plan(paused);
        self.update_pins(&plan.bodies);
        let planned: FxHashSet<NodeId> = plan.modes.iter().map(|(id, _)| *id).collect();
        let before = self.order.replace(plan.modes.iter().map(|(id, _)| *id).collect());
        before.into_iter().filter(|id| !planned.contains(id)).for_each(|id| _ = self.release(id));
        plan.modes.into_iter().for_each(|(id, mode)| _ = self.hold(id, mode));
    }

    /// Thaws the nodes that listen to input, for the events that the engine is about to hand out. So a key that is
    /// released during a freeze isn't lost. Returns whether [`Self::end_input`] has to follow before they would run.
    pub fn begin_input(&self, paused: bool) -> bool {
        let begins = !self.is_idle() && !self.is_passing_input.replace(true);
        if begins {
            self.apply(paused);
        }
        begins
    }

    pub fn end_input(&self, paused: bool) {
        if self.is_passing_input.take() {
            self.apply(paused);
        }
    }

    pub(super) fn pin_bodies(&self) {
        self.pins.borrow_mut().iter_mut().for_each(Pin::hold_still);
    }

    pub(super) fn give_velocities_back(&self) {
        self.pins.borrow_mut().iter_mut().for_each(Pin::give_velocity_back);
    }

    /// Whether the game has `node` run through a pause. A disabled node counts as the nearest above it that isn't.
    pub fn runs_in_pause(&self, node: &Gd<Node>) -> bool {
        if self.holds.borrow().is_empty() && direct::is_pausable(node) {
            return false;
        }
        let mut modes = self.games_modes(node);
        modes.find(|&mode| mode != ProcessMode::DISABLED).is_some_and(|mode| mode != ProcessMode::PAUSABLE)
    }

    /// The modes that the game has set on `node` and above it, without those that inherit.
    fn games_modes(&self, node: &Gd<Node>) -> impl Iterator<Item = ProcessMode> {
        let line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        line.map(|node| self.games_mode(&node)).filter(|&mode| mode != ProcessMode::INHERIT)
    }

    fn games_mode(&self, node: &Gd<Node>) -> ProcessMode {
        let present = node.get_process_mode();
        let hold = self.holds.borrow().get(&id_of(node)).copied();
        hold.filter(|hold| hold.written == Some(present)).map_or(present, |hold| hold.games)
    }

    fn plan(&self, paused: bool) -> Plan {
        let mut seen = FxHashSet::default();
        let wanted = self.wanted.borrow();
        let frozen: Vec<NodeId> =
            wanted.iter().flat_map(|(_, nodes)| nodes).copied().filter(|&id| seen.insert(id)).collect();
        let mut plan = Plan::default();
        for node in frozen.into_iter().filter_map(node_of::<Node>) {
            let running = self.games_modes(&node).next().unwrap_or(ProcessMode::PAUSABLE);
            // The game has stopped it itself.
            if running == ProcessMode::DISABLED {
                continue;
            }
            let listens = self.plan_subtree(&node, running, &seen, &mut plan);
            let stopped = if paused { ProcessMode::PAUSABLE } else { ProcessMode::WHEN_PAUSED };
            plan.modes.push((id_of(&node), if listens { running } else { stopped }));
        }
        plan
    }

    /// Adds the bodies that stop with `node`, and the children that go on `running`. Returns whether any node that
    /// stops is to get input now.
    fn plan_subtree(&self, node: &Gd<Node>, running: ProcessMode, frozen: &FxHashSet<NodeId>, plan: &mut Plan) -> bool {
        plan.bodies.extend(Pin::is_for(node).then(|| id_of(node)));
        let mut listens = self.is_passing_input.get() && listens_to_input(node);
        for child in node.get_children().iter_shared() {
            if frozen.contains(&id_of(&child)) || self.games_mode(&child) != ProcessMode::INHERIT {
                continue;
            }
            if is_skipped(&child) {
                plan.modes.push((id_of(&child), running));
            } else {
                listens |= self.plan_subtree(&child, running, frozen, plan);
            }
        }
        listens
    }

    fn hold(&self, id: NodeId, mode: ProcessMode) -> Option<()> {
        let mut node = node_of::<Node>(id)?;
        let present = node.get_process_mode();
        let mut holds = self.holds.borrow_mut();
        let hold = holds.entry(id).or_insert(Hold { games: present, written: Some(present) });
        hold.written = (hold.written == Some(present)).then_some(mode);
        let is_due = hold.written.is_some() && present != mode;
        drop(holds);
        is_due.then(|| node.set_process_mode(mode))
    }

    fn release(&self, id: NodeId) -> Option<()> {
        let hold = self.holds.borrow_mut().remove(&id)?;
        let mut node = node_of::<Node>(id)?;
        (hold.written == Some(node.get_process_mode())).then(|| node.set_process_mode(hold.games))
    }

    fn update_pins(&self, bodies: &[NodeId]) {
        let (mut pins, wanted) = (self.pins.borrow_mut(), bodies.iter().copied().collect::<FxHashSet<_>>());
        pins.extract_if(.., |pin| !wanted.contains(&pin.body)).for_each(Pin::release);
        let pinned: FxHashSet<NodeId> = pins.iter().map(|pin| pin.body).collect();
        pins.extend(bodies.iter().filter(|body| !pinned.contains(body)).map(|&body| Pin::new(body)));
    }
}

fn listens_to_input(node: &Gd<Node>) -> bool {
    node.is_processing_input()
        || node.is_processing_shortcut_input()
        || node.is_processing_unhandled_input()
        || node.is_processing_unhandled_key_input()
}

fn is_skipped(node: &Gd<Node>) -> bool {
    node.is_in_group(IGNORE_GROUP)
        || match_class! { node.clone(),
            item @ CanvasItem => item.is_set_as_top_level(),
            spatial @ Node3D => spatial.is_set_as_top_level(),
            _ @ CanvasLayer => true,
            _ => false,
        }
}

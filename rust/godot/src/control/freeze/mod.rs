//! Stops single nodes, and leaves nothing on them that the game could copy or save.
//!
//! Before it calls `_process` or `_physics_process`, the engine makes a list of the nodes that have the callback on. A
//! frozen node's callbacks are off for just that moment. So the node isn't called, but the game still reads its own
//! values from `process_mode` and `is_processing()`, and may change them.

mod pin;
mod polling;
mod self_moving;

use std::cell::RefCell;

use godot::classes::node::{ProcessMode, ProcessThreadGroup};
use godot::classes::{CanvasItem, CanvasLayer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashSet;

use super::callbacks::{Phase, SwitchedOff};
use super::input::changes_of_input;
use crate::convert::{id_of, node_of};
use crate::scene::parts::IGNORE_GROUP;
use pin::Pin;
use polling::Polling;
use self_moving::SelfMoving;

#[derive(Default)]
pub struct Freezer {
    /// The nodes that each server wants frozen. Instance ids differ between runs, so the order is that of the plays.
    wanted: RefCell<Vec<(InstanceId, Vec<NodeId>)>>,
    switched_off: RefCell<SwitchedOff>,
    /// The engine lists the nodes of a process thread group at another time, so their callbacks stay off for longer.
    switched_off_in_groups: RefCell<SwitchedOff>,
    pins: RefCell<Vec<Pin>>,
    polling: RefCell<Polling>,
    pub self_moving: SelfMoving,
}

/// A frozen node, and the nodes that freeze with it: itself and most of its descendants.
struct Actor {
    root: NodeId,
    nodes: Vec<Gd<Node>>,
}

impl Freezer {
    pub fn is_idle(&self) -> bool {
        self.wanted.borrow().is_empty() && self.pins.borrow().is_empty()
    }

    /// Releases the bodies whose freeze is over at once. It is for a server that will get no further physics tick.
    pub fn release_thawed_bodies(&self) {
        self.pins.borrow_mut().extract_if(.., |pin| pin.is_ending).for_each(Pin::release);
    }

    /// Replaces the nodes that `server` wants frozen, and updates the held bodies, tweens, particles and agents.
    pub(super) fn ask(&self, server: InstanceId, nodes: Vec<NodeId>, tree: &Gd<SceneTree>) {
        if nodes.is_empty() && self.is_idle() {
            return;
        }
        self.wanted.borrow_mut().retain(|(other, _)| *other != server);
        self.wanted.borrow_mut().extend((!nodes.is_empty()).then_some((server, nodes)));
        self.end_skipping();
        let actors = self.actors();
        self.polling.borrow_mut().forget_all_but(|root| actors.iter().any(|actor| actor.root == root));
        let nodes: Vec<_> = actors.into_iter().flat_map(|actor| actor.nodes).collect();
        self.update_pins(nodes.iter().filter(|node| Pin::is_for(node)).map(id_of).collect());
        self.self_moving.hold(&nodes, tree);
    }

    pub fn is_frozen(&self, node: NodeId) -> bool {
        self.frozen().contains(&node)
    }

    pub fn frozen(&self) -> FxHashSet<NodeId> {
        self.actors().iter().flat_map(|actor| &actor.nodes).map(id_of).collect()
    }

    /// Switches off the callbacks of frozen nodes in process thread groups. Call it as the phase begins.
    pub fn skip_nodes_in_thread_groups(&self, phase: Phase) {
        self.give_velocities_back();
        self.skip(phase, true, &self.switched_off_in_groups);
    }

    /// Switches off the callbacks of the other frozen nodes. Call it just before the engine lists the nodes to call.
    pub fn skip_nodes(&self, phase: Phase) {
        self.skip(phase, false, &self.switched_off);
    }

    /// Undoes `skip_nodes`, so that the game sees its own values. Call it just after the engine has listed the nodes.
    pub fn restore_process_switches(&self) {
        self.switched_off.borrow_mut().switch_on();
    }

    /// Switches all callbacks back on, also in thread groups. Call it after the phase.
    pub fn end_skipping(&self) {
        self.restore_process_switches();
        self.switched_off_in_groups.borrow_mut().switch_on();
    }

    /// Holds frozen bodies and physics tweens still. Call it after the game's `_physics_process`.
    pub(super) fn before_physics_step(&self, tree: &Gd<SceneTree>) {
        self.end_skipping();
        self.pins.borrow_mut().iter_mut().for_each(Pin::hold_still);
        let nodes: Vec<_> = self.actors().into_iter().flat_map(|actor| actor.nodes).collect();
        self.self_moving.hold_tweens(&nodes, tree, Phase::Physics);
    }

    fn give_velocities_back(&self) {
        self.pins.borrow_mut().extract_if(.., |pin| pin.has_ended).for_each(Pin::release);
        self.pins.borrow_mut().iter_mut().for_each(Pin::give_velocity_back);
    }

    /// Switches off the callbacks of frozen nodes. A script that has to see a new press or release stays on.
    fn skip(&self, phase: Phase, in_thread_group: bool, switched_off: &RefCell<SwitchedOff>) {
        let actors = self.actors().into_iter().map(|mut actor| {
            actor.nodes.retain(|node| is_in_thread_group(node) == in_thread_group);
            actor
        });
        let actors: Vec<_> = actors.filter(|actor| !actor.nodes.is_empty()).collect();
        let changes = if actors.is_empty() { Vec::new() } else { changes_of_input() };
        for Actor { root, nodes } in actors {
            let polls = self.polling.borrow_mut().must_see(root, &nodes, phase, &changes);
            for node in nodes.into_iter().filter(Gd::is_instance_valid) {
                switched_off.borrow_mut().add(node, phase, !polls);
            }
        }
    }

    fn actors(&self) -> Vec<Actor> {
        let (mut frozen, wanted) = (FxHashSet::default(), self.wanted.borrow());
        let roots: Vec<NodeId> =
            wanted.iter().flat_map(|(_, nodes)| nodes).copied().filter(|&id| frozen.insert(id)).collect();
        let actor = |root: NodeId| {
            let mut nodes = Vec::new();
            add_with_children(node_of::<Node>(root).filter(|node| node.is_inside_tree())?, &frozen, &mut nodes);
            Some(Actor { root, nodes })
        };
        roots.into_iter().filter_map(actor).collect()
    }

    /// Pins each of `bodies` that has no pin yet, and marks all other pins as ending.
    fn update_pins(&self, bodies: Vec<NodeId>) {
        let (mut pins, wanted) = (self.pins.borrow_mut(), bodies.iter().copied().collect::<FxHashSet<_>>());
        pins.iter_mut().for_each(|pin| pin.is_ending = !wanted.contains(&pin.body));
        let pinned: FxHashSet<NodeId> = pins.iter().map(|pin| pin.body).collect();
        pins.extend(bodies.into_iter().filter(|body| !pinned.contains(body)).map(Pin::new));
    }
}

/// Collects `node` and the descendants that freeze with it. A child in `frozen` is left out, as it is its own
/// [`Actor`].
fn add_with_children(node: Gd<Node>, frozen: &FxHashSet<NodeId>, nodes: &mut Vec<Gd<Node>>) {
    let children = node.get_children_ex().include_internal(true).done();
    nodes.push(node);
    for child in children.iter_shared().filter(|child| !frozen.contains(&id_of(child)) && !goes_on_running(child)) {
        add_with_children(child, frozen, nodes);
    }
}

/// Whether `child` keeps running when its parent is frozen.
fn goes_on_running(child: &Gd<Node>) -> bool {
    child.get_process_mode() != ProcessMode::INHERIT
        || child.is_in_group(IGNORE_GROUP)
        || match_class! { child.clone(),
            item @ CanvasItem => item.is_set_as_top_level(),
            spatial @ Node3D => spatial.is_set_as_top_level(),
            _ @ CanvasLayer => true,
            _ => false,
        }
}

fn is_in_thread_group(node: &Gd<Node>) -> bool {
    let mut line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
    line.any(|node| node.get_process_thread_group() != ProcessThreadGroup::INHERIT)
}

/// Whether `node` runs while the game is paused. A disabled node takes the mode of its nearest ancestor that isn't.
pub fn runs_in_pause(node: &Gd<Node>) -> bool {
    if crate::direct::is_pausable(node) {
        return false;
    }
    let mut modes =
        std::iter::successors(Some(node.clone()), |node| node.get_parent()).map(|node| node.get_process_mode());
    modes
        .find(|mode| ![ProcessMode::INHERIT, ProcessMode::DISABLED].contains(mode))
        .is_some_and(|mode| mode != ProcessMode::PAUSABLE)
}

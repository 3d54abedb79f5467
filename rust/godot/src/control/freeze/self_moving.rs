//! Stops what the engine moves without calling a frozen node: its tweens, its GPU particles and its navigation agents.

use std::cell::RefCell;

use godot::classes::node::ProcessMode;
use godot::classes::tween::{TweenPauseMode, TweenProcessMode};
use godot::classes::{Engine, Tween};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashSet;

use crate::control::callbacks::Phase;
use crate::convert::{id_of, node_of};

#[derive(Default)]
pub struct SelfMoving {
    particles: RefCell<Vec<NodeId>>,
    /// While a frame is drawn: the game's own speeds of those particles.
    particle_speeds: RefCell<Vec<(NodeId, Variant)>>,
    agents: RefCell<Vec<NodeId>>,
}

impl SelfMoving {
    /// After the game's `_process`, with all the frozen `nodes`.
    pub(super) fn hold(&self, nodes: &[Gd<Node>], tree: &Gd<SceneTree>) {
        let of_class = |kinds: [&str; 2]| -> Vec<NodeId> {
            nodes.iter().filter(|node| kinds.iter().any(|&kind| node.is_class(kind))).map(id_of).collect()
        };
        self.after_draw();
        self.particles.replace(of_class(["GPUParticles2D", "GPUParticles3D"]));
        let before = self.agents.replace(of_class(["NavigationAgent2D", "NavigationAgent3D"]));
        before.into_iter().for_each(|agent| _ = pause_agent(agent, false));
        self.agents.borrow().iter().for_each(|&agent| _ = pause_agent(agent, true));
        self.hold_tweens(nodes, tree, Phase::Process);
    }

    /// The renderer moves GPU particles as it draws.
    pub fn before_draw(&self) {
        self.after_draw();
        for mut node in self.particles.borrow().iter().copied().filter_map(node_of::<Node>) {
            self.particle_speeds.borrow_mut().push((id_of(&node), node.call("get_speed_scale", &[])));
            node.call("set_speed_scale", &[0.0.to_variant()]);
        }
    }

    pub fn after_draw(&self) {
        for (id, speed) in self.particle_speeds.take() {
            node_of::<Node>(id).map(|mut node| node.call("set_speed_scale", &[speed]));
        }
    }

    /// A tween asks its node for the process mode, and for nothing else. So a frozen node with a running tween has a
    /// mode that stops it, from the phase's last timer to its last tween.
    pub(super) fn hold_tweens(&self, nodes: &[Gd<Node>], tree: &Gd<SceneTree>, phase: Phase) -> Option<()> {
        let mut tree = Some(tree.clone()).filter(|_| !nodes.is_empty())?;
        let names: FxHashSet<String> =
            tree.get_processed_tweens().iter_shared().filter_map(name_of_bound_node).collect();
        let bound: Vec<NodeId> =
            nodes.iter().filter(|node| names.contains(&node.get_name().to_string())).map(id_of).collect();
        if bound.is_empty() {
            return None;
        }
        let mut timer = tree.create_timer_ex(0.0).process_in_physics(phase == Phase::Physics).done()?;
        let agents = self.agents.borrow().clone();
        let stop = move |_: &[&Variant]| _ = stop_until_last_tween(&bound, agents.clone(), phase);
        timer.connect("timeout", &Callable::from_fn("Impact's freeze", stop));
        Some(())
    }
}

/// A tween tells of its node only by name, and only in its text.
fn name_of_bound_node(tween: Gd<Tween>) -> Option<String> {
    let text = tween.is_running().then(|| tween.to_variant().stringify().to_string())?;
    Some(text.split_once(" (bound to ")?.1.strip_suffix(')')?.to_owned())
}

fn stop_until_last_tween(bound: &[NodeId], agents: Vec<NodeId>, phase: Phase) -> Option<()> {
    let mut tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
    let mut tween = tree.create_tween()?;
    let stopped = if tree.is_paused() { ProcessMode::PAUSABLE } else { ProcessMode::WHEN_PAUSED };
    let mut modes = Vec::new();
    // Setting a mode runs the game's `_notification`, which may free any node.
    for mut node in
        bound.iter().copied().filter_map(node_of::<Node>).filter(|node| node.is_inside_tree() && node.can_process())
    {
        modes.push((id_of(&node), node.get_process_mode()));
        node.set_process_mode(stopped);
    }
    let restore = move |_: &[&Variant]| {
        for &(id, mode) in &modes {
            let node = node_of::<Node>(id).filter(|node| node.get_process_mode() == stopped);
            node.into_iter().for_each(|mut node| node.set_process_mode(mode));
        }
        // An agent takes the return of its mode for the end of a pause.
        agents.iter().for_each(|&agent| _ = pause_agent(agent, true));
    };
    tween.set_process_mode(if phase == Phase::Physics { TweenProcessMode::PHYSICS } else { TweenProcessMode::IDLE });
    tween.set_pause_mode(TweenPauseMode::PROCESS);
    tween.set_ignore_time_scale();
    tween.tween_callback(&Callable::from_fn("Impact's freeze", restore));
    Some(())
}

/// An agent that avoids others gives its body a velocity on each tick.
fn pause_agent(id: NodeId, is_frozen: bool) -> Option<()> {
    let mut agent = node_of::<Node>(id).filter(|agent| agent.is_inside_tree())?;
    let name = if agent.is_class("NavigationAgent2D") { "NavigationServer2D" } else { "NavigationServer3D" };
    let is_paused = is_frozen || !agent.get_parent()?.can_process();
    Engine::singleton()
        .get_singleton(name)?
        .call("agent_set_paused", &[agent.call("get_rid", &[]), is_paused.to_variant()]);
    Some(())
}

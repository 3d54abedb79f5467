//! Stops what the engine moves without calling a frozen node: its tweens, its GPU particles and its navigation agents.

use std::cell::RefCell;

use godot::classes::tween::{TweenPauseMode, TweenProcessMode};
use godot::classes::{Engine, Tween};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use crate::control::callbacks::Phase;
use crate::convert::{id_of, node_of};

#[derive(Default)]
pub struct SelfMoving {
    particles: RefCell<Vec<NodeId>>,
    /// While a frame is drawn: the game's own speeds of those particles.
    particle_speeds: RefCell<Vec<(NodeId, Variant)>>,
    agents: RefCell<Vec<NodeId>>,
    /// By a tween and a frozen node that has the name of the tween's: whether it is that node.
    is_bound: RefCell<FxHashMap<(NodeId, NodeId), bool>>,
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

    /// Pauses the tweens of the frozen `nodes`, from the phase's last timer to its last tween.
    pub(super) fn hold_tweens(&self, nodes: &[Gd<Node>], tree: &Gd<SceneTree>, phase: Phase) -> Option<()> {
        if nodes.is_empty() {
            self.is_bound.take();
            return None;
        }
        let (mut tree, mut by_name) = (tree.clone(), FxHashMap::<String, Vec<&Gd<Node>>>::default());
        let mut tweens: Vec<_> = tree.get_processed_tweens().iter_shared().filter(|tween| tween.is_running()).collect();
        for node in nodes.iter().filter(|_| !tweens.is_empty()) {
            by_name.entry(node.get_name().to_string()).or_default().push(node);
        }
        let known = self.is_bound.take();
        tweens.retain(|tween| {
            let namesakes = name_of_bound_node(tween).and_then(|name| by_name.get(&name));
            namesakes.into_iter().flatten().any(|node| {
                let key = (id_of(tween), id_of(node));
                let found = known.get(&key).copied().unwrap_or_else(|| is_bound_to(tween, node));
                self.is_bound.borrow_mut().insert(key, found);
                found
            })
        });
        if tweens.is_empty() {
            return None;
        }
        let mut timer = tree.create_timer_ex(0.0).process_in_physics(phase == Phase::Physics).done()?;
        let pause = move |_: &[&Variant]| _ = pause_until_last_tween(&tweens, phase);
        timer.connect("timeout", &Callable::from_fn("Impact's freeze", pause));
        Some(())
    }
}

/// A tween tells of its node only by name, and only in its text.
fn name_of_bound_node(tween: &Gd<Tween>) -> Option<String> {
    let text = tween.to_variant().stringify().to_string();
    Some(text.split_once(" (bound to ")?.1.strip_suffix(')')?.to_owned())
}

/// For a `node` that has the name of the tween's. Many nodes may have that name, so this one gets another for a moment.
fn is_bound_to(tween: &Gd<Tween>, node: &Gd<Node>) -> bool {
    const PROBE: &str = "impact_probe";
    let Some((mut node, mut tree)) =
        node.is_instance_valid().then(|| Some((node.clone(), node.get_tree_or_null()?))).flatten()
    else {
        return false;
    };
    let (name, was_blocking) = (node.get_name(), [node.is_blocking_signals(), tree.is_blocking_signals()]);
    // The engine gives such a name only once, and doesn't let it be set again.
    if name.begins_with("@") {
        return true;
    }
    node.set_block_signals(true);
    tree.set_block_signals(true);
    node.set_name(PROBE);
    let is_bound = name_of_bound_node(tween).is_some_and(|name| name == PROBE);
    if node.is_instance_valid() {
        node.set_name(&name.to_string());
        node.set_block_signals(was_blocking[0]);
    }
    tree.set_block_signals(was_blocking[1]);
    is_bound
}

fn pause_until_last_tween(tweens: &[Gd<Tween>], phase: Phase) -> Option<()> {
    let mut last = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?.create_tween()?;
    let mut paused: Vec<_> = tweens.iter().filter(|tween| tween.is_running()).cloned().collect();
    paused.iter_mut().for_each(|tween| tween.pause());
    let resume =
        move |_: &[&Variant]| paused.iter_mut().filter(|tween| tween.is_valid()).for_each(|tween| tween.play());
    last.set_process_mode(if phase == Phase::Physics { TweenProcessMode::PHYSICS } else { TweenProcessMode::IDLE });
    last.set_pause_mode(TweenPauseMode::PROCESS);
    last.set_ignore_time_scale();
    last.tween_callback(&Callable::from_fn("Impact's freeze", resume));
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

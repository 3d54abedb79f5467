//! Stops what the engine moves without calling a frozen node: its tweens, its GPU particles and its navigation agents.

use std::cell::RefCell;

use godot::classes::tween::{TweenPauseMode, TweenProcessMode};
use godot::classes::{Engine, Tween};
use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::control::bound_tweens::BoundTweens;
use crate::control::callbacks::Phase;
use crate::control::particle_speeds::ParticleSpeeds;
use crate::convert::{id_of, node_of};

#[derive(Default)]
pub struct SelfMoving {
    pub particles: ParticleSpeeds,
    agents: RefCell<Vec<NodeId>>,
    tweens: BoundTweens,
}

impl SelfMoving {
    /// Stops the particles, agents and tweens of `nodes`, which are all frozen nodes. Call it after the game's
    /// `_process`.
    pub(super) fn hold(&self, nodes: &[Gd<Node>], tree: &Gd<SceneTree>) {
        let of_class = |kinds: [&str; 2]| -> Vec<NodeId> {
            nodes.iter().filter(|node| kinds.iter().any(|&kind| node.is_class(kind))).map(id_of).collect()
        };
        self.particles.set(nodes.iter().map(|node| (node, 0.0)));
        let before = self.agents.replace(of_class(["NavigationAgent2D", "NavigationAgent3D"]));
        before.into_iter().for_each(|agent| _ = pause_agent(agent, false));
        self.agents.borrow().iter().for_each(|&agent| _ = pause_agent(agent, true));
        self.hold_tweens(nodes, tree, Phase::Process);
    }

    /// Pauses the tweens that are bound to the frozen `nodes`, only while the engine steps tweens: from the phase's
    /// last timer to its last tween.
    pub(super) fn hold_tweens(&self, nodes: &[Gd<Node>], tree: &Gd<SceneTree>, phase: Phase) -> Option<()> {
        let (mut tree, found) = (tree.clone(), self.tweens.find(nodes, tree));
        let tweens: Vec<_> = found.into_iter().map(|(tween, _)| tween).collect();
        if tweens.is_empty() {
            return None;
        }
        let mut timer = tree.create_timer_ex(0.0).process_in_physics(phase == Phase::Physics).done()?;
        let pause = move |_: &[&Variant]| _ = pause_until_last_tween(&tweens, phase);
        timer.connect("timeout", &Callable::from_fn("Impact's freeze", pause));
        Some(())
    }
}

/// Pauses `tweens`, and resumes them from a new tween, which the engine steps after all others.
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

/// Pauses or resumes a navigation agent. With avoidance on, an agent would give its body a velocity on each tick.
fn pause_agent(id: NodeId, is_frozen: bool) -> Option<()> {
    let mut agent = node_of::<Node>(id).filter(|agent| agent.is_inside_tree())?;
    let name = if agent.is_class("NavigationAgent2D") { "NavigationServer2D" } else { "NavigationServer3D" };
    let is_paused = is_frozen || !agent.get_parent()?.can_process();
    Engine::singleton()
        .get_singleton(name)?
        .call("agent_set_paused", &[agent.call("get_rid", &[]), is_paused.to_variant()]);
    Some(())
}

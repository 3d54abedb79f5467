//! Keeps nodes at their full speed in a slow motion, by giving them extra steps. `impact_core::slowings` counts those.

mod bodies;
mod tweens;

use std::cell::RefCell;

use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::slowings::{OwedSteps, Slowing, extra_steps, speed_of, whole_scale};
use impact_core::totals::TimeTotals;
use rustc_hash::{FxHashMap, FxHashSet};

use super::callbacks::{Phase, call_once};
use super::freeze::Freezer;
use super::input::changes_of_input;
use super::particle_speeds::ParticleSpeeds;
use super::time;
use crate::convert::{id_of, node_of};
use crate::scene::parts::IGNORE_GROUP;
use bodies::OffPlatforms;
use tweens::Tweens;

/// No slow motion slows the nodes in this group, nor lowers the pitch of their sound.
pub const REAL_TIME_GROUP: &str = "impact_real_time";

#[derive(Default)]
pub struct Spared {
    /// Each spared node, and its speed as a fraction of the game's own.
    speeds: RefCell<Vec<(NodeId, f32)>>,
    /// By spared node: the steps that it is owed in `_process`, and in `_physics_process`.
    owed: RefCell<FxHashMap<NodeId, [OwedSteps; 2]>>,
    tweens: Tweens,
    pub particles: ParticleSpeeds,
}

/// A node that gets extra steps.
struct Runner {
    node: Gd<Node>,
    /// The spared node that this one is, or is below.
    root: NodeId,
    /// How many extra steps the node is due for each of the engine's.
    extra: u32,
}

impl Spared {
    pub fn is_idle(&self) -> bool {
        self.speeds.borrow().is_empty()
    }

    pub fn roots(&self) -> Vec<Gd<Node>> {
        self.speeds.borrow().iter().filter_map(|&(id, _)| node_of(id)).collect()
    }

    /// Finds the nodes that are spared from the next frame on. If there are any, rounds `time` to suit them.
    pub fn choose(&self, slowings: &[Slowing], time: &mut TimeTotals, tree: &Gd<SceneTree>) {
        let mut speeds = Vec::new();
        if !slowings.is_empty() {
            let in_group: Vec<_> = tree.get_nodes_in_group(REAL_TIME_GROUP).iter_shared().collect();
            let spared = slowings
                .iter()
                .filter_map(|slowing| node_of::<Node>(slowing.spared?))
                .filter(|node| node.is_inside_tree());
            for node in in_group.iter().cloned().chain(spared) {
                let is_within = |other: &Gd<Node>| *other == node || other.is_ancestor_of(&node);
                let speed = speed_of(slowings, |spared| node_of(spared).as_ref().is_some_and(is_within));
                speeds.push((id_of(&node), if in_group.iter().any(is_within) { 1.0 } else { speed }));
            }
        }
        let mut seen = FxHashSet::default();
        speeds.retain(|(id, _)| seen.insert(*id));
        self.owed.borrow_mut().retain(|id, _| seen.contains(id));
        if speeds.is_empty() {
            self.particles.set(std::iter::empty());
            self.tweens.forget();
        } else if !time.hit_stopped {
            (time.scale, time.scale_in_pause) = (whole_scale(time.scale), whole_scale(time.scale_in_pause));
            time.needs_all_ticks = true;
        }
        self.speeds.replace(speeds);
    }

    /// Takes the extra steps of this tick or frame. The game's code runs in here, and may free or move any node.
    pub fn step(&self, phase: Phase, freezer: &Freezer, tree: &Gd<SceneTree>) {
        if self.is_idle() {
            return;
        }
        let mut runners = self.runners(&freezer.frozen());
        let priority = |node: &Gd<Node>| {
            if phase == Phase::Physics { node.get_physics_process_priority() } else { node.get_process_priority() }
        };
        runners.sort_by_key(|runner| priority(&runner.node));
        let (has_new_input, mut steps) = (!runners.is_empty() && !changes_of_input().is_empty(), FxHashMap::default());
        for Runner { root, extra, .. } in &runners {
            let take = || self.owed.borrow_mut().entry(*root).or_default()[phase as usize].take(*extra, has_new_input);
            steps.entry(*root).or_insert_with(take);
        }
        let off_platforms = OffPlatforms::new(runners.iter().map(|runner| &runner.node));
        for step in 0..steps.values().copied().max().unwrap_or(0) {
            for runner in runners.iter_mut().filter(|runner| step < steps[&runner.root]) {
                runner.step(phase);
            }
        }
        drop(off_platforms);
        runners.retain(Runner::can_run);
        if phase == Phase::Process {
            self.particles.set(runners.iter().map(|runner| (&runner.node, f64::from(runner.extra + 1))));
            self.tweens.catch_up(runners.into_iter().map(|runner| (runner.node, runner.extra)).unzip(), tree);
        } else {
            runners
                .iter()
                .filter(|runner| runner.can_run())
                .for_each(|runner| bodies::fly_on(&runner.node, runner.extra));
        }
    }

    /// The nodes that are due extra steps now, each subtree in the order of the tree.
    fn runners(&self, frozen: &FxHashSet<NodeId>) -> Vec<Runner> {
        let (speeds, scale, mut runners) = (self.speeds.borrow(), time::slowed_to(), Vec::new());
        let roots: FxHashSet<_> = speeds.iter().map(|(id, _)| *id).collect();
        for &(root, speed) in speeds.iter() {
            let extra = extra_steps(speed, scale);
            let mut waiting = Vec::from_iter(node_of::<Node>(root).filter(|node| extra > 0 && node.is_inside_tree()));
            while let Some(node) = waiting.pop() {
                // A child that is spared by itself has its own turn.
                let is_part = |child: &Gd<Node>| !roots.contains(&id_of(child)) && !child.is_in_group(IGNORE_GROUP);
                if !node.is_class("ImpactServer") {
                    let first = waiting.len();
                    waiting.extend(node.get_children_ex().include_internal(true).done().iter_shared().filter(is_part));
                    waiting[first..].reverse();
                    runners.extend((!frozen.contains(&id_of(&node))).then_some(Runner { node, root, extra }));
                }
            }
        }
        runners
    }
}

impl Runner {
    fn step(&mut self, phase: Phase) {
        for is_script in [false, true] {
            call_once(&mut self.node, phase, is_script, |node| Self::is_running(node, self.root));
        }
    }

    fn can_run(&self) -> bool {
        self.node.is_instance_valid() && Self::is_running(&self.node, self.root)
    }

    /// Whether `node` isn't paused, and is still within `root`. A node that is about to be freed has had its last step.
    fn is_running(node: &Gd<Node>, root: NodeId) -> bool {
        let line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        node.is_inside_tree()
            && node.can_process()
            && line.take_while(|node| !node.is_queued_for_deletion()).any(|node| id_of(&node) == root)
    }
}

//! Switches off the callbacks of nodes for a moment and on again, or calls one.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Process,
    Physics,
}

/// The callbacks that are switched off. The flag is true for a script's callback, and false for an internal one.
#[derive(Default)]
pub struct SwitchedOff(Vec<(Gd<Node>, Phase, bool)>);

impl SwitchedOff {
    /// Switches off the internal callback of `node`. With `includes_script`, also switches off its script's callback.
    pub fn add(&mut self, mut node: Gd<Node>, phase: Phase, includes_script: bool) {
        for is_script in [false, true] {
            if includes_script || !is_script {
                self.add_one(&mut node, phase, is_script);
            }
        }
    }

    pub fn add_script(&mut self, mut node: Gd<Node>, phase: Phase) {
        self.add_one(&mut node, phase, true);
    }

    fn add_one(&mut self, node: &mut Gd<Node>, phase: Phase, is_script: bool) {
        if is_on(node, phase, is_script) {
            switch(node, phase, is_script, false);
            self.0.push((node.clone(), phase, is_script));
        }
    }

    pub fn switch_on(&mut self) {
        for (mut node, phase, is_script) in self.0.drain(..).filter(|(node, ..)| node.is_instance_valid()) {
            switch(&mut node, phase, is_script, true);
        }
    }
}

/// Sends `node` the callback that the engine would, if the node is alive, has the callback on, and `is_due`.
pub fn call_once(node: &mut Gd<Node>, phase: Phase, is_script: bool, is_due: impl FnOnce(&Gd<Node>) -> bool) {
    if node.is_instance_valid() && is_on(node, phase, is_script) && is_due(node) {
        node.notify(match (phase, is_script) {
            (Phase::Process, true) => NodeNotification::PROCESS,
            (Phase::Process, false) => NodeNotification::INTERNAL_PROCESS,
            (Phase::Physics, true) => NodeNotification::PHYSICS_PROCESS,
            (Phase::Physics, false) => NodeNotification::INTERNAL_PHYSICS_PROCESS,
        });
    }
}

fn is_on(node: &Gd<Node>, phase: Phase, is_script: bool) -> bool {
    match (phase, is_script) {
        (Phase::Process, true) => node.is_processing(),
        (Phase::Process, false) => node.is_processing_internal(),
        (Phase::Physics, true) => node.is_physics_processing(),
        (Phase::Physics, false) => node.is_physics_processing_internal(),
    }
}

fn switch(node: &mut Gd<Node>, phase: Phase, is_script: bool, on: bool) {
    match (phase, is_script) {
        (Phase::Process, true) => node.set_process(on),
        (Phase::Process, false) => node.set_process_internal(on),
        (Phase::Physics, true) => node.set_physics_process(on),
        (Phase::Physics, false) => node.set_physics_process_internal(on),
    }
}

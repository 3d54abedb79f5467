//! Lets a frozen node see the presses and releases that it polls for.
//!
//! `is_action_just_pressed()` and `is_action_just_released()` hold for one tick, and for all nodes at once, so the
//! engine can't repeat one for a node that has missed it. Instead the scripts of a frozen node that polls run on that
//! tick. Each press and each release of an action does this once in a freeze, so mashing doesn't break the freeze.

use godot::classes::{Engine, ProjectSettings, Script};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use impact_core::ids::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::callbacks::Phase;
use crate::control::input::InputChange;
use crate::convert::{id_of, object_in};
use crate::scene::scripts::mentions;

/// A script that has neither word is assumed not to poll. A game's input helpers are mostly named after these methods.
const WORDS: [&str; 2] = ["just_pressed", "just_released"];

/// How many levels of variables are searched for a script that polls, as in a state machine with a list of states.
const DEPTH: u32 = 3;

#[derive(Default)]
pub struct Polling {
    /// The input changes that each frozen node has already run for, in this freeze.
    seen: Vec<(NodeId, Phase, InputChange)>,
    /// Whether each script polls.
    scripts: FxHashMap<NodeId, bool>,
}

impl Polling {
    pub fn forget_all_but(&mut self, is_frozen: impl Fn(NodeId) -> bool) {
        self.seen.retain(|(root, ..)| is_frozen(*root));
        if self.seen.is_empty() {
            self.scripts.clear();
        }
    }

    /// Whether the scripts of `nodes`, which are frozen with `root`, have to run now to see one of `changes`.
    pub fn must_see(&mut self, root: NodeId, nodes: &[Gd<Node>], phase: Phase, changes: &[InputChange]) -> bool {
        let new = changes.iter().map(|change| (root, phase, change.clone())).filter(|one| !self.seen.contains(one));
        let new: Vec<_> = new.collect();
        if new.is_empty() {
            return false;
        }
        self.seen.extend(new);
        let mut visited = FxHashSet::default();
        // A variable's getter is the game's code, and may free any node.
        nodes
            .iter()
            .any(|node| node.is_instance_valid() && self.object_polls(node.clone().upcast(), DEPTH, &mut visited))
    }

    /// Whether `object` polls input: in its own script, through an autoload, or through an object in its variables.
    fn object_polls(&mut self, object: Gd<Object>, depth: u32, visited: &mut FxHashSet<NodeId>) -> bool {
        let Some(script) = object.get_script().filter(|_| visited.insert(id_of(&object))) else { return false };
        if self.script_polls(script.clone()) || self.uses_polling_autoload(&script) {
            return true;
        }
        let variable = |info: VarDictionary| {
            let usage = info.get("usage")?.try_to::<i64>().ok()? as u64;
            let name = info.get("name")?.try_to_relaxed::<StringName>().ok()?;
            (usage & PropertyUsageFlags::SCRIPT_VARIABLE.ord() != 0 && object.is_instance_valid())
                .then(|| object.get(&name))
        };
        depth > 0
            && script
                .get_script_property_list()
                .iter_shared()
                .filter_map(variable)
                .any(|value| self.value_polls(&value, depth - 1, visited))
    }

    /// Whether a variable's `value` holds an object or a Callable that polls. 2D and 3D nodes don't count as helpers,
    /// because an enemy's variable may hold the player.
    fn value_polls(&mut self, value: &Variant, depth: u32, visited: &mut FxHashSet<NodeId>) -> bool {
        if let Some(helper) = object_in::<Object>(value) {
            return !helper.is_class("CanvasItem")
                && !helper.is_class("Node3D")
                && self.object_polls(helper, depth, visited);
        }
        if let Some(owner) = value.try_to::<Callable>().ok().filter(Callable::is_valid).and_then(|call| call.object()) {
            let script = owner.clone().try_cast::<Script>().ok().or_else(|| owner.get_script());
            return script.is_some_and(|script| self.script_polls(script));
        }
        let list =
            value.try_to::<AnyArray>().ok().or_else(|| Some(value.try_to::<AnyDictionary>().ok()?.values_array()));
        depth > 0
            && list
                .is_some_and(|list| list.iter_shared().take(64).any(|one| self.value_polls(&one, depth - 1, visited)))
    }

    fn uses_polling_autoload(&mut self, script: &Gd<Script>) -> bool {
        let root = Engine::singleton().get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok()?.get_root());
        root.map(|root| root.get_children()).unwrap_or_default().iter_shared().any(|node| {
            let name = node.get_name().to_string();
            ProjectSettings::singleton().has_setting(&format!("autoload/{name}"))
                && node.get_script().is_some_and(|own| self.script_polls(own))
                && mentions(script, &[&name]) == Some(true)
        })
    }

    fn script_polls(&mut self, script: Gd<Script>) -> bool {
        *self.scripts.entry(id_of(&script)).or_insert_with(|| mentions(&script, &WORDS).unwrap_or(true))
    }
}

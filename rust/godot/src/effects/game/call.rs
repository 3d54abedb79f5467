use godot::classes::Engine;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::game::call::Call;
use impact_core::handle::kind;
use impact_core::names::suggestion;

use super::find::{name_of, names_in, node_at};
use crate::effects::define::{Describe, effect};
use crate::handles::{self, Kind};

effect! {
    ImpactCall, "Call", Family::Game, max_per_frame = 0, instant;
    node_path: NodePath = NodePath::default();
    method: StringName = StringName::default();
    arguments: VarArray = VarArray::new();
}

pub struct Method {
    node_path: NodePath,
    name: StringName,
    arguments: VarArray,
}

impl Method {
    /// The node to call, or an error if it lacks the method. `None` if the path needs a target, and there is none.
    fn find(&self, target: Option<&Gd<Node>>) -> Result<Option<Gd<Node>>, String> {
        if self.name.is_empty() {
            return Err("it has no method. Name one, such as play or restart".into());
        }
        match node_at(target, &self.node_path)? {
            Some(node) if !node.has_method(&self.name) => {
                let (name, known) = (self.name.to_string(), names_in(&node.get_method_list()));
                let near = suggestion(&name, known.iter().map(String::as_str));
                Err(format!("{} has no method \"{name}\".{near} Correct method or node_path", name_of(&node)))
            }
            found => Ok(found),
        }
    }

    /// Calls the method, which runs the game's code.
    pub fn call(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
        let Some(node) = self.find(target)? else { return Ok(()) };
        // The editor runs only tool scripts.
        let is_dormant = node.get_script().is_some_and(|script| !script.can_instantiate());
        if Engine::singleton().is_editor_hint() && (is_dormant || self.name == "free" || self.name == "queue_free") {
            return Ok(());
        }
        let (name, arguments): (_, Vec<Variant>) = (name_of(&node), self.arguments.iter_shared().collect());
        let mut object = node.upcast::<Object>();
        object.try_call(&self.name, &arguments).map(drop).map_err(|_| {
            format!(
                "{}() of {name} doesn't take the arguments {}. Correct their number and types",
                self.name, self.arguments
            )
        })
    }
}

impl ImpactCall {
    fn plain(&self) -> Method {
        Method { node_path: self.node_path.clone(), name: self.method.clone(), arguments: self.arguments.clone() }
    }
}

impl Kind for kind::Method {
    type Content = Method;
}

impl Describe for ImpactCall {
    fn needs_request(&self) -> bool {
        true
    }

    fn formula(&self) -> Option<impl Effect> {
        Some(Call { method: handles::wrap(self.plain()) })
    }

    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
        self.plain().find(target).map(drop)
    }
}

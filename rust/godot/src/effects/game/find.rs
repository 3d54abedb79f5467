//! Finds the nodes that effects name, and names nodes in warnings.

use godot::classes::Engine;
use godot::prelude::*;

/// The node at `path` from `target`. `None` if the path needs a target, and the play has none.
pub fn node_at(target: Option<&Gd<Node>>, path: &NodePath) -> Result<Option<Gd<Node>>, String> {
    let root = || Some(Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?.get_root()?.upcast::<Node>());
    let start = match target {
        _ if path.is_empty() => return Ok(target.cloned()),
        // The editor's own tree has nothing of the game's at such a path.
        _ if path.is_absolute() => root().filter(|_| !Engine::singleton().is_editor_hint()),
        _ => target.cloned(),
    };
    let Some(start) = start else { return Ok(None) };
    let missing = || {
        format!("there is no node \"{path}\" from {}. Correct node_path, which starts at the target", name_of(&start))
    };
    start.get_node_or_null(path).map(Some).ok_or_else(missing)
}

/// Describes `node` for a warning. A generated name is left out, or each node of a crowd would get its own warning.
pub fn name_of(node: &Gd<Node>) -> String {
    let name = node.get_name().to_string();
    if name.starts_with('@') || name.is_empty() {
        format!("a {}", node.get_class())
    } else {
        format!("the {} \"{name}\"", node.get_class())
    }
}

/// The names in a list of properties or methods.
pub fn names_in(list: &Array<VarDictionary>) -> Vec<String> {
    list.iter_shared().filter_map(|info| info.get("name")).map(|name| name.to_string()).collect()
}

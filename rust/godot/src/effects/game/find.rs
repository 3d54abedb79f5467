//! Finds the nodes that effects name, and names nodes in warnings.

use godot::classes::{Engine, Skeleton3D};
use godot::prelude::*;
use impact_core::names::suggestion;

use crate::convert::with_descendants;

/// The node at `path` from `target`. `None` if the path needs a target, and the play has none.
pub fn node_at(target: Option<&Gd<Node>>, path: &NodePath) -> Result<Option<Gd<Node>>, String> {
    node_named_by("node_path", target, path)
}

/// [`node_at`] for a path that is the value of `property`.
pub fn node_named_by(property: &str, target: Option<&Gd<Node>>, path: &NodePath) -> Result<Option<Gd<Node>>, String> {
    let root = || Some(Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?.get_root()?.upcast::<Node>());
    let start = match target {
        _ if path.is_empty() => return Ok(target.cloned()),
        // The editor's own tree has nothing of the game's at such a path.
        _ if path.is_absolute() => root().filter(|_| !Engine::singleton().is_editor_hint()),
        _ => target.cloned(),
    };
    let Some(start) = start else { return Ok(None) };
    let missing = || {
        format!("there is no node \"{path}\" from {}. Correct {property}, which starts at the target", name_of(&start))
    };
    start.get_node_or_null(path).map(Some).ok_or_else(missing)
}

/// What an `ImpactPose` bends.
pub enum Bone {
    InSkeleton(Gd<Skeleton3D>, i32),
    /// A Bone2D, or any part of a character that is put together from nodes.
    Node(Gd<Node>),
}

/// The bone of a Skeleton3D in `target` that has this `name`, or else the node of that name.
pub fn bone_of(target: &Gd<Node>, name: &GString) -> Result<Bone, String> {
    let mut nodes = with_descendants(target);
    nodes.retain(|node| node.is_class("Node2D") || node.is_class("Node3D"));
    let skeletons = || nodes.iter().filter_map(|node| node.clone().try_cast::<Skeleton3D>().ok());
    let in_skeleton = skeletons().map(|skeleton| (skeleton.find_bone(name), skeleton)).find(|(index, _)| *index >= 0);
    let as_node = || nodes.iter().find(|node| node.get_name() == StringName::from(name)).cloned().map(Bone::Node);
    in_skeleton.map(|(index, skeleton)| Bone::InSkeleton(skeleton, index)).or_else(as_node).ok_or_else(|| {
        let bones = skeletons()
            .flat_map(|one| (0..one.get_bone_count()).map(move |index| one.get_bone_name(index).to_string()));
        let names: Vec<_> = bones.chain(nodes.iter().map(|node| node.get_name().to_string())).collect();
        let near = suggestion(&name.to_string(), names.iter().map(String::as_str));
        format!("there is no bone or node \"{name}\" in {}.{near} Correct bone, or leave it empty", name_of(target))
    })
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

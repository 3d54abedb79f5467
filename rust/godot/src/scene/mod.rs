//! Reads the game's scene. Nothing here writes to it.

pub mod parts;
pub mod views;

use godot::classes::node::ProcessMode;
use godot::prelude::*;

/// The process mode that `node` has or inherits. A disabled node may only be frozen, so it doesn't count.
pub fn running_mode(node: Option<Gd<Node>>) -> ProcessMode {
    std::iter::successors(node, |node| node.get_parent())
        .map(|node| node.get_process_mode())
        .find(|mode| !matches!(*mode, ProcessMode::INHERIT | ProcessMode::DISABLED))
        .unwrap_or(ProcessMode::PAUSABLE)
}

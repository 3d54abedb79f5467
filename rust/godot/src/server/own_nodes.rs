//! The parent of the audio players and number layers that Impact makes.

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

/// It is pausable, because the server, which always runs, isn't told when the tree pauses. As part of the first
/// autoload, it is told before the game's nodes are.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Node)]
pub struct ImpactOwnNodes {
    #[init(val = Callable::invalid())]
    pause_listener: Callable,
    base: Base<Node>,
}

impl ImpactOwnNodes {
    pub fn create(pause_listener: &Callable) -> Gd<Self> {
        let mut node = Self::new_alloc();
        node.set_name("Parts");
        node.set_process_mode(ProcessMode::PAUSABLE);
        node.bind_mut().pause_listener = pause_listener.clone();
        node
    }
}

#[godot_api]
impl INode for ImpactOwnNodes {
    fn on_notification(&mut self, what: NodeNotification) {
        if matches!(what, NodeNotification::PAUSED | NodeNotification::UNPAUSED) && self.pause_listener.is_valid() {
            let listener = self.pause_listener.clone();
            let _reentrant = self.base_mut();
            listener.call(&[]);
        }
    }
}

//! The parent of the audio players and number layers that Impact makes.

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

/// The server's own `_process` comes last, so this node also serves as a callback before the game's.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Node)]
pub struct ImpactOwnNodes {
    #[init(val = Callable::invalid())]
    listener: Callable,
    base: Base<Node>,
}

impl ImpactOwnNodes {
    pub fn create(listener: &Callable, priority: i32) -> Gd<Self> {
        let mut node = Self::new_alloc();
        node.set_name("Parts");
        node.set_process_mode(ProcessMode::ALWAYS);
        node.set_process_priority(priority);
        node.bind_mut().listener = listener.clone();
        node
    }
}

#[godot_api]
impl INode for ImpactOwnNodes {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::INTERNAL_PROCESS && self.listener.is_valid() {
            let listener = self.listener.clone();
            let _reentrant = self.base_mut();
            listener.call(&[]);
        }
    }
}

//! Changes the speed of GPU particles for one draw. The renderer moves them as it draws, so the game never sees that.

use std::cell::RefCell;

use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::convert::{id_of, node_of};

#[derive(Default)]
pub struct ParticleSpeeds {
    factors: RefCell<Vec<(NodeId, f64)>>,
    /// The game's own `speed_scale` of each, kept while a frame is drawn.
    own: RefCell<Vec<(NodeId, f64)>>,
}

impl ParticleSpeeds {
    /// Sets the factor on the speed of each node. Those that are no GPU particles are left out.
    pub fn set<'a>(&self, nodes: impl Iterator<Item = (&'a Gd<Node>, f64)>) {
        self.after_draw();
        let is_particles = |node: &Gd<Node>| {
            node.is_instance_valid() && (node.is_class("GPUParticles2D") || node.is_class("GPUParticles3D"))
        };
        self.factors.replace(
            nodes.filter(|(node, _)| is_particles(node)).map(|(node, factor)| (id_of(node), factor)).collect(),
        );
    }

    pub fn before_draw(&self) {
        self.after_draw();
        for (mut node, factor) in
            self.factors.borrow().iter().filter_map(|&(id, factor)| Some((node_of::<Node>(id)?, factor)))
        {
            let own = node.call("get_speed_scale", &[]).try_to().unwrap_or(1.0);
            self.own.borrow_mut().push((id_of(&node), own));
            node.call("set_speed_scale", &[(own * factor).to_variant()]);
        }
    }

    pub fn after_draw(&self) {
        for (id, speed) in self.own.take() {
            node_of::<Node>(id).map(|mut node| node.call("set_speed_scale", &[speed.to_variant()]));
        }
    }
}

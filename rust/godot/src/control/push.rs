//! Really moves the targets of a knockback with `move_body`.

use godot::classes::{CanvasItem, CharacterBody2D, Control, PhysicsBody2D, RigidBody2D};
use godot::prelude::*;
use impact_core::glam::Vec2;
use impact_core::ids::NodeId;

use crate::convert::{node_of, vector2};
use crate::scene::parts::ancestry;

pub fn push(target: NodeId, motion: Vec2) {
    let motion = vector2(motion);
    let Some(item) = node_of::<CanvasItem>(target).filter(|item| item.is_inside_tree()) else { return };
    if motion == Vector2::ZERO {
        return;
    }
    match_class! { body_of(&item).unwrap_or(item),
        mut body @ PhysicsBody2D => sweep(&mut body, motion),
        mut node @ Node2D => node.global_translate(motion),
        mut control @ Control => {
            let position = control.get_global_position();
            control.set_global_position(position + motion);
        },
        _ => {},
    }
}

/// A sprite that is hit stands for the body that it is on.
fn body_of(item: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    ancestry(item).find(|item| item.is_class("CollisionObject2D")).filter(|body| {
        body.clone().try_cast::<CharacterBody2D>().is_ok() || body.clone().try_cast::<RigidBody2D>().is_ok()
    })
}

/// Slides once, so that a floor doesn't stop a blow that runs along it.
fn sweep(body: &mut Gd<PhysicsBody2D>, motion: Vector2) {
    if !body.is_inside_tree() || !body.can_process() {
        return;
    }
    if let Some(contact) = body.move_and_collide(motion).filter(|_| body.is_instance_valid()) {
        let (rest, normal) = (contact.get_remainder(), contact.get_normal());
        body.move_and_collide(rest - normal * rest.dot(normal));
    }
}

//! Really moves the targets of a knockback with `move_body`.

use godot::classes::{CanvasItem, CharacterBody2D, Control, PhysicsBody2D, PhysicsBody3D, RigidBody2D};
use godot::prelude::*;
use impact_core::glam::Vec3;
use impact_core::ids::NodeId;

use crate::convert::{node_of, vector2, vector3};
use crate::scene::parts::ancestry;

pub fn push(target: NodeId, motion: Vec3) {
    let Some(node) = node_of::<Node>(target).filter(|node| node.is_inside_tree() && motion != Vec3::ZERO) else {
        return;
    };
    match_class! { node,
        item @ CanvasItem => push_2d(item, vector2(motion.truncate())),
        spatial @ Node3D => push_3d(spatial, vector3(motion)),
        _ => {},
    }
}

fn push_2d(item: Gd<CanvasItem>, motion: Vector2) {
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

/// The character or rigid body that `item` belongs to. A hit on a sprite pushes the body that the sprite is on.
fn body_of(item: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    ancestry(item).find(|item| item.is_class("CollisionObject2D")).filter(|body| {
        body.clone().try_cast::<CharacterBody2D>().is_ok() || body.clone().try_cast::<RigidBody2D>().is_ok()
    })
}

/// Moves `body` with collisions. It slides once, so that a floor doesn't stop a push that runs along it.
fn sweep(body: &mut Gd<PhysicsBody2D>, motion: Vector2) {
    if !body.is_inside_tree() || !body.can_process() {
        return;
    }
    if let Some(contact) = body.move_and_collide(motion).filter(|_| body.is_instance_valid()) {
        let (rest, normal) = (contact.get_remainder(), contact.get_normal());
        body.move_and_collide(rest - normal * rest.dot(normal));
    }
}

fn push_3d(node: Gd<Node3D>, motion: Vector3) {
    let line = std::iter::successors(Some(node.clone()), |one| one.get_parent_node_3d());
    let body = line.into_iter().find(|one| one.is_class("CollisionObject3D"));
    let body = body.filter(|body| body.is_class("CharacterBody3D") || body.is_class("RigidBody3D"));
    match body.unwrap_or(node).try_cast::<PhysicsBody3D>() {
        Ok(mut body) => sweep_3d(&mut body, motion),
        Err(mut node) => node.global_translate(motion),
    }
}

fn sweep_3d(body: &mut Gd<PhysicsBody3D>, motion: Vector3) {
    if !body.can_process() {
        return;
    }
    if let Some(contact) = body.move_and_collide(motion).filter(|_| body.is_instance_valid()) {
        let (rest, normal) = (contact.get_remainder(), contact.get_normal());
        body.move_and_collide(rest - normal * rest.dot(normal));
    }
}

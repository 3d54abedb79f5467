//! What physics bodies need, to be spared. The physics server steps only once for each tick.

use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;

const PLATFORM_LAYERS: [&str; 2] = ["platform_floor_layers", "platform_wall_layers"];

/// While this lives, character bodies don't ride on platforms. Each `move_and_slide()` adds a platform's velocity, and
/// in the extra steps that would carry a body off its slowed platform.
pub struct OffPlatforms(Vec<(Gd<Node>, &'static str, Variant)>);

impl OffPlatforms {
    pub fn new<'a>(nodes: impl Iterator<Item = &'a Gd<Node>>) -> Self {
        let mut saved = Vec::new();
        for body in nodes.filter(|node| node.is_class("CharacterBody2D") || node.is_class("CharacterBody3D")) {
            for layers in PLATFORM_LAYERS {
                saved.push((body.clone(), layers, body.get(layers)));
                body.clone().set(layers, &0.to_variant());
            }
        }
        Self(saved)
    }
}

impl Drop for OffPlatforms {
    fn drop(&mut self) {
        // Layers that the game has set meanwhile stay.
        for (body, layers, own) in
            self.0.iter_mut().filter(|(body, layers, _)| body.is_instance_valid() && !body.get(*layers).booleanize())
        {
            body.set(*layers, own);
        }
    }
}

/// Moves a rigid body on by `steps` extra steps of its gravity, damping and velocity, sliding along what it meets.
/// Bounces, friction and joints are left to the server's own step.
pub fn fly_on(node: &Gd<Node>, steps: u32) {
    macro_rules! fly {
        ($body:ident, $server:ident, $turn:expr) => {{
            let state = $server::singleton().body_get_direct_state($body.get_rid());
            let is_free = !$body.is_freeze_enabled() && !$body.is_sleeping() && !$body.is_using_custom_integrator();
            let Some(mut state) = state.filter(|_| is_free && Engine::singleton().is_in_physics_frame()) else {
                return;
            };
            let (delta, mut velocity) = ($body.get_physics_process_delta_time() as f32, state.get_linear_velocity());
            for _ in 0..steps {
                let coasting = velocity * (1.0 - state.get_total_linear_damp() * delta).max(0.0);
                velocity = coasting + state.get_total_gravity() * delta;
                if let Some(hit) = $body.move_and_collide(velocity * delta) {
                    // A body that rests on the floor must not gather speed.
                    velocity = coasting + state.get_total_gravity().slide(hit.get_normal()) * delta;
                    $body.move_and_collide(hit.get_remainder().slide(hit.get_normal()));
                }
            }
            let place = $turn($body.get_global_transform(), state.get_angular_velocity() * delta * steps as f32);
            state.set_transform(place);
            state.set_linear_velocity(velocity);
            $body.set_global_transform(place);
            $body.set_linear_velocity(velocity);
        }};
    }
    match_class! { node.clone(),
        mut body @ RigidBody2D => fly!(body, PhysicsServer2D, |place: Transform2D, angle| place.rotated_local(angle)),
        mut body @ RigidBody3D => fly!(body, PhysicsServer3D, |place: Transform3D, turn: Vector3| {
            let turned = turn.try_normalized().map_or(place.basis, |axis| place.basis.rotated(axis, turn.length()));
            Transform3D::new(turned, place.origin)
        }),
        _ => {},
    }
}

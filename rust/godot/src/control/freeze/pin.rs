//! Keeps a frozen RigidBody, in 2D or 3D, where it is, and keeps the impulses that it gets meanwhile.
//!
//! A body that is made static drops impulses. So it stays dynamic, and is put to sleep for each physics step, with
//! no forces and no mask: others still collide with it, and nothing moves it. All of that is in the physics server,
//! and the node's properties keep the game's values.

use godot::builtin::VariantOperator;
use godot::classes::Engine;
use godot::classes::physics_server_2d::BodyState;
use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::convert::node_of;

/// The two velocities, as the server's state and the node's property. The states have the same numbers in 2D and 3D.
const VELOCITIES: [(BodyState, &str); 2] =
    [(BodyState::LINEAR_VELOCITY, "linear_velocity"), (BodyState::ANGULAR_VELOCITY, "angular_velocity")];

/// Holds one frozen RigidBody in place.
pub struct Pin {
    pub body: NodeId,
    /// Whether the body's freeze is over. The body is then held for one more physics step.
    pub is_ending: bool,
    /// Whether that last step has begun, so that the pin can be released.
    pub has_ended: bool,
    /// The body's real linear and angular velocity, while they are zeroed for a physics step.
    taken: Option<[Variant; 2]>,
}

/// A body in its physics server.
struct Body {
    node: Gd<Node>,
    server: Gd<Object>,
    rid: Variant,
}

impl Pin {
    pub fn is_for(node: &Gd<Node>) -> bool {
        server_name(node).is_some()
    }

    pub fn new(body: NodeId) -> Self {
        Self { body, is_ending: false, has_ended: false, taken: None }
    }

    /// Zeroes the body's velocities and puts it to sleep for one step. Call it just before the physics step.
    pub fn hold_still(&mut self) {
        self.give_velocity_back();
        self.has_ended = self.is_ending;
        // The game's own `freeze` holds it already.
        let Some(mut body) = Body::of(self.body).filter(|body| !body.node.get("freeze").booleanize()) else { return };
        self.taken = Some(VELOCITIES.map(|(state, _)| body.take_velocity(state)));
        body.set("body_set_collision_mask", 0.to_variant());
        body.set("body_set_omit_force_integration", true.to_variant());
        // The last step is awake, because only then does the engine clear forces. They would all act after the freeze.
        body.set_state(BodyState::SLEEPING, &(!self.is_ending).to_variant());
    }

    /// Restores the velocities after the step, plus any impulses since, so that the game reads the true values.
    pub fn give_velocity_back(&mut self) {
        let Some((taken, mut body)) = self.taken.take().zip(Body::of(self.body)) else { return };
        for ((state, property), taken) in VELOCITIES.into_iter().zip(taken) {
            // The present velocity is the sum of the impulses since it was zeroed, unless the game has assigned it.
            let gained = body.state(state);
            let is_assigned = gained.booleanize() && gained == body.node.get(property);
            if let Some(sum) = taken.evaluate(&gained, VariantOperator::ADD).filter(|_| !is_assigned) {
                // The node has a copy of the velocity, which the step may have cleared too.
                body.node.call(&format!("set_{property}"), &[sum]);
            }
        }
    }

    pub fn release(mut self) {
        self.give_velocity_back();
        let Some(mut body) = Body::of(self.body) else { return };
        body.set("body_set_collision_mask", body.node.get("collision_mask"));
        body.set("body_set_omit_force_integration", body.node.get("custom_integrator"));
        body.set_state(BodyState::SLEEPING, &false.to_variant());
    }
}

impl Body {
    fn of(id: NodeId) -> Option<Self> {
        let mut node = node_of::<Node>(id)?;
        let server = Engine::singleton().get_singleton(server_name(&node)?)?;
        Some(Self { rid: node.call("get_rid", &[]), node, server })
    }

    fn state(&mut self, state: BodyState) -> Variant {
        self.server.call("body_get_state", &[self.rid.clone(), state.ord().to_variant()])
    }

    /// Zeroes a velocity and returns its old value. In Jolt, putting a body to sleep doesn't always clear it.
    fn take_velocity(&mut self, state: BodyState) -> Variant {
        let velocity = self.state(state);
        if let Some(zero) = velocity.evaluate(&velocity, VariantOperator::SUBTRACT) {
            self.set_state(state, &zero);
        }
        velocity
    }

    fn set_state(&mut self, state: BodyState, value: &Variant) {
        self.server.call("body_set_state", &[self.rid.clone(), state.ord().to_variant(), value.clone()]);
    }

    fn set(&mut self, method: &str, value: Variant) {
        self.server.call(method, &[self.rid.clone(), value]);
    }
}

fn server_name(node: &Gd<Node>) -> Option<&'static str> {
    match_class! { node.clone(),
        _ @ godot::classes::RigidBody2D => Some("PhysicsServer2D"),
        _ @ godot::classes::RigidBody3D => Some("PhysicsServer3D"),
        _ => None,
    }
}

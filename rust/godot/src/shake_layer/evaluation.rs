use godot::prelude::*;
use impact_core::shake_layer::{Evaluation, Issue};

use super::state::ImpactShakeState;
use crate::convert::vector3;

#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct ImpactShakeEvaluation {
    #[var(no_set)]
    #[init(val = true)]
    valid: bool,
    #[var(no_set)]
    location_offset: Vector3,
    #[var(no_set)]
    rotation_offset: Vector3,
    #[var(no_set)]
    total_amplitude: f64,
    #[var(no_set)]
    active_count: i64,
    #[var(no_set)]
    completed_count: i64,
    #[var(no_set)]
    used_perlin: bool,
    #[var(no_set)]
    used_spring: bool,
    #[var(no_set)]
    used_directional: bool,
    #[var(no_set)]
    base_transform: Transform3D,
    #[var(no_set)]
    transform: Transform3D,
    #[var(no_set)]
    issues: Array<VarDictionary>,
    state: ImpactShakeState,
}

#[godot_api]
impl ImpactShakeEvaluation {
    #[func]
    fn to_state(&self) -> Gd<ImpactShakeState> {
        Gd::from_object(self.state.clone())
    }

    pub fn new(result: &Evaluation, state: ImpactShakeState) -> Self {
        let [location_offset, rotation_offset] =
            [result.location_offset, result.rotation_offset].map(|offset| vector3(offset.as_vec3()));
        let shake = Transform3D::new(Basis::from_euler(EulerOrder::YXZ, rotation_offset), location_offset);
        let describe = |issue: &Issue| {
            vdict! {
                "code" => issue.code,
                "blocking" => issue.blocking,
                "event_id" => &StringName::from(&issue.event_id),
                "message" => issue.message.as_str(),
            }
        };
        Self {
            valid: result.valid,
            location_offset,
            rotation_offset,
            total_amplitude: result.total_amplitude,
            active_count: result.active_count.into(),
            completed_count: result.completed_count.into(),
            used_perlin: result.used_perlin,
            used_spring: result.used_spring,
            used_directional: result.used_directional,
            base_transform: state.base_transform,
            transform: if result.active_count > 0 { state.base_transform * shake } else { state.base_transform },
            issues: result.issues.iter().map(describe).collect(),
            state,
        }
    }
}

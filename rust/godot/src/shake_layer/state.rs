use godot::prelude::*;
use impact_core::shake_layer::State;

use crate::convert::dvec3;

#[derive(GodotClass, Clone, Default)]
#[class(tool, init, base = RefCounted)]
pub struct ImpactShakeState {
    #[var]
    pub base_transform: Transform3D,
    #[var]
    delta: f64,
    #[var]
    time: f64,
}

impl ImpactShakeState {
    pub fn plain(&self) -> State {
        let Transform3D { basis, origin } = self.base_transform;
        let base_transform = [basis.col_a(), basis.col_b(), basis.col_c(), origin].map(dvec3);
        State { base_transform, delta: self.delta, time: self.time }
    }
}

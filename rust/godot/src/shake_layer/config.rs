use godot::prelude::*;
use impact_core::shake_layer::{Code, Config, Evaluation, Issue, evaluate};

use super::evaluation::ImpactShakeEvaluation;
use super::event::ImpactShakeEvent;
use super::state::ImpactShakeState;
use crate::report::describe;

#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct ImpactShakeConfig {
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    amplitude_scale: f64,
    #[export(range = (0.01, 4.0, 0.01, or_greater))]
    frequency_scale: f64,
    #[export(range = (0.0, 1.0, 0.005, or_greater))]
    max_location_offset: f64,
    #[export(range = (0.0, 45.0, 0.01, or_greater, radians_as_degrees))]
    max_rotation_offset: f64,
    #[export(range = (0.01, 100.0, 0.01, or_greater))]
    default_falloff_distance: f64,
    #[export(range = (0.001, 1.0, 0.001, or_greater, suffix = "s"))]
    min_duration: f64,
    #[export(range = (0.01, 60.0, 0.01, or_greater, suffix = "s"))]
    max_duration: f64,
    #[export]
    perlin_enabled: bool,
    #[export]
    spring_enabled: bool,
    #[export]
    directional_enabled: bool,
}

/// Builds a `$to` from the fields of the same names in `$from`.
macro_rules! copy_fields {
    ($from:expr => $to:ident) => {
        copy_fields!($from => $to: amplitude_scale, frequency_scale, max_location_offset, max_rotation_offset,
            default_falloff_distance, min_duration, max_duration, perlin_enabled, spring_enabled, directional_enabled)
    };
    ($from:expr => $to:ident: $($field:ident),*) => {
        $to { $($field: $from.$field),* }
    };
}

#[godot_api]
impl IResource for ImpactShakeConfig {
    fn init(_: Base<Resource>) -> Self {
        copy_fields!(Config::default() => Self)
    }
}

impl ImpactShakeConfig {
    pub fn plain(&self) -> Config {
        copy_fields!(self => Config)
    }
}

#[godot_api]
impl ImpactShakeConfig {
    #[func]
    fn evaluate(&self, state: Option<Gd<ImpactShakeState>>, events: AnyArray) -> Gd<ImpactShakeEvaluation> {
        let mut faults = Vec::new();
        if state.is_none() {
            faults.push(Issue::new(Code::InvalidState, "", "state is null: pass an ImpactShakeState".into()));
        }
        let state = state.map(|state| state.bind().clone()).unwrap_or_default();
        let mut plain = Vec::new();
        for (index, event) in events.iter_shared().enumerate() {
            match event.try_to::<Gd<ImpactShakeEvent>>() {
                Ok(event) => plain.push(event.bind().plain()),
                Err(_) => {
                    let message = format!("events[{index}] is {}: pass an ImpactShakeEvent", describe(&event));
                    faults.push(Issue::new(Code::InvalidEvent, "", message));
                }
            }
        }
        let result = if faults.is_empty() {
            evaluate(&self.plain(), &state.plain(), &plain)
        } else {
            Evaluation::blocked(faults)
        };
        Gd::from_object(ImpactShakeEvaluation::new(&result, state))
    }
}

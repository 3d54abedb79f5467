use godot::prelude::*;
use impact_core::shake_layer::Event;

use crate::convert::{dvec3, vector3};

#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct ImpactShakeEvent {
    #[export]
    id: StringName,
    #[export(enum = (Perlin = 0, Spring = 1, Directional = 2))]
    pattern: i64,
    #[export]
    positional: bool,
    #[export]
    source_position: Vector3,
    #[export]
    direction: Vector3,
    #[export(range = (0.0, 1.0, 0.001, or_greater))]
    amplitude: f64,
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "Hz"))]
    frequency: f64,
    #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "s"))]
    duration: f64,
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    elapsed: f64,
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    falloff_distance: f64,
    #[export(range = (0.0, 30.0, 0.1, or_greater))]
    spring_damping: f64,
    #[export]
    looping: bool,
    #[export]
    active: bool,
}

#[godot_api]
impl IResource for ImpactShakeEvent {
    fn init(_: Base<Resource>) -> Self {
        let event = Event::default();
        Self {
            id: StringName::from(&event.id),
            pattern: event.pattern,
            positional: event.positional,
            source_position: vector3(event.source_position.as_vec3()),
            direction: vector3(event.direction.as_vec3()),
            amplitude: event.amplitude,
            frequency: event.frequency,
            duration: event.duration,
            elapsed: event.elapsed,
            falloff_distance: event.falloff_distance,
            spring_damping: event.spring_damping,
            looping: event.looping,
            active: event.active,
        }
    }
}

#[godot_api]
impl ImpactShakeEvent {
    #[constant]
    const PATTERN_PERLIN: i64 = 0;
    #[constant]
    const PATTERN_SPRING: i64 = 1;
    #[constant]
    const PATTERN_DIRECTIONAL: i64 = 2;

    pub fn plain(&self) -> Event {
        Event {
            id: self.id.to_string(),
            pattern: self.pattern,
            positional: self.positional,
            source_position: dvec3(self.source_position),
            direction: dvec3(self.direction),
            amplitude: self.amplitude,
            frequency: self.frequency,
            duration: self.duration,
            elapsed: self.elapsed,
            falloff_distance: self.falloff_distance,
            spring_damping: self.spring_damping,
            looping: self.looping,
            active: self.active,
        }
    }
}

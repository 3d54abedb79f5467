use godot::classes::AudioStream;
use godot::global::db_to_linear;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::output::sound::Sound;
use impact_core::handle::kind;
use impact_core::shared::combos::Combo;

use super::takes::takes_of;
use crate::effects::define::{Describe, effect};
use crate::handles::{self, Kind};
use crate::report::warn;

type StreamSlot = Option<Gd<AudioStream>>;

effect! {
    ImpactSound, "Sound", Family::Output, max_per_frame = 3, instant;
    stream: StreamSlot = None, hint(RESOURCE_TYPE, "AudioStream");
    volume_db: f64 = 0.0, range(-80.0, 24.0, 0.5).suffix("dB");
    pitch: f64 = 1.0, range(0.1, 4.0, 0.01);
    pitch_variation: f64 = 0.08, range(0.0, 1.0, 0.01);
    bus: StringName = StringName::default();
    positional: bool = false;
    looping: bool = false;
    combo_step: f64 = 0.0, range(-12.0, 12.0, 0.1).suffix("st");
    combo_max_steps: i64 = 12, range(1.0, 48.0, 1.0);
    combo_time: f64 = 0.5, range(0.05, 3.0, 0.01).or_greater().suffix("s");
}

/// How a voice plays its stream.
pub struct SoundAsset {
    pub bus: StringName,
    pub looping: bool,
}

impl Kind for kind::Sound {
    type Content = SoundAsset;
}

impl Describe for ImpactSound {
    fn formula(&self) -> Option<impl Effect> {
        let Some(takes) = self.stream.as_ref().and_then(takes_of) else {
            warn!("an ImpactSound has no stream, so it is skipped. Give it one, or turn `enabled` off.");
            return None;
        };
        Some(Sound {
            takes,
            volume: db_to_linear(self.volume_db) as f32,
            pitch: self.pitch as f32,
            pitch_variation: self.pitch_variation as f32,
            combo: Combo {
                step: self.combo_step as f32,
                max_steps: self.combo_max_steps as u32,
                time: self.combo_time as f32,
            },
            positional: self.positional,
            looping: self.looping,
            sound: handles::wrap(SoundAsset { bus: self.bus.clone(), looping: self.looping }),
        })
    }

    fn check(&self, _: Option<&Gd<Node>>) -> Result<(), String> {
        self.stream
            .as_ref()
            .and_then(takes_of)
            .map(drop)
            .ok_or("it has no stream. Give it one, or turn `enabled` off".into())
    }
}

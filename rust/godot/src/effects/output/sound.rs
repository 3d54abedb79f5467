use godot::classes::{AudioStream, AudioStreamRandomizer};
use godot::global::db_to_linear;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::output::sound::Sound;
use impact_core::handle::kind;
use impact_core::shared::combos::Combo;

use crate::effects::define::{Describe, effect};
use crate::handles::{self, Kind};
use crate::project::ADDON_FOLDER;
use crate::report::warn;

/// The seconds that a stream plays for if it doesn't report a length.
const UNKNOWN_LENGTH: f64 = 5.0;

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

/// What a voice needs to play the sound.
pub struct SoundAsset {
    pub stream: Gd<AudioStream>,
    pub bus: StringName,
    pub built_in: bool,
    pub looping: bool,
}

impl Kind for kind::Sound {
    type Content = SoundAsset;
}

impl Describe for ImpactSound {
    fn formula(&self) -> Option<impl Effect> {
        let Some(stream) = self.stream.clone() else {
            warn!("an ImpactSound has no stream, so it is skipped. Give it one, or turn `enabled` off.");
            return None;
        };
        Some(Sound {
            length: length(&stream) as f32,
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
            sound: handles::wrap(SoundAsset {
                built_in: stream.get_path().begins_with(ADDON_FOLDER),
                stream,
                bus: self.bus.clone(),
                looping: self.looping,
            }),
        })
    }

    fn check(&self, _: Option<&Gd<Node>>) -> Result<(), String> {
        self.stream.as_ref().map(drop).ok_or("it has no stream. Give it one, or turn `enabled` off".into())
    }
}

/// The longest that `stream` can play, in seconds. For a randomizer, that is its longest stream at its lowest pitch.
fn length(stream: &Gd<AudioStream>) -> f64 {
    let seconds = match stream.clone().try_cast::<AudioStreamRandomizer>() {
        Ok(pool) => {
            let lengths =
                (0..pool.get_streams_count()).filter_map(|index| pool.get_stream(index)).map(|one| one.get_length());
            lengths.fold(0.0, f64::max) * f64::from(pool.get_random_pitch())
        }
        Err(stream) => stream.get_length(),
    };
    if seconds > 0.0 { seconds } else { UNKNOWN_LENGTH }
}

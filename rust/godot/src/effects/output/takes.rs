//! Reads the takes of a sound.
//!
//! An AudioStreamRandomizer would draw from the game's own random generator, and so change the game. Impact reads its
//! streams and settings, and chooses by itself.

use std::rc::Rc;

use godot::classes::audio_stream_randomizer::PlaybackMode;
use godot::classes::{AudioStream, AudioStreamRandomizer};
use godot::prelude::*;
use impact_core::handle::kind;
use impact_core::takes::{Choice, Take, Takes};

use crate::handles::{self, Kind};
use crate::project::ADDON_FOLDER;

/// The seconds that a stream plays for if it doesn't report a length.
const UNKNOWN_LENGTH: f64 = 5.0;

impl Kind for kind::Stream {
    type Content = Gd<AudioStream>;
}

/// `None` for a randomizer with no streams.
pub fn takes_of(stream: &Gd<AudioStream>) -> Option<Rc<Takes>> {
    let Ok(pool) = stream.clone().try_cast::<AudioStreamRandomizer>() else {
        return takes_in([(stream.clone(), 1.0)]).map(Rc::new);
    };
    let weighted = |index| Some((pool.get_stream(index)?, pool.get_stream_probability_weight(index)));
    Some(Rc::new(Takes {
        choice: match pool.get_playback_mode() {
            PlaybackMode::RANDOM => Choice::Any,
            PlaybackMode::SEQUENTIAL => Choice::InTurn,
            _ => Choice::NeverTwice,
        },
        pitch_spread: pool.get_random_pitch().ln(),
        volume_spread: pool.get_random_volume_offset_db() * std::f32::consts::LN_10 / 20.0,
        ..takes_in((0..pool.get_streams_count()).filter_map(weighted))?
    }))
}

/// The takes that are these streams, with these weights. `None` if there are no streams.
pub fn takes_in(streams: impl IntoIterator<Item = (Gd<AudioStream>, f32)>) -> Option<Takes> {
    let take = |(stream, weight): (Gd<AudioStream>, f32)| Take {
        length: Some(stream.get_length()).filter(|&seconds| seconds > 0.0).unwrap_or(UNKNOWN_LENGTH) as f32,
        is_built_in: stream.get_path().begins_with(ADDON_FOLDER),
        stream: handles::wrap(stream),
        weight,
    };
    let list: Vec<_> = streams.into_iter().map(take).collect();
    let name = handles::open(&list.first()?.stream).get_path().get_file().get_basename().to_string().into();
    Some(Takes { name, list, ..Takes::default() })
}

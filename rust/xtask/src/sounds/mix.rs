//! Mixes layers into a finished sound.

use super::layer::Layer;
use super::take::Take;
use super::{add, filter, level, sample_count};

pub struct Sound {
    pub name: &'static str,
    /// From 1 to 3. A sound that is played often needs several, or it sounds like a machine.
    pub takes: usize,
    /// How hard the mix is saturated. 0.5 is clean, and 3 is dense and rough.
    pub drive: f32,
    pub room: Room,
    pub layers: &'static [Layer],
}

pub struct Room {
    gain: f32,
    /// The time in which the echo falls by 60 dB.
    seconds: f32,
}

pub const DRY: Room = Room { gain: 0.0, seconds: 0.01 };
pub const BOOTH: Room = Room { gain: 0.1, seconds: 0.15 };
pub const ROOM: Room = Room { gain: 0.2, seconds: 0.35 };
pub const HALL: Room = Room { gain: 0.25, seconds: 0.9 };

/// The tail is cut where it stays 46 dB under the peak, which keeps the files small.
const SILENCE: f32 = 0.005;

impl Sound {
    pub fn render(&self, mut take: Take) -> Vec<f32> {
        let mut mix = Vec::new();
        self.layers.iter().for_each(|layer| layer.add_to(&mut mix, &mut take));
        mix.resize(mix.len() + sample_count(self.room.seconds / 2.0), 0.0);
        let echo = filter::reverb(&mix, self.room.seconds);
        add(&mut mix, 0, &echo, self.room.gain);

        // This removes the DC offset, and bass that is too deep to hear but would take up the headroom.
        let mut mix = filter::high_pass(&mix, 28.0);
        // The RMS is steadier than the peak, so the takes get about the same saturation.
        let gain = 0.5 * self.drive / level::loudest_rms(&mix, 0.01);
        mix.iter_mut().for_each(|sample| *sample = (*sample * gain).tanh());
        level::set_peak(&mut mix, level::MAX_PEAK);

        let end = mix.iter().rposition(|sample| sample.abs() > SILENCE * level::MAX_PEAK).unwrap_or(0);
        mix.truncate(end + 1);
        level::fade_ends(&mut mix, 0.015);
        mix
    }
}

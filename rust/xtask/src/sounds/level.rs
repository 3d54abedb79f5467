//! Measures and sets how loud samples are.

use super::{filter, sample_count};

/// The highest peak of a file: 2 dB under full scale.
pub const MAX_PEAK: f32 = 0.794;

/// A laptop or a phone plays little below this frequency.
pub const SMALL_SPEAKER_HZ: f32 = 300.0;

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The RMS of the loudest part that is `seconds` long.
pub fn loudest_rms(samples: &[f32], seconds: f32) -> f32 {
    let window = sample_count(seconds);
    let (mut energy, mut highest) = (0.0, 0.0_f32);
    for (index, sample) in samples.iter().enumerate() {
        let leaving = index.checked_sub(window).map_or(0.0, |old| samples[old]);
        energy += sample * sample - leaving * leaving;
        highest = highest.max(energy);
    }
    (highest / window as f32).sqrt()
}

/// How loud a sound is on a small speaker: the RMS of its loudest 100 ms, without the bass.
pub fn loudness(samples: &[f32]) -> f32 {
    loudest_rms(&filter::high_pass(samples, SMALL_SPEAKER_HZ), 0.1)
}

pub fn set_loudness(samples: &mut [f32], target: f32) {
    scale(samples, target / loudness(samples));
}

pub fn set_peak(samples: &mut [f32], target: f32) {
    scale(samples, target / peak(samples));
}

pub fn scale(samples: &mut [f32], gain: f32) {
    samples.iter_mut().for_each(|sample| *sample *= gain);
}

/// Fades both ends to zero, so that they don't click. The fade-in is too short to soften a hit.
pub fn fade_ends(samples: &mut [f32], fade_out_seconds: f32) {
    let (fade_in, fade_out) = (sample_count(0.0004) as f32, sample_count(fade_out_seconds) as f32);
    let last = samples.len() - 1;
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= (index as f32 / fade_in).min((last - index) as f32 / fade_out).min(1.0);
    }
}

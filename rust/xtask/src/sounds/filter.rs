//! Filters, and the echo of a room.

use std::f32::consts::PI;

use super::{RATE, add, sample_count};

/// A state-variable filter of the second order. It stays stable while its frequency moves.
#[derive(Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

pub struct Outputs {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl Filter {
    /// Filters one sample. A higher `q` gives a narrower band.
    pub fn step(&mut self, input: f32, hz: f32, q: f32) -> Outputs {
        let gain = (PI * (hz / RATE).min(0.45)).tan();
        let high = (input - (gain + 1.0 / q) * self.band - self.low) / (1.0 + gain * (gain + 1.0 / q));
        let band = self.band + gain * high;
        let low = self.low + gain * band;
        (self.band, self.low) = (band + gain * high, low + gain * band);
        Outputs { low, band, high }
    }
}

/// A Butterworth high-pass of the fourth order.
pub fn high_pass(samples: &[f32], hz: f32) -> Vec<f32> {
    let (mut first, mut second) = (Filter::default(), Filter::default());
    samples.iter().map(|&sample| second.step(first.step(sample, hz, 0.5412).high, hz, 1.3066).high).collect()
}

/// The echo that a room adds to `dry`, at the same length. It falls by 60 dB in `seconds`.
pub fn reverb(dry: &[f32], seconds: f32) -> Vec<f32> {
    // Bass makes an echo muddy.
    let mut input = high_pass(dry, 220.0);
    // The delays are prime numbers of samples, so their echoes seldom meet.
    for delay in [113, 241, 379] {
        input = all_pass(&input, delay);
    }
    let mut wet = Vec::new();
    for (delay, gain) in [(557, 0.3), (709, -0.3), (887, 0.3), (1061, -0.3), (1277, 0.3), (1499, -0.3)] {
        let feedback = 0.001_f32.powf(delay as f32 / sample_count(seconds) as f32);
        add(&mut wet, 0, &comb(&input, delay, feedback), gain);
    }
    wet
}

/// Spreads each click into many, and leaves the spectrum as it is.
fn all_pass(input: &[f32], delay: usize) -> Vec<f32> {
    let mut line = vec![0.0; delay];
    let step = |(index, sample): (usize, &f32)| {
        let delayed = line[index % delay];
        line[index % delay] = sample + 0.6 * delayed;
        delayed - 0.6 * line[index % delay]
    };
    input.iter().enumerate().map(step).collect()
}

/// A repeating echo that gets duller each time.
fn comb(input: &[f32], delay: usize, feedback: f32) -> Vec<f32> {
    let (mut line, mut dull) = (vec![0.0; delay], 0.0);
    let step = |(index, sample): (usize, &f32)| {
        dull += (line[index % delay] - dull) * 0.65;
        line[index % delay] = sample + dull * feedback;
        dull
    };
    input.iter().enumerate().map(step).collect()
}

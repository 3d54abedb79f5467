//! One layer of a sound: a source with an envelope. The functions below keep the tables of sounds short.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;

use super::filter::Filter;
use super::source::{Grain, Source};
use super::take::{Take, jitter};
use super::{add, level, sample_count};

/// Times are in seconds.
#[derive(Clone, Copy)]
pub struct Layer {
    source: Source,
    /// The RMS of the layer's loudest 5 ms.
    gain: f32,
    start: f32,
    attack: f32,
    hold: f32,
    /// The time from the end of the hold to silence.
    decay: f32,
    /// How fast the level moves up and down at random, in Hz. 0 keeps it steady.
    flutter: f32,
}

impl Layer {
    pub const fn new(source: Source, gain: f32, decay: f32) -> Self {
        Self { source, gain, start: 0.0, attack: 0.0004, hold: 0.0, decay, flutter: 0.0 }
    }

    pub const fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub const fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub const fn hold(self, hold: f32) -> Self {
        Self { hold, ..self }
    }

    pub const fn flutter(self, flutter: f32) -> Self {
        Self { flutter, ..self }
    }

    /// Adds this layer to `mix`. Each take gets its own balance and tuning of the layers.
    pub fn add_to(&self, mix: &mut Vec<f32>, take: &mut Take) {
        let rng = &mut take.rng.fork();
        let variation = if take.index == 0 { 0.0 } else { 1.0 };
        let gain = self.gain * (1.0 + jitter(rng, 0.22 * variation));
        let stretch = take.stretch * (1.0 + jitter(rng, 0.06 * variation));
        let [attack, hold, decay] = [self.attack, self.hold, self.decay].map(|time| sample_count(time * stretch));

        let mut samples = self.source.render(attack + hold + decay, take.pitch, rng);
        if self.flutter > 0.0 {
            flutter(&mut samples, self.flutter, rng);
        }
        for (index, sample) in samples[..attack].iter_mut().enumerate() {
            *sample *= (FRAC_PI_2 * index as f32 / attack as f32).sin().powi(2);
        }
        // Grains thin out by themselves, so their level falls more slowly.
        let steepness = if matches!(self.source, Source::Grains { .. }) { 1.2 } else { 3.2 };
        for (index, sample) in samples[attack + hold..].iter_mut().enumerate() {
            let t = index as f32 / decay as f32;
            *sample *= (-steepness * t).exp() * (1.0 - t);
        }
        add(mix, sample_count(self.start * take.stretch), &samples, gain / level::loudest_rms(&samples, 0.005));
    }
}

/// Moves the level at random. Steady noise sounds like a hiss, and uneven noise like something that tears or burns.
fn flutter(samples: &mut [f32], hz: f32, rng: &mut Rng) {
    let mut filter = Filter::default();
    let wander: Vec<_> = samples.iter().map(|_| filter.step(jitter(rng, 1.0), hz, 0.7).low).collect();
    let peak = level::peak(&wander);
    samples.iter_mut().zip(wander).for_each(|(sample, wander)| *sample *= (1.2 * wander / peak).exp());
}

/// The first few milliseconds of a contact.
pub const fn click(hz: f32, gain: f32) -> Layer {
    noise([hz, hz], 0.5, gain, 0.012)
}

pub const fn thump(hz: [f32; 2], gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Thump(hz), gain, decay)
}

/// The deep tail of a heavy blow. It swells after the first peak, so it takes little headroom.
pub const fn boom(hz: f32, gain: f32, decay: f32) -> Layer {
    tone([hz, hz * 0.5], 1.0, 0.0, gain, decay).attack(0.04)
}

pub const fn tone(hz: [f32; 2], ratio: f32, depth: f32, gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Tone { hz, ratio, depth }, gain, decay).attack(0.002)
}

pub const fn noise(hz: [f32; 2], q: f32, gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Noise { hz, q }, gain, decay)
}

pub const fn whoosh(hz: [f32; 2], q: f32, gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Whoosh { hz, q }, gain, decay).attack(decay * 0.35)
}

pub const fn modes(hz: f32, ratios: &'static [f32], gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Modes { hz, ratios }, gain, decay)
}

/// A musical note.
pub const fn chime(hz: f32, gain: f32, decay: f32) -> Layer {
    modes(hz, &[1.0, 2.0, 3.0, 5.04], gain, decay).attack(0.002)
}

pub const fn cracks(count: usize, range: [f32; 2], gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Grains { grain: Grain::Crack, count, range }, gain, decay)
}

pub const fn shards(count: usize, range: [f32; 2], gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Grains { grain: Grain::Shard, count, range }, gain, decay)
}

pub const fn bubbles(count: usize, range: [f32; 2], gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Grains { grain: Grain::Bubble, count, range }, gain, decay)
}

pub const fn arc(hz: f32, gain: f32, decay: f32) -> Layer {
    Layer::new(Source::Arc(hz), gain, decay)
}

/// The modes of a drum skin, which also suit a struck body.
pub const SKIN: &[f32] = &[1.0, 1.59, 2.14, 2.3, 2.65, 2.92, 3.5];
/// The modes of a free bar, such as a blade.
pub const BAR: &[f32] = &[1.0, 1.42, 2.76, 3.61, 5.4, 6.9, 8.93];
/// The modes of a metal plate: many, and not in tune with each other.
pub const PLATE: &[f32] = &[1.0, 1.37, 1.73, 2.33, 2.87, 3.41, 4.11, 4.83, 5.71, 6.62, 7.9, 9.3, 11.2];
/// The modes of a wooden board.
pub const BOARD: &[f32] = &[1.0, 1.62, 2.57, 3.3, 4.64, 6.98];

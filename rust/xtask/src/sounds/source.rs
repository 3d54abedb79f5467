//! The raw signals that layers are made of.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::filter::{Filter, high_pass};
use super::take::jitter;
use super::{RATE, add, level, sample_count};

/// A pair of frequencies is the pitch at the start and at the end, in Hz, unless it is called a range.
#[derive(Clone, Copy)]
pub enum Source {
    /// A sine whose pitch drops fast, like a drum's. It is saturated at first, which adds harmonics.
    Thump([f32; 2]),
    /// A gliding tone with FM. `ratio` sets the overtones (whole numbers are harmonic), and `depth` their strength.
    Tone { hz: [f32; 2], ratio: f32, depth: f32 },
    /// A band of noise. A higher `q` gives a narrower band.
    Noise { hz: [f32; 2], q: f32 },
    /// Noise whose pitch rises from the first frequency to the second and falls again, like a passing object's.
    Whoosh { hz: [f32; 2], q: f32 },
    /// A struck object, which rings at these multiples of its pitch. The higher modes fade sooner.
    Modes { hz: f32, ratios: &'static [f32] },
    /// Many short sounds at random times, with pitches in a range.
    Grains { grain: Grain, count: usize, range: [f32; 2] },
    /// An electric arc: sparks that repeat at about this frequency.
    Arc(f32),
}

#[derive(Clone, Copy)]
pub enum Grain {
    /// A burst of noise: gravel, splinters or embers.
    Crack,
    /// A small piece of glass that rings.
    Shard,
    /// A sine that rises in pitch, as a bubble does when it nears the surface.
    Bubble,
}

impl Source {
    /// Renders `count` samples at any level. `pitch` multiplies the frequencies.
    pub fn render(self, count: usize, pitch: f32, rng: &mut Rng) -> Vec<f32> {
        let progress = (0..count).map(|index| index as f32 / count as f32);
        let glide = |[from, to]: [f32; 2], amount: f32| pitch * from * (to / from).powf(amount);
        let (mut phase, mut noise) = (Phase::default(), BandNoise::default());
        match self {
            Self::Thump(hz) => {
                let wave = |t: f32| {
                    let sine = phase.advance(glide(hz, 1.0 - (-5.0 * t).exp())).sin();
                    (sine * (1.0 + 2.5 * (-9.0 * t).exp())).tanh()
                };
                progress.map(wave).collect()
            }
            Self::Tone { hz, ratio, depth } => {
                let mut modulator = Phase::default();
                let wave = |t: f32| {
                    let hz = glide(hz, t.sqrt());
                    (phase.advance(hz) + depth * (1.0 - 0.8 * t) * modulator.advance(hz * ratio).sin()).sin()
                };
                progress.map(wave).collect()
            }
            Self::Noise { hz, q } => progress.map(|t| noise.next(glide(hz, t.sqrt()), q, rng)).collect(),
            Self::Whoosh { hz, q } => {
                progress.map(|t| noise.next(glide(hz, (PI * t.powf(0.6)).sin()), q, rng)).collect()
            }
            Self::Modes { hz, ratios } => modes(count, hz * pitch, ratios, rng),
            Self::Grains { grain, count: grains, range } => {
                let mut samples = Vec::new();
                for index in 0..grains {
                    // Grains are dense at first and then thin out. A few are much louder than the rest.
                    let t = if index == 0 { 0.0 } else { (index as f32 + rng.f32()) / grains as f32 };
                    let gain = if index == 0 { 0.7 } else { 0.25 + 0.75 * rng.f32() * rng.f32() };
                    let hz = glide(range, rng.f32());
                    add(&mut samples, (t * (0.3 + 0.7 * t) * count as f32) as usize, &grain.render(hz, rng), gain);
                }
                samples.resize(count, 0.0);
                samples
            }
            Self::Arc(hz) => arc(count, hz * pitch, rng),
        }
    }
}

impl Grain {
    fn render(self, hz: f32, rng: &mut Rng) -> Vec<f32> {
        let seconds = match self {
            Self::Crack => 0.003 + 10.0 / hz,
            Self::Shard => 0.09,
            Self::Bubble => 0.015 + 28.0 / hz,
        };
        let count = sample_count(seconds * (1.0 + jitter(rng, 0.4)));
        let mut samples = match self {
            Self::Crack => Source::Noise { hz: [hz, hz], q: 1.6 }.render(count, 1.0, rng),
            Self::Shard => modes(count, hz, &[1.0, 1.47, 2.32], rng),
            Self::Bubble => {
                let mut phase = Phase::default();
                (0..count).map(|index| phase.advance(hz * (1.0 + index as f32 / count as f32)).sin()).collect()
            }
        };
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *= (1.0 - index as f32 / count as f32).powi(3);
        }
        level::fade_ends(&mut samples, 0.001);
        level::set_peak(&mut samples, 1.0);
        samples
    }
}

/// The angle of an oscillator.
#[derive(Default)]
struct Phase(f32);

impl Phase {
    fn advance(&mut self, hz: f32) -> f32 {
        self.0 = (self.0 + hz / RATE).fract();
        self.0 * TAU
    }
}

#[derive(Default)]
struct BandNoise {
    band_pass: Filter,
    /// A band-pass alone lets so much treble through that a rumble would hiss.
    low_pass: Filter,
}

impl BandNoise {
    fn next(&mut self, hz: f32, q: f32, rng: &mut Rng) -> f32 {
        let band = self.band_pass.step(jitter(rng, 1.0), hz, q).band;
        // The division keeps the level the same at every frequency.
        self.low_pass.step(band, hz * 3.0, 0.7).low / hz.sqrt()
    }
}

fn modes(count: usize, hz: f32, ratios: &[f32], rng: &mut Rng) -> Vec<f32> {
    let mut samples = vec![0.0; count];
    for &ratio in ratios {
        // Where an object is struck decides how strong each mode is.
        let gain = (1.0 + jitter(rng, 0.35)) / ratio.sqrt();
        let mode_hz = hz * ratio * (1.0 + jitter(rng, 0.012) * (ratio - 1.0).min(1.0));
        // A real object is never quite symmetric, so each mode is a pair of close tones that beat.
        for (hz, mut gain) in [(mode_hz, gain), (mode_hz * (1.004 + 0.004 * rng.f32()), gain * 0.35)] {
            let (mut phase, decay) = (Phase(rng.f32()), (-0.7 * (ratio - 1.0) / count as f32).exp());
            if hz < 0.45 * RATE {
                for sample in &mut samples {
                    *sample += phase.advance(hz).sin() * gain;
                    gain *= decay;
                }
            }
        }
    }
    samples
}

fn arc(count: usize, hz: f32, rng: &mut Rng) -> Vec<f32> {
    let (mut samples, mut start, mut burst_hz) = (Vec::new(), 0, hz);
    while start < count {
        // An arc jumps to a new path now and then, which changes its pitch.
        if rng.f32() < 0.2 {
            burst_hz = hz * (1.1 + jitter(rng, 0.35));
        }
        // The same step in each spark makes the buzz, and the noise makes the sizzle.
        let spark: Vec<_> = (0..160).map(|age| (1.0 + jitter(rng, 1.1)) * (age as f32 / -28.0).exp()).collect();
        add(&mut samples, start, &spark, 1.0 + jitter(rng, 0.3));
        start += sample_count((1.0 + jitter(rng, 0.03)) / burst_hz);
    }
    samples.truncate(count);
    high_pass(&samples, 200.0)
}

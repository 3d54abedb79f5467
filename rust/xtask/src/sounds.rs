//! Synthesizes the built-in sounds from tones and filtered noise.

use std::f32::consts::TAU;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::addon;

const RATE: f32 = 22050.0;

#[derive(Clone, Copy)]
enum Source {
    Sine,
    /// A rounded square wave, which small speakers can play at a low pitch.
    Buzz,
    /// White noise through a low-pass filter at the pitch.
    Noise,
}

/// A source, its pitch at the start and the end in Hz, its gain, and its start, attack and length in seconds.
struct Layer(Source, [f32; 2], f32, [f32; 3]);

use Source::{Buzz, Noise, Sine};

#[rustfmt::skip]
const SOUNDS: [(&str, &[Layer]); 30] = [
    ("light_hit", &[Layer(Noise, [6000., 900.], 0.9, [0., 0., 0.07]), Layer(Buzz, [330., 120.], 0.6, [0., 0., 0.1])]),
    ("heavy_hit", &[Layer(Noise, [5000., 300.], 1.0, [0., 0., 0.2]), Layer(Buzz, [190., 42.], 0.9, [0., 0., 0.28])]),
    ("critical_hit", &[
        Layer(Noise, [9000., 300.], 1.0, [0., 0., 0.3]), Layer(Buzz, [220., 36.], 0.9, [0., 0., 0.38]),
        Layer(Sine, [1760., 1700.], 0.3, [0.02, 0., 0.4]), Layer(Sine, [2650., 2600.], 0.2, [0.02, 0., 0.3]),
    ]),
    ("parry", &[
        Layer(Noise, [10000., 4000.], 0.7, [0., 0., 0.04]), Layer(Sine, [1245., 1235.], 0.5, [0., 0., 0.5]),
        Layer(Sine, [1990., 1980.], 0.4, [0., 0., 0.4]), Layer(Sine, [3430., 3400.], 0.3, [0., 0., 0.25]),
    ]),
    ("player_hurt", &[Layer(Noise, [3000., 400.], 0.8, [0., 0., 0.14]), Layer(Buzz, [420., 90.], 0.8, [0., 0., 0.32])]),
    ("enemy_death", &[Layer(Noise, [4500., 250.], 0.9, [0., 0., 0.25]), Layer(Buzz, [620., 70.], 0.6, [0., 0., 0.22])]),
    ("explosion", &[Layer(Noise, [3500., 90.], 2.0, [0., 0.003, 0.9]), Layer(Buzz, [110., 26.], 0.8, [0., 0., 0.6])]),
    ("earthquake", &[Layer(Noise, [140., 110.], 3.0, [0., 0.1, 1.6]), Layer(Noise, [110., 140.], 3.0, [0.5, 0.4, 1.2])]),
    ("shoot", &[Layer(Noise, [8000., 1500.], 0.7, [0., 0., 0.05]), Layer(Buzz, [1100., 160.], 0.6, [0., 0., 0.12])]),
    ("dash", &[Layer(Noise, [500., 5000.], 1.0, [0., 0.05, 0.24])]),
    ("land", &[Layer(Noise, [1200., 200.], 1.0, [0., 0., 0.1]), Layer(Sine, [140., 55.], 0.8, [0., 0., 0.13])]),
    ("pickup", &[Layer(Buzz, [988., 988.], 0.5, [0., 0., 0.12]), Layer(Buzz, [1480., 1480.], 0.5, [0.06, 0., 0.26])]),
    ("heal", &[
        Layer(Sine, [523., 523.], 0.5, [0., 0.02, 0.35]), Layer(Sine, [659., 659.], 0.5, [0.08, 0.02, 0.35]),
        Layer(Sine, [784., 784.], 0.5, [0.16, 0.02, 0.4]), Layer(Sine, [1047., 1047.], 0.4, [0.24, 0.02, 0.45]),
    ]),
    ("button_press", &[Layer(Sine, [620., 880.], 0.8, [0., 0., 0.07]), Layer(Noise, [5000., 3000.], 0.2, [0., 0., 0.015])]),
    ("hover", &[Layer(Sine, [880., 1040.], 0.8, [0., 0.004, 0.04])]),
    ("appear", &[Layer(Sine, [300., 760.], 0.8, [0., 0.01, 0.12]), Layer(Noise, [900., 4000.], 0.3, [0., 0.02, 0.09])]),
    ("disappear", &[Layer(Sine, [700., 240.], 0.8, [0., 0.01, 0.14]), Layer(Noise, [4000., 700.], 0.3, [0., 0.01, 0.1])]),
    ("deny", &[Layer(Buzz, [196., 185.], 0.7, [0., 0., 0.12]), Layer(Buzz, [156., 147.], 0.7, [0.1, 0., 0.2])]),
    ("level_up", &[
        Layer(Buzz, [523., 523.], 0.4, [0., 0., 0.25]), Layer(Buzz, [659., 659.], 0.4, [0.09, 0., 0.25]),
        Layer(Buzz, [784., 784.], 0.4, [0.18, 0., 0.25]), Layer(Buzz, [1047., 1047.], 0.5, [0.3, 0., 0.8]),
        Layer(Sine, [1319., 1319.], 0.3, [0.3, 0.02, 0.8]), Layer(Sine, [1568., 1568.], 0.25, [0.3, 0.04, 0.8]),
    ]),
    ("slash", &[Layer(Noise, [11000., 2500.], 1.0, [0., 0.004, 0.16]), Layer(Sine, [2900., 2300.], 0.2, [0., 0., 0.2]), Layer(Buzz, [300., 110.], 0.5, [0.02, 0., 0.12])]),
    ("swing", &[Layer(Noise, [900., 5200.], 1.0, [0., 0.07, 0.2])]),
    ("punch", &[Layer(Noise, [3800., 500.], 1.0, [0., 0., 0.08]), Layer(Buzz, [260., 70.], 1.0, [0., 0., 0.17])]),
    ("bullet_hit", &[Layer(Noise, [9000., 1200.], 1.0, [0., 0., 0.05]), Layer(Sine, [2600., 1500.], 0.15, [0.01, 0., 0.14])]),
    ("block", &[
        Layer(Noise, [7000., 1500.], 0.8, [0., 0., 0.05]), Layer(Sine, [510., 500.], 0.6, [0., 0., 0.22]),
        Layer(Sine, [830., 820.], 0.45, [0., 0., 0.17]), Layer(Sine, [1370., 1350.], 0.3, [0., 0., 0.12]),
    ]),
    ("shatter", &[
        Layer(Noise, [10000., 1500.], 1.0, [0., 0., 0.16]), Layer(Sine, [2350., 2300.], 0.25, [0.03, 0., 0.14]),
        Layer(Sine, [3150., 3100.], 0.2, [0.11, 0., 0.12]), Layer(Noise, [8000., 4000.], 0.3, [0.22, 0., 0.05]),
        Layer(Sine, [2750., 2700.], 0.12, [0.3, 0., 0.12]),
    ]),
    ("dissolve", &[Layer(Noise, [7000., 900.], 1.0, [0., 0.1, 0.8]), Layer(Sine, [880., 260.], 0.25, [0., 0.05, 0.7])]),
    ("materialize", &[Layer(Noise, [900., 7000.], 0.7, [0., 0.3, 0.6]), Layer(Sine, [330., 1040.], 0.6, [0., 0.2, 0.7])]),
    ("finisher", &[
        Layer(Noise, [10000., 250.], 1.0, [0., 0., 0.5]), Layer(Buzz, [200., 30.], 0.9, [0., 0., 0.9]),
        Layer(Sine, [1320., 1240.], 0.25, [0.03, 0., 0.9]),
    ]),
    ("select", &[Layer(Sine, [1040., 1040.], 0.7, [0., 0.003, 0.05]), Layer(Sine, [1390., 1390.], 0.6, [0.04, 0.003, 0.08])]),
    ("low_health", &[Layer(Buzz, [95., 48.], 0.9, [0., 0.008, 0.18]), Layer(Buzz, [85., 44.], 0.6, [0.2, 0.008, 0.2])]),
];

pub fn write() -> Result<()> {
    let folder = crate::files::shell()?.create_dir(addon::folder().join("sounds"))?;
    let spec = WavSpec { channels: 1, sample_rate: RATE as u32, bits_per_sample: 16, sample_format: SampleFormat::Int };
    for (name, layers) in SOUNDS {
        let mut wav = WavWriter::create(folder.join(format!("{name}.wav")), spec)?;
        mix(layers).into_iter().try_for_each(|sample| wav.write_sample((sample * f32::from(i16::MAX)) as i16))?;
        wav.finalize()?;
    }
    Ok(())
}

/// Renders the layers to samples, normalized to a peak of 2 dB under full scale.
fn mix(layers: &[Layer]) -> Vec<f32> {
    let (mut samples, mut rng) = (Vec::new(), fastrand::Rng::with_seed(1));
    for &Layer(source, [from, to], gain, [start, attack, length]) in layers {
        let (first, count) = ((start * RATE) as usize, (length * RATE) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let (mut phase, mut filtered) = (0.0_f32, 0.0);
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let t = index as f32 / count as f32;
            let step = TAU * from * (to / from).powf(t.sqrt()) / RATE;
            phase += step;
            filtered += (rng.f32() * 2.0 - 1.0 - filtered) * (1.0 - (-step).exp());
            let wave = match source {
                Sine => phase.sin(),
                Buzz => (phase.sin() * 2.5).tanh(),
                Noise => filtered,
            };
            // Even the sharpest attack takes a millisecond, or it would click.
            *sample += wave * gain * (t * length / attack.max(0.001)).min(1.0) * (1.0 - t).powi(3);
        }
    }
    let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
    samples.into_iter().map(|sample| sample / peak * 0.8).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_addon_holds_what_this_generates() {
        for (name, layers) in super::SOUNDS {
            let mut wav = hound::WavReader::open(crate::addon::folder().join(format!("sounds/{name}.wav"))).unwrap();
            let (stored, fresh): (Vec<i16>, _) = (wav.samples().flatten().collect(), super::mix(layers));
            assert_eq!(stored.len(), fresh.len(), "{name}");
            assert!(
                stored.iter().zip(fresh).all(|(&old, new)| (f32::from(old) / 32767.0 - new).abs() < 0.02),
                "{name}"
            );
        }
    }
}

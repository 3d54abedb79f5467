//! Synthesizes the built-in sounds. All randomness is seeded, so each run writes the same files.

mod chip;
mod chip_tunes;
mod filter;
mod layer;
mod level;
mod library;
mod materials;
mod mix;
mod source;
mod take;
#[cfg(test)]
mod tests;

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};

use self::mix::Sound;
use self::take::Take;
use crate::{addon, files};

/// Samples per second.
const RATE: f32 = 44100.0;

/// The most takes that a chip sound has.
const CHIP_TAKES: usize = 2;

/// The files of one sound.
struct Clip {
    /// The path of the first take in the sounds folder, without the extension.
    name: String,
    bits: u16,
    takes: Vec<Vec<f32>>,
}

impl Clip {
    /// The path and the samples of each take: `name.wav`, `name_2.wav` and so on.
    fn files(&self) -> impl Iterator<Item = (PathBuf, &[f32])> {
        self.takes.iter().enumerate().map(|(index, samples)| {
            let suffix = if index == 0 { String::new() } else { format!("_{}", index + 1) };
            (folder().join(format!("{}{suffix}.wav", self.name)), samples.as_slice())
        })
    }
}

pub fn write() -> Result<()> {
    for clip in render_all()? {
        for (path, samples) in clip.files() {
            let bytes = encode(samples, clip.bits).with_context(|| format!("{} is too loud", path.display()))?;
            files::replace(&path, &bytes)?;
        }
    }
    Ok(())
}

fn folder() -> PathBuf {
    addon::folder().join("sounds")
}

fn render_all() -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    for sound in library::SOUNDS {
        let takes = render_takes(sound);
        let chip_takes = render_chip_takes(sound, level::loudness(&takes[0]))?;
        clips.push(Clip { name: sound.name.into(), bits: 16, takes });
        clips.push(Clip { name: format!("chip/{}", sound.name), bits: 8, takes: chip_takes });
    }
    for sound in materials::SOUNDS {
        clips.push(Clip { name: format!("materials/{}", sound.name), bits: 16, takes: render_takes(sound) });
    }
    Ok(clips)
}

/// Renders the takes of a sound. All get the loudness of the quietest, because one `volume_db` serves them all.
fn render_takes(sound: &Sound) -> Vec<Vec<f32>> {
    let mut takes: Vec<_> = (0..sound.takes).map(|index| sound.render(Take::new(sound.name, index))).collect();
    let quietest = takes.iter().map(|samples| level::loudness(samples)).fold(f32::INFINITY, f32::min);
    takes.iter_mut().for_each(|samples| level::set_loudness(samples, quietest));
    takes
}

/// Renders the chip version of a sound at the loudness of the normal version, so that a game can switch between them.
fn render_chip_takes(sound: &Sound, loudness: f32) -> Result<Vec<Vec<f32>>> {
    let tune = chip_tunes::TUNES.iter().find(|(name, _)| *name == sound.name);
    let (_, notes) = tune.with_context(|| format!("add a tune for {} to chip_tunes.rs", sound.name))?;
    let render = |index| {
        let mut samples = chip::render(notes, Take::new(sound.name, index));
        level::set_loudness(&mut samples, loudness);
        samples
    };
    Ok((0..sound.takes.min(CHIP_TAKES)).map(render).collect())
}

/// The bytes of a mono WAV file.
fn encode(samples: &[f32], bits: u16) -> Result<Vec<u8>> {
    let spec =
        WavSpec { channels: 1, sample_rate: RATE as u32, bits_per_sample: bits, sample_format: SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut wav = WavWriter::new(&mut bytes, spec)?;
    for sample in samples {
        wav.write_sample((sample * full_scale(bits)).round() as i32)?;
    }
    // A WAV file must hold an even number of bytes, and hound adds no padding.
    if bits == 8 && samples.len() % 2 == 1 {
        wav.write_sample(0)?;
    }
    wav.finalize()?;
    Ok(bytes.into_inner())
}

fn full_scale(bits: u16) -> f32 {
    ((1 << (bits - 1)) - 1) as f32
}

fn sample_count(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// Adds `samples` to `mix` from the index `start`, and makes `mix` longer if needed.
fn add(mix: &mut Vec<f32>, start: usize, samples: &[f32], gain: f32) {
    mix.resize(mix.len().max(start + samples.len()), 0.0);
    mix[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample * gain);
}

//! A sound chip like those of 8-bit consoles: pulse, triangle and noise channels with 16 volume steps.

use super::take::Take;
use super::{RATE, add, filter, level};

/// Pitch and volume change once in each frame of a 60 Hz game.
const SAMPLES_PER_FRAME: usize = RATE as usize / 60;

/// Ticks of the chip's clock that are averaged into one sample, which reduces aliasing.
const TICKS_PER_SAMPLE: u32 = 4;
const TICKS_PER_SECOND: u32 = RATE as u32 * TICKS_PER_SAMPLE;

#[derive(Clone, Copy)]
pub enum Channel {
    /// A pulse wave that is high for this many eighths of its period.
    Pulse(u32),
    Triangle,
    /// Noise from a linear-feedback shift register.
    Noise,
    /// The same with a short cycle, which sounds metallic.
    Metal,
}

#[derive(Clone, Copy)]
pub struct Note {
    channel: Channel,
    /// MIDI note numbers. Several make an arpeggio, which repeats.
    keys: &'static [u8],
    frames_per_key: usize,
    /// Semitones that are added in each frame.
    slide: f32,
    /// The volume in the first and the last frame, from 0 to 15.
    volume: [u8; 2],
    start_frame: usize,
    frames: usize,
}

pub const fn note(channel: Channel, keys: &'static [u8], volume: [u8; 2], frames: usize) -> Note {
    Note { channel, keys, frames_per_key: 1, slide: 0.0, volume, start_frame: 0, frames }
}

impl Note {
    pub const fn at(self, start_frame: usize) -> Self {
        Self { start_frame, ..self }
    }

    pub const fn slide(self, slide: f32) -> Self {
        Self { slide, ..self }
    }

    pub const fn frames_per_key(self, frames_per_key: usize) -> Self {
        Self { frames_per_key, ..self }
    }

    fn render(&self, take: &mut Take) -> Vec<f32> {
        let mut oscillator = Oscillator { phase: 0, register: take.rng.u16(1..0x8000) };
        // The second take has another pulse width, and lasts a frame longer.
        let channel = match self.channel {
            Channel::Pulse(eighths) if take.index > 0 => Channel::Pulse(if eighths == 4 { 3 } else { eighths + 1 }),
            other => other,
        };
        let frames = self.frames + take.index;
        let [first, last] = self.volume.map(usize::from);
        let mut samples = Vec::new();
        for frame in 0..frames {
            let key = f32::from(self.keys[frame / self.frames_per_key % self.keys.len()]) + self.slide * frame as f32;
            let hz = (440.0 * take.pitch * ((key - 69.0) / 12.0).exp2()).round() as u32;
            let volume = (first * (frames - 1 - frame) + last * frame) / (frames - 1).max(1);
            for _ in 0..SAMPLES_PER_FRAME {
                let sum: f32 = (0..TICKS_PER_SAMPLE).map(|_| oscillator.tick(channel, hz)).sum();
                samples.push(sum * volume as f32);
            }
        }
        samples
    }
}

/// Counts in whole numbers, so that the edges of a wave fall on the same samples on every platform.
struct Oscillator {
    phase: u32,
    register: u16,
}

impl Oscillator {
    fn tick(&mut self, channel: Channel, hz: u32) -> f32 {
        // The noise register shifts 16 times in a period of its key.
        self.phase += if matches!(channel, Channel::Noise | Channel::Metal) { hz * 16 } else { hz };
        if self.phase >= TICKS_PER_SECOND {
            self.phase %= TICKS_PER_SECOND;
            let tap = if matches!(channel, Channel::Metal) { 6 } else { 1 };
            self.register = (self.register >> 1) | (((self.register ^ (self.register >> tap)) & 1) << 14);
        }
        let step = self.phase * 32 / TICKS_PER_SECOND;
        match channel {
            Channel::Pulse(eighths) => 2.0 * (f32::from(step < eighths * 4) - eighths as f32 / 8.0),
            Channel::Triangle => step.min(31 - step) as f32 / 7.5 - 1.0,
            Channel::Noise | Channel::Metal => f32::from(self.register & 1) * 2.0 - 1.0,
        }
    }
}

/// Renders the notes at any level.
pub fn render(notes: &[Note], mut take: Take) -> Vec<f32> {
    let mut mix = Vec::new();
    for note in notes {
        add(&mut mix, note.start_frame * SAMPLES_PER_FRAME, &note.render(&mut take), 1.0);
    }
    // The mixer of a real chip is not linear either. It lowers the peaks where channels add up.
    level::set_peak(&mut mix, 1.6);
    mix.iter_mut().for_each(|sample| *sample = sample.tanh());
    // Slow noise has a DC offset.
    let mut mix = filter::high_pass(&mix, 20.0);
    level::fade_ends(&mut mix, 0.005);
    mix
}

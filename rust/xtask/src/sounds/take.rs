//! What makes one take of a sound differ from the next.

use fastrand::Rng;

pub struct Take {
    /// 0 for the first take.
    pub index: usize,
    /// Multiplies all frequencies.
    pub pitch: f32,
    /// Multiplies all times.
    pub stretch: f32,
    pub rng: Rng,
}

impl Take {
    /// The second take is lower and longer, like a larger object. The third is higher and shorter.
    pub fn new(name: &str, index: usize) -> Self {
        let (pitch, stretch) = [(1.0, 1.0), (0.89, 1.08), (1.12, 0.9)][index];
        // The seed comes from the name, so a new sound does not change the others.
        let seed = name.bytes().fold(index as u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        Self { index, pitch, stretch, rng: Rng::with_seed(seed) }
    }
}

/// A random number from `-size` to `size`.
pub fn jitter(rng: &mut Rng, size: f32) -> f32 {
    (rng.f32() * 2.0 - 1.0) * size
}

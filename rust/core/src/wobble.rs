//! Smooth, repeatable noise.

use std::sync::LazyLock;

use noise::{NoiseFn, Perlin};

static PERLIN: LazyLock<Perlin> = LazyLock::new(|| Perlin::new(0));

/// Noise from -1 to 1 that changes direction about once per unit of `time`. Each `seed` and `axis` has its own curve.
pub fn wobble(seed: u64, axis: u32, time: f64) -> f32 {
    let mut rng = fastrand::Rng::with_seed(seed ^ (u64::from(axis) << 56));
    // Perlin noise is zero on its lattice, so each track runs between two rows of it.
    let row = f64::from(rng.u8(..)) + 0.3 + 0.4 * rng.f64();
    let column = (time + 256.0 * rng.f64()).rem_euclid(256.0);
    if !column.is_finite() {
        return 0.0;
    }
    // The raw noise seldom leaves ±0.6.
    ((PERLIN.get([column, row]) * 1.6) as f32).clamp(-1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::wobble;

    #[test]
    fn is_smooth_and_uses_its_range() {
        let track: Vec<f32> = (0..30_000).map(|i| wobble(7, 0, f64::from(i) / 100.0)).collect();
        assert!(track.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1));
        assert!(track.iter().any(|&v| v > 0.9) && track.iter().any(|&v| v < -0.9));
    }

    #[test]
    fn seeds_and_axes_differ() {
        assert_ne!(wobble(1, 0, 0.0), wobble(2, 0, 0.0));
        assert_ne!(wobble(1, 0, 0.0), wobble(1, 1, 0.0));
    }
}

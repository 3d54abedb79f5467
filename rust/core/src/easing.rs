//! How an effect dies away over its duration.

use std::rc::Rc;

/// How many evenly spaced samples stand in for a designer's curve.
pub const CURVE_SAMPLES: usize = 65;

#[derive(Clone, Debug, Default)]
pub enum Easing {
    Linear,
    /// Changes fast at first, then settles.
    #[default]
    Out,
    /// Like `Out`, but sharper.
    OutSharp,
    /// Holds at first, then changes fast.
    In,
    InOut,
    /// A designer's curve as samples. Each is the fraction of the effect that is left at that point of the duration.
    Curve(Rc<[f32; CURVE_SAMPLES]>),
}

impl Easing {
    /// How much of the effect is left at `t`, which runs from 0 to 1.
    pub fn left(&self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        let rest = 1.0 - t;
        match self {
            Self::Linear => rest,
            Self::Out => rest * rest,
            Self::OutSharp => rest * rest * rest * rest,
            Self::In => 1.0 - t * t,
            Self::InOut => rest * rest * (3.0 - 2.0 * rest),
            Self::Curve(samples) => {
                let place = t * (CURVE_SAMPLES - 1) as f32;
                let index = (place as usize).min(CURVE_SAMPLES - 2);
                samples[index] + (samples[index + 1] - samples[index]) * (place - index as f32)
            }
        }
    }

    /// The eased progress at `t`, from 0 to 1: the opposite of [`Self::left`].
    pub fn done(&self, t: f32) -> f32 {
        1.0 - self.left(t)
    }

    /// Rises from 0 to 1 while `t` goes to `attack`, then dies away.
    pub fn pulse(&self, t: f32, attack: f32) -> f32 {
        if t < attack {
            let rest = 1.0 - t / attack;
            1.0 - rest * rest
        } else {
            self.left((t - attack) / (1.0 - attack).max(f32::EPSILON))
        }
    }

    /// Rises from 0 to 1 while `t` goes to `attack`, stays there, and dies away over the last fraction `release`.
    pub fn plateau(&self, t: f32, attack: f32, release: f32) -> f32 {
        let rising = if t < attack { self.pulse(t, attack) } else { 1.0 };
        let falling = if t > 1.0 - release { self.left(1.0 - (1.0 - t) / release) } else { 1.0 };
        rising.min(falling)
    }

    /// The `t` at which [`Self::pulse`] is highest.
    pub fn peak(&self, attack: f32) -> f32 {
        let Self::Curve(samples) = self else { return attack };
        let highest = (0..CURVE_SAMPLES).rev().max_by(|&a, &b| samples[a].total_cmp(&samples[b])).unwrap_or_default();
        attack + (1.0 - attack) * highest as f32 / (CURVE_SAMPLES - 1) as f32
    }

    /// Starts at 1 and swings through zero `crossings` times as it dies away.
    pub fn spring(&self, t: f32, crossings: u32) -> f32 {
        if crossings == 0 {
            return self.left(t);
        }
        self.left(t) * libm::cosf(t * std::f32::consts::PI * (crossings as f32 + 0.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_easing_falls_from_one_to_zero() {
        use Easing::*;
        for easing in [Linear, Out, OutSharp, In, InOut] {
            let values: Vec<f32> = (0..=20).map(|i| easing.left(i as f32 / 20.0)).collect();
            assert_eq!((values[0], values[20]), (1.0, 0.0));
            assert!(values.is_sorted_by(|a, b| a > b), "{easing:?}");
        }
    }

    #[test]
    fn a_curve_is_read_between_its_samples() {
        let easing = Easing::Curve(Rc::new(std::array::from_fn(|i| i as f32)));
        assert_eq!(easing.left(0.5 / 64.0), 0.5);
        assert_eq!(easing.left(1.0), 64.0);
    }
}

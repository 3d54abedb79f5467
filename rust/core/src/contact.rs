//! Where a blow meets its target's body, and the other places on that body that an effect can choose.

use glam::Vec3;

/// How far from the body's middle a blow lands, as a fraction of the way to its edge. A body is seldom as wide as its
/// box, so a point at the very edge would often be in the air.
const DEPTH: f32 = 0.6;

/// `Contact::guess` in a recipe's pixels: about half a character.
pub const GUESSED_RADIUS: f32 = 40.0;

/// The place that an effect plays at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    #[default]
    Hit,
    Middle,
    Top,
    Feet,
    /// Random points all over the body.
    Surface,
    /// The edge that the blow leaves by, as a muzzle. A `position` from the call replaces it.
    Exit,
}

/// What is around a hit's place. All vectors are along the axes of the canvas or the world, and zero where unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// From the hit to the middle of the box around what the target shows.
    pub to_middle: Vec3,
    pub half_size: Vec3,
    /// From the target's origin to that middle.
    pub origin_to_middle: Vec3,
    /// From the hit to the source.
    pub to_source: Vec3,
    /// The unit normal of the surface that was hit.
    pub normal: Vec3,
    /// The half size that stands in for a target whose size can't be measured, as with a custom `_draw`.
    pub guess: Vec3,
    /// Whether the place was given as a point, and not found on the body.
    pub is_exact: bool,
}

impl Contact {
    /// From the middle of a body to where a blow that travels along `direction` lands.
    pub fn landing(half_size: Vec3, direction: Vec3) -> Vec3 {
        -to_edge(half_size, direction) * DEPTH
    }

    pub fn half_size_or_guess(&self) -> Vec3 {
        if self.half_size == Vec3::ZERO { self.guess } else { self.half_size }
    }

    /// The unit of the body space in which the target burns or breaks.
    pub fn radius(&self) -> f32 {
        self.half_size_or_guess().max_element().max(1e-4)
    }

    /// From the hit to `anchor`. `up` and `direction`, the blow's, are unit vectors or zero.
    pub fn offset(&self, anchor: Anchor, up: Vec3, direction: Vec3, rng: &mut fastrand::Rng) -> Vec3 {
        match anchor {
            Anchor::Hit => Vec3::ZERO,
            Anchor::Exit if self.is_exact => Vec3::ZERO,
            Anchor::Exit => self.to_middle + to_edge(self.half_size, direction),
            Anchor::Middle => self.to_middle,
            Anchor::Top => self.to_middle + up * self.half_size,
            Anchor::Feet => self.to_middle - up * self.half_size,
            Anchor::Surface => self.to_middle + in_ball(rng) * self.half_size,
        }
    }
}

/// The point of the ellipsoid in a box that lies along `direction` from its middle.
fn to_edge(half_size: Vec3, direction: Vec3) -> Vec3 {
    // A flat body has no depth to go through. Its flat axis still counts, so that a blow onto its face lands in the
    // middle.
    (direction / half_size.max(Vec3::splat(half_size.max_element() * 1e-3))).normalize_or_zero() * half_size
}

/// A random point in the ball of radius 1.
pub fn in_ball(rng: &mut fastrand::Rng) -> Vec3 {
    let points = std::iter::repeat_with(|| Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0);
    points.take(16).find(|point| point.length_squared() <= 1.0).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blow_lands_inside_the_body_on_the_side_that_it_comes_from() {
        let tall = Vec3::new(10.0, 40.0, 0.0);
        assert_eq!(Contact::landing(tall, Vec3::X), Vec3::NEG_X * 6.0);
        assert_eq!(Contact::landing(tall, Vec3::NEG_Y), Vec3::Y * 24.0);
        assert_eq!(Contact::landing(tall, Vec3::ZERO), Vec3::ZERO);
        assert_eq!(Contact::landing(Vec3::ZERO, Vec3::X), Vec3::ZERO);
        assert!(Contact::landing(tall, Vec3::new(0.6, 0.0, 0.8)).length() < 0.1);
    }
}

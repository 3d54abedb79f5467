//! A sum of squashes, in 2D or in 3D.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Mat2, Mat3, Vec2, Vec3, Vec3Swizzles};

/// Overlapping effects on a node add up to at most this many times the strongest of them.
pub(super) const PILE_UP: f32 = 1.25;

/// The logarithm of the largest factor by which anything is scaled.
const MAX_LOG_SCALE: f32 = 1.6;

/// A sum of squashes and scales. The fields hold logarithms, so that effects combine by addition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch {
    /// The sum of amount × axis × axisᵀ over the squashes. `straight` holds xx, yy and zz, and `sheared` xy, yz and zx.
    straight: Vec3,
    sheared: Vec3,
    scale: Vec3,
    /// The size of the strongest single effect, which limits the sum.
    strongest: f32,
}

impl Stretch {
    /// Shortens by the factor e^`amount` along the unit vector `axis`, and widens across it to keep the area or volume.
    pub fn squash(&mut self, axis: Vec3, amount: f32) {
        self.straight += axis * axis * amount;
        self.sheared += axis * axis.yzx() * amount;
        self.strongest = self.strongest.max(amount.abs());
    }

    /// Grows evenly by the factor e^`amount`.
    pub fn grow(&mut self, amount: f32) {
        self.scale += amount;
        self.strongest = self.strongest.max(amount.abs());
    }

    /// Scales each axis by a factor above 0.
    pub fn scale(&mut self, factor: Vec3) {
        let log = factor.max(Vec3::splat(1e-3)).map(libm::logf);
        self.scale += log;
        self.strongest = self.strongest.max(log.length() * FRAC_1_SQRT_2);
    }

    /// Scales the effect down to `fraction` of its size.
    pub(super) fn lessen(&mut self, fraction: f32) {
        let Self { straight, sheared, scale, strongest } = *self;
        *self = Self {
            straight: straight * fraction,
            sheared: sheared * fraction,
            scale: scale * fraction,
            strongest: strongest * fraction,
        };
    }

    /// Estimates two fractions of a shape's area: how much the shape gains or loses, and how much moves elsewhere.
    pub(super) fn change(&self) -> (f32, f32) {
        let growth = (self.scale.x + self.scale.y).clamp(-2.0 * self.limit(), 2.0 * self.limit());
        (if growth == 0.0 { 0.0 } else { libm::expm1f(growth).abs() }, self.strongest / 2.0)
    }

    /// Whether the stretch holds only squashes, which keep the area or the volume.
    pub(super) fn keeps_size(&self) -> bool {
        self.scale == Vec3::ZERO
    }

    pub fn is_none(&self) -> bool {
        self.strongest == 0.0
    }

    /// Whether the stretch is the same in every direction at right angles to the y axis.
    pub fn is_round_about_y(&self) -> bool {
        self.sheared == Vec3::ZERO && self.straight.x == self.straight.z && self.scale.x == self.scale.z
    }

    fn limit(&self) -> f32 {
        (self.strongest * PILE_UP).min(MAX_LOG_SCALE)
    }

    /// The stretch as a 2D matrix, limited to `PILE_UP` times the strongest effect.
    #[inline]
    pub fn matrix(&self) -> Mat2 {
        if self.is_none() {
            return Mat2::IDENTITY;
        }
        if self.keeps_size() && self.sheared.x == 0.0 {
            // Only squashes along x and y, as in most crowds.
            let width = (self.straight.y - self.straight.x).max(-self.limit()).min(self.limit()).exp();
            return Mat2::from_diagonal(Vec2::new(width, width.recip()));
        }
        let along = self.straight.y - self.straight.x + (self.scale.x - self.scale.y) / 2.0;
        let sum = Vec3::new(along, -2.0 * self.sheared.x, (self.scale.x + self.scale.y) / 2.0);
        let sum = sum.clamp_length_max(self.limit());
        if sum.y == 0.0 {
            return Mat2::from_diagonal(Vec2::new(sum.z + sum.x, sum.z - sum.x).exp());
        }
        let size = sum.truncate().length();
        let way = if size > 0.0 { sum.truncate() / size } else { Vec2::ZERO };
        let (up, even) = (libm::expf(size), libm::expf(sum.z));
        let (cosh, sinh) = ((up + 1.0 / up) / 2.0, (up - 1.0 / up) / 2.0);
        let (along, shear) = (sinh * way.x, sinh * way.y);
        Mat2::from_cols_array(&[cosh + along, shear, shear, cosh - along]) * even
    }

    /// The stretch as a 3D matrix, limited to `PILE_UP` times the strongest effect.
    #[inline]
    pub fn matrix_3d(&self) -> Mat3 {
        if self.is_none() {
            return Mat3::IDENTITY;
        }
        if self.is_round_about_y() && self.straight.x == 0.0 && self.keeps_size() {
            // Only upright squashes, as in most crowds.
            let width = (self.straight.y.max(-self.limit()).min(self.limit()) / 2.0).exp();
            return Mat3::from_diagonal(Vec3::new(width, (width * width).recip(), width));
        }
        let diagonal = self.straight.element_sum() / 2.0 - 1.5 * self.straight + self.scale;
        let (shear, even) = (-1.5 * self.sheared, diagonal.element_sum() / 3.0);
        // For a single squash or a single even growth, `size` equals that effect's amount.
        let size = (((diagonal - even).length_squared() + 2.0 * shear.length_squared()) / 1.5 + even * even).sqrt();
        let fraction = (self.limit() / size).min(1.0);
        if shear == Vec3::ZERO {
            return Mat3::from_diagonal((diagonal * fraction).exp());
        }
        let log = Mat3::from_cols(
            Vec3::new(diagonal.x, shear.x, shear.z),
            Vec3::new(shear.x, diagonal.y, shear.y),
            Vec3::new(shear.z, shear.y, diagonal.z),
        );
        exponential(log * fraction)
    }
}

/// The matrix exponential of `log`: the Taylor series for `log / 8`, squared three times.
fn exponential(log: Mat3) -> Mat3 {
    let series = [4.0, 3.0, 2.0, 1.0].into_iter().fold(Mat3::IDENTITY, |sum, n| Mat3::IDENTITY + log * sum / (8.0 * n));
    (0..3).fold(series, |root, _| root * root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_squash_shortens_its_axis_and_keeps_the_area() {
        let (mut stretch, axis) = (Stretch::default(), Vec2::new(0.6, 0.8));
        stretch.squash(axis.extend(0.0), 2.0_f32.ln());
        assert!((stretch.matrix() * axis).abs_diff_eq(axis / 2.0, 1e-5));
        assert!((stretch.matrix().determinant() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn in_3d_it_keeps_the_volume() {
        let (mut stretch, axis) = (Stretch::default(), Vec3::new(2.0, -3.0, 6.0) / 7.0);
        stretch.squash(axis, 2.0_f32.ln());
        assert!((stretch.matrix_3d() * axis).abs_diff_eq(axis / 2.0, 1e-4));
        assert!((stretch.matrix_3d().determinant() - 1.0).abs() < 1e-4);
        (0..999).for_each(|_| stretch.squash(axis, 2.0_f32.ln()));
        assert!((stretch.matrix_3d() * axis).length() > 0.42);
    }

    #[test]
    fn an_upright_squash_equals_a_nearly_upright_one() {
        for (amount, count) in [(0.3, 1), (-0.3, 1), (0.3, 9), (-3.0, 1)] {
            let [upright, leaning] = [Vec3::Y, Vec3::new(1e-4, 1.0, 0.0)].map(|axis| {
                let mut stretch = Stretch::default();
                (0..count).for_each(|_| stretch.squash(axis, amount));
                (stretch.matrix(), stretch.matrix_3d())
            });
            let is_alike = upright.0.abs_diff_eq(leaning.0, 2e-3) && upright.1.abs_diff_eq(leaning.1, 2e-3);
            assert!(is_alike, "{upright:?} and {leaning:?}");
        }
    }

    #[test]
    fn one_scale_comes_back_as_given() {
        let (mut flat, mut solid, factor) = (Stretch::default(), Stretch::default(), Vec3::new(2.0, 0.75, 2.0));
        flat.scale(factor.with_z(1.0));
        solid.scale(factor);
        assert!(flat.matrix().abs_diff_eq(Mat2::from_diagonal(factor.truncate()), 1e-5));
        assert!(solid.matrix_3d().abs_diff_eq(Mat3::from_diagonal(factor), 1e-4));
    }
}

//! Cuts a body into pieces, and says where each piece is as it flies. Points are in body space, as for a `Burn`.

use arrayvec::ArrayVec;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use crate::contact::{Contact, in_ball};

/// A piece has at most four cut faces, which one matrix holds. So there are at most 2⁴ pieces.
const MAX_CUTS: usize = 4;
pub const MAX_PIECES: usize = 1 << MAX_CUTS;

/// How many points stand for the body while it is cut.
const SAMPLES: usize = 256;

/// A face that cuts nothing off.
pub const NO_CUT: Vec4 = Vec4::new(0.0, 0.0, 0.0, 1e3);

/// How one target breaks. Speeds and gravity are in a recipe's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub count: u32,
    pub seed: u64,
    pub contact: Contact,
    pub direction: Vec3,
    pub is_3d: bool,
    pub speed: f32,
    pub gravity: f32,
    /// The fastest turn, in radians a second.
    pub spin: f32,
    pub bounce: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// Each column is a plane. A point belongs to the piece if it is on the positive side of all four.
    pub faces: Mat4,
    /// The piece's middle, and about half its width.
    pub middle: Vec3,
    pub size: f32,
    velocity: Vec3,
    spin: Vec3,
    /// On a canvas, how much lower than the target's feet the piece lands, so that the pieces don't lie in one row.
    depth: f32,
}

/// A part of the body that may be cut further: its range of the samples, and its faces so far.
struct Cell {
    samples: std::ops::Range<usize>,
    faces: ArrayVec<Vec4, MAX_CUTS>,
}

impl Burst {
    fn up(&self) -> Vec3 {
        if self.is_3d { Vec3::Y } else { Vec3::NEG_Y }
    }

    /// Cuts the body into `count` pieces that fit together with no gap, by cutting the largest piece in two each time.
    pub fn cut(&self) -> ArrayVec<Shard, MAX_PIECES> {
        let (mut rng, half_size) =
            (fastrand::Rng::with_seed(self.seed), self.contact.half_size_or_guess() / self.contact.radius());
        let mut samples: [Vec3; SAMPLES] = std::array::from_fn(|_| in_ball(&mut rng) * half_size);
        let mut cells = ArrayVec::<_, MAX_PIECES>::from_iter([Cell { samples: 0..SAMPLES, faces: ArrayVec::new() }]);
        while cells.len() < self.count as usize {
            let can_be_cut = cells.iter_mut().filter(|cell| !cell.faces.is_full());
            let Some(cell) = can_be_cut.max_by_key(|cell| cell.samples.len()) else { break };
            let points = &mut samples[cell.samples.clone()];
            // Of a few random directions, the one in which the cell is longest gives the fewest slivers.
            let mut random_way = || points[rng.usize(..points.len())] - points[rng.usize(..points.len())];
            let normal = (0..3).map(|_| random_way()).max_by(|a, b| a.length().total_cmp(&b.length()));
            let normal = normal.unwrap_or_default().normalize_or(Vec3::X);
            points.sort_unstable_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)));
            let split = (points.len() as f32 * (0.35 + 0.3 * rng.f32())) as usize;
            let (face, middle) = (normal.extend(-points[split].dot(normal)), cell.samples.start + split);
            let mut other = Cell { samples: middle..cell.samples.end, faces: cell.faces.clone() };
            other.faces.push(face);
            cell.faces.push(-face);
            cell.samples.end = middle;
            cells.push(other);
        }
        cells.iter().map(|cell| self.shard(&samples[cell.samples.clone()], &cell.faces, &mut rng)).collect()
    }

    fn shard(&self, points: &[Vec3], faces: &[Vec4], rng: &mut fastrand::Rng) -> Shard {
        let middle = points.iter().sum::<Vec3>() / points.len() as f32;
        let size = points.iter().map(|point| point.distance(middle)).sum::<f32>() / points.len() as f32;
        let [a, b, c, d] = std::array::from_fn(|index| faces.get(index).copied().unwrap_or(NO_CUT));
        let in_plane = if self.is_3d { Vec3::ONE } else { Vec3::new(1.0, 1.0, 0.0) };
        let outward = (middle + in_ball(rng) * in_plane * 0.25).normalize_or_zero() * (0.45 + 0.4 * rng.f32());
        let velocity = outward + self.direction * (0.25 + 0.45 * rng.f32()) + self.up() * (0.45 + 0.5 * rng.f32());
        let spin = if self.is_3d { in_ball(rng) } else { Vec3::Z * (rng.f32() * 2.0 - 1.0) };
        let depth = if self.is_3d { 0.0 } else { rng.f32() * 0.35 - 0.1 };
        Shard { faces: Mat4::from_cols(a, b, c, d), middle, size, velocity, spin, depth }
    }

    /// How `shard` has moved after `age` seconds, in the units of the canvas or the world, about the body's middle.
    /// `floor` is how far the floor is below that middle, and `size` a factor on the piece's size.
    pub fn motion(&self, shard: &Shard, (age, size): (f32, f32), recipe_pixel: f32, floor: f32) -> Affine3A {
        let (radius, up, velocity) = (self.contact.radius(), self.up(), shard.velocity * self.speed * recipe_pixel);
        let height = (floor + (shard.middle.dot(up) - shard.size * 0.6 + shard.depth) * radius).max(0.0);
        let (now, slid_for) = fall(height, velocity.dot(up), self.gravity * recipe_pixel, self.bounce, age);
        let shift = velocity.reject_from_normalized(up) * slid_for + up * (now - height);
        let (turn, middle) = (Quat::from_scaled_axis(shard.spin * self.spin * slid_for), shard.middle * radius);
        // A piece that shrinks stays on the floor.
        let sunk = up * shard.size * 0.6 * radius * (1.0 - size);
        Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, middle + shift - sunk - turn * middle * size)
    }
}

/// The height of something thrown upward at `speed` after `seconds`, with three bounces and then at rest. The second
/// value is the seconds for which it has moved sideways: half of that speed is lost in each bounce.
/// `sparks.gdshaderinc` does the same for chips.
fn fall(mut height: f32, mut speed: f32, gravity: f32, bounce: f32, mut seconds: f32) -> (f32, f32) {
    let (mut slid_for, mut grip) = (0.0, 1.0);
    for _ in 0..4 {
        let landing_speed = (speed * speed + 2.0 * gravity * height).max(0.0).sqrt();
        let flight = if gravity > 0.0 { (speed + landing_speed) / gravity } else { f32::INFINITY };
        if seconds < flight {
            return (height + (speed - gravity * seconds / 2.0) * seconds, slid_for + seconds * grip);
        }
        (height, speed, seconds) = (0.0, landing_speed * bounce, seconds - flight);
        (slid_for, grip) = (slid_for + flight * grip, grip / 2.0);
    }
    (0.0, slid_for)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn burst(count: u32, seed: u64) -> Burst {
        let contact = Contact { half_size: Vec3::new(0.3, 1.0, 0.3), ..Contact::default() };
        let (direction, is_3d) = (Vec3::X, true);
        Burst { count, seed, contact, direction, is_3d, speed: 300.0, gravity: 1500.0, spin: 6.0, bounce: 0.3 }
    }

    #[test]
    fn each_point_is_in_exactly_one_piece() {
        for count in 1..=MAX_PIECES as u32 {
            let (shards, mut rng) = (burst(count, count.into()).cut(), fastrand::Rng::with_seed(1));
            assert_eq!(shards.len(), count as usize);
            for point in std::iter::repeat_with(|| (in_ball(&mut rng) * 2.0).extend(1.0)).take(200) {
                let holds = |shard: &&Shard| (shard.faces.transpose() * point).min_element() > 0.0;
                assert_eq!(shards.iter().filter(holds).count(), 1);
            }
        }
    }

    #[test]
    fn pieces_start_in_place_fly_with_the_blow_and_rest_on_the_floor() {
        let burst = burst(12, 3);
        let at = |shard: &Shard, age| burst.motion(shard, (age, 1.0), 0.01, 1.0).transform_point3(shard.middle);
        let shards = burst.cut();
        assert!(shards.iter().all(|shard| at(shard, 0.0).distance(shard.middle) < 1e-5));
        assert!(shards.iter().map(|shard| at(shard, 3.0).x).sum::<f32>() > 6.0);
        assert!(
            shards.iter().all(|shard| at(shard, 3.0) == at(shard, 4.0) && (-1.0..-0.7).contains(&at(shard, 3.0).y))
        );
    }
}

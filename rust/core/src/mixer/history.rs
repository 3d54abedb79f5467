//! How often starts of some size have come of late.

/// The seconds that count as one moment. Any number of starts in one are one jolt.
pub const MOMENT: f32 = 0.1;

const MOMENTS: usize = 16;

/// Sizes that are nearer to each other than this factor count as alike.
const ALIKE: f32 = 1.06;

/// The largest start of each recent moment, newest first.
#[derive(Clone, Copy, Default)]
pub struct History([f32; MOMENTS]);

impl History {
    pub fn advance(&mut self, moments: usize) {
        let moments = moments.min(MOMENTS);
        self.0.rotate_right(moments);
        self.0[..moments].fill(0.0);
    }

    pub fn note(&mut self, size: f32) {
        self.0[0] = self.0[0].max(size);
    }

    /// How many moments have had any start.
    pub fn busy(&self) -> usize {
        self.0.iter().filter(|&&peak| peak > 0.0).count()
    }

    /// How many moments have had a start like one of `size`, or a larger one.
    pub fn rivals(&self, size: f32) -> usize {
        self.0.iter().filter(|&&peak| peak * ALIKE >= size).count()
    }

    pub fn has_larger(&self, size: f32) -> bool {
        self.0.iter().any(|&peak| peak > size * ALIKE * ALIKE)
    }

    /// Whether this moment has had a start like one of `size`, or a larger one.
    pub fn has_rival_now(&self, size: f32) -> bool {
        self.0[0] * ALIKE >= size
    }
}

/// 0 for a few busy moments, as in a combo, and 1 from about five a second.
pub fn crowding(moments: usize) -> f32 {
    ((moments as f32 - 3.0) / 5.0).clamp(0.0, 1.0)
}

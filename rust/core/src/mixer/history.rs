//! The sizes of the effects that have started recently, for telling a rare effect from a frequent one.

/// The length of a moment, the history's time slot, in seconds. Effects that start in one moment count as one.
pub const MOMENT: f32 = 0.1;

const MOMENTS: usize = 16;

/// Two sizes count as equal if they differ by less than this factor.
const ALIKE: f32 = 1.06;

/// The size of the largest effect that started in each recent moment, newest first.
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

    /// The number of recent moments in which any effect started.
    pub fn busy(&self) -> usize {
        self.0.iter().filter(|&&peak| peak > 0.0).count()
    }

    /// The number of recent moments that had an effect of about `size`, or a larger one.
    pub fn rivals(&self, size: f32) -> usize {
        self.0.iter().filter(|&&peak| peak * ALIKE >= size).count()
    }

    /// Whether a recent moment had an effect that is clearly larger than `size`.
    pub fn has_larger(&self, size: f32) -> bool {
        self.0.iter().any(|&peak| peak > size * ALIKE * ALIKE)
    }

    /// Whether the current moment has had an effect of about `size`, or a larger one.
    pub fn has_rival_now(&self, size: f32) -> bool {
        self.0[0] * ALIKE >= size
    }
}

/// Converts a count of busy moments to a crowding level: 0 for up to three, as in a combo, and 1 from about five a
/// second.
pub fn crowding(moments: usize) -> f32 {
    ((moments as f32 - 3.0) / 5.0).clamp(0.0, 1.0)
}

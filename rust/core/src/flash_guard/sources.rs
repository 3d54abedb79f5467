//! Follows each source of light, and says how much of it may be shown.
//!
//! When the sources together have risen by a flash, that takes one from a budget. With none left, the largest rises
//! are cut until together they are no flash. A source that has been cut stays as weak until it has had a break. So it
//! pulses evenly, in its own colour.

use glam::Vec3;

use super::light::Light;
use crate::ids::NodeId;

/// The budget holds two flashes, and regains one every 0.77 s. That allows at most three flashes in any second, and
/// under 1.5 a second over a longer time.
const BURST: f32 = 2.0;
const REFILL: f32 = 1.3;
/// The seconds with no new rise that count as a break.
const BREAK: f32 = 0.7;
/// A rise that is slower than this much a second is no flash.
const SLOW_RISE: f32 = 1.0;
/// Particles can't be measured after their launch. They count as a pulse that falls to about a third in these seconds.
const PULSE: f32 = 0.15;
/// Launches within these seconds of a flash belong to that flash while it lasts, like an explosion's fire and smoke.
const ONE_BURST: f32 = 0.1;

/// Identifies a source of light. A `usize` is the index of a view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    ScreenFlash(usize),
    Vignette(usize),
    Warp(usize),
    Grade(usize),
    /// Speed lines, arcs and bars.
    Figures(usize),
    Glows,
    Properties,
    LargeTarget(NodeId),
    SmallTargets,
    Motion,
    LargeLaunches,
    SmallLaunches,
}

struct Source {
    key: Key,
    /// The light that effects ask for on this frame, before the gain. For launches, only the new ones count.
    wanted: Light,
    /// The light that is left of earlier launches.
    launched: Light,
    /// The shortest life among this frame's launches, and at most `ONE_BURST`.
    shortest_life: f32,
    /// The fraction of `wanted` that is shown.
    gain: f32,
    /// The levels that a rise is measured from: `low` for the shown light, and `wanted_low` for the wanted light.
    low: Light,
    wanted_low: Light,
    /// While a flash that the budget has paid for is still rising: the sum of the shown light on the frame before.
    paid_at: Option<f32>,
    /// The seconds for which further launches belong to the flash that was paid for.
    paid_for: f32,
    /// The seconds since the wanted light last rose.
    calm_for: f32,
}

impl Source {
    fn new(key: Key) -> Self {
        let [wanted, launched, low, wanted_low] = [Vec3::ZERO; 4];
        let (shortest_life, calm_for) = (ONE_BURST, BREAK);
        Self {
            key,
            wanted,
            launched,
            shortest_life,
            gain: 1.0,
            low,
            wanted_low,
            paid_at: None,
            paid_for: 0.0,
            calm_for,
        }
    }

    fn is_launches(&self) -> bool {
        matches!(self.key, Key::LargeLaunches | Key::SmallLaunches)
    }

    fn shown(&self) -> Light {
        self.launched + self.wanted * self.gain
    }

    fn rise(&self) -> f32 {
        (self.shown() - self.low).max(Vec3::ZERO).element_sum()
    }

    /// Updates the gain and the low levels for this frame's `wanted`.
    fn follow(&mut self, seconds: f32) {
        if self.calm_for >= BREAK || self.is_launches() {
            self.gain = 1.0;
        }
        self.wanted_low = self.wanted_low.min(self.wanted);
        if (self.wanted - self.wanted_low).element_sum() > 0.5 {
            (self.calm_for, self.wanted_low) = (0.0, self.wanted);
        }
        let (shown, sum) = (self.shown(), self.shown().element_sum());
        self.paid_at = self.paid_at.filter(|&before| sum > before || self.paid_for > 0.0).map(|_| sum);
        let crept = self.low + shown / sum.max(1e-6) * SLOW_RISE * seconds;
        self.low = if self.paid_at.is_some() { shown } else { crept.min(shown) };
    }

    /// Marks the present rise as a flash that the budget has paid for, so that it isn't counted again.
    fn pay(&mut self) {
        let is_burst = self.is_launches() && self.rise() > 0.3;
        self.paid_for = if is_burst { self.shortest_life } else { 0.0 };
        (self.paid_at, self.low) = (Some(self.shown().element_sum()), self.shown());
    }

    /// Lowers the gain until the source rises by no more than `rise`.
    fn cut_to(&mut self, rise: f32) {
        let fraction = rise / self.rise();
        let allowed = self.low + (self.shown() - self.low).max(Vec3::ZERO) * fraction - self.launched;
        let gains = Vec3::select(self.wanted.cmpgt(Vec3::splat(1e-6)), allowed / self.wanted, Vec3::ONE);
        self.gain = gains.min_element().clamp(0.0, self.gain);
    }
}

#[derive(Default)]
pub struct Sources {
    sources: Vec<Source>,
    /// How many flashes of the budget are used up.
    spent: f32,
}

impl Sources {
    pub fn begin_frame(&mut self, seconds: f32) {
        self.spent = (self.spent - REFILL * seconds).max(0.0);
        self.sources.retain_mut(|source| {
            if source.is_launches() {
                source.launched = source.shown() * libm::expf(-seconds / PULSE);
            }
            let is_lit = (source.wanted + source.launched).element_sum() > 1e-3;
            (source.wanted, source.shortest_life) = (Vec3::ZERO, ONE_BURST);
            source.paid_for -= seconds;
            source.calm_for += seconds;
            is_lit || source.calm_for < BREAK
        });
    }

    pub fn count(&self) -> usize {
        self.sources.len()
    }

    pub fn add(&mut self, key: Key, light: Light) {
        self.launch(key, light, ONE_BURST);
    }

    pub fn launch(&mut self, key: Key, light: Light, life: f32) {
        if light.element_sum() <= 0.0 || !light.is_finite() {
            return;
        }
        let index = self.sources.iter().position(|source| source.key == key).unwrap_or_else(|| {
            self.sources.push(Source::new(key));
            self.sources.len() - 1
        });
        let source = &mut self.sources[index];
        (source.wanted, source.shortest_life) = (source.wanted + light, source.shortest_life.min(life));
    }

    /// Sets each source's gain. Call this after all of the frame's light has been added.
    pub fn decide(&mut self, seconds: f32) {
        self.sources.iter_mut().for_each(|source| source.follow(seconds));
        if self.sources.iter().map(Source::rise).sum::<f32>() <= 1.0 {
            return;
        }
        if self.spent + 1.0 <= BURST {
            self.spent += 1.0;
            return self.sources.iter_mut().filter(|source| source.rise() > 0.0).for_each(Source::pay);
        }
        // The small rises stay whole, and the large ones share what those leave.
        let mut each = 0.0;
        for _ in 0..4 {
            let (small, large) = self.sources.iter().map(Source::rise).fold((0.0, 0.0_f32), |(small, large), rise| {
                if rise <= each { (small + rise, large) } else { (small, large + 1.0) }
            });
            each = (0.95 - small) / large.max(1.0);
        }
        self.sources.iter_mut().filter(|source| source.rise() > each).for_each(|source| source.cut_to(each));
    }

    /// Takes one flash from the budget, even if none is left, for a rise that is shown anyway.
    pub fn overdraw(&mut self) {
        self.spent = (self.spent + 1.0).min(BURST + 1.0);
    }

    pub fn gain(&self, key: Key) -> f32 {
        self.sources.iter().find(|source| source.key == key).map_or(1.0, |source| source.gain)
    }

    pub fn follows(&self, key: Key) -> bool {
        self.sources.iter().any(|source| source.key == key)
    }

    pub fn budget(&self) -> f32 {
        (1.0 - self.spent / BURST).max(0.0)
    }

    pub fn cuts_any(&self) -> bool {
        self.sources.iter().any(|source| source.gain < 1.0)
    }
}

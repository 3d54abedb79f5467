//! Keeps flashing within the limits of the photosensitivity guidelines.
//!
//! It watches what is about to be drawn, not the plays, so no recipe, curve or script gets round it.
//! Each rise that could count as a flash spends from one budget. Without budget, the rise is cut to
//! less than a tenth of the luminance range.

use glam::Vec3;

use crate::Rgba;
use crate::ids::{MAX_VIEWS, NodeId};
use crate::totals::{NodeTable, ViewTotals};

/// Two at once and one more a second: three in any second, and under 1.5 a second over five.
const BURST: f32 = 2.0;
const REFILL: f32 = 1.0;
/// Seconds of flashing without a break after which every flash is soft.
const LONGEST: f32 = 4.5;
/// Seconds of calm that count as a break.
const BREAK: f32 = 1.0;
/// The alpha at which black over a light grey, the worst case, changes luminance by under a tenth.
const SOFT: f32 = 0.04;
/// The part of the view that targets must cover to count: WCAG's 341 × 256 of 1024 × 768.
const LARGE_AREA: f32 = 0.11;

#[derive(Default)]
struct Budget {
    spent: f32,
    /// Rises on one frame are one flash.
    granted_now: bool,
    calm_for: f32,
    flashing_for: f32,
}

impl Budget {
    fn is_worn_out(&self) -> bool {
        self.flashing_for > LONGEST
    }

    fn grant(&mut self) -> bool {
        if !self.granted_now && !self.is_worn_out() && self.spent + 1.0 <= BURST {
            (self.spent, self.granted_now) = (self.spent + 1.0, true);
        }
        self.granted_now
    }
}

/// Follows one source of light: a view's flash, its vignette, or the large targets.
#[derive(Clone, Copy, Default)]
struct Limiter {
    /// Whether a granted flash is still rising.
    open: bool,
    /// The peak while open, and the lowest level since otherwise.
    extreme: f32,
    color: Vec3,
    shown: f32,
    wanted_low: f32,
}

impl Limiter {
    fn limit(&mut self, wanted: Rgba, soft: f32, budget: &mut Budget) -> Rgba {
        let (color, level) = (wanted.truncate(), wanted.w);
        // Another colour at the same level is as much of a flash as a rise is.
        let recolored = level > 0.0 && (color - self.color).abs().max_element() * self.shown > soft;
        if level > self.wanted_low + soft || recolored {
            (budget.calm_for, self.wanted_low) = (0.0, level);
        }
        self.wanted_low = self.wanted_low.min(level);
        if self.open && (level < self.extreme - soft / 2.0 || budget.is_worn_out()) {
            self.open = false;
        }
        let rises = !self.open && level > self.extreme + soft;
        if (rises || recolored) && budget.grant() {
            (self.open, self.extreme, self.color) = (true, level, color);
        } else if self.shown <= soft && self.extreme == 0.0 {
            self.color = color;
        }
        self.shown = if self.open { level } else { level.min(self.extreme + soft) };
        if budget.is_worn_out() {
            self.extreme *= 0.8;
        }
        self.extreme = if self.open { self.extreme.max(self.shown) } else { self.extreme.min(self.shown) };
        self.color.extend(self.shown)
    }
}

pub struct FlashGuard {
    budget: Budget,
    screens: [[Limiter; 2]; MAX_VIEWS],
    targets: Limiter,
    /// The seconds for which each kind of source still takes a share of the soft level.
    lit_for: [f32; 3],
}

impl Default for FlashGuard {
    fn default() -> Self {
        let budget = Budget { calm_for: BREAK, ..Budget::default() };
        Self { budget, screens: [[Limiter::default(); 2]; MAX_VIEWS], targets: Limiter::default(), lit_for: [0.0; 3] }
    }
}

impl FlashGuard {
    pub(crate) fn advance(&mut self, seconds: f32) {
        let budget = &mut self.budget;
        budget.spent = (budget.spent - REFILL * seconds).max(0.0);
        budget.granted_now = false;
        budget.calm_for += seconds;
        budget.flashing_for = if budget.calm_for >= BREAK { 0.0 } else { budget.flashing_for + seconds };
        self.lit_for = self.lit_for.map(|left| left - seconds);
    }

    /// Lets `seconds` pass with nothing drawn.
    pub(crate) fn rest(&mut self, seconds: f32) {
        self.advance(seconds);
        self.screens = [[Limiter::default(); 2]; MAX_VIEWS];
        self.targets = Limiter::default();
    }

    /// The rise that is no flash. White may rise further than a dark colour, and sources share it.
    fn soft(&mut self, kind: usize, wanted: Rgba) -> f32 {
        if wanted.w > 0.0 {
            self.lit_for[kind] = BREAK;
        }
        let sources = self.lit_for.iter().filter(|&&left| left > 0.0).count().max(1);
        SOFT * (1.0 + wanted.truncate().min_element().clamp(0.0, 1.0)) / sources as f32
    }

    pub(crate) fn soften_screens(&mut self, views: &mut [ViewTotals]) {
        for (index, view) in views.iter_mut().enumerate() {
            for (kind, tint) in [&mut view.screen.flash, &mut view.screen.vignette].into_iter().enumerate() {
                let (wanted, soft) = (tint.color(), self.soft(kind, tint.color()));
                let limiter = &mut self.screens[index][kind];
                // A screen that is flashed on every frame never rises, yet it is not calm.
                if wanted.w > soft && wanted.w == limiter.wanted_low {
                    self.budget.calm_for = 0.0;
                }
                tint.set(limiter.limit(wanted, soft, &mut self.budget));
            }
        }
    }

    /// Targets that flash or blink count once they cover a large area together, and are then treated as one.
    pub(crate) fn soften_targets(&mut self, nodes: &mut NodeTable, mut coverage: impl FnMut(NodeId, bool) -> f32) {
        let (mut light, mut flashing, mut blinking) = (Rgba::ZERO, 0.0, 0.0);
        for (id, totals) in nodes.rows() {
            let (flash, blinks) = (totals.flash.color(), totals.hidden_steadily > 0.0);
            if flash.w > 0.0 || blinks {
                let area = coverage(*id, totals.is_3d);
                light += flash.with_w(1.0) * flash.w * area;
                flashing += if flash.w > 0.0 { area } else { 0.0 };
                blinking += if blinks { area } else { 0.0 };
            }
        }
        let wanted = if flashing >= LARGE_AREA { (light / light.w).with_w(light.w / flashing) } else { Rgba::ZERO };
        let soft = self.soft(2, wanted);
        let allowed = self.targets.limit(wanted, soft, &mut self.budget);
        let is_softened = allowed != wanted && wanted.w > 0.0;
        if !is_softened && blinking < LARGE_AREA {
            return;
        }
        for (_, totals) in nodes.rows_mut() {
            if is_softened {
                totals.flash.set(allowed.with_w(allowed.w / wanted.w * totals.flash.amount()));
            }
            if blinking >= LARGE_AREA {
                (totals.hidden, totals.blinks_off) = (totals.hidden_steadily, false);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Rgba;
    use crate::effects::screen::ScreenFlash;
    use crate::runner::Runner;
    use crate::testing::*;

    /// The flash that is shown on each of 480 frames, with a play on every `gap`-th.
    fn shown(gap: usize, colors: &[Rgba], guard: bool) -> Vec<Rgba> {
        let mut runner = Runner::new(1);
        runner.inputs.settings.flash_guard = guard;
        let specs: Vec<_> = colors.iter().map(|&color| spec(ScreenFlash { color }, lasting(0.05))).collect();
        let step = |index: usize| {
            if index.is_multiple_of(gap) {
                runner.play([&specs[index / gap % specs.len()]], hit(), &[in_view()]);
            }
            frame(&mut runner);
            runner.totals().views[0].screen.flash.color()
        };
        (0..480).map(step).collect()
    }

    fn onsets(shown: &[Rgba]) -> usize {
        shown.windows(2).filter(|pair| pair[1].x * pair[1].w - pair[0].x * pair[0].w > 0.1).count()
    }

    #[test]
    fn any_rate_gives_three_a_second_at_most_and_ends_soft() {
        for gap in 1..=20 {
            for colors in [&[Rgba::ONE][..], &[Rgba::ONE, Rgba::W]] {
                let shown = shown(gap, colors, true);
                assert_eq!(shown[0], Rgba::ONE);
                assert!(shown.windows(61).all(|second| onsets(second) <= 3), "gap {gap}");
                assert!(onsets(&shown[..300]) < 7, "gap {gap}");
                assert!(shown[300..].iter().all(|flash| flash.w < 0.1), "gap {gap}");
                assert!(shown[300..].iter().any(|flash| flash.w > 0.0), "gap {gap}");
            }
        }
    }

    #[test]
    fn rare_flashes_and_a_switched_off_guard_change_nothing() {
        assert_eq!(shown(70, &[Rgba::ONE], true), shown(70, &[Rgba::ONE], false));
        assert_eq!(onsets(&shown(6, &[Rgba::ONE], false)), 79);
    }
}

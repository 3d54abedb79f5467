//! Thins out new sparks and rings where a view already has many.

use glam::{IVec2, Vec2};

use super::history::History;
use crate::hit::HitInView;
use crate::ink::Ink;

/// The map of a view is four view heights wide and two high. What is beyond counts at its edge.
const CELL: f32 = 1.0 / 6.0;
const CELLS: IVec2 = IVec2::new(24, 12);

/// The part of a place that may be covered before anything is thinned, and at which nothing more is added.
const FREE: f32 = 0.1;
const FULL: f32 = 0.2;
/// A play that would get less than this gets none.
const LEAST_SHARE: f32 = 0.3;

/// The seconds in which what has been launched fades to a third.
const FADE: f32 = 0.5;

/// One view's.
pub struct Room {
    covered: [[f32; CELLS.x as usize]; CELLS.y as usize],
    bursts: History,
    protected_bursts: History,
}

impl Default for Room {
    fn default() -> Self {
        Self { covered: [[0.0; _]; _], bursts: History::default(), protected_bursts: History::default() }
    }
}

impl Room {
    pub(super) fn advance(&mut self, seconds: f32, moments: usize) {
        let left = libm::expf(-seconds / FADE);
        self.covered.as_flattened_mut().iter_mut().for_each(|cell| *cell = (*cell * left - 1e-6).max(0.0));
        self.bursts.advance(moments);
        self.protected_bursts.advance(moments);
    }

    /// The part of its particles that a play gets, which would put `ink` where `in_view` sees it.
    pub(super) fn share(&mut self, ink: Ink, in_view: &HitInView, is_protected: bool) -> f32 {
        let cell = (in_view.focus / CELL + CELLS.as_vec2() / 2.0).clamp(Vec2::ZERO, (CELLS - 1).as_vec2()).as_ivec2();
        let is_rare = |bursts: &History| bursts.rivals(ink.area) <= 2 && !bursts.has_rival_now(ink.area);
        let comes_first = is_rare(&self.bursts) || (is_protected && !self.protected_bursts.has_rival_now(ink.area));
        self.bursts.note(ink.area);
        if is_protected {
            self.protected_bursts.note(ink.area);
        }
        let room = (FULL - self.covered[cell.y as usize][cell.x as usize]) / (FULL - FREE);
        let share = if comes_first { 1.0 } else { room.min(1.0) };
        if share < LEAST_SHARE {
            return 0.0;
        }
        let around = ((ink.reach * in_view.pixel / CELL) as i32).clamp(1, 3);
        let cover = ink.area * share * (in_view.pixel / (CELL * (2 * around + 1) as f32)).powi(2);
        let (low, high) = ((cell - around).max(IVec2::ZERO), (cell + around).min(CELLS - 1));
        for row in &mut self.covered[low.y as usize..=high.y as usize] {
            row[low.x as usize..=high.x as usize].iter_mut().for_each(|cell| *cell += cover.min(1.0));
        }
        share
    }
}

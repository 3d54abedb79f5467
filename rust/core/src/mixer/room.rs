//! Thins out new sparks and rings where a view already has many.

use glam::{IVec2, Vec2};

use super::history::History;
use crate::hit::HitInView;
use crate::ink::Ink;

/// The cell size of the coverage grid, in view heights. The grid is four view heights wide and two high, and a hit
/// outside it counts for the nearest cell.
const CELL: f32 = 1.0 / 6.0;
const CELLS: IVec2 = IVec2::new(24, 12);

/// New particles are thinned once this fraction of their cell is covered.
const FREE: f32 = 0.1;
/// The coverage of a cell at which it has no room left.
const FULL: f32 = 0.2;
/// A play that would keep a smaller share of its particles than this gets none.
const LEAST_SHARE: f32 = 0.3;

/// The seconds in which a cell's coverage decays to about a third.
const FADE: f32 = 0.5;

/// Tracks how much of one view recent sparks and rings cover.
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

    /// Returns the share of its particles that a play may keep, and adds them to the grid. `ink` is their coverage, and
    /// `in_view` their position. An unusually large burst, or a protected node's first in a moment, keeps all.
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

//! The runner's work on one frame, in order.

use super::aimer::{Aimer, NoScene};
use super::journal::Gauges;
use super::state::Runner;
use crate::brush::Brush;
use crate::ids::{NodeId, PlayId, ViewId};
use crate::time::Step;
use crate::totals::ScreenTotals;

impl Runner {
    /// Counts idle time toward cooldowns, the mixer and the flash guard, so that none of them needs frames.
    pub fn rest(&mut self, seconds: f32) {
        self.keys.advance(seconds);
        self.limits.advance(seconds);
        self.shared.rest(seconds, &self.inputs);
        self.guard.rest(seconds);
    }

    /// Moves time on, starts what is due, and has every running effect add to fresh totals.
    pub fn advance(&mut self, step: Step) {
        self.advance_in(&mut NoScene, step);
    }

    /// [`Self::advance`] with a scene, in which delayed plays and the effects of groups are aimed when they start.
    pub fn advance_in(&mut self, aimer: &mut dyn Aimer, step: Step) {
        (self.time.step, self.time.was_hit_stopped) = (step, self.totals.time.hit_stopped);
        self.pending.entering.clear();
        self.time.was_frozen.clear();
        self.time.was_frozen.extend(&self.totals.frozen);
        self.totals.clear();
        self.pending.looped_on.clear();
        self.shared.advance(step, &self.inputs);
        self.keys.advance(step.real);
        self.limits.advance(step.real);
        self.run_plays(aimer);
    }

    /// Turns the sums into what is shown: shake from trauma, and flashes within the guard.
    ///
    /// `coverage(target, is_3d)` gives the fraction of the view that a target covers, if that is known.
    pub fn settle(&mut self, step: Step, coverage: impl FnMut(NodeId, bool) -> Option<f32>) {
        let settings = self.inputs.settings;
        self.shared.traumas().for_each(|(view, _)| _ = self.totals.view(view));
        for (view, totals) in (0..).map(ViewId).zip(&mut self.totals.views) {
            let camera = self.inputs.camera(view);
            let trauma = self.shared.trauma(view);
            let shake = trauma.shake(&camera.shake, self.seed, step.paused);
            totals.settle(shake, trauma.size(&camera.shake, step.paused), &camera, settings.shake);
            totals.brush = Brush { grid: camera.grid, ..*view.slot_in(&mut self.shared.brushes) };
            if self.inputs.overlays.contains(view) {
                totals.screen = ScreenTotals::default();
            }
        }
        self.totals.merge_properties();
        self.totals.level_voices();
        self.totals.nodes.merge_tints();
        if settings.flash_guard {
            self.guard.soften(step.real, &mut self.totals, coverage);
        } else {
            self.guard.rest(step.real);
        }
    }

    /// Notes in the journal what the flash guard and the layout of numbers have done to this frame.
    /// `crowded_out` are the plays whose numbers have found no room.
    pub fn close_journal_page(&mut self, crowded_out: &[PlayId]) {
        let crowded_out: Vec<_> = crowded_out.iter().map(|&id| self.root_of(id).unwrap_or(id)).collect();
        let guard = self.inputs.settings.flash_guard.then_some(&self.guard);
        if let Some(journal) = &mut self.journal {
            journal.close_page(&self.totals, guard, &crowded_out, |play| self.plays.get(play).is_some());
        }
    }

    pub fn gauges(&mut self) -> Gauges {
        Gauges {
            trauma: self.shared.traumas().map(|(_, trauma)| trauma.total()).fold(0.0, f32::max),
            time_budget: self.shared.mixer.time_budget(),
            flash_budget: self.guard.budget(),
        }
    }
}

//! The ways in which plays and effects end early.

use super::Runner;
use super::plays::Play;
use super::run::{Run, Stage};
use crate::effect::Scope;
use crate::ids::{NodeId, PlayId, ViewId};
use crate::play::Hit;
use crate::totals::ViewTotals;

impl Runner {
    /// Ends a play at once, or after it has faded over `fade` real seconds.
    pub fn stop(&mut self, id: PlayId, fade: f32) {
        match self.plays.get_mut(id) {
            Some(play) if fade > 0.0 => play.fade_rate = play.fade_rate.max(play.fade / fade),
            Some(_) => self.end_where(|play| play.id == id),
            None => {}
        }
    }

    pub fn stop_loops(&mut self, id: PlayId) {
        if self.is_playing(id) {
            self.cancel_where(|run, _| run.play == id && run.spec.effect.loops());
        }
    }

    pub fn stop_on(&mut self, target: NodeId) {
        self.end_where(|play| play.hit.target == Some(target));
    }

    pub fn stop_all(&mut self) {
        self.end_where(|_| true);
        self.totals.number_slots.clear();
        self.totals.views.iter_mut().for_each(|view| view.trauma.clear());
    }

    /// Ends the plays that `is_tied` to the old scene, apart from effects that outlive it, and tells `tied` of each.
    pub fn leave_scene(&mut self, is_tied: impl Fn(&Hit) -> bool, mut tied: impl FnMut(PlayId)) {
        self.cancel_where(|run, play| is_tied(&play.hit) && !run.spec.effect.outlives_scene());
        for play in self.plays.iter_mut().filter(|play| is_tied(&play.hit)) {
            play.tails = [0.0; 2];
            tied(play.id);
        }
        if self.runs.iter().all(|run| run.scope != Scope::View) {
            self.totals.views.iter_mut().for_each(|view| view.trauma.clear());
        }
    }

    /// Ends the effects on, and the loops of, targets that are gone. The rest of their plays goes on.
    pub fn lose_targets(&mut self, is_gone: impl Fn(NodeId) -> bool) {
        self.cancel_where(|run, play| {
            (run.scope == Scope::Target || run.spec.effect.loops()) && play.hit.target.is_some_and(&is_gone)
        });
    }

    /// Ends the effects on a viewport that is gone, which frees its slot.
    pub fn lose_view(&mut self, view: ViewId) {
        self.cancel_where(|run, _| run.scope == Scope::View && run.sight.view == view);
        self.plays.iter_mut().for_each(|play| play.views.remove(view));
        *self.totals.view(view) = ViewTotals::default();
    }

    pub(super) fn end_where(&mut self, ends: impl Fn(&Play) -> bool) {
        self.cancel_where(|_, play| ends(play));
        self.plays.remove_where(&mut self.finished, ends);
    }

    fn cancel_where(&mut self, ends: impl Fn(&Run, &Play) -> bool) {
        let Self { plays, settings, totals, .. } = self;
        self.runs.retain_mut(|run| {
            let Some(play) = plays.get_mut(run.play) else { return false };
            if !ends(run, play) {
                return true;
            }
            if run.stage == Stage::Running {
                run.with_frame(play, settings, |spec, frame| spec.effect.cancel(frame, totals));
            }
            play.runs -= 1;
            false
        });
    }
}

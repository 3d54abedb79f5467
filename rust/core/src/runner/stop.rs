//! The ways in which plays and effects end early.

use super::plays::Slot;
use super::run::{Method, Run, Status};
use super::state::Runner;
use crate::effect::Scope;
use crate::hit::Hit;
use crate::ids::{NodeId, PlayId, ViewId};
use crate::inputs::Inputs;
use crate::play::Play;
use crate::shared::SharedState;
use crate::totals::{Totals, ViewTotals};
use crate::trauma::Trauma;

impl Runner {
    /// Ends a play at once, or after it has faded over `fade` real seconds.
    pub fn stop(&mut self, id: PlayId, fade: f32) {
        if !self.is_playing(id) {
            return;
        }
        self.tally.stop_count += 1;
        if fade > 0.0 {
            self.with_children(id, &mut |play| play.fade_rate = play.fade_rate.max(play.fade / fade));
        } else {
            self.tally.finished.push(id);
            self.remove(id);
        }
    }

    /// Releases the play, and ends its looping effects at once.
    pub fn stop_loops(&mut self, id: PlayId) {
        self.release(id);
        self.cancel_in(id, |run, _| run.spec.facts.loops);
    }

    /// Ends one run. `run` is its `Frame::id`.
    pub(super) fn end_run(&mut self, id: PlayId, run: u64) {
        self.cancel_in(id, |own, play| own.seed ^ play.id.0 as u64 == run);
    }

    pub fn stop_on(&mut self, target: NodeId) {
        let before = self.tally.finished.len();
        self.tally.finished.extend(self.plays.on(target).map(|slot| slot.play.id));
        self.tally.finished[before..].reverse();
        for index in before..self.tally.finished.len() {
            self.remove(self.tally.finished[index]);
            self.tally.stop_count += 1;
        }
    }

    /// Ends every play, and empties the totals.
    pub fn stop_all(&mut self) {
        let before = self.tally.finished.len();
        self.plays.each(|slot| self.tally.finished.push(slot.play.id));
        self.remove_finished(before);
        self.tally.stop_count += 1;
        self.shared.number_slots.clear();
        self.shared.springs = Default::default();
        self.guard.rest(0.0);
        self.shared.traumas().for_each(|(_, trauma)| trauma.clear());
        self.totals.clear();
        self.pending.groups.clear();
    }

    /// Ends the effects of each play that `is_tied` to the old scene, except effects with `Facts::outlives_scene`.
    /// Calls `tied` with the id of each such play.
    pub fn leave_scene(&mut self, is_tied: impl Fn(&Hit) -> bool, mut tied: impl FnMut(PlayId)) {
        self.cancel_where(|run, play| is_tied(&play.hit) && !run.spec.facts.outlives_scene);
        let mut moves_a_view = false;
        self.plays.each(|Slot { play, runs, .. }| {
            moves_a_view |= runs.iter().any(|run| run.spec.facts.scope == Scope::View);
            if is_tied(&play.hit) {
                (play.ends, play.hit.is_held, play.is_cut) = ([0.0; 3], false, true);
                tied(play.id);
            }
        });
        self.plays.wake_all();
        if !moves_a_view {
            self.guard.rest(0.0);
            self.shared.traumas().for_each(|(_, trauma)| trauma.clear());
        }
    }

    /// Ends the effects on each target that `is_freed`, and the loops of each target that has left the tree.
    /// `outside_tree` gets a list of targets, and returns the ones that are not in the tree.
    ///
    /// The other effects of these plays go on, and so do the effects on a target whose copy lingers.
    pub fn lose_targets(
        &mut self,
        is_freed: impl Fn(NodeId) -> bool,
        outside_tree: impl FnOnce(&[NodeId]) -> Vec<NodeId>,
    ) {
        let freed = self.totals.nodes.rows().iter().map(|(target, _)| *target).filter(|&target| is_freed(target));
        let mut gone = outside_tree(&self.pending.looped_on);
        gone.extend(freed);
        gone.sort_unstable_by_key(|target| target.0);
        gone.dedup();
        let mut plays: Vec<PlayId> =
            gone.iter().flat_map(|&target| self.plays.on(target)).map(|slot| slot.play.id).collect();
        // Sort by play, because instance ids differ each time that the game runs.
        plays.sort_unstable();
        for id in plays {
            let lingers =
                self.plays.get(id).and_then(|slot| slot.play.hit.target).is_some_and(|target| self.lingers(target));
            // The release would reverse a held exit, and show its lingering copy again.
            let is_held_exit = self.plays.get(id).is_some_and(|slot| slot.play.hit.is_held && slot.play.hit.lingers);
            self.release(id);
            self.cancel_in(id, |run, _| {
                run.spec.facts.loops || (run.spec.facts.scope == Scope::Target && (!lingers || is_held_exit))
            });
        }
    }

    /// Ends the target effects of the lingering plays on `target`, up to the play `last`. Call this when the game uses
    /// the target again, as with a node from a pool.
    pub fn end_exit(&mut self, target: NodeId, last: PlayId) {
        let lingering = self.plays.on(target).filter(|slot| slot.play.hit.lingers && slot.play.root <= last);
        for id in lingering.map(|slot| slot.play.id).collect::<Vec<_>>() {
            self.with_children(id, &mut |play| play.hit.lingers = false);
            self.cancel_in(id, |run, _| run.spec.facts.scope == Scope::Target);
        }
        self.shared.springs.forget(target);
        self.totals.nodes.clear_row(target);
        self.tally.stop_count += 1;
    }

    /// Ends the resting runs on each target that another effect has begun to show again.
    pub(super) fn end_rests(&mut self) {
        while let Some(target) = self.totals.revived.pop() {
            let mut resting =
                self.plays.on(target).filter(|slot| slot.runs.iter().any(|run| run.status == Status::Resting));
            if let Some(id) = resting.next().map(|slot| slot.play.id) {
                drop(resting);
                self.cancel_in(id, |run, _| run.status == Status::Resting);
                self.totals.revived.push(target);
            }
        }
    }

    /// Ends the effects on a viewport that is gone, which frees its slot.
    pub fn lose_view(&mut self, view: ViewId) {
        self.cancel_where(|run, play| run.spec.facts.scope == Scope::View && run.in_view(play).view == view);
        self.plays.each(|slot| slot.play.views.remove(view));
        *self.totals.view(view) = ViewTotals::default();
        *self.shared.trauma_mut(view) = Trauma::default();
    }

    /// Removes the plays that are listed as finished from `first` on.
    pub(super) fn remove_finished(&mut self, first: usize) {
        for index in first..self.tally.finished.len() {
            self.remove(self.tally.finished[index]);
        }
        if self.plays.len() == 0 {
            self.plays.tidy();
        }
    }

    /// Removes a play and its children, and cancels their runs.
    fn remove(&mut self, id: PlayId) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        for child in std::mem::take(&mut slot.play.children) {
            self.tally.stop_count += u64::from(self.is_playing(child));
            self.remove(child);
        }
        self.cancel_in(id, |_, _| true);
        self.plays.remove(id);
    }

    fn cancel_in(&mut self, id: PlayId, ends: impl Fn(&Run, &Play) -> bool) {
        if let Some(slot) = self.plays.get_mut(id) {
            self.tally.run_count -= cancel(slot, ends, &self.inputs, &mut self.shared, &mut self.totals);
        }
    }

    fn cancel_where(&mut self, ends: impl Fn(&Run, &Play) -> bool) {
        self.plays
            .each(|slot| self.tally.run_count -= cancel(slot, &ends, &self.inputs, &mut self.shared, &mut self.totals));
    }
}

/// Removes the runs that `ends` picks, and calls `Effect::cancel` for those that had started. Returns how many.
fn cancel(
    Slot { play, runs, .. }: &mut Slot,
    ends: impl Fn(&Run, &Play) -> bool,
    inputs: &Inputs,
    shared: &mut SharedState,
    totals: &mut Totals,
) -> usize {
    let before = runs.len();
    runs.retain_mut(|run| {
        let is_ended = ends(run, play);
        if is_ended && run.status == Status::Running {
            run.call(Method::Cancel, play, inputs, shared, totals);
        }
        !is_ended
    });
    before - runs.len()
}

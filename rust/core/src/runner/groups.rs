//! Follows the plans of groups. A group starts its effects as *child plays*, whose ids the game never sees.
//!
//! A child begins on the frame on which the one before it ends, and a round begins at most once a frame. So an endless
//! group of instant effects takes a frame for each round, and can't hang the game.

use std::rc::Rc;

use super::aimer::Aimer;
use super::journal::Cause;
use super::open_group::OpenGroup;
use super::state::Runner;
use super::step::Wave;
use crate::effect::{Order, Plan, PlayOn, Spec};
use crate::hit::{Hit, HitInView};
use crate::ids::PlayId;

impl Runner {
    /// Advances every open group, and repeats until no group has a child play left to start on this frame.
    pub(super) fn run_groups(&mut self, aimer: &mut dyn Aimer) {
        if self.pending.groups.is_empty() && self.pending.new_groups.is_empty() {
            return;
        }
        let (mut groups, mut children) = (std::mem::take(&mut self.pending.groups), Vec::new());
        for group in &mut groups {
            let Some(slot) = self.plays.get(group.play) else { continue };
            group.has_begun_a_round = false;
            if group.child.is_none() && (!self.time.step.paused || slot.play.hit.ignore_pause) {
                group.rest -= self.time.step.real;
            }
            if group.plan.repeat == 0 {
                self.pending.looped_on.extend(slot.play.hit.target);
            }
        }
        loop {
            groups.append(&mut self.pending.new_groups);
            let before = groups.len();
            groups.retain_mut(|group| self.continue_group(group, &mut children, aimer));
            if children.is_empty() && groups.len() == before {
                break;
            }
            self.run_wave(Wave::Only(&children));
            children.clear();
        }
        self.pending.groups = groups;
    }

    /// Starts the group's next child play if that is due. Returns false where the group has ended.
    fn continue_group(&mut self, group: &mut OpenGroup, children: &mut Vec<PlayId>, aimer: &mut dyn Aimer) -> bool {
        let (id, plan) = (group.play, group.plan.clone());
        let Some(play) = self.plays.get(id).map(|slot| &slot.play) else { return false };
        let child = group.child.and_then(|child| self.plays.get(child));
        if child.is_some_and(|child| !child.has_run_its_course(self.time.now))
            || (self.time.step.paused && !play.hit.ignore_pause)
        {
            return true;
        }
        group.child = None;
        let is_cut = play.is_cut || play.fade_rate > 0.0;
        if group.left.is_empty() || is_cut {
            let is_endless = plan.repeat != 1 && (play.hit.is_held || plan.repeat == 0) && !play.is_released;
            if is_cut || (group.rounds >= plan.repeat.max(1) && !is_endless) {
                self.close_group(id);
                return false;
            }
            if group.rest > 1e-5 || std::mem::replace(&mut group.has_begun_a_round, true) {
                return true;
            }
            // Each peer has seen other plays before, so a play with a key goes by its own choices alone.
            let mut last = if play.hit.options.key.is_some() {
                group.last_choice
            } else {
                self.shared.last_choices.get(&group.key).copied()
            };
            group.begin_round(&mut last);
            group.last_choice = last;
            self.shared.last_choices.extend(last.map(|last| (group.key, last)));
        }
        let count = if plan.order == Order::Together { group.left.len() } else { group.left.len().min(1) };
        let effects = &plan.effects[group.left.start..][..count];
        group.left.start += count;
        // Only the last child may be held. An earlier one would never end, so the next would never start.
        let may_hold = plan.repeat == 1 && group.left.is_empty();
        group.child = self.play_effects(group, &plan, effects, may_hold, aimer);
        children.extend(group.child);
        true
    }

    /// Aims `effects` at the node that the plan names, and queues them as one child play.
    fn play_effects(
        &mut self,
        group: &mut OpenGroup,
        plan: &Plan,
        effects: &[Rc<Spec>],
        may_hold: bool,
        aimer: &mut dyn Aimer,
    ) -> Option<PlayId> {
        let seed = group.rng.u64(..);
        let parent = &self.plays.get(group.play)?.play;
        let as_it_was = || {
            let in_views = [group.in_view].into_iter().filter(|in_view| parent.views.contains(in_view.view));
            (parent.hit.clone(), in_views.collect())
        };
        let aimed = aimer.aim(&parent.hit, &plan.on).or_else(|| matches!(plan.on, PlayOn::Target).then(as_it_was));
        let is_missing = aimed.is_none();
        let (hit, in_views) = aimed.unwrap_or_else(as_it_was);
        let mut hit = Hit { is_held: hit.is_held && may_hold, ..hit };
        let of_style = plan.style.as_ref().map(|style| aimer.restyle(&mut hit, style)).unwrap_or_default();
        // The style's effects play once in a round, with its last child play, so that they delay no other.
        let of_style = of_style.iter().filter(|_| group.left.is_empty() && !is_missing && !effects.is_empty());
        let (taken, left_out): (Vec<_>, Vec<_>) =
            effects.iter().partition(|spec| !is_missing && aimer.takes(&hit, spec));
        if let Some(journal) = &mut self.journal {
            let cause = if is_missing { Cause::NoTarget } else { Cause::LeftOut };
            left_out.iter().for_each(|spec| journal.note(parent.root, spec.key, cause, Some(0.0)));
        }
        self.play_child(group.play, taken.into_iter().chain(of_style), hit, &in_views, group.strength, seed)
    }

    /// Queues a child of the play `parent`, at `factor` times the parent's strength.
    pub(super) fn play_child<'a>(
        &mut self,
        parent: PlayId,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        in_views: &[HitInView],
        factor: f32,
        seed: u64,
    ) -> Option<PlayId> {
        let above = &self.plays.get(parent)?.play;
        let (root, release) = (above.root, (above.is_released, above.released_for));
        let (strength, wanted) = (above.hit.strength * factor, above.wanted_strength * factor);
        let own_rng = std::mem::replace(&mut self.rng, fastrand::Rng::with_seed(seed));
        let child = self.queue(specs, Hit { strength, delay: 0.0, ..hit }, in_views, Some(root));
        self.rng = own_rng;
        let play = &mut self.plays.get_mut(child?)?.play;
        (play.wanted_strength, play.factor, (play.is_released, play.released_for)) = (wanted, factor, release);
        let mut children = std::mem::take(&mut self.plays.get_mut(parent)?.play.children);
        // Ended children are removed only when the list is full, so adding a child takes constant time on average.
        if children.len() == children.capacity() {
            children.retain(|&other| self.is_playing(other));
        }
        children.extend(child);
        self.plays.get_mut(parent)?.play.children = children;
        child
    }

    /// Notes that one group of the play has ended, and ends the play if nothing else is left of it.
    fn close_group(&mut self, id: PlayId) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        slot.play.open_groups -= 1;
        if slot.is_over(self.time.now) {
            self.tally.finished.push(id);
            self.remove_finished(self.tally.finished.len() - 1);
        }
    }
}

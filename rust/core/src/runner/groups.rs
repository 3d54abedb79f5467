//! Plays groups out. Each step of one is a *part*: a play of its own, which the game never hears of.
//!
//! A step begins on the frame on which the one before it ends, and a round at most once a frame. So a group with no
//! length takes a frame for each round, and can't hang one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::aimer::Aimer;
use super::journal::Cause;
use super::{Runner, Wave};
use crate::effect::Spec;
use crate::effects::group::{GroupStart, Order, Plan, PlayOn};
use crate::ids::PlayId;
use crate::play::{Hit, HitInView};

/// A group that has started.
pub(super) struct OpenGroup {
    start: GroupStart,
    rng: fastrand::Rng,
    rounds: u32,
    /// The effects that this round still has to play.
    left: std::ops::Range<usize>,
    /// The step that plays.
    part: Option<PlayId>,
    /// The seconds until the next round, once this one has ended.
    rest: f32,
    has_begun_a_round: bool,
}

impl Runner {
    /// Goes on with every group, until none has more to start on this frame.
    pub(super) fn run_groups(&mut self, aimer: &mut dyn Aimer) {
        if self.groups.is_empty() && self.totals.groups.is_empty() {
            return;
        }
        let (mut groups, mut parts) = (std::mem::take(&mut self.groups), Vec::new());
        for group in &mut groups {
            let Some(slot) = self.plays.get(group.start.play) else { continue };
            group.has_begun_a_round = false;
            if group.part.is_none() && (!self.step.paused || slot.play.hit.ignore_pause) {
                group.rest -= self.step.real;
            }
            if group.start.plan.repeat == 0 {
                self.looped_on.extend(slot.play.hit.target);
            }
        }
        loop {
            groups.extend(self.totals.groups.drain(..).map(OpenGroup::new));
            let before = groups.len();
            groups.retain_mut(|group| self.go_on(group, &mut parts, aimer));
            if parts.is_empty() && groups.len() == before {
                break;
            }
            self.run_wave(Wave::Only(&parts));
            parts.clear();
        }
        self.groups = groups;
    }

    /// Starts the group's next step if that is due. Returns false where the group has ended.
    fn go_on(&mut self, group: &mut OpenGroup, parts: &mut Vec<PlayId>, aimer: &mut dyn Aimer) -> bool {
        let (id, plan) = (group.start.play, group.start.plan.clone());
        let Some(play) = self.plays.get(id).map(|slot| &slot.play) else { return false };
        if group.part.is_some_and(|part| self.is_playing(part)) || (self.step.paused && !play.hit.ignore_pause) {
            return true;
        }
        group.part = None;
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
            group.begin_round(&mut self.lasting.last_choices);
        }
        let count = if plan.order == Order::Together { group.left.len() } else { group.left.len().min(1) };
        let effects = &plan.effects[group.left.start..][..count];
        group.left.start += count;
        // A held step would never let the next one come.
        let may_hold = plan.repeat == 1 && group.left.is_empty();
        group.part = self.play_step(group, &plan, effects, may_hold, aimer);
        parts.extend(group.part);
        true
    }

    fn play_step(
        &mut self,
        group: &mut OpenGroup,
        plan: &Plan,
        effects: &[Rc<Spec>],
        may_hold: bool,
        aimer: &mut dyn Aimer,
    ) -> Option<PlayId> {
        let (start, seed) = (&group.start, group.rng.u64(..));
        let whole = &self.plays.get(start.play)?.play;
        let as_it_was = || {
            let in_views = [start.in_view].into_iter().filter(|in_view| whole.views.contains(in_view.view));
            (whole.hit.clone(), in_views.collect())
        };
        let aimed = aimer.aim(&whole.hit, &plan.on).or_else(|| matches!(plan.on, PlayOn::Target).then(as_it_was));
        let is_missing = aimed.is_none();
        let (hit, in_views) = aimed.unwrap_or_else(as_it_was);
        let hit = Hit { is_held: hit.is_held && may_hold, ..hit };
        let (taken, left_out): (Vec<_>, Vec<_>) =
            effects.iter().partition(|spec| !is_missing && aimer.takes(&hit, spec));
        if let Some(journal) = &mut self.journal {
            let cause = if is_missing { Cause::NoTarget } else { Cause::LeftOut };
            left_out.iter().for_each(|spec| journal.note(whole.root, spec.key, cause, Some(0.0)));
        }
        self.play_part(start.play, taken, hit, &in_views, start.strength, seed)
    }

    /// Queues a part of the play `whole`, at `factor` times its strength.
    pub(super) fn play_part<'a>(
        &mut self,
        whole: PlayId,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        in_views: &[HitInView],
        factor: f32,
        seed: u64,
    ) -> Option<PlayId> {
        let above = &self.plays.get(whole)?.play;
        let (root, release) = (above.root, (above.is_released, above.released_for));
        let (strength, wanted) = (above.hit.strength * factor, above.wanted_strength * factor);
        let own_rng = std::mem::replace(&mut self.rng, fastrand::Rng::with_seed(seed));
        let part = self.queue(specs, Hit { strength, delay: 0.0, ..hit }, in_views, Some(root));
        self.rng = own_rng;
        let play = &mut self.plays.get_mut(part?)?.play;
        (play.wanted_strength, play.factor, (play.is_released, play.released_for)) = (wanted, factor, release);
        let mut parts = std::mem::take(&mut self.plays.get_mut(whole)?.play.parts);
        // Sweeping only now and then keeps a play with many parts linear.
        if parts.len() == parts.capacity() {
            parts.retain(|&other| self.is_playing(other));
        }
        parts.extend(part);
        self.plays.get_mut(whole)?.play.parts = parts;
        part
    }

    fn close_group(&mut self, id: PlayId) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        slot.play.open_groups -= 1;
        if slot.is_over(self.now) {
            self.finished.push(id);
            self.remove_finished(self.finished.len() - 1);
        }
    }
}

impl OpenGroup {
    fn new(start: GroupStart) -> Self {
        let rng = fastrand::Rng::with_seed(start.seed);
        Self { start, rng, rounds: 0, left: 0..0, part: None, rest: 0.0, has_begun_a_round: false }
    }

    fn begin_round(&mut self, last_choices: &mut FxHashMap<i64, usize>) {
        let (plan, count) = (&self.start.plan, self.start.plan.effects.len());
        (self.rounds, self.rest) = (self.rounds.saturating_add(1), plan.interval);
        self.left = match plan.order {
            _ if self.rng.f32() >= plan.chance => 0..0,
            Order::Random if count > 1 => {
                let last = last_choices.entry(self.start.key).or_insert(usize::MAX);
                *last =
                    if *last < count { (*last + self.rng.usize(1..count)) % count } else { self.rng.usize(..count) };
                *last..*last + 1
            }
            _ => 0..count,
        };
    }
}

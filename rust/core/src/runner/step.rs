//! One frame of every play: its runs age, the limits choose what starts, and what runs adds to the totals.

use rustc_hash::FxHashSet;

use super::aimer::Aimer;
use super::hold::LOOP_FADE;
use super::journal::{Journal, Tick, launches};
use super::limits::{Limits, Start};
use super::plays::{Now, Play, Slot};
use super::run::{Run, Status};
use super::{Runner, Wave};
use crate::effect::Life;
use crate::effects::group::PlayOn;
use crate::ids::{NodeId, PlayId};
use crate::ink::Exposure;
use crate::inputs::Inputs;
use crate::lasting::Lasting;
use crate::mixer::PlayMix;
use crate::time::{Step, TimeMode};
use crate::totals::Totals;

/// What the runs of a frame read and add to.
struct Ticker<'a> {
    step: Step,
    now: Now,
    inputs: &'a Inputs,
    lasting: &'a mut Lasting,
    totals: &'a mut Totals,
    looped_on: &'a mut Vec<NodeId>,
    finished: &'a mut Vec<PlayId>,
    run_count: &'a mut usize,
    stop_count: &'a mut u64,
    journal: Option<&'a mut Journal>,
}

impl Runner {
    pub(super) fn run_plays(&mut self, aimer: &mut dyn Aimer) {
        self.now.advance(self.step);
        if std::mem::replace(&mut self.stops_seen, self.stop_count) != self.stop_count {
            self.plays.wake_all();
        }
        self.count_down_delays(aimer);
        self.run_wave(Wave::All);
        self.run_groups(aimer);
    }

    /// A play that has waited lands where its target is now.
    fn count_down_delays(&mut self, aimer: &mut dyn Aimer) {
        self.delayed.retain_mut(|(id, is_new)| {
            let Some(Slot { play, runs, .. }) = self.plays.get_mut(*id) else { return false };
            if (!self.step.paused || play.hit.ignore_pause) && !std::mem::take(is_new) {
                play.hit.delay -= self.step.real;
            }
            if play.hit.delay > 1e-5 {
                return true;
            }
            play.hit.delay = 0.0;
            if let Some((hit, in_views)) = aimer.aim(&play.hit, &PlayOn::Target) {
                (play.hit.place, play.exposure) = (hit.place.or(play.hit.place), Exposure::new(&in_views));
                for run in runs {
                    run.in_view =
                        in_views.iter().copied().find(|now| now.view == run.in_view.view).unwrap_or(run.in_view);
                }
            }
            false
        });
    }

    /// Shows the entrances of the plays that have come since the frame's pass.
    pub fn show_new_entrances(&mut self) {
        let has_entrances = !self.entering.is_empty();
        for id in self.entering.drain(..) {
            let Some(Slot { play, runs, .. }) = self.plays.get_mut(id) else { continue };
            for run in runs.iter_mut().filter(|run| run.spec.effect.shows_early()) {
                let (spec, mut frame) = run.frame(play, &self.inputs, &mut self.lasting);
                spec.effect.wait(&mut frame, &mut self.totals);
            }
        }
        if has_entrances {
            self.totals.nodes.merge_tints();
        }
    }

    /// A play is ticked as soon as it has aged, unless one of its starts has to wait for the limits.
    pub(super) fn run_wave(&mut self, wave: Wave) {
        let (step, hit_stopped) = (self.step, self.was_hit_stopped);
        let ended_before = self.finished.len();
        let Self {
            plays,
            limits,
            waiting,
            was_frozen,
            inputs,
            lasting,
            totals,
            looped_on,
            finished,
            run_count,
            stop_count,
            now,
            journal,
            ..
        } = self;
        let mut ticker = Ticker {
            step,
            now: *now,
            inputs,
            lasting,
            totals,
            looped_on,
            finished,
            run_count,
            stop_count,
            journal: journal.as_deref_mut(),
        };
        let mut visit = |slot: &mut Slot| {
            if !slot.play.has_started && slot.play.hit.delay == 0.0 && (!step.paused || slot.play.hit.ignore_pause) {
                ticker.mix(slot);
            }
            if age(slot, step, hit_stopped, was_frozen, limits) {
                waiting.push(slot.play.id);
            } else {
                ticker.tick(slot);
            }
        };
        match wave {
            Wave::All => plays.each_due(*now, visit),
            Wave::Only(ids) => ids.iter().for_each(|&id| plays.get_mut(id).into_iter().for_each(&mut visit)),
        }
        limits.decide(|start, cause| {
            if let Some(slot) = plays.get_mut(start.play) {
                slot.runs[start.run].status = Status::Refused;
                let effect = slot.runs[start.run].spec.key;
                ticker.journal.iter_mut().for_each(|journal| journal.note(slot.play.root, effect, cause, Some(0.0)));
            }
        });
        for id in waiting.drain(..) {
            if let Some(slot) = plays.get_mut(id) {
                ticker.tick(slot);
            }
        }
        self.remove_finished(ended_before);
    }
}

/// Ages a play and its runs, and starts those whose delay is over. Returns whether any has asked the limits.
fn age(slot: &mut Slot, step: Step, hit_stopped: bool, frozen: &FxHashSet<NodeId>, limits: &mut Limits) -> bool {
    let Slot { play, runs, .. } = slot;
    play.fade -= play.fade_rate * step.real;
    if (step.paused && !play.hit.ignore_pause) || play.hit.delay > 0.0 {
        return false;
    }
    // No time has passed for a play since its call.
    let is_new = !std::mem::replace(&mut play.has_started, true);
    if !is_new {
        play.follow_changes(step.real);
    }
    let is_frozen = || !frozen.is_empty() && play.hit.target.is_some_and(|target| frozen.contains(&target));
    let (seconds, mut has_asked) = (step.per_clock(), false);
    for (index, run) in runs.iter_mut().enumerate() {
        let stands_still = is_new || (run.waits_for_hit_stop && (hit_stopped || is_frozen()));
        run.delta = if stands_still { 0.0 } else { seconds[run.clock.index()] };
        run.age += run.delta;
        if play.hit.is_held
            && let Some(peak) = run.peak()
        {
            run.held_for = run.held_for.max(run.age - peak);
        }
        if run.status != Status::Delayed || run.age < -1e-5 {
            continue;
        }
        (run.status, run.age, run.delta, run.held_for) = (Status::Running, 0.0, 0.0, 0.0);
        let common = &run.spec.common;
        // What lasts may be turned up later. The rest has nothing to show.
        if play.hit.strength <= 0.0 && !run.loops && run.peak().is_none() {
            run.status = Status::Refused;
        } else if common.max_per_frame > 0 || common.cooldown > 0.0 {
            let strength = common.strength * play.hit.strength * run.nearness;
            let rank = run.spec.effect.rank(strength, common.duration * run.nearness, &run.in_view);
            limits.ask(Start::new(run.limit_key(), rank, play.id, index, common));
            has_asked = true;
        }
    }
    has_asked
}

impl Ticker<'_> {
    /// Has the mixer settle what a new play gets as a whole.
    fn mix(&mut self, Slot { play, runs, .. }: &mut Slot) {
        let ink_of = |run: &Run| {
            let common = &run.spec.common;
            Some((run.spec.effect.ink(common.strength * play.hit.strength, common.duration)?, run.in_view))
        };
        let burst = || runs.iter().filter_map(ink_of).reduce(|(all, in_view), (ink, _)| (all.merge(ink), in_view));
        let is_protected = play.hit.target.is_some_and(|target| self.inputs.protected.contains(&target));
        let is_heros_blow =
            !is_protected && play.hit.source.is_some_and(|source| self.inputs.protected.contains(&source));
        play.mix = PlayMix { is_heros_blow, ..self.lasting.mixer.admit(is_protected, burst) };
    }

    #[inline(always)]
    fn tick(&mut self, slot: &mut Slot) {
        let Slot { play, runs, .. } = slot;
        if play.fade <= 0.0 {
            *self.stop_count += 1;
            return self.finished.push(play.id);
        }
        let before = runs.len();
        let is_followed = self.journal.as_ref().is_some_and(|journal| journal.follows(play.root));
        let mut has_ended = false;
        for run in runs.iter_mut() {
            let life = if is_followed { self.tick_followed(run, play) } else { self.tick_run(run, play) };
            if life != Life::Running {
                (run.status, has_ended) = (Status::Over, true);
            }
        }
        if has_ended {
            runs.retain(|run| run.status != Status::Over);
        }
        *self.run_count -= before - runs.len();
        if play.hit.is_held {
            self.looped_on.extend(play.hit.target);
        }
        if slot.is_over(self.now) {
            self.finished.push(slot.play.id);
        }
    }

    #[cold]
    fn tick_followed(&mut self, run: &mut Run, play: &mut Play) -> Life {
        let launches = launches(self.totals, run.spec.effect.restraints().1).map_or(0, |(count, _)| count);
        let (count, held_back) = (run.count, self.lasting.mixer.held_back);
        let life = self.tick_run(run, play);
        if let Some(journal) = self.journal.as_mut().filter(|_| run.count > count) {
            let tick = Tick { launches, was_mixed: self.lasting.mixer.held_back != held_back };
            journal.note_tick((run, play), tick, self.totals, &self.inputs.settings);
        }
        life
    }

    #[inline(always)]
    fn tick_run(&mut self, run: &mut Run, play: &mut Play) -> Life {
        let life = match run.status {
            Status::Delayed => {
                if run.spec.effect.shows_early() {
                    let (spec, mut frame) = run.frame(play, self.inputs, self.lasting);
                    spec.effect.wait(&mut frame, self.totals);
                }
                Life::Running
            }
            Status::Refused | Status::Over => Life::Over,
            Status::Running if run.loops && play.released_for >= LOOP_FADE => Life::Over,
            Status::Running if self.step.paused && !play.hit.ignore_pause => {
                let (spec, mut frame) = run.frame(play, self.inputs, self.lasting);
                spec.effect.pause(&mut frame, self.totals);
                Life::Running
            }
            Status::Running => {
                let (spec, mut frame) = run.frame(play, self.inputs, self.lasting);
                let life = spec.effect.tick(&mut frame, self.totals);
                run.count = run.count.saturating_add(1);
                life
            }
        };
        match life {
            Life::Running if run.loops => self.looped_on.extend(play.hit.target),
            Life::Running | Life::Over => {}
            Life::Opened => play.open_groups += 1,
            Life::Launched => {
                let mode = usize::from(run.spec.common.time_mode == TimeMode::Game);
                let end = self.now.of(play.hit.ignore_pause)[mode] + f64::from(run.spec.common.duration);
                play.ends[mode] = play.ends[mode].max(end);
            }
        }
        life
    }
}

//! One frame of every play: its runs age, the limits choose what starts, and what runs adds to the totals.

use rustc_hash::FxHashSet;

use super::Runner;
use super::limits::{Limits, Start};
use super::plays::{Now, Play, Slot};
use super::run::{Run, Status};
use crate::effect::Life;
use crate::ids::{NodeId, PlayId};
use crate::inputs::Inputs;
use crate::lasting::Lasting;
use crate::time::{Clock, Step, TimeMode};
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
}

impl Runner {
    /// A play is ticked as soon as it has aged, unless one of its starts has to wait for the limits.
    pub(super) fn run_plays(&mut self, step: Step, hit_stopped: bool) {
        self.now.advance(step);
        if std::mem::replace(&mut self.stops_seen, self.stop_count) != self.stop_count {
            self.plays.wake_all();
        }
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
            ..
        } = self;
        let mut ticker =
            Ticker { step, now: *now, inputs, lasting, totals, looped_on, finished, run_count, stop_count };
        plays.each_due(*now, |slot| {
            if !slot.play.has_started && (!step.paused || slot.play.hit.ignore_pause) {
                ticker.mix(slot);
            }
            if age(slot, step, hit_stopped, was_frozen, limits) {
                waiting.push(slot.play.id);
            } else {
                ticker.tick(slot);
            }
        });
        limits.decide(|start| {
            if let Some(slot) = plays.get_mut(start.play) {
                slot.runs[start.run].status = Status::Refused;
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
    if step.paused && !play.hit.ignore_pause {
        return false;
    }
    // No time has passed for a play since its call.
    let is_new = !std::mem::replace(&mut play.has_started, true);
    let is_held = || hit_stopped || play.hit.target.is_some_and(|target| frozen.contains(&target));
    let mut has_asked = false;
    for (index, run) in runs.iter_mut().enumerate() {
        let common = &run.spec.common;
        let stands_still = is_new || (run.waits_for_hit_stop && is_held());
        let clock = Clock::new(common.time_mode, play.hit.ignore_pause);
        run.delta = if stands_still { 0.0 } else { step.per_clock()[clock.index()] };
        run.age += run.delta;
        if run.status != Status::Delayed || run.age < -1e-5 {
            continue;
        }
        (run.status, run.age, run.delta) = (Status::Running, 0.0, 0.0);
        if common.max_per_frame > 0 || common.cooldown > 0.0 {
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
        play.mix = self.lasting.mixer.admit(is_protected, burst);
    }

    fn tick(&mut self, Slot { play, runs, .. }: &mut Slot) {
        if play.fade <= 0.0 {
            *self.stop_count += 1;
            return self.finished.push(play.id);
        }
        let before = runs.len();
        runs.retain_mut(|run| self.tick_run(run, play) == Life::Running);
        *self.run_count -= before - runs.len();
        if runs.is_empty() && self.now.is_past(play.ends, play.hit.ignore_pause) {
            self.finished.push(play.id);
        }
    }

    fn tick_run(&mut self, run: &mut Run, play: &mut Play) -> Life {
        let life = match run.status {
            Status::Delayed => Life::Running,
            Status::Refused => Life::Over,
            Status::Running if self.step.paused && !play.hit.ignore_pause => {
                let (spec, mut frame) = run.frame(play, self.inputs, self.lasting);
                spec.effect.hold(&mut frame, self.totals);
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
            Life::Launched => {
                let mode = usize::from(run.spec.common.time_mode == TimeMode::Game);
                let end = self.now.of(play.hit.ignore_pause)[mode] + f64::from(run.spec.common.duration);
                play.ends[mode] = play.ends[mode].max(end);
            }
        }
        life
    }
}

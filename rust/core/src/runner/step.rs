//! One frame of every play: its runs age, the limits choose which runs start, and the running ones add to the totals.

use super::aimer::Aimer;
use super::journal::{Journal, Tick, launches};
use super::limits::{Limits, Start};
use super::open_group::OpenGroup;
use super::plays::Slot;
use super::run::{Method, Run, Status};
use super::state::{FrameTime, Pending, Runner, Tally};
use crate::effect::{Follows, Life, PlayOn};
use crate::ids::PlayId;
use crate::ink::Exposure;
use crate::inputs::Inputs;
use crate::mixer::PlayMix;
use crate::play::{LOOP_FADE, Play};
use crate::shared::SharedState;
use crate::time::Clock;
use crate::totals::Totals;

/// Which plays are ticked.
pub(super) enum Wave<'a> {
    All,
    /// Child plays that have begun within the frame.
    Only(&'a [PlayId]),
}

/// The fields of the runner that ticks read and write, borrowed separately from the table of plays.
struct Ticker<'a> {
    time: &'a FrameTime,
    inputs: &'a Inputs,
    shared: &'a mut SharedState,
    totals: &'a mut Totals,
    tally: &'a mut Tally,
    pending: &'a mut Pending,
    journal: Option<&'a mut Journal>,
}

impl Runner {
    pub(super) fn run_plays(&mut self, aimer: &mut dyn Aimer) {
        self.time.now.advance(self.time.step);
        self.time.seconds = self.time.step.per_clock();
        if std::mem::replace(&mut self.tally.stops_seen, self.tally.stop_count) != self.tally.stop_count {
            self.plays.wake_all();
        }
        self.count_down_delays(aimer);
        self.pending.following.dedup();
        for id in self.pending.following.drain(..) {
            let Some(Slot { play, .. }) = self.plays.get_mut(id) else { continue };
            // A pool hides a node and moves it far away.
            play.is_target_gone = play.hit.target.is_some_and(|target| !aimer.is_shown(target));
            aim_again(play, aimer);
        }
        self.run_wave(Wave::All);
        self.run_groups(aimer);
        self.end_rests();
    }

    /// Counts down each play's `delay`. When a delay ends, the hit is aimed again at where its target is now.
    fn count_down_delays(&mut self, aimer: &mut dyn Aimer) {
        self.pending.delayed.retain_mut(|(id, is_new)| {
            let Some(Slot { play, .. }) = self.plays.get_mut(*id) else { return false };
            if (!self.time.step.paused || play.hit.ignore_pause) && !std::mem::take(is_new) {
                play.hit.delay -= self.time.step.real;
            }
            if play.hit.delay > 1e-5 {
                return true;
            }
            play.hit.delay = 0.0;
            aim_again(play, aimer);
            false
        });
    }

    /// Shows the start of each entrance queued after this frame's pass, so that its target doesn't appear too early.
    pub fn show_new_entrances(&mut self) {
        let has_entrances = !self.pending.entering.is_empty();
        for id in self.pending.entering.drain(..) {
            let Some(Slot { play, runs, .. }) = self.plays.get_mut(id) else { continue };
            for run in runs.iter_mut().filter(|run| run.spec.facts.shows_early) {
                run.call(Method::Wait, play, &self.inputs, &mut self.shared, &mut self.totals);
            }
        }
        if has_entrances {
            self.totals.nodes.merge_tints();
        }
    }

    /// Ages and ticks the plays of `wave`. A play that has to wait for the limits' decision is ticked after all others.
    pub(super) fn run_wave(&mut self, wave: Wave) {
        let (step, ended_before) = (self.time.step, self.tally.finished.len());
        let Self { plays, limits, time, inputs, shared, totals, tally, pending, journal, .. } = self;
        let mut ticker = Ticker { time, inputs, shared, totals, tally, pending, journal: journal.as_deref_mut() };
        let is_calm = !step.paused && !time.was_hit_stopped && time.was_frozen.is_empty() && ticker.journal.is_none();
        let mut visit = |slot: &mut Slot| {
            if is_calm && slot.is_steady() {
                return ticker.tick_steady(slot);
            }
            if !slot.play.has_started && slot.play.hit.delay == 0.0 && (!step.paused || slot.play.hit.ignore_pause) {
                ticker.mix(slot);
            }
            if age(slot, time, limits) {
                ticker.pending.waiting.push(slot.play.id);
            } else {
                ticker.tick(slot);
            }
        };
        match wave {
            Wave::All => plays.each_due(time.now, visit),
            Wave::Only(ids) => ids.iter().for_each(|&id| plays.get_mut(id).into_iter().for_each(&mut visit)),
        }
        limits.decide(|start, cause| {
            if let Some(slot) = plays.get_mut(start.play) {
                slot.runs[start.run].status = Status::Refused;
                let effect = slot.runs[start.run].spec.key;
                ticker.journal.iter_mut().for_each(|journal| journal.note(slot.play.root, effect, cause, Some(0.0)));
            }
        });
        for index in 0..ticker.pending.waiting.len() {
            if let Some(slot) = plays.get_mut(ticker.pending.waiting[index]) {
                ticker.tick(slot);
            }
        }
        pending.waiting.clear();
        self.remove_finished(ended_before);
    }
}

/// Moves a play's place to where its target is now, and looks again at how its views see that place.
fn aim_again(play: &mut Play, aimer: &mut dyn Aimer) {
    let on_target = (!play.is_target_gone).then(|| aimer.aim(&play.hit, &PlayOn::Target)).flatten();
    let has_target = on_target.is_some();
    let Some((hit, in_views)) = on_target.or_else(|| aimer.aim(&play.hit.at_middle(), &PlayOn::Target)) else { return };
    if has_target && hit.place.is_some() {
        (play.hit.place, play.hit.contact) = (hit.place, hit.contact);
    }
    play.exposure = Exposure::new(&in_views);
    for seen in &mut play.in_views {
        *seen = in_views.iter().copied().find(|now| now.view == seen.view).unwrap_or(*seen);
    }
}

/// Ages a play and its runs, and starts those whose delay is over. Returns whether any has asked the limits.
fn age(slot: &mut Slot, time: &FrameTime, limits: &mut Limits) -> bool {
    let (Slot { play, runs, .. }, step, frozen) = (slot, time.step, &time.was_frozen);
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
    let mut has_asked = false;
    for (index, run) in runs.iter_mut().enumerate() {
        let stands_still = is_new || (run.spec.facts.waits_for_hit_stop && (time.was_hit_stopped || is_frozen()));
        run.info.delta = if stands_still {
            0.0
        } else {
            time.seconds[Clock::new(run.spec.common.time_mode, play.hit.ignore_pause).index()]
        };
        run.info.age += run.info.delta;
        if play.hit.is_held
            && let Some(peak) = run.spec.held_age
        {
            run.info.held_for = run.info.held_for.max(run.info.age - peak);
        }
        if run.status != Status::Delayed || run.info.age < -1e-5 {
            continue;
        }
        (run.status, run.info.age, run.info.delta, run.info.held_for) = (Status::Running, 0.0, 0.0, 0.0);
        let common = &run.spec.common;
        // At no strength, only a loop or an effect that can be held starts: the game may turn those up later.
        if play.hit.strength <= 0.0 && !run.spec.facts.loops && run.spec.held_age.is_none() {
            run.status = Status::Refused;
        } else if common.max_per_frame > 0 || common.cooldown > 0.0 {
            let nearness = run.spec.facts.nearness(&play.hit);
            let strength = common.strength * play.hit.strength * nearness;
            let rank = run.spec.effect.rank(strength, common.duration * nearness, run.in_view(play));
            limits.ask(Start::new(run.limit_key(play), rank, play.id, index, common));
            has_asked = true;
        }
    }
    has_asked
}

impl Ticker<'_> {
    /// Asks the mixer for a new play's `PlayMix`, which all effects of the play share.
    fn mix(&mut self, Slot { play, runs, .. }: &mut Slot) {
        let ink_of = |run: &Run| {
            let common = &run.spec.common;
            Some((run.spec.effect.ink(common.strength * play.hit.strength, common.duration)?, *run.in_view(play)))
        };
        let burst = || runs.iter().filter_map(ink_of).reduce(|(all, in_view), (ink, _)| (all.merge(ink), in_view));
        let is_protected = play.hit.target.is_some_and(|target| self.inputs.protected.contains(&target));
        let is_heros_blow =
            !is_protected && play.hit.source.is_some_and(|source| self.inputs.protected.contains(&source));
        play.mix = PlayMix { is_heros_blow, ..self.shared.mixer.admit(is_protected, burst) };
    }

    /// The fast path for a steady play, on a frame with no pause, hit-stop, freeze or debugger. Gives the same result
    /// as [`age`] followed by [`Self::tick`]. Most of a crowd's plays take this path.
    #[inline(always)]
    fn tick_steady(&mut self, slot: &mut Slot) {
        let (Slot { play, runs, .. }, mut has_ended) = (&mut *slot, false);
        for run in runs.iter_mut() {
            run.info.delta = self.time.seconds[Clock::new(run.spec.common.time_mode, play.hit.ignore_pause).index()];
            run.info.age += run.info.delta;
            let life = run.call(Method::Tick, play, self.inputs, self.shared, self.totals);
            run.info.count = run.info.count.saturating_add(1);
            if life != Life::Running {
                self.note_life(life, run, play);
                (run.status, has_ended) = (Status::after(life), true);
            }
        }
        if has_ended {
            self.remove_ended_runs(slot);
        }
    }

    /// Removes the runs that are over, and notes the play as finished if nothing of it is left.
    fn remove_ended_runs(&mut self, slot: &mut Slot) {
        let before = slot.runs.len();
        slot.runs.retain(|run| run.status != Status::Over);
        self.tally.run_count -= before - slot.runs.len();
        if slot.is_over(self.time.now) {
            self.tally.finished.push(slot.play.id);
        }
    }

    /// Ticks each run of a play that has been aged. A stopped play that has faded out ends here.
    #[inline(never)]
    fn tick(&mut self, slot: &mut Slot) {
        let Slot { play, runs, .. } = slot;
        if play.fade <= 0.0 {
            self.tally.stop_count += 1;
            return self.tally.finished.push(play.id);
        }
        let is_followed = self.journal.as_ref().is_some_and(|journal| journal.follows(play.root));
        for run in runs.iter_mut() {
            let life = if is_followed { self.tick_followed(run, play) } else { self.tick_run(run, play) };
            if life != Life::Running {
                run.status = Status::after(life);
            }
        }
        if play.hit.is_held {
            self.pending.looped_on.extend(play.hit.target);
        }
        self.remove_ended_runs(slot);
    }

    /// [`Self::tick_run`] for a play that the debugger follows.
    #[cold]
    fn tick_followed(&mut self, run: &mut Run, play: &mut Play) -> Life {
        let launches = launches(self.totals, run.spec.facts.guarded).map_or(0, |(count, _)| count);
        let (count, held_back) = (run.info.count, self.shared.mixer.held_back);
        let life = self.tick_run(run, play);
        if let Some(journal) = self.journal.as_mut().filter(|_| run.info.count > count) {
            let tick = Tick { launches, was_mixed: self.shared.mixer.held_back != held_back };
            journal.note_tick((run, play), tick, self.totals, &self.inputs.settings);
        }
        life
    }

    /// Calls the method of the effect that fits the run's status, and returns whether the run goes on.
    #[inline(always)]
    fn tick_run(&mut self, run: &mut Run, play: &mut Play) -> Life {
        let mut call = |method, run: &mut Run| run.call(method, play, self.inputs, self.shared, self.totals);
        let life = match run.status {
            Status::Delayed if run.spec.facts.shows_early => call(Method::Wait, run),
            Status::Delayed => Life::Running,
            Status::Refused | Status::Over => Life::Over,
            Status::Running if run.spec.facts.loops && play.released_for >= LOOP_FADE => Life::Over,
            Status::Running | Status::Resting if self.time.step.paused && !play.hit.ignore_pause => {
                call(Method::Pause, run)
            }
            Status::Running | Status::Resting => {
                let life = call(Method::Tick, run);
                run.info.count = run.info.count.saturating_add(1);
                life
            }
        };
        let follows = match run.spec.facts.follows {
            Follows::Never => false,
            Follows::WhileHeld => play.hit.is_held,
            Follows::Always => true,
        };
        if follows && life == Life::Running {
            self.pending.following.push(play.id);
        }
        self.note_life(life, run, play);
        life
    }

    /// Acts on the result of a tick: notes a loop's target, opens a group, or makes the play last for its particles.
    #[inline]
    fn note_life(&mut self, life: Life, run: &Run, play: &mut Play) {
        match life {
            Life::Running if run.spec.facts.loops => self.pending.looped_on.extend(play.hit.target),
            Life::Running | Life::Resting | Life::Over => {}
            Life::Opened => {
                play.open_groups += 1;
                self.pending.new_groups.extend(OpenGroup::new(play, run));
            }
            Life::Launched => {
                let mode = run.spec.common.time_mode as usize;
                let end = self.time.now.of(play.hit.ignore_pause)[mode] + f64::from(run.spec.common.duration);
                play.ends[mode] = play.ends[mode].max(end);
            }
        }
    }
}

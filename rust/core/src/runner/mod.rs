//! Runs plays: queue, limits, running effects, totals.

mod limits;
mod plays;
mod run;
mod stop;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use limits::Limits;
pub use plays::MAX_PLAYS;
use plays::Plays;
use run::{Run, Stage};

use crate::effect::{Life, Scope, Spec};
use crate::flash_guard::FlashGuard;
use crate::ids::{NodeId, PlayId, ViewSet};
use crate::play::{Hit, Sight};
use crate::settings::Settings;
use crate::time::{Clock, Step, TimeMode};
use crate::totals::Totals;

/// How many effects can wait or run at once.
pub const MAX_RUNS: usize = 1 << 18;

/// A frame is [`Runner::advance`], then any custom effects, then [`Runner::settle`].
pub struct Runner {
    pub settings: Settings,
    pub totals: Totals,
    pub guard: FlashGuard,
    /// Plays that have ended. The caller empties it.
    pub finished: Vec<PlayId>,
    /// The targets of looping effects, which the caller should check are still there.
    pub watched: Vec<NodeId>,
    plays: Plays,
    runs: Vec<Run>,
    limits: Limits,
    frozen: FxHashSet<NodeId>,
    rng: fastrand::Rng,
    seed: u64,
}

impl Runner {
    pub fn new(seed: u64) -> Self {
        Self {
            settings: Settings::default(),
            totals: Totals::default(),
            guard: FlashGuard::default(),
            finished: Vec::new(),
            watched: Vec::new(),
            plays: Plays::default(),
            runs: Vec::new(),
            limits: Limits::default(),
            frozen: FxHashSet::default(),
            rng: fastrand::Rng::with_seed(seed),
            seed,
        }
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.rng.seed(seed);
        self.totals.views.iter_mut().for_each(|view| view.trauma.rewind());
    }

    /// Queues `specs` for the next frame. Returns `None` when a capacity is full.
    pub fn play<'a>(
        &mut self,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        sights: &[Sight],
    ) -> Option<PlayId> {
        if self.runs.len() >= MAX_RUNS {
            return None;
        }
        let mut views = ViewSet::default();
        sights.iter().for_each(|sight| views.insert(sight.view));
        let play = self.plays.insert(hit, views)?;
        let first = [sights.first().copied().unwrap_or_default()];
        for spec in specs {
            // All views of a play share the seed, so that they show the same thing.
            let seed = self.rng.u64(..);
            let sights = match spec.effect.scope() {
                _ if spec.common.strength * play.hit.strength <= 0.0 => continue,
                Scope::Target if !play.hit.drawable => continue,
                Scope::Place if play.hit.place.is_none() => continue,
                Scope::View => sights,
                _ => &first,
            };
            play.runs += sights.len() as u32;
            self.runs.extend(sights.iter().map(|&sight| Run::new(spec, play.id, sight, seed)));
        }
        Some(play.id)
    }

    pub fn is_playing(&self, id: PlayId) -> bool {
        self.plays.get(id).is_some()
    }

    pub fn play_count(&self) -> usize {
        self.plays.len()
    }

    pub fn is_idle(&self) -> bool {
        self.plays.len() == 0 && self.totals.views.iter().all(|view| view.trauma.total() == 0.0)
    }

    /// Counts idle time toward cooldowns and the flash guard, so that neither needs frames.
    pub fn rest(&mut self, seconds: f32) {
        self.limits.advance(seconds);
        self.guard.rest(seconds);
    }

    /// Moves time on, starts what is due, and has every running effect add to fresh totals.
    pub fn advance(&mut self, step: Step) {
        let was_hit_stopped = self.totals.time.hit_stopped;
        self.frozen.clear();
        self.frozen.extend(&self.totals.frozen);
        self.totals.clear();
        self.watched.clear();
        for view in &mut self.totals.views {
            view.trauma.advance(step, &view.tuning);
        }
        self.totals.number_slots.advance(step);
        self.limits.advance(step.real);
        self.age_plays(step);
        self.age_runs(step, was_hit_stopped);
        self.tick_runs(step.paused);
        let done = |play: &plays::Play| play.runs == 0 && play.tails.iter().all(|&tail| tail <= 1e-5);
        self.plays.remove_where(&mut self.finished, done);
    }

    /// Turns the sums into what is shown: shake from trauma, and flashes within the guard.
    pub fn settle(&mut self, step: Step) {
        for view in &mut self.totals.views {
            view.settle(self.seed, step.paused, self.settings.shake);
        }
        self.guard.advance(step.real, self.settings.flash_guard);
        self.guard.soften_screens(&mut self.totals.views);
    }

    fn age_plays(&mut self, step: Step) {
        let mut faded = false;
        for play in self.plays.iter_mut() {
            if !step.paused || play.hit.ignore_pause {
                play.tails = [play.tails[0] - step.real, play.tails[1] - step.game];
            }
            play.fade -= play.fade_rate * step.real;
            faded |= play.fade <= 0.0;
        }
        if faded {
            self.end_where(|play| play.fade <= 0.0);
        }
    }

    fn age_runs(&mut self, step: Step, hit_stopped: bool) {
        let seconds = step.per_clock();
        for (index, run) in self.runs.iter_mut().enumerate() {
            let Some(play) = self.plays.get(run.play) else { continue };
            if step.paused && !play.hit.ignore_pause {
                continue;
            }
            let (common, effect) = (&run.spec.common, &run.spec.effect);
            let stopped = hit_stopped || play.hit.target.is_some_and(|target| self.frozen.contains(&target));
            if run.stage != Stage::New && !(stopped && effect.waits_for_hit_stop()) {
                run.age += seconds[Clock::new(common.time_mode, play.hit.ignore_pause).index()];
            }
            if matches!(run.stage, Stage::Running | Stage::Over) {
                continue;
            }
            if run.age < -1e-5 {
                run.stage = Stage::Waiting;
                continue;
            }
            (run.stage, run.age) = (Stage::Running, 0.0);
            if common.max_per_frame > 0 || common.cooldown > 0.0 {
                let rank = effect.rank(common.strength * play.hit.strength, common, &run.sight);
                self.limits.bid(run.gate(), rank, index, common);
            }
        }
        self.limits.decide(|index| self.runs[index].stage = Stage::Over);
    }

    fn tick_runs(&mut self, paused: bool) {
        let Self { plays, settings, totals, watched, .. } = self;
        self.runs.retain_mut(|run| {
            let Some(play) = plays.get_mut(run.play) else { return false };
            let life = match run.stage {
                Stage::New | Stage::Waiting => Life::Running,
                Stage::Over => Life::Over,
                Stage::Running if paused && !play.hit.ignore_pause => {
                    run.with_frame(play, settings, |spec, frame| spec.effect.hold(frame, totals));
                    Life::Running
                }
                Stage::Running => {
                    let life = run.with_frame(play, settings, |spec, frame| spec.effect.tick(frame, totals));
                    run.count = run.count.saturating_add(1);
                    life
                }
            };
            match life {
                Life::Running if run.spec.effect.loops() => watched.extend(play.hit.target),
                Life::Running => {}
                Life::Over => play.runs -= 1,
                Life::Launched => {
                    let tail = &mut play.tails[usize::from(run.spec.common.time_mode == TimeMode::Game)];
                    *tail = tail.max(run.spec.common.duration);
                    play.runs -= 1;
                }
            }
            life == Life::Running
        });
    }
}

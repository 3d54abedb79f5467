//! Runs plays. It reads the [`Inputs`], keeps the [`Lasting`] state, and gives each frame's [`Totals`].

mod aimer;
mod groups;
mod hold;
pub mod journal;
mod limits;
mod plays;
mod run;
mod step;
mod stop;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use aimer::{Aimer, NoScene};
use groups::OpenGroup;
use journal::{Cause, Journal};
use limits::Limits;
pub use plays::MAX_PLAYS;
use plays::{Now, Plays, Slot, is_part};
use run::Run;

use crate::effect::{Scope, Spec};
use crate::effects::custom::{Addition, CustomCall};
use crate::flash_guard::FlashGuard;
use crate::ids::{NodeId, PlayId, ViewId, ViewSet};
use crate::ink::Exposure;
use crate::inputs::Inputs;
use crate::lasting::Lasting;
use crate::mixer::HeldBack;
use crate::play::{Caption, Hit, HitInView};
use crate::time::{Clock, Step};
use crate::totals::{NodeTotals, ScreenTotals, Totals};

/// How many effects can wait or run at once.
pub const MAX_RUNS: usize = 1 << 18;

/// Which plays a step is for.
enum Wave<'a> {
    All,
    /// Parts that have begun within the frame.
    Only(&'a [PlayId]),
}

/// A frame is [`Runner::advance`], then any custom effects, then [`Runner::settle`].
pub struct Runner {
    pub inputs: Inputs,
    pub journal: Option<Box<Journal>>,
    lasting: Lasting,
    totals: Totals,
    guard: FlashGuard,
    plays: Plays,
    run_count: usize,
    limits: Limits,
    /// Plays that have ended, and that the caller hasn't been told of.
    finished: Vec<PlayId>,
    /// Plays whose starts wait for the limits on this frame.
    waiting: Vec<PlayId>,
    stop_count: u64,
    /// That count on the frame before.
    stops_seen: u64,
    now: Now,
    /// This frame's, and whether the one before was in a hit-stop.
    step: Step,
    was_hit_stopped: bool,
    groups: Vec<OpenGroup>,
    /// The plays that wait for their own delay, each with whether no frame has seen it.
    delayed: Vec<(PlayId, bool)>,
    /// The plays with an entrance that have come since the last frame.
    entering: Vec<PlayId>,
    /// The targets of loops and of held plays.
    looped_on: Vec<NodeId>,
    /// The nodes that were frozen on the frame before.
    was_frozen: FxHashSet<NodeId>,
    rng: fastrand::Rng,
    seed: u64,
}

impl Runner {
    pub fn new(seed: u64) -> Self {
        Self {
            inputs: Inputs::default(),
            journal: None,
            lasting: Lasting::default(),
            totals: Totals::default(),
            guard: FlashGuard::default(),
            plays: Plays::default(),
            run_count: 0,
            limits: Limits::default(),
            finished: Vec::new(),
            waiting: Vec::new(),
            stop_count: 0,
            stops_seen: 0,
            now: Now::default(),
            step: Step::default(),
            was_hit_stopped: false,
            groups: Vec::new(),
            delayed: Vec::new(),
            entering: Vec::new(),
            looped_on: Vec::new(),
            was_frozen: FxHashSet::default(),
            rng: fastrand::Rng::with_seed(seed),
            seed,
        }
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.rng.seed(seed);
        self.lasting.traumas().for_each(|(_, trauma)| trauma.rewind());
        self.rewind_mixer();
    }

    /// Has the next play count as the first after a calm.
    pub fn rewind_mixer(&mut self) {
        self.lasting.mixer.rewind();
        (self.lasting.combos, self.lasting.last_choices) = Default::default();
    }

    /// Queues `specs` for the next frame. Returns `None` when a capacity is full.
    pub fn play<'a>(
        &mut self,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        in_views: &[HitInView],
    ) -> Option<PlayId> {
        self.queue(specs, hit, in_views, None)
    }

    fn queue<'a>(
        &mut self,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        in_views: &[HitInView],
        root: Option<PlayId>,
    ) -> Option<PlayId> {
        if self.run_count >= MAX_RUNS {
            return None;
        }
        let mut views = ViewSet::default();
        in_views.iter().for_each(|in_view| views.insert(in_view.view));
        let Slot { play, runs, .. } = self.plays.insert(hit, views, root)?;
        play.exposure = Exposure::new(in_views);
        let first = [in_views.first().copied().unwrap_or_default()];
        // A hold at no strength may be turned up later.
        let strength = if play.hit.is_held || root.is_some() { 1.0 } else { play.hit.strength };
        let mut shows_early = false;
        self.journal.iter_mut().for_each(|journal| journal.begin(play.id));
        for spec in specs {
            // All views of a play share the seed, so that they show the same thing.
            let (seed, scope) = (self.rng.u64(..), spec.effect.scope());
            let is_far = play.hit.nearness < 1.0 && spec.effect.fades_with_distance();
            let nearness = if is_far { play.hit.nearness } else { 1.0 };
            let lack = match scope {
                _ if nearness <= 0.0 => Some(Cause::Distance),
                _ if spec.common.strength * strength <= 0.0 => Some(Cause::NoStrength),
                Scope::Target if play.hit.target.is_none() => Some(Cause::NoTarget),
                Scope::Place if play.hit.place.is_none() => Some(Cause::NoPlace),
                Scope::View if in_views.is_empty() => Some(Cause::NoView),
                _ => None,
            };
            if let Some(cause) = lack {
                self.journal.iter_mut().for_each(|journal| journal.note(play.root, spec.key, cause, Some(0.0)));
                continue;
            }
            let in_views = if scope == Scope::View { in_views } else { &first };
            let clock = Clock::new(spec.common.time_mode, play.hit.ignore_pause);
            runs.extend(in_views.iter().map(|&in_view| Run::new(spec, scope, clock, in_view, nearness, seed)));
            shows_early |= spec.effect.shows_early();
        }
        self.entering.extend((shows_early && root.is_none()).then_some(play.id));
        self.delayed.extend((play.hit.delay > 0.0).then_some((play.id, true)));
        self.run_count += runs.len();
        Some(play.id)
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    pub fn trauma(&self, view: ViewId) -> f32 {
        self.lasting.trauma(view).total()
    }

    pub fn set_trauma(&mut self, view: ViewId, trauma: f32, ignore_pause: bool) {
        self.lasting.trauma_mut(view).set(trauma, ignore_pause);
    }

    pub fn is_playing(&self, id: PlayId) -> bool {
        self.plays.get(id).is_some()
    }

    /// For a live play, how much of it fades in a second. It is 0 unless the play has been stopped.
    pub fn fade_rate(&self, id: PlayId) -> Option<f32> {
        self.plays.get(id).map(|slot| slot.play.fade_rate)
    }

    /// Goes up whenever a play is stopped, so that what was drawn for it can be looked for just then.
    pub fn stop_count(&self) -> u64 {
        self.stop_count
    }

    pub fn held_back(&self) -> HeldBack {
        self.lasting.mixer.held_back
    }

    pub fn play_count(&self) -> usize {
        self.plays.len() - self.plays.part_count
    }

    pub fn is_idle(&self) -> bool {
        self.plays.len() == 0 && self.lasting.is_calm() && !self.guard.is_busy() && self.totals.custom_calls.is_empty()
    }

    /// Whether a play keeps a copy of `target` for its effects.
    pub fn lingers(&self, target: NodeId) -> bool {
        self.plays.on(target).any(|slot| slot.play.hit.lingers)
    }

    /// What is laid over the copy that lingers for `target`. `None` once there is nothing left to show.
    pub fn lingering(&self, target: NodeId) -> Option<NodeTotals> {
        let totals =
            self.totals.nodes.get(target).copied().filter(|totals| totals.is_visible() || totals.hidden_steadily > 0.0);
        // A play from a timer comes after the frame's pass, and its target may be gone before the next.
        totals.or_else(|| self.plays.on(target).any(|slot| !slot.play.has_started).then(NodeTotals::default))
    }

    /// The plays that have ended since this was last asked.
    pub fn take_finished(&mut self) -> impl Iterator<Item = PlayId> {
        self.finished.drain(..).filter(|&id| !is_part(id))
    }

    /// The calls that custom effects are due, in order.
    pub fn take_custom_calls(&mut self) -> Vec<CustomCall> {
        std::mem::take(&mut self.totals.custom_calls)
    }

    /// Takes what a custom effect has made of its `call`.
    pub fn add(&mut self, call: &CustomCall, addition: Addition) {
        match addition {
            _ if !self.is_playing(call.play) => {}
            Addition::End => self.end_run(call.play, call.run),
            Addition::Launch(spec, caption) => self.launch_for(call, &spec, caption),
            _ => call.add(addition, &self.inputs.settings, &mut self.lasting, &mut self.totals),
        }
    }

    /// Starts particles on this frame, and has the custom effect's play last for them.
    fn launch_for(&mut self, call: &CustomCall, spec: &Rc<Spec>, caption: Option<Caption>) {
        let (hit, seed) = (
            Hit { caption: caption.or(call.hit.caption.clone()), is_held: false, ..call.hit.clone() },
            self.rng.u64(..),
        );
        let Some(part) = self.play_part(call.play, [spec], hit, &[call.in_view], 1.0, seed) else { return };
        self.plays.get_mut(part).into_iter().for_each(|slot| slot.play.views = call.views);
        self.run_wave(Wave::Only(&[part]));
        let ends = self.plays.get(part).map_or([0.0; 2], |slot| slot.play.ends);
        if let Some(Slot { play, .. }) = self.plays.get_mut(call.play) {
            play.ends = [0, 1].map(|clock| play.ends[clock].max(ends[clock]));
        }
    }

    /// Counts idle time toward cooldowns, the mixer and the flash guard, so that none of them needs frames.
    pub fn rest(&mut self, seconds: f32) {
        self.limits.advance(seconds);
        self.lasting.rest(seconds, &self.inputs);
        self.guard.rest(seconds);
    }

    /// Moves time on, starts what is due, and has every running effect add to fresh totals.
    pub fn advance(&mut self, step: Step) {
        self.advance_in(&mut NoScene, step);
    }

    /// The same, with a scene in which to aim what starts later than its call.
    pub fn advance_in(&mut self, aimer: &mut dyn Aimer, step: Step) {
        (self.step, self.was_hit_stopped) = (step, self.totals.time.hit_stopped);
        self.entering.clear();
        self.was_frozen.clear();
        self.was_frozen.extend(&self.totals.frozen);
        self.totals.clear();
        self.looped_on.clear();
        self.lasting.advance(step, &self.inputs);
        self.limits.advance(step.real);
        self.run_plays(aimer);
    }

    /// Turns the sums into what is shown: shake from trauma, and flashes within the guard.
    ///
    /// `coverage` gives the part of its view that a target covers, if that is known, and is told whether it is in 3D.
    pub fn settle(&mut self, step: Step, coverage: impl FnMut(NodeId, bool) -> Option<f32>) {
        let settings = self.inputs.settings;
        self.lasting.traumas().for_each(|(view, _)| _ = self.totals.view(view));
        for (view, totals) in (0..).map(ViewId).zip(&mut self.totals.views) {
            let camera = self.inputs.camera(view);
            let trauma = self.lasting.trauma(view);
            let shake = trauma.shake(&camera.shake, self.seed, step.paused);
            totals.settle(shake, trauma.size(&camera.shake, step.paused), &camera, settings.shake);
            if self.inputs.overlays.contains(view) {
                totals.screen = ScreenTotals::default();
            }
        }
        self.totals.merge_properties();
        self.totals.nodes.merge_tints();
        if settings.flash_guard {
            self.guard.soften(step.real, &mut self.totals, coverage);
        } else {
            self.guard.rest(step.real);
        }
    }
}

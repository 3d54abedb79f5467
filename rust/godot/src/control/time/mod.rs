//! Hit-stop and slow motion.
//!
//! The engine reads its time scale and its tick rate once, as a frame starts. Impact writes its own values just before
//! that, and puts the game's back just after. So the game's code always finds its own values, and may change them at
//! any time. `impact_core::tick_clock` chooses the values.
//!
//! A game has one clock, however many servers it runs, and a stop has to end well after its server is freed. So this
//! state belongs to no server, and has callbacks of its own while it has work.

mod frame_edges;
mod hidden_tick;
mod presses;

use std::cell::{Cell, RefCell};

use godot::classes::{Camera2D, Engine, InputEvent, Time};
use godot::prelude::*;
use impact_core::tick_clock::{FrameOutcome, FramePlan, Speed, TickClock};
use impact_core::totals::TimeTotals;

use super::callbacks::{Phase, SwitchedOff};
use super::input::changes_of_input;
use crate::convert::with_descendants;
use crate::scene::cameras::camera_group;
use crate::scene::views::all_viewports;
use frame_edges::{Edge, FrameEdges};
use hidden_tick::HiddenTick;
use presses::Presses;

thread_local! {
    /// `None` while the engine runs by itself.
    static STEERING: RefCell<Option<Box<Steering>>> = const { RefCell::new(None) };
    /// The clock from the previous [`Steering`], so that the next one can correct its leftover error.
    static LAST_CLOCK: Cell<TickClock> = Cell::default();
    /// The plan that the engine has read for this frame, while Impact steers.
    static THIS_FRAME: Cell<Option<Planned>> = const { Cell::new(None) };
}

/// The time scale of this frame's deltas: the game's own, with hit-stop and slow motion.
pub fn effective_scale() -> f64 {
    THIS_FRAME.get().map_or_else(|| Engine::singleton().get_time_scale(), |frame| frame.plan.scale)
}

/// The fraction of the game's own speed that Impact's effects leave on this frame. It is 0 in any hit-stop.
pub fn slowed_to() -> f32 {
    THIS_FRAME.get().map_or(1.0, |frame| frame.slowed_to)
}

/// Corrects this frame's `delta` to the intended game speed. The frames that end a stop have an uneven time scale.
pub fn evened(delta: f64) -> f64 {
    let frame = THIS_FRAME.get().filter(|frame| frame.plan.scale > 0.0);
    frame.map_or(delta, |Planned { speed, plan, .. }| delta * (speed.scale * speed.pace / plan.scale))
}

/// Sets the time scale that the effects of `server` want from the next frame on. Call it after the game's `_process`.
pub fn ask(server: InstanceId, time: TimeTotals, tree: &Gd<SceneTree>, may_delay_ticks: bool) {
    let is_asking = time.scale_unpaused() < 1.0;
    if is_asking && STEERING.with_borrow(Option::is_none) {
        STEERING.set(Some(Box::new(Steering::new(tree))));
    }
    steer(|steering| {
        steering.asked.retain(|(other, _)| *other != server);
        steering.asked.extend(is_asking.then_some((server, time)));
        steering.may_delay_ticks = may_delay_ticks;
        steering.end_process();
    });
}

/// Calls `work` with the steering. Returns `None` if there is none, or if it is already borrowed.
fn steer<R>(work: impl FnOnce(&mut Steering) -> R) -> Option<R> {
    STEERING.with(|steering| steering.try_borrow_mut().ok()?.as_deref_mut().map(work))
}

fn on_edge(edge: Edge) {
    match edge {
        Edge::BeforeFrame => _ = steer(Steering::write_plan),
        Edge::Input(event) => _ = steer(|steering| steering.let_input_pass(&event)),
        Edge::FrameGoesOn => _ = steer(Steering::put_off_plan),
        Edge::InFrame => steer(Steering::begin_frame).flatten().iter().for_each(reset_interpolation),
        Edge::PhysicsTick => _ = steer(Steering::note_tick),
        Edge::Process if steer(Steering::end_ticks) == Some(false) => {}
        Edge::Process | Edge::Quit => {
            THIS_FRAME.take();
            STEERING.take().into_iter().for_each(|steering| steering.end());
        }
    }
}

/// The engine's settings that Impact overrides.
#[derive(Clone, Copy)]
struct EngineValues {
    scale: f64,
    rate: i32,
    jitter_fix: f64,
}

/// A frame's plan, and the speed that it was made for.
#[derive(Clone, Copy)]
struct Planned {
    speed: Speed,
    plan: FramePlan,
    /// See [`slowed_to`].
    slowed_to: f32,
}

/// Controls the engine's time scale and tick rate. It exists only while a hit-stop or a slow motion needs it.
struct Steering {
    tree: Gd<SceneTree>,
    edges: FrameEdges,
    clock: TickClock,
    /// What each server's effects ask for. The lowest wins.
    asked: Vec<(InstanceId, TimeTotals)>,
    may_delay_ticks: bool,
    /// The game's values and Impact's values, while the engine holds Impact's.
    swapped: Option<(EngineValues, EngineValues)>,
    planned: Option<Planned>,
    /// The number of the latest frame.
    frame: u64,
    /// The engine's count of physics ticks, as of the latest `end_ticks`.
    ticks_before: u64,
    /// The start of the latest frame, in microseconds.
    started_at: Option<u64>,
    /// The unscaled length of the latest frame.
    seconds: f64,
    hidden_tick: Option<HiddenTick>,
    presses: Presses,
    /// The scripts whose `_process` is skipped for a frame, because a held action reads as released. See `presses.rs`.
    skipped_scripts: SwitchedOff,
}

impl Steering {
    fn new(tree: &Gd<SceneTree>) -> Self {
        let (engine, mut clock) = (Engine::singleton(), LAST_CLOCK.get());
        clock.start(engine.get_physics_ticks_per_second(), engine.get_physics_interpolation_fraction());
        let mut steering = Self {
            tree: tree.clone(),
            edges: FrameEdges::new(tree, on_edge),
            clock,
            asked: Vec::new(),
            may_delay_ticks: true,
            swapped: None,
            planned: None,
            frame: engine.get_process_frames(),
            ticks_before: engine.get_physics_frames(),
            started_at: None,
            seconds: 1.0 / 60.0,
            hidden_tick: None,
            presses: Presses::default(),
            skipped_scripts: SwitchedOff::default(),
        };
        steering.measure_frame(engine.get_time_scale());
        steering
    }

    fn end(mut self) {
        self.skipped_scripts.switch_on();
        self.restore_games_values();
        LAST_CLOCK.set(self.clock);
    }

    /// Plans the next frame, and writes its time scale and tick rate to the engine. It runs between two frames.
    fn write_plan(&mut self) {
        self.restore_games_values();
        let games = EngineValues::read();
        let (speed, seconds) = (self.wanted_speed(games), self.expected_seconds());
        let plan = if self.presses.needs_hidden_tick() {
            self.clock.plan_hidden_tick(speed, seconds)
        } else {
            self.clock.plan(speed, seconds)
        };
        let jitter_fix = if plan.needs_exact_ticks { 0.0 } else { games.jitter_fix };
        let own = EngineValues { scale: plan.scale, rate: plan.rate, jitter_fix };
        own.write_over(games);
        let slowed_to =
            if self.is_hit_stopped() || games.scale <= 0.0 { 0.0 } else { speed.scale * speed.pace / games.scale };
        (self.swapped, self.planned) = (Some((games, own)), Some(Planned { speed, plan, slowed_to: slowed_to as f32 }));
    }

    fn wanted_speed(&self, games: EngineValues) -> Speed {
        let interpolates = self.tree.is_physics_interpolation_enabled();
        let speed = Speed { pace: 1.0, scale: games.scale, rate: games.rate, interpolates };
        let fraction_of =
            |time: &TimeTotals| if self.tree.is_paused() { time.scale_in_pause } else { time.scale_unpaused() };
        let fraction = f64::from(self.asked.iter().map(|(_, time)| fraction_of(time)).fold(1.0, f32::min));
        if fraction >= 1.0 {
            speed
        } else if self.may_delay_ticks {
            // A spared node would get its steps in bursts, if the ticks were spaced out.
            let may_space = interpolates && !self.asked.iter().any(|(_, time)| time.needs_all_ticks);
            Speed { interpolates, ..Speed { interpolates: may_space, ..speed }.slowed(fraction, self.is_hit_stopped()) }
        } else {
            speed.slowed_with_all_ticks(fraction)
        }
    }

    fn is_hit_stopped(&self) -> bool {
        self.asked.iter().any(|(_, time)| time.hit_stopped)
    }

    /// Predicts the next frame's delta: the real time since the latest frame began, unless the frame rate is fixed.
    fn expected_seconds(&self) -> f64 {
        let fps = self.seconds.recip();
        let is_fixed = (fps - fps.round()).abs() < 1e-9;
        if is_fixed { self.seconds } else { self.seconds.max(self.real_seconds()) }
    }

    fn real_seconds(&self) -> f64 {
        self.started_at.map_or(0.0, |start| (Time::singleton().get_ticks_usec() - start) as f64 * 1e-6)
    }

    /// Restores the game's values before an input event, because the game's input callbacks run between frames.
    fn let_input_pass(&mut self, event: &Gd<InputEvent>) {
        self.presses.note_event(event);
        if self.swapped.is_some() {
            self.put_off_plan();
        }
    }

    /// Takes back the written plan, and queues the marker so that a new plan is written later.
    fn put_off_plan(&mut self) {
        self.restore_games_values();
        self.planned = None;
        frame_edges::queue_marker();
    }

    /// Restores the game's values once the engine has read Impact's, and hides a tick if one may come. Returns the tree
    /// if its physics interpolation has to be reset.
    fn begin_frame(&mut self) -> Option<Gd<SceneTree>> {
        let engine = Engine::singleton();
        if std::mem::replace(&mut self.frame, engine.get_process_frames()) == self.frame {
            return None;
        }
        self.restore_games_values();
        let real_seconds = self.real_seconds();
        let is_first = self.started_at.replace(Time::singleton().get_ticks_usec()).is_none();
        THIS_FRAME.set(self.planned);
        let plan = self.planned?.plan;
        // The length of the first frame is unknown, which matters only where a tick is near.
        let real_seconds = if is_first && plan.rate > 1 { f64::INFINITY } else { real_seconds };
        if self.clock.may_have_ticked(&plan, engine.get_physics_interpolation_fraction(), real_seconds) {
            self.hide_ticks();
        }
        plan.resets_interpolation.then(|| self.tree.clone())
    }

    fn hide_ticks(&mut self) {
        if self.hidden_tick.is_none() && self.planned.is_some_and(|planned| planned.plan.hides_ticks) {
            self.hidden_tick = Some(HiddenTick::begin(&mut self.tree, |callable| self.edges.owns(callable)));
        }
    }

    fn note_tick(&mut self) {
        // After a hitch of a second, a tick may come that `begin_frame` didn't predict.
        self.hide_ticks();
        if self.hidden_tick.is_some() {
            self.presses.note_hidden_tick();
        } else {
            self.presses.note_real_tick();
        }
    }

    /// Switches skipped scripts back on, and passes missed presses on. It runs after the game's `_process`.
    fn end_process(&mut self) {
        self.skipped_scripts.switch_on();
        self.presses.hand_on();
    }

    /// Ends a hidden tick, and updates the clock after the frame's ticks. Returns whether the steering can end.
    fn end_ticks(&mut self) -> bool {
        if let Some(hidden_tick) = self.hidden_tick.take() {
            hidden_tick.end(&mut self.tree);
        }
        // `_process` can't be skipped on a frame with a new press, because it would never see that press.
        if let Some(root) = self.tree.get_root().filter(|_| self.presses.has_lifted() && changes_of_input().is_empty())
        {
            with_descendants(&root.upcast())
                .into_iter()
                .for_each(|node| self.skipped_scripts.add_script(node, Phase::Process));
        }
        let engine = Engine::singleton();
        let ticks_before = std::mem::replace(&mut self.ticks_before, engine.get_physics_frames());
        let (ticks, fraction) = (self.ticks_before - ticks_before, engine.get_physics_interpolation_fraction());
        self.measure_frame(effective_scale());
        match self.planned.take() {
            Some(Planned { speed, plan, .. }) => {
                self.clock.finish_frame(speed, &plan, FrameOutcome { seconds: self.seconds, ticks, fraction });
            }
            None => self.clock.start(engine.get_physics_ticks_per_second(), fraction),
        }
        if self.asked.is_empty() && !self.presses.is_empty() {
            // No server may be left to do this after the game's `_process`.
            let hand_on = Callable::from_fn("Impact's clock", |_| _ = steer(Steering::end_process));
            self.tree.create_timer(0.0).map(|mut timer| timer.connect("timeout", &hand_on));
        }
        let is_done = self.asked.is_empty() && self.clock.is_idle() && self.presses.is_empty();
        if !is_done {
            self.edges.ask_for_next_frame();
        }
        is_done
    }

    /// Computes the frame's unscaled length from its process delta and the time `scale`.
    fn measure_frame(&mut self, scale: f64) {
        let seconds = self.tree.get_root().map_or(0.0, |root| root.get_process_delta_time()) / scale;
        if seconds.is_normal() && seconds > 0.0 {
            self.seconds = seconds;
        }
    }

    /// Puts the game's values back. A value that the game has written in the meantime, from a notification, is kept.
    fn restore_games_values(&mut self) {
        if let Some((games, own)) = self.swapped.take() {
            games.write_over(own);
        }
    }
}

impl EngineValues {
    fn read() -> Self {
        let engine = Engine::singleton();
        Self {
            scale: engine.get_time_scale(),
            rate: engine.get_physics_ticks_per_second(),
            jitter_fix: engine.get_physics_jitter_fix(),
        }
    }

    /// Writes each value that differs from `old`, if the engine still has the old one.
    ///
    /// While the editor suspends a game, the engine reports a scale of 0 that isn't the game's. Any plan then has a
    /// scale of 0 too, so the game's true scale is never written over.
    fn write_over(self, old: Self) {
        let (mut engine, present) = (Engine::singleton(), Self::read());
        if self.scale != old.scale && present.scale == old.scale {
            engine.set_time_scale(self.scale);
        }
        if present.rate == old.rate {
            engine.set_physics_ticks_per_second(self.rate);
        }
        if present.jitter_fix == old.jitter_fix {
            engine.set_physics_jitter_fix(self.jitter_fix);
        }
    }
}

/// Resets physics interpolation, so that nodes are drawn at their latest tick, whatever the engine's fraction is.
fn reset_interpolation(tree: &Gd<SceneTree>) {
    // A reset moves a smoothed Camera2D on by one step, unless its speeds are 0.
    let followers = all_viewports(tree).flat_map(|viewport| camera_group(&viewport).iter_shared().collect::<Vec<_>>());
    let mut cameras: Vec<_> =
        followers.filter_map(|node| node.try_cast::<Camera2D>().ok()).map(|one| (one, [0.0; 2])).collect();
    cameras.iter_mut().for_each(swap_smoothing_speeds);
    if let Some(mut root) = tree.get_root() {
        root.reset_physics_interpolation();
    }
    cameras.iter_mut().filter(|(camera, _)| camera.is_instance_valid()).for_each(swap_smoothing_speeds);
}

fn swap_smoothing_speeds((camera, speeds): &mut (Gd<Camera2D>, [f32; 2])) {
    let own = [camera.get_position_smoothing_speed(), camera.get_rotation_smoothing_speed()];
    let [position, rotation] = std::mem::replace(speeds, own);
    camera.set_position_smoothing_speed(position);
    camera.set_rotation_smoothing_speed(rotation);
}

//! The runner's data, and what can be asked of it.

use rustc_hash::FxHashSet;

use super::journal::Journal;
use super::keys::Keys;
use super::limits::Limits;
use super::open_group::OpenGroup;
use super::plays::{Now, Plays, is_child};
use crate::brush::Brush;
use crate::flash_guard::FlashGuard;
use crate::hit::Hit;
use crate::ids::{NodeId, PlayId, ViewId};
use crate::inputs::Inputs;
use crate::mixer::HeldBack;
use crate::shared::SharedState;
use crate::time::{CLOCKS, Step};
use crate::totals::{NodeTotals, Totals};

/// A frame is [`Runner::advance`], then any custom effects, then [`Runner::settle`].
pub struct Runner {
    /// The binding writes `inputs` and `journal`.
    pub inputs: Inputs,
    pub journal: Option<Box<Journal>>,
    pub keys: Keys,
    /// Effects write `shared` and `totals`.
    pub(super) shared: SharedState,
    pub(super) totals: Totals,
    pub(super) guard: FlashGuard,
    pub(super) plays: Plays,
    pub(super) limits: Limits,
    pub(super) time: FrameTime,
    pub(super) tally: Tally,
    pub(super) pending: Pending,
    pub(super) rng: fastrand::Rng,
    pub(super) seed: u64,
}

/// How time passes on this frame. The runner sets this as the frame begins.
#[derive(Default)]
pub(super) struct FrameTime {
    pub now: Now,
    pub step: Step,
    /// The seconds by which each `Clock` advances on this frame.
    pub seconds: [f32; CLOCKS],
    /// Whether the frame before was in a hit-stop, and which nodes were frozen on it.
    pub was_hit_stopped: bool,
    pub was_frozen: FxHashSet<NodeId>,
}

/// The count of live runs, and a record of the plays that have ended or been stopped.
#[derive(Default)]
pub(super) struct Tally {
    pub run_count: usize,
    /// The plays that have ended since `take_finished`.
    pub finished: Vec<PlayId>,
    /// How often a play has been stopped early.
    pub stop_count: u64,
    /// `stop_count` as it was when the last frame began.
    pub stops_seen: u64,
}

/// The few plays that need more than their ticks, listed so that no frame has to search for them.
#[derive(Default)]
pub(super) struct Pending {
    pub groups: Vec<OpenGroup>,
    /// The groups that have just opened. `run_groups` moves them to `groups`.
    pub new_groups: Vec<OpenGroup>,
    /// The plays that wait for the call's `delay`. The flag is set until the first frame that could count toward it.
    pub delayed: Vec<(PlayId, bool)>,
    /// The plays queued since the last frame that have an effect with `Facts::shows_early`.
    pub entering: Vec<PlayId>,
    /// The plays whose starts wait for the limits on this frame.
    pub waiting: Vec<PlayId>,
    /// The targets of loops and of held plays, which end when their target leaves the tree.
    pub looped_on: Vec<NodeId>,
    /// The plays with an effect that follows its target. They are aimed again as the next frame begins.
    pub following: Vec<PlayId>,
}

impl Runner {
    pub fn new(seed: u64) -> Self {
        let (inputs, journal, keys, shared, totals, guard, plays, limits, time, tally, pending) = Default::default();
        let rng = fastrand::Rng::with_seed(seed);
        Self { inputs, journal, keys, shared, totals, guard, plays, limits, time, tally, pending, rng, seed }
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.rng.seed(seed);
        self.shared.traumas().for_each(|(_, trauma)| trauma.rewind());
        self.rewind_mixer();
    }

    /// Resets the mixer, the combos and the random groups' last choices, as if nothing had played yet.
    pub fn rewind_mixer(&mut self) {
        self.shared.mixer.rewind();
        (self.shared.combos, self.shared.last_choices) = Default::default();
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    pub fn trauma(&self, view: ViewId) -> f32 {
        self.shared.trauma(view).total()
    }

    /// The brush that the view's camera and screen effects are drawn with.
    pub fn brush(&mut self, view: ViewId) -> &mut Brush {
        view.slot_in(&mut self.shared.brushes)
    }

    pub fn set_trauma(&mut self, view: ViewId, trauma: f32, ignore_pause: bool) {
        self.shared.trauma_mut(view).set(trauma, ignore_pause);
    }

    pub fn hit_of(&self, id: PlayId) -> Option<&Hit> {
        self.plays.get(id).map(|slot| &slot.play.hit)
    }

    pub fn is_playing(&self, id: PlayId) -> bool {
        self.plays.get(id).is_some()
    }

    /// The fraction of a play's strength that fades per second: 0 unless it has been stopped. `None` once it has ended.
    pub fn fade_rate(&self, id: PlayId) -> Option<f32> {
        self.plays.get(id).map(|slot| slot.play.fade_rate)
    }

    /// Rises whenever a play is stopped. The appliers look for what stopped plays have drawn only when it has changed.
    pub fn stop_count(&self) -> u64 {
        self.tally.stop_count
    }

    pub fn held_back(&self) -> HeldBack {
        self.shared.mixer.held_back
    }

    pub fn play_count(&self) -> usize {
        self.plays.len() - self.plays.child_count
    }

    pub fn is_idle(&self) -> bool {
        self.plays.len() == 0 && self.shared.is_calm() && !self.guard.is_busy() && self.totals.custom_calls.is_empty()
    }

    /// Whether a play keeps a copy of `target` for its effects.
    pub fn lingers(&self, target: NodeId) -> bool {
        self.plays.on(target).any(|slot| slot.play.hit.lingers)
    }

    /// The totals for the lingering copy of `target`. `None` once there is nothing left to show.
    pub fn lingering(&self, target: NodeId) -> Option<NodeTotals> {
        let totals =
            self.totals.nodes.get(target).copied().filter(|totals| totals.is_visible() || totals.hidden_steadily > 0.0);
        // A play from a timer comes after the frame's pass, and its target may be gone before the next.
        totals.or_else(|| self.plays.on(target).any(|slot| !slot.play.has_started).then(NodeTotals::default))
    }

    /// Takes the plays that have ended since the last call, without the child plays.
    pub fn take_finished(&mut self) -> impl Iterator<Item = PlayId> {
        self.tally.finished.drain(..).filter(|&id| !is_child(id))
    }
}

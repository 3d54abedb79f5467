//! Divides hit-stop time, camera motion and screen space among all plays, as an audio mixer ducks quiet sounds under
//! loud ones.
//!
//! An effect asks the mixer once, when it starts. It gets all that it asks for if few recent effects were as large. So
//! a single hit is never changed, and a big hit stands out from a crowd. `numbers::layout` places the numbers.

mod camera;
mod history;
mod room;
#[cfg(test)]
mod tests;
mod time;

pub use camera::CameraKind;
use camera::CameraShare;
use history::MOMENT;
use room::Room;
use time::TimeShare;
pub use time::{TimeAsk, TimeKind};

use crate::hit::HitInView;
use crate::ids::ViewId;
use crate::ink::Ink;

/// The priority factor of a hit on a protected node. With it, the hit-stop of the built-in hurt recipe beats that of
/// every other built-in recipe but the critical hit.
const PROTECTED: f32 = 1.2;

/// From this many plays in a second on, the hits are a pile-up.
const PILE_UP: f32 = 60.0;

/// The mixer's project settings.
#[derive(Clone, Copy, Debug)]
pub struct MixTuning {
    pub enabled: bool,
    /// The fraction of the time that hit-stop and slow motion may take during sustained hits.
    pub max_share: f32,
}

impl Default for MixTuning {
    fn default() -> Self {
        Self { enabled: true, max_share: 0.15 }
    }
}

/// The mixer's decisions for a whole play. They are made once, so that the effects of one play never duck each other.
#[derive(Clone, Copy, Debug)]
pub struct PlayMix {
    /// Whether the play started after a calm period. Its hit-stop and slow motion are then never shortened.
    pub is_after_calm: bool,
    /// Whether the play's target is protected.
    pub is_protected: bool,
    /// Whether the play's source is protected and its target isn't, as when the player hits an enemy.
    pub is_heros_blow: bool,
    /// The fraction of the play's sparks and rings that the view has room for.
    pub room: f32,
}

impl Default for PlayMix {
    fn default() -> Self {
        Self { is_after_calm: false, is_protected: false, is_heros_blow: false, room: 1.0 }
    }
}

impl PlayMix {
    /// The priority factor on the sizes that the play's effects claim.
    pub fn weight(&self) -> f32 {
        if self.is_protected { PROTECTED } else { 1.0 }
    }
}

/// Counts the time and camera effects that the mixer has weakened or skipped, and the sparks and rings left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeldBack {
    pub stops: usize,
    pub camera: usize,
    pub particles: usize,
}

#[derive(Default)]
struct ViewMix {
    camera: CameraShare,
    room: Room,
}

#[derive(Default)]
pub struct Mixer {
    pub held_back: HeldBack,
    tuning: MixTuning,
    time: TimeShare,
    views: Vec<ViewMix>,
    /// The seconds since the present moment began.
    phase: f32,
    /// About how many plays the last second has had.
    recent_plays: f32,
}

impl Mixer {
    /// Clears the history of plays. The settings and the `held_back` counts stay.
    pub(crate) fn rewind(&mut self) {
        *self = Self { held_back: self.held_back, tuning: self.tuning, ..Self::default() };
    }

    pub(crate) fn advance(&mut self, seconds: f32, tuning: MixTuning) {
        self.tuning = tuning;
        self.recent_plays *= libm::expf(-seconds);
        self.phase += seconds;
        let moments = (self.phase / MOMENT + 1e-3) as usize;
        // Moments are counted from the first effect, so that idle time before it doesn't change a seeded run.
        self.phase =
            if self.views.is_empty() && self.time.is_new() { 0.0 } else { self.phase - moments as f32 * MOMENT };
        self.phase = self.phase.clamp(0.0, MOMENT);
        self.time.advance(seconds, moments, tuning.max_share);
        for view in &mut self.views {
            view.camera.advance(moments);
            view.room.advance(seconds, moments);
        }
    }

    /// Counts a new play, and decides its [`PlayMix`]. `burst` returns the combined coverage of the play's sparks and
    /// rings, and the hit's position in the view.
    pub(crate) fn admit(&mut self, is_protected: bool, burst: impl FnOnce() -> Option<(Ink, HitInView)>) -> PlayMix {
        if !self.tuning.enabled {
            return PlayMix::default();
        }
        self.recent_plays += 1.0;
        let room = burst().filter(|(_, in_view)| in_view.scale > 0.0);
        let room = room.map_or(1.0, |(ink, in_view)| self.view(in_view.view).room.share(ink, &in_view, is_protected));
        PlayMix { is_after_calm: self.time.note_play(), is_protected, is_heros_blow: false, room }
    }

    pub fn is_pile_up(&self) -> bool {
        self.tuning.enabled && self.recent_plays > PILE_UP
    }

    /// The fraction of the budget for hit-stop and slow motion that is left.
    pub(crate) fn time_budget(&self) -> f32 {
        self.time.budget(self.tuning.max_share)
    }

    /// The seconds that the mixer grants to a hit-stop or a slow motion. They are taken from the budget.
    pub fn seconds(&mut self, ask: TimeAsk) -> f32 {
        if !self.tuning.enabled || self.tuning.max_share >= 1.0 || ask.seconds <= 0.0 {
            return ask.seconds;
        }
        let granted = self.time.grant(ask, self.tuning.max_share);
        self.held_back.stops += usize::from(granted < ask.seconds);
        granted
    }

    /// Whether the custom effect `run` may slow time on this frame. The run's first call asks the budget for its whole
    /// remaining duration, and later calls use that grant.
    pub(crate) fn lets_script_slow(&mut self, run: u64, ask: TimeAsk) -> bool {
        if self.time.left_for_script(run).is_none() {
            let granted = self.seconds(ask);
            self.time.note_script(run, granted, ask.seconds);
        }
        self.time.left_for_script(run).is_some_and(|left| left > 1e-4)
    }

    /// The gain of a starting camera effect. `claim` is the effect's size times its play's weight.
    pub fn camera_gain(&mut self, kind: CameraKind, view: ViewId, claim: f32) -> f32 {
        let gain = if self.tuning.enabled && claim > 0.0 { self.view(view).camera.gain(kind, claim) } else { 1.0 };
        self.held_back.camera += usize::from(gain < 1.0);
        gain
    }

    /// The highest trauma that a view may reach when a shake adds `amount` to the `present` trauma.
    pub fn trauma_ceiling(&mut self, view: ViewId, present: f32, amount: f32, mix: &PlayMix) -> f32 {
        if !self.tuning.enabled || amount <= 0.0 {
            return 1.0;
        }
        let ceiling = self.view(view).camera.trauma_ceiling(amount, amount * mix.weight());
        self.held_back.camera += usize::from(ceiling < (present + amount).min(1.0));
        ceiling
    }

    fn view(&mut self, view: ViewId) -> &mut ViewMix {
        view.slot_in(&mut self.views)
    }
}

//! Shares out time, the camera and room among all plays, as an audio mixer ducks quiet sounds under loud ones.
//!
//! An effect asks once, as it starts. What is rare for its size gets all that it asks for, so a lone hit is never
//! changed, and a big one stands out from a crowd. `numbers::layout` places the numbers.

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

/// The factor on the claims of a hit on a protected node. A hurt then beats every built-in stop but a crit's.
const PROTECTED: f32 = 1.2;

/// The project's settings.
#[derive(Clone, Copy, Debug)]
pub struct MixTuning {
    pub enabled: bool,
    /// The part of sustained play that may be stopped or slowed.
    pub max_share: f32,
}

impl Default for MixTuning {
    fn default() -> Self {
        Self { enabled: true, max_share: 0.15 }
    }
}

/// What the mixer has settled for a play as a whole, so that its effects never duck each other.
#[derive(Clone, Copy, Debug)]
pub struct PlayMix {
    pub is_after_calm: bool,
    pub is_protected: bool,
    /// Whether its source is protected, and its target isn't.
    pub is_heros_blow: bool,
    /// The part of its sparks and rings that there is room for.
    pub room: f32,
}

impl Default for PlayMix {
    fn default() -> Self {
        Self { is_after_calm: false, is_protected: false, is_heros_blow: false, room: 1.0 }
    }
}

impl PlayMix {
    pub fn weight(&self) -> f32 {
        if self.is_protected { PROTECTED } else { 1.0 }
    }
}

/// How many starts have been weakened or skipped, and how many sparks and rings left out.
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
}

impl Mixer {
    /// Forgets all that has played.
    pub(crate) fn rewind(&mut self) {
        *self = Self { held_back: self.held_back, tuning: self.tuning, ..Self::default() };
    }

    pub(crate) fn advance(&mut self, seconds: f32, tuning: MixTuning) {
        self.tuning = tuning;
        self.phase += seconds;
        let moments = (self.phase / MOMENT + 1e-3) as usize;
        // Moments are counted from the first start, so that idle time doesn't change a seeded run.
        self.phase =
            if self.views.is_empty() && self.time.is_new() { 0.0 } else { self.phase - moments as f32 * MOMENT };
        self.phase = self.phase.clamp(0.0, MOMENT);
        self.time.advance(seconds, moments, tuning.max_share);
        for view in &mut self.views {
            view.camera.advance(moments);
            view.room.advance(seconds, moments);
        }
    }

    /// For a new play. `burst` gives all its sparks and rings together, and where they are seen.
    pub(crate) fn admit(&mut self, is_protected: bool, burst: impl FnOnce() -> Option<(Ink, HitInView)>) -> PlayMix {
        if !self.tuning.enabled {
            return PlayMix::default();
        }
        let room = burst().filter(|(_, in_view)| in_view.scale > 0.0);
        let room = room.map_or(1.0, |(ink, in_view)| self.view(in_view.view).room.share(ink, &in_view, is_protected));
        PlayMix { is_after_calm: self.time.note_play(), is_protected, is_heros_blow: false, room }
    }

    /// The part of the store of seconds that is left.
    pub(crate) fn time_budget(&self) -> f32 {
        self.time.budget(self.tuning.max_share)
    }

    /// The seconds that a stop or a slow motion gets.
    pub fn seconds(&mut self, ask: TimeAsk) -> f32 {
        if !self.tuning.enabled || self.tuning.max_share >= 1.0 || ask.seconds <= 0.0 {
            return ask.seconds;
        }
        let granted = self.time.grant(ask, self.tuning.max_share);
        self.held_back.stops += usize::from(granted < ask.seconds);
        granted
    }

    /// Whether a custom effect's `run` may slow this frame. Its first call asks for all the time that it has left.
    pub(crate) fn lets_script_slow(&mut self, run: u64, ask: TimeAsk) -> bool {
        if self.time.left_for_script(run).is_none() {
            let granted = self.seconds(ask);
            self.time.note_script(run, granted, ask.seconds);
        }
        self.time.left_for_script(run).is_some_and(|left| left > 1e-4)
    }

    /// The factor on a camera effect that starts with this `claim`: its size times its play's weight.
    pub fn camera_gain(&mut self, kind: CameraKind, view: ViewId, claim: f32) -> f32 {
        let gain = if self.tuning.enabled && claim > 0.0 { self.view(view).camera.gain(kind, claim) } else { 1.0 };
        self.held_back.camera += usize::from(gain < 1.0);
        gain
    }

    /// The trauma that a view may have after `amount` is added to the `present`.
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

//! One live call of `play`, as the runner keeps it and effects read it.

use crate::hit::{Hit, HitInView};
use crate::ids::{PlayId, ViewSet};
use crate::ink::Exposure;
use crate::mixer::PlayMix;

/// The real seconds in which a looping effect fades out after its play is released.
pub(crate) const LOOP_FADE: f32 = 0.2;

/// The real seconds in which the strength goes about two thirds of the way to a new value.
const STRENGTH_LAG: f32 = 0.06;

/// What the effects of one play have in common. Only the runner changes a play.
///
/// The fields that every frame reads come first, here and in [`Hit`], so that they share two cache lines.
#[derive(Default)]
#[repr(C)]
pub struct Play {
    pub id: PlayId,
    /// Falls from 1 to 0 while a stopped play fades out.
    pub(crate) fade: f32,
    /// How much `fade` falls per second; 0 until the play is stopped.
    pub(crate) fade_rate: f32,
    /// The seconds since the release. An `Option` would be slow here: the compiler divides its unset bits before it
    /// checks for `None`, and a subnormal number takes a processor a hundred times as long.
    pub(crate) released_for: f32,
    /// The value that `hit.strength` is moving toward.
    pub(crate) wanted_strength: f32,
    /// Whether the play has had a frame. Before that it has added nothing to the totals.
    pub(crate) has_started: bool,
    /// Whether the play's groups may start no more child plays, as after a scene change.
    pub(crate) is_cut: bool,
    pub(crate) is_released: bool,
    /// For a play that follows its target: whether the target is hidden or freed.
    pub is_target_gone: bool,
    pub hit: Hit,
    pub views: ViewSet,
    /// The hit as each of `views` sees it. With no view, this holds one default.
    pub(crate) in_views: Vec<HitInView>,
    pub exposure: Exposure,
    pub mix: PlayMix,
    /// When the play's last particles end, on the clock of each `TimeMode`.
    pub(crate) ends: [f64; 3],
    /// The play whose id the game has: this play, or its topmost parent if a group or a script has started it.
    pub(crate) root: PlayId,
    /// A child play's strength, as a factor on its parent's.
    pub(crate) factor: f32,
    pub(crate) open_groups: u32,
    /// How many bursts and numbers the play's custom effects have launched.
    pub(crate) launches: u32,
    /// The child plays. Some may have ended.
    pub(crate) children: Vec<PlayId>,
}

impl Play {
    /// Counts the time since a release, and eases the strength toward the one that the game has set.
    pub(crate) fn follow_changes(&mut self, seconds: f32) {
        if self.is_released {
            self.released_for += seconds;
        }
        let gap = self.hit.strength - self.wanted_strength;
        if gap != 0.0 {
            let gap = gap * libm::expf(-seconds / STRENGTH_LAG);
            self.hit.strength = self.wanted_strength + if gap.abs() < 2e-3 { 0.0 } else { gap };
        }
    }
}

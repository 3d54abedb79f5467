//! What an effect says about itself. The runner, the debugger and the tests all read these facts.

use crate::contact::Anchor;
use crate::easing::Easing;
use crate::flash_guard::Guarded;
use crate::hit::Hit;
use crate::roles::Role;
use crate::settings::Obeys;
use crate::time::TimeMode;

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub scope: Scope,
    /// The player's setting that weakens the effect. `Frame::setting` gives its level.
    pub obeys: Obeys,
    /// Which of the flash guard's sources the effect's totals count as.
    pub guarded: Guarded,
    pub held_at: HeldAt,
    /// Whether a hit that is far out of view gets less of the effect.
    pub fades_with_distance: bool,
    /// Whether the effect runs until its play is stopped, or its target is gone.
    pub loops: bool,
    /// Whether the effect's clock stands still during a hit-stop, or a freeze of its target.
    pub waits_for_hit_stop: bool,
    /// Whether the effect runs to its end across a scene change.
    pub outlives_scene: bool,
    /// Whether the effect shows something before it starts, through `Effect::wait`.
    pub shows_early: bool,
    pub follows: Follows,
}

impl Facts {
    /// The facts that every effect must state. The others get their usual values.
    pub fn new(scope: Scope, obeys: Obeys, guarded: Guarded, held_at: HeldAt) -> Self {
        Self {
            scope,
            obeys,
            guarded,
            held_at,
            fades_with_distance: scope == Scope::View,
            loops: false,
            waits_for_hit_stop: false,
            outlives_scene: false,
            shows_early: false,
            follows: Follows::Never,
        }
    }

    /// The hit's nearness, or 1 for an effect that doesn't fade with distance.
    pub(crate) fn nearness(&self, hit: &Hit) -> f32 {
        if self.fades_with_distance { hit.nearness } else { 1.0 }
    }
}

/// What an effect acts on. A play skips the effect if it has no such view, target or place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole game. Any play can have such an effect.
    Game,
    /// A viewport. The effect runs once, and counts its limits, for each one that sees the hit.
    View,
    /// The play's target node.
    Target,
    /// The point where the hit lands.
    Place,
}

/// Where `Impact.hold` stops an effect until the play is released.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeldAt {
    /// Nowhere: the effect runs to its end in a held play too.
    Never,
    /// Where `Easing::left` is highest.
    Peak,
    /// Where `Easing::pulse` with this attack is highest.
    PeakAfter(f32),
    /// At this fraction of the duration.
    Progress(f32),
}

/// When the effect's play is aimed again on each frame, so that its place moves with the target and the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    Never,
    WhileHeld,
    Always,
}

/// What a tick tells the runner about its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Running,
    Over,
    /// The run has come to its end, but is still ticked until all else in its play has ended too.
    Resting,
    /// The run has launched particles and needs no more ticks. The play lasts for the effect's duration.
    Launched,
    /// The effect is a group. The play lasts until the runner has played the group's plan.
    Opened,
}

/// Decides which starts win when there are too many. The higher first number wins, and the second breaks a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Rank(pub f32, pub f32);

/// The properties that all effects share.
#[derive(Clone, Debug)]
pub struct Common {
    pub delay: f32,
    pub strength: f32,
    /// How many runs of the effect may start on one frame. 0 means no limit.
    pub max_per_frame: u32,
    pub cooldown: f32,
    pub duration: f32,
    pub easing: Easing,
    pub time_mode: TimeMode,
    pub anchor: Anchor,
    pub role: Role,
}

impl Default for Common {
    fn default() -> Self {
        let (delay, max_per_frame, cooldown, duration, easing, time_mode, anchor, role) = Default::default();
        Self { delay, strength: 1.0, max_per_frame, cooldown, duration, easing, time_mode, anchor, role }
    }
}

//! Lays hit-stop and slow motion over the game's own time scale.

use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use impact_core::time::FULL_STOP_BELOW;
use impact_core::totals::TimeTotals;

use crate::report::warn;

/// At 0, bodies on a moving platform turn NaN. Joints blow up at this scale too, so physics stops with it.
const STOPPED: f64 = 0.001;

/// The lowest scale that running physics survives.
const STOPPED_WITH_PHYSICS: f64 = 0.05;

/// For how many frames a game that slowed itself during an effect is expected to restore its scale.
const PATIENCE: u32 = 1800;

/// A time scale of the game's, and the one that the engine held in its place.
#[derive(Clone, Copy)]
struct Override {
    games: f64,
    written: f64,
}

#[derive(Default)]
pub struct TimeScale {
    /// What each server's effects ask for. The lowest wins.
    asked: Vec<(InstanceId, TimeTotals)>,
    /// While an effect is laid over the game's scale.
    held: Option<Override>,
    /// `held` as it was when the game last wrote over it. A game that saved the scale just before writes back
    /// Impact's value, and means its own.
    saved: Option<Override>,
    /// The frames for which that write is still waited for.
    patience: Option<u32>,
    physics_stopped: bool,
}

impl TimeScale {
    /// The scale that the game last asked for, in either way.
    pub fn game(&self) -> f64 {
        let present = Engine::singleton().get_time_scale();
        let mut known = self.held.into_iter().chain(self.saved);
        known.find(|known| known.written == present).map_or(present, |known| known.games)
    }

    pub fn set_game(&mut self, scale: f64) {
        match &mut self.held {
            Some(held) => *held = Override { games: scale, written: Engine::singleton().get_time_scale() },
            None => Engine::singleton().set_time_scale(scale),
        }
        (self.saved, self.patience) = (None, None);
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn is_idle(&self) -> bool {
        self.held.is_none() && self.patience.is_none()
    }

    pub(super) fn ask(&mut self, server: InstanceId, time: TimeTotals) {
        self.asked.retain(|(other, _)| *other != server);
        self.asked.extend((time.scale < 1.0).then_some((server, time)));
    }

    /// Writes the game's scale times the lowest that is asked for.
    ///
    /// Never call this in a physics tick: the scale and the physics flag have to change between two.
    pub fn apply(&mut self, paused: bool, may_stop_physics: bool) {
        let scales = self.asked.iter().map(|(_, time)| if paused { time.scale_in_pause } else { time.scale });
        let effect = scales.fold(1.0, f32::min);
        let is_slowed = effect < 1.0;
        if !is_slowed && self.is_idle() {
            return;
        }
        let games = self.game();
        self.wait_for_restore(games);
        let wanted = games * f64::from(effect);
        let written = if is_slowed { self.distinct(wanted, games, may_stop_physics) } else { games };
        Engine::singleton().set_time_scale(written);
        self.held = is_slowed.then_some(Override { games, written });
        let stops = is_slowed && may_stop_physics && wanted < f64::from(FULL_STOP_BELOW);
        if std::mem::replace(&mut self.physics_stopped, stops) || stops {
            run_physics(!stops && !paused);
        }
    }

    /// A scale near `wanted` that physics survives, and that can't be taken for one of the game's.
    fn distinct(&self, wanted: f64, games: f64, may_stop_physics: bool) -> f64 {
        let floor = if may_stop_physics { STOPPED } else { STOPPED_WITH_PHYSICS };
        // No game writes this odd value, so a write of the same round one is still noticed.
        let scale = wanted.max(floor.min(games)).next_down().max(0.0);
        // Writing the saved value back has to be a change.
        let is_taken = self.saved.is_some_and(|saved| saved.written == scale && saved.games != games);
        if is_taken { scale.next_down() } else { scale }
    }

    /// Follows a game that saves the scale during an effect, lowers it, and later writes the saved one back.
    ///
    /// What it saves is Impact's value. So from its first write, that value stands for the game's earlier scale,
    /// until it comes back, the game reaches that scale by itself, or the patience runs out.
    fn wait_for_restore(&mut self, games: f64) {
        let is_restored = self.saved.is_some_and(|saved| saved.written == Engine::singleton().get_time_scale());
        match self.held {
            Some(held) if games != held.games && self.patience.is_none() && !is_restored => {
                if games > 0.0 && games < STOPPED * 5.0 && held.written < STOPPED {
                    warn!(
                        "Engine.time_scale was worked out from its value during a hit-stop, so the game all but stands \
                        still. Read Impact.game_time_scale instead."
                    );
                }
                (self.saved, self.patience) = (Some(held), Some(PATIENCE));
            }
            // A game that stands still is paused, and may be for any time.
            _ if games == 0.0 => {}
            _ => self.patience = self.patience.and_then(|left| left.checked_sub(1)),
        }
        if is_restored || self.saved.is_some_and(|saved| games >= saved.games) {
            self.patience = None;
        }
    }

    /// Unpausing the tree turns physics on, also in the middle of a stop.
    pub fn hold_physics(&self) {
        if self.physics_stopped {
            run_physics(false);
        }
    }
}

fn run_physics(active: bool) {
    // A custom build of the engine may lack either server.
    let engine = Engine::singleton();
    if engine.has_singleton("PhysicsServer2D") {
        PhysicsServer2D::singleton().set_active(active);
    }
    if engine.has_singleton("PhysicsServer3D") {
        PhysicsServer3D::singleton().set_active(active);
    }
}

//! Lays hit-stop and slow motion over the game's own time scale.

use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use impact_core::time::FULL_STOP_BELOW;

use crate::report::warn;

/// At 0, bodies on a moving platform turn NaN. Joints blow up at this scale too, so physics stops with it.
const STOPPED: f64 = 0.001;

/// The lowest scale that running physics survives.
const STOPPED_WITH_PHYSICS: f64 = 0.05;

/// For how many frames a game that slowed itself during an effect is expected to restore its scale.
const PATIENCE: u32 = 1800;

#[derive(Default)]
pub struct TimeScale {
    /// While an effect is laid over it: the game's scale, and what the engine was last seen to hold.
    held: Option<(f64, f64)>,
    /// `held` as it was when the game last wrote over it. A game that saved the scale just before writes back
    /// Impact's value, and means its own.
    saved: Option<(f64, f64)>,
    /// The frames for which that is still watched for.
    watch: Option<u32>,
    effect: f32,
    physics_stopped: bool,
}

impl TimeScale {
    /// The scale that the game last asked for, in either way.
    pub fn game(&self) -> f64 {
        let present = Engine::singleton().get_time_scale();
        let mut known = self.held.into_iter().chain(self.saved);
        known.find(|&(_, written)| written == present).map_or(present, |(game, _)| game)
    }

    pub fn set_game(&mut self, scale: f64) {
        match &mut self.held {
            Some(held) => *held = (scale, Engine::singleton().get_time_scale()),
            None => Engine::singleton().set_time_scale(scale),
        }
        (self.saved, self.watch) = (None, None);
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn is_idle(&self) -> bool {
        self.held.is_none() && self.watch.is_none()
    }

    /// Never call this in a physics tick: the scale and the physics flag have to change between two.
    pub fn apply(&mut self, effect: f32, paused: bool, may_stop_physics: bool) {
        self.effect = effect;
        if effect >= 1.0 && self.is_idle() {
            return;
        }
        let game = self.game();
        self.watch_for_restore(game);
        let wanted = game * f64::from(effect);
        let stops = effect < 1.0 && may_stop_physics && wanted < f64::from(FULL_STOP_BELOW);
        let floor = if may_stop_physics { STOPPED } else { STOPPED_WITH_PHYSICS };
        // No game writes this odd value, so a write of the same round one is still noticed.
        let scale = if effect < 1.0 { wanted.max(floor.min(game)).next_down().max(0.0) } else { game };
        // Writing the saved value back has to be a change.
        let is_taken = self.saved.is_some_and(|(before, written)| written == scale && before != game);
        let scale = if is_taken && effect < 1.0 { scale.next_down() } else { scale };
        Engine::singleton().set_time_scale(scale);
        self.held = (effect < 1.0).then_some((game, scale));
        if std::mem::replace(&mut self.physics_stopped, stops) || stops {
            run_physics(!stops && !paused);
        }
    }

    fn watch_for_restore(&mut self, game: f64) {
        let is_restored = self.saved.is_some_and(|(_, written)| written == Engine::singleton().get_time_scale());
        match self.held {
            Some((before, written)) if game != before && self.watch.is_none() && !is_restored => {
                if game > 0.0 && game < STOPPED * 5.0 && written < STOPPED {
                    warn!(
                        "Engine.time_scale was worked out from its value during a hit-stop, so the game all but stands \
                        still. Read Impact.game_time_scale instead."
                    );
                }
                (self.saved, self.watch) = (self.held, Some(PATIENCE));
            }
            // A game that stands still is paused, and may be for any time.
            _ => self.watch = self.watch.and_then(|left| left.checked_sub((game > 0.0).into())),
        }
        self.watch.take_if(|_| is_restored || self.saved.is_some_and(|(before, _)| game >= before));
    }

    /// Catches a write by a timer or tween, which run after the pass.
    pub fn apply_again(&mut self, paused: bool, may_stop_physics: bool) {
        if self.held.is_some() {
            self.apply(if paused { 1.0 } else { self.effect }, paused, may_stop_physics);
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

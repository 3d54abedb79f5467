//! The totals that are not drawn: time, sound, rumble, and what is done to the game's own nodes and scripts.

use glam::{Vec2, Vec3};

use crate::handle::{Handle, kind};
use crate::hit::{Hit, HitInView};
use crate::ids::{NodeId, PlayId, ViewId, ViewSet};
use crate::mixer::PlayMix;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeTotals {
    /// The lowest scale that any effect asks for.
    pub scale: f32,
    /// The same among the effects that run through a pause, for a game that pauses later in the frame.
    pub scale_in_pause: f32,
    /// The same among the hit-stops that a pause holds, for a game that ends the pause before the next frame.
    pub scale_after_pause: f32,
    pub hit_stopped: bool,
}

impl Default for TimeTotals {
    fn default() -> Self {
        Self { scale: 1.0, scale_in_pause: 1.0, scale_after_pause: 1.0, hit_stopped: false }
    }
}

impl TimeTotals {
    pub fn scale_unpaused(&self) -> f32 {
        self.scale.min(self.scale_after_pause)
    }

    pub fn slow_to(&mut self, scale: f32, ignore_pause: bool) {
        self.scale = self.scale.min(scale.max(0.0));
        if ignore_pause {
            self.scale_in_pause = self.scale_in_pause.min(scale.max(0.0));
        }
    }
}

/// A sound that should be heard, or held, on this frame.
#[derive(Clone)]
pub struct Voice {
    /// The same on each frame of one sound.
    pub id: u64,
    pub sound: Handle<kind::Sound>,
    pub starts: bool,
    pub held: bool,
    pub volume: f32,
    pub pitch: f32,
    pub origin: SoundOrigin,
}

/// Where a sound is heard from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundOrigin {
    Everywhere,
    /// From the view's centre, in view heights.
    OnScreen(Vec2),
    InWorld(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motors {
    pub device: i32,
    pub weak: f32,
    pub strong: f32,
}

#[derive(Clone)]
pub struct DuckedBus {
    pub bus: Handle<kind::AudioBus>,
    pub request: Option<Handle<kind::Request>>,
    pub volume_db: f32,
    pub muffle: f32,
}

#[derive(Clone)]
pub struct MethodCall {
    pub method: Handle<kind::Method>,
    pub hit: Hit,
}

#[derive(Clone)]
pub struct PropertyChange {
    pub property: Handle<kind::Property>,
    /// The effect's.
    pub key: i64,
    pub target: Option<NodeId>,
    pub is_3d: bool,
    pub request: Option<Handle<kind::Request>>,
    /// 1 at the value.
    pub amount: f32,
    pub may_flash: bool,
    pub is_on_target: bool,
}

/// A scene that should be there on this frame.
#[derive(Clone)]
pub struct ShownScene {
    /// The same on each frame of one run.
    pub id: u64,
    pub scene: Handle<kind::Scene>,
    /// On the first frame, where it goes.
    pub start: Option<(Box<Hit>, ViewId)>,
    pub may_flash: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first frame: a start, then a tick.
    Start,
    Tick,
    End,
}

#[derive(Clone)]
pub struct CustomCall {
    pub script: Handle<kind::Script>,
    pub phase: Phase,
    /// The same for each call of one run.
    pub run: u64,
    pub play: PlayId,
    pub hit: Hit,
    pub views: ViewSet,
    /// In its first view.
    pub in_view: HitInView,
    pub mix: PlayMix,
    pub age: f32,
    pub delta: f32,
    pub is_held: bool,
    pub duration: f32,
    pub progress: f32,
    pub strength: f32,
    /// How much is left by the effect's easing.
    pub left: f32,
}

//! The totals that are orders to the engine: time, sound, rumble, light, and what is done to the game's own nodes and scripts.

use glam::{Vec2, Vec3};

use crate::Rgba;
use crate::contact::Anchor;
use crate::handle::{Handle, kind};
use crate::hit::{Hit, HitInView, Place};
use crate::ids::{NodeId, PlayId, ViewId, ViewSet};
use crate::mixer::PlayMix;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeTotals {
    /// The lowest scale that any effect asks for.
    pub scale: f32,
    /// The lowest scale among the effects that ignore a pause. It applies if the game pauses later in the frame.
    pub scale_in_pause: f32,
    /// The lowest scale among the paused hit-stops. It applies if the game ends the pause before the next frame.
    pub scale_after_pause: f32,
    /// The lowest scale among the slow motions.
    pub slow_motion: f32,
    pub hit_stopped: bool,
    /// Whether a slow motion must keep every tick, because a node is spared. The binding sets this.
    pub needs_all_ticks: bool,
}

impl Default for TimeTotals {
    fn default() -> Self {
        Self {
            scale: 1.0,
            scale_in_pause: 1.0,
            scale_after_pause: 1.0,
            slow_motion: 1.0,
            hit_stopped: false,
            needs_all_ticks: false,
        }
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

/// A sound that should be playing, or paused, on this frame.
#[derive(Clone)]
pub struct Voice {
    /// Identifies the sound from frame to frame.
    pub id: u64,
    pub sound: Handle<kind::Sound>,
    pub stream: Handle<kind::Stream>,
    /// For a built-in sound, an estimate of its present peak at volume 1. Otherwise 0, so the volume stays as it is.
    pub level: f32,
    pub starts: bool,
    /// Whether the sound is paused.
    pub held: bool,
    pub volume: f32,
    pub pitch: f32,
    pub origin: SoundOrigin,
}

impl Voice {
    pub fn is_built_in(&self) -> bool {
        self.level > 0.0
    }
}

/// Where a sound is heard from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundOrigin {
    Everywhere,
    /// A position relative to the view's centre, in view heights.
    OnScreen(Vec2),
    InWorld(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motors {
    pub device: i32,
    pub weak: f32,
    pub strong: f32,
}

/// A light that should shine on this frame.
#[derive(Clone, Copy)]
pub struct Glow {
    /// The run's `Frame::id`.
    pub id: u64,
    pub place: Place,
    pub color: Rgba,
    pub energy: f32,
    /// In a recipe's pixels.
    pub radius: f32,
    /// The fraction of the view that the light may reach.
    pub cover: f32,
    /// Whether the light shines only where the game has lights too. In other pixel art, its soft edge looks foreign.
    pub needs_lit_scene: bool,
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
    /// Identifies the effect resource.
    pub key: i64,
    pub target: Option<NodeId>,
    pub is_3d: bool,
    pub request: Option<Handle<kind::Request>>,
    /// How far the property goes toward the effect's value: 0 is not at all, and 1 is all the way.
    pub amount: f32,
    /// Whether the flash guard counts the change.
    pub may_flash: bool,
    /// Whether the change only alters how the target looks, so that it covers no more of the view than the target.
    pub is_on_target: bool,
}

/// A spawned scene that should exist on this frame.
#[derive(Clone)]
pub struct ShownScene {
    /// The run's `Frame::id`.
    pub id: u64,
    pub scene: Handle<kind::Scene>,
    /// Only on the first frame: the hit and the view that say where to put the scene.
    pub start: Option<(Box<Hit>, ViewId)>,
    pub anchor: Anchor,
    pub may_flash: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptCall {
    /// The first frame: a start, then a tick.
    Start,
    Tick,
    End,
}

/// One call to the script of a custom effect, with all that the script can read.
#[derive(Clone)]
pub struct CustomCall {
    pub script: Handle<kind::Script>,
    pub phase: ScriptCall,
    /// The run's `Frame::id`.
    pub run: u64,
    pub play: PlayId,
    pub hit: Hit,
    pub views: ViewSet,
    /// The hit as the play's first view sees it.
    pub in_view: HitInView,
    pub mix: PlayMix,
    pub age: f32,
    pub delta: f32,
    pub is_held: bool,
    pub duration: f32,
    pub progress: f32,
    pub strength: f32,
    /// The fraction of the effect that its easing leaves at this progress.
    pub left: f32,
}

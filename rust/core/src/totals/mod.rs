//! What the effects of one frame add up to. Effects only add; appliers only read.

mod filters;
mod node;
mod pose;
mod stretch;
mod view;

use glam::{Vec2, Vec3};

pub use filters::{GradeTotals, LensTotals};
pub use node::{Afterimage, NodeTable, NodeTotals};
pub use pose::PoseTotals;
pub use stretch::Stretch;
pub use view::{MAX_SHOCKWAVES, ScreenTotals, Shockwave, Tint, ViewTotals};

use crate::effect::Asset;
use crate::effects::custom::CustomCall;
use crate::effects::game::{MethodCall, PropertyChange, ShownScene};
use crate::effects::group::GroupStart;
use crate::effects::output::DuckedBus;
use crate::effects::world::{NumberSpawn, RingSpawn, SparkSpawn};
use crate::ids::{NodeId, ViewId};

/// Overlapping effects on a node add up to at most this many times the strongest of them.
const PILE_UP: f32 = 1.25;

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
    pub sound: Asset,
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

#[derive(Default)]
pub struct Totals {
    pub time: TimeTotals,
    pub views: Vec<ViewTotals>,
    pub nodes: NodeTable,
    /// Nodes whose processing stops.
    pub frozen: Vec<NodeId>,
    /// The nodes of the freezes that a pause holds.
    pub frozen_after_pause: Vec<NodeId>,
    /// Real moves of bodies, in world units.
    pub pushes: Vec<(NodeId, Vec3)>,
    pub afterimages: Vec<Afterimage>,
    pub numbers: Vec<NumberSpawn>,
    pub sparks: Vec<SparkSpawn>,
    pub rings: Vec<RingSpawn>,
    pub voices: Vec<Voice>,
    pub motors: Vec<Motors>,
    pub ducks: Vec<DuckedBus>,
    pub properties: Vec<PropertyChange>,
    pub scenes: Vec<ShownScene>,
    pub calls: Vec<MethodCall>,
    /// The runner takes these itself, within the frame.
    pub(crate) groups: Vec<GroupStart>,
    /// Due to scripts. The caller takes them, also after a stop.
    pub custom_calls: Vec<CustomCall>,
}

impl Totals {
    pub fn view(&mut self, view: ViewId) -> &mut ViewTotals {
        view.slot_in(&mut self.views)
    }

    /// Adds to a gamepad's motors, each of which tops out at 1.
    pub fn rumble(&mut self, device: i32, weak: f32, strong: f32) {
        let index = self.motors.iter().position(|motors| motors.device == device).unwrap_or_else(|| {
            self.motors.push(Motors { device, weak: 0.0, strong: 0.0 });
            self.motors.len() - 1
        });
        let motors = &mut self.motors[index];
        motors.weak = (motors.weak + weak).clamp(0.0, 1.0);
        motors.strong = (motors.strong + strong).clamp(0.0, 1.0);
    }

    /// Leaves the strongest change of each effect on each target, so that a crowd of hits doesn't add up.
    pub(crate) fn merge_properties(&mut self) {
        let name = |change: &PropertyChange| (change.key, change.target.map(|target| target.0));
        self.properties.sort_unstable_by(|a, b| name(a).cmp(&name(b)).then(b.amount.abs().total_cmp(&a.amount.abs())));
        self.properties.dedup_by_key(|change| name(change));
    }

    /// Empties the frame's sums and keeps their memory.
    pub(crate) fn clear(&mut self) {
        self.time = TimeTotals::default();
        self.views.fill(ViewTotals::default());
        self.nodes.clear();
        self.frozen.clear();
        self.frozen_after_pause.clear();
        self.pushes.clear();
        self.afterimages.clear();
        self.numbers.clear();
        self.sparks.clear();
        self.rings.clear();
        self.voices.clear();
        self.motors.clear();
        self.ducks.clear();
        self.properties.clear();
        self.scenes.clear();
        self.calls.clear();
    }
}

//! What the effects of one frame add up to. Effects only add; appliers only read.

mod node;
mod view;

use glam::Vec2;

pub use node::{Afterimage, NodeTable, NodeTotals, Stretch};
pub use view::{MAX_SHOCKWAVES, ScreenTotals, Shockwave, Tint, ViewTotals};

use crate::effect::Asset;
use crate::effects::custom::CustomCall;
use crate::effects::world::number_slots::NumberSlots;
use crate::effects::world::{NumberSpawn, RingSpawn, SparkSpawn};
use crate::ids::{NodeId, ViewId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeTotals {
    /// The lowest scale that any effect asks for.
    pub scale: f32,
    pub hit_stopped: bool,
}

impl Default for TimeTotals {
    fn default() -> Self {
        Self { scale: 1.0, hit_stopped: false }
    }
}

impl TimeTotals {
    pub fn slow_to(&mut self, scale: f32) {
        self.scale = self.scale.min(scale.max(0.0));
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
    /// For a positional sound, its place from the view's centre in view heights.
    pub focus: Option<Vec2>,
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
    /// Real moves of bodies, in world units.
    pub pushes: Vec<(NodeId, Vec2)>,
    pub numbers: Vec<NumberSpawn>,
    pub sparks: Vec<SparkSpawn>,
    pub rings: Vec<RingSpawn>,
    pub voices: Vec<Voice>,
    pub motors: Vec<Motors>,
    pub custom_calls: Vec<CustomCall>,
    /// Outlasts the frame, as each view's trauma does.
    pub number_slots: NumberSlots,
}

impl Totals {
    pub fn view(&mut self, view: ViewId) -> &mut ViewTotals {
        let index = usize::from(view.0);
        if index >= self.views.len() {
            self.views.resize_with(index + 1, ViewTotals::default);
        }
        &mut self.views[index]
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

    /// Empties the frame's sums and keeps their memory.
    pub fn clear(&mut self) {
        self.time = TimeTotals::default();
        self.views.iter_mut().for_each(ViewTotals::clear);
        self.nodes.clear();
        self.frozen.clear();
        self.pushes.clear();
        self.numbers.clear();
        self.sparks.clear();
        self.rings.clear();
        self.voices.clear();
        self.motors.clear();
    }
}

//! What the effects of one frame add up to. Effects only add; appliers only read.

mod filters;
mod node;
mod orders;
mod pose;
mod skin;
mod stretch;
mod view;

use glam::Vec3;

pub use filters::{GradeTotals, HurtArc, LensTotals, LinesTotals, MAX_ARCS};
pub use node::{Afterimage, NodeTable, NodeTotals};
pub use orders::{
    CustomCall, DuckedBus, Glow, MethodCall, Motors, PropertyChange, ScriptCall, ShownScene, SoundOrigin, TimeTotals,
    Voice,
};
pub use pose::PoseTotals;
pub use skin::{BonePose, Burn, Outline, Shattering, Stroke};
pub use stretch::Stretch;
pub use view::{MAX_SHOCKWAVES, ScreenTotals, Shockwave, Tint, ViewTotals};

use crate::hit::Hit;
use crate::ids::{NodeId, ViewId};
use crate::node_map::NodeMap;
use crate::numbers::NumberSpawn;
use crate::particles::marks::MarkSpawn;
use crate::particles::rings::RingSpawn;
use crate::particles::shapes::ShapeSpawn;
use crate::particles::sparks::SparkSpawn;
use crate::particles::trails::TrailOrder;
use crate::slowings::Slowing;

#[derive(Default)]
pub struct Totals {
    pub time: TimeTotals,
    pub slowings: Vec<Slowing>,
    pub views: Vec<ViewTotals>,
    pub nodes: NodeTable,
    /// The details for the nodes whose totals say `is_burning` or `is_outlined`.
    pub burns: NodeMap<Burn>,
    pub outlines: NodeMap<Outline>,
    /// The targets that come back on this frame. An earlier exit stops hiding them.
    pub(crate) revived: Vec<NodeId>,
    pub shatterings: Vec<Shattering>,
    pub bones: Vec<BonePose>,
    /// Nodes whose processing stops.
    pub frozen: Vec<NodeId>,
    /// The nodes of the freezes that are paused with the game. Those freezes go on when the pause ends.
    pub frozen_after_pause: Vec<NodeId>,
    /// Real moves of bodies, in world units.
    pub pushes: Vec<(NodeId, Vec3)>,
    pub afterimages: Vec<Afterimage>,
    pub numbers: Vec<NumberSpawn>,
    pub sparks: Vec<SparkSpawn>,
    pub rings: Vec<RingSpawn>,
    pub shapes: Vec<ShapeSpawn>,
    pub marks: Vec<MarkSpawn>,
    pub trails: Vec<TrailOrder>,
    pub glows: Vec<Glow>,
    pub voices: Vec<Voice>,
    pub motors: Vec<Motors>,
    pub ducks: Vec<DuckedBus>,
    pub properties: Vec<PropertyChange>,
    pub scenes: Vec<ShownScene>,
    pub calls: Vec<MethodCall>,

    /// The calls that custom effects' scripts are due. `clear` keeps them, so that a stopped script still gets its end.
    pub custom_calls: Vec<CustomCall>,
}

impl Totals {
    pub fn view(&mut self, view: ViewId) -> &mut ViewTotals {
        view.slot_in(&mut self.views)
    }

    /// Burns the hit's target. Of several burns, the one that has come furthest wins.
    pub fn burn(&mut self, hit: &Hit, burn: Burn) {
        self.nodes.of_target(hit).is_burning = true;
        let present = self.burns.get_or_insert_with(hit.target.unwrap_or(NodeId(0)), || burn);
        if burn.amount > present.amount {
            *present = burn;
        }
    }

    /// Outlines the hit's target. Of several outlines, the widest wins, and among equals the latest.
    pub fn outline(&mut self, hit: &Hit, outline: Outline) {
        self.nodes.of_target(hit).is_outlined = true;
        let present = self.outlines.get_or_insert_with(hit.target.unwrap_or(NodeId(0)), || outline);
        if outline.line.width >= present.line.width {
            *present = outline;
        }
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

    /// Lowers the built-in sounds until together they can't clip.
    pub(crate) fn level_voices(&mut self) {
        let sum: f32 = self.voices.iter().filter(|voice| !voice.held).map(|voice| voice.level * voice.volume).sum();
        if sum > 1.0 {
            self.voices.iter_mut().filter(|voice| voice.is_built_in()).for_each(|voice| voice.volume /= sum);
        }
    }

    /// Keeps only the strongest change of each effect on each target, so that a crowd of hits doesn't add up.
    pub(crate) fn merge_properties(&mut self) {
        let name = |change: &PropertyChange| (change.key, change.target.map(|target| target.0));
        self.properties.sort_unstable_by(|a, b| name(a).cmp(&name(b)).then(b.amount.abs().total_cmp(&a.amount.abs())));
        self.properties.dedup_by_key(|change| name(change));
    }

    /// Empties the frame's sums and keeps their memory.
    pub(crate) fn clear(&mut self) {
        self.time = TimeTotals::default();
        self.slowings.clear();
        self.views.fill(ViewTotals::default());
        self.nodes.clear();
        self.burns.clear();
        self.outlines.clear();
        self.shatterings.clear();
        self.bones.clear();
        self.frozen.clear();
        self.frozen_after_pause.clear();
        self.pushes.clear();
        self.afterimages.clear();
        self.numbers.clear();
        self.sparks.clear();
        self.rings.clear();
        self.shapes.clear();
        self.marks.clear();
        self.trails.clear();
        self.glows.clear();
        self.voices.clear();
        self.motors.clear();
        self.ducks.clear();
        self.properties.clear();
        self.scenes.clear();
        self.calls.clear();
    }
}

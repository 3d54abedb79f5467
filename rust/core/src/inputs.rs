//! What the engine side tells the simulation. Effects read it, and never write it.

use rustc_hash::FxHashSet;

use crate::ids::{NodeId, ViewId, ViewSet};
use crate::mixer::MixTuning;
use crate::settings::Settings;
use crate::shake_layer::Config;
use crate::trauma::ShakeTuning;

/// How the camera of one view shakes.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraTuning {
    pub shake: ShakeTuning,
    pub patterns: Config,
    /// For the pixel drawing, the side of one of the game's pixels in view heights. Otherwise 0.
    pub grid: f32,
}

pub struct Inputs {
    pub settings: Settings,
    /// How fast the engine plays all sound, as a factor.
    pub sound_speed: f32,
    /// The views that are drawn over another view of the same world, such as a first-person weapon's. The view below
    /// gets the screen effects.
    pub overlays: ViewSet,
    pub mix: MixTuning,
    /// The protected nodes, such as the player. The mixer prefers hits on them.
    pub protected: FxHashSet<NodeId>,
    /// The runs whose spawned scenes haven't played to their end.
    pub unfinished_scenes: FxHashSet<u64>,
    cameras: Vec<CameraTuning>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            sound_speed: 1.0,
            overlays: ViewSet::default(),
            mix: MixTuning::default(),
            protected: FxHashSet::default(),
            unfinished_scenes: FxHashSet::default(),
            cameras: Vec::new(),
        }
    }
}

impl Inputs {
    pub fn camera(&self, view: ViewId) -> CameraTuning {
        self.cameras.get(view.index()).copied().unwrap_or_default()
    }

    pub fn set_camera(&mut self, view: ViewId, tuning: CameraTuning) {
        *view.slot_in(&mut self.cameras) = tuning;
    }
}

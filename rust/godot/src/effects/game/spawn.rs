use godot::classes::{ClassDb, PackedScene};
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::game::spawn::Spawn;
use impact_core::handle::kind;

use crate::effects::define::{Describe, effect};
use crate::effects::field::setting;
use crate::handles::{self, Kind};

type SceneSlot = Option<Gd<PackedScene>>;

effect! {
    ImpactSpawn, "Spawn", Family::Game, max_per_frame = 8, timed(1.0, GAME);
    scene: SceneSlot = None, hint(RESOURCE_TYPE, "PackedScene");
    turn_to_blow: bool = true;
    attach: bool = false;
    wait_for_end: bool = true;
    max_instances: i64 = 32, range(1.0, 1024.0, 1.0);
    setting: i64 = setting::NONE, choices("None", "Flashes", "Motion", "Shake");
    anchored;
    const SETTING_NONE = setting::NONE;
    const SETTING_FLASHES = setting::FLASHES;
    const SETTING_MOTION = setting::MOTION;
    const SETTING_SHAKE = setting::SHAKE;
}

pub struct SceneAsset {
    scene: SceneSlot,
    pub turns: bool,
    pub attaches: bool,
    pub waits_for_end: bool,
    pub max_instances: usize,
}

impl SceneAsset {
    pub fn scene(&self) -> Result<&Gd<PackedScene>, String> {
        let scene = self.scene.as_ref().filter(|scene| scene.can_instantiate());
        scene.ok_or("it has no scene, or an empty one. Give it one, or turn `enabled` off".into())
    }
}

/// Checks that a scene suits a 2D or a 3D hit. `root` is the class of the scene's root node.
pub fn check_space(root: &StringName, is_3d: bool) -> Result<(), String> {
    let (wrong, right) = if is_3d { ("CanvasItem", "Node3D") } else { ("Node3D", "Node2D") };
    if root.is_empty() || !ClassDb::singleton().is_parent_class(root, wrong) {
        return Ok(());
    }
    Err(format!("its scene is a {root}, and the hit is in {}. Give it a scene whose root is a {right}", &right[4..]))
}

impl ImpactSpawn {
    fn plain(&self) -> SceneAsset {
        let max_instances = self.max_instances as usize;
        SceneAsset {
            scene: self.scene.clone(),
            turns: self.turn_to_blow,
            attaches: self.attach,
            waits_for_end: self.wait_for_end,
            max_instances,
        }
    }
}

impl Kind for kind::Scene {
    type Content = SceneAsset;
}

impl Describe for ImpactSpawn {
    fn needs_request(&self) -> bool {
        true
    }

    fn formula(&self) -> Option<impl Effect> {
        Some(Spawn { scene: handles::wrap(self.plain()), obeys: setting::compile(self.setting) })
    }

    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
        let state = self.plain().scene()?.get_state();
        target
            .zip(state)
            .map_or(Ok(()), |(target, state)| check_space(&state.get_node_type(0), target.is_class("Node3D")))
    }
}

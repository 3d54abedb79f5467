//! The nodes that a game places in its scenes.

mod number_layer;
mod player;
mod shake_camera;

use godot::classes::ProjectSettings;
use godot::prelude::*;

pub use number_layer::DamageNumberLayer;
pub use shake_camera::ShakeCamera2D;

/// A node's configuration warnings: its `own`, and the one that they all share.
pub fn warnings(own: impl IntoIterator<Item = String>) -> PackedStringArray {
    let enabled = ProjectSettings::singleton().has_setting("autoload/Impact");
    let shared = (!enabled).then(|| "This node needs Impact. Enable it in Project Settings > Plugins.".to_owned());
    shared.into_iter().chain(own).map(|warning| GString::from(&warning)).collect()
}

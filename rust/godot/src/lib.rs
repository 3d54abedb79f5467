//! Impact's Godot classes. `docs/architecture.md` shows how a play travels through them, and which module may use
//! which.

mod checks;
mod control;
mod convert;
mod direct;
mod draw;
mod effects;
mod entry;
mod exclusive;
mod help;
mod nodes;
mod project;
mod recipes;
mod report;
mod request;
mod scene;
mod server;
mod settings;
mod shake_layer;

use godot::prelude::*;

struct Extension;

// SAFETY: the library is loaded only by Godot, through `entry::impact_init`.
#[gdextension(entry_symbol = impact_init_gdext)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => drop(project::Project::read()),
            InitStage::Editor => help::register(),
            _ => {}
        }
    }
}

//! Impact's Godot classes. `docs/architecture.md` shows how a play travels through them.

mod apply;
mod convert;
mod effects;
mod help;
mod nodes;
mod project;
mod recipes;
mod report;
mod scene;
mod server;
mod settings;
mod shake_layer;

use godot::prelude::*;

struct Extension;

// SAFETY: the library is loaded only by Godot, through the entry point that this declares.
#[gdextension(entry_symbol = impact_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => drop(project::Project::read()),
            InitStage::Editor => help::register(),
            _ => {}
        }
    }
}

//! What the player has just pressed or released, as the present tick or frame sees it.

use godot::classes::{Input, InputMap};
use godot::prelude::*;

/// An action, with true if it has just been pressed, or false if it has just been released.
pub type InputChange = (StringName, bool);

pub fn changes_of_input() -> Vec<InputChange> {
    let (input, mut changes) = (Input::singleton(), Vec::new());
    for action in InputMap::singleton().get_actions().iter_shared() {
        changes.extend(input.is_action_just_pressed(&action).then(|| (action.clone(), true)));
        changes.extend(input.is_action_just_released(&action).then_some((action, false)));
    }
    changes
}

//! Repeats the presses and releases that fell on a hidden tick, so that the game's next tick sees them.
//!
//! `Input.action_press()` and `action_release()` mark an action for the next tick and for the present frame. They are
//! called after the frame's `_process`, so only the tick sees the mark.

use godot::classes::{Input, InputEvent, InputMap};
use godot::prelude::*;

use super::frame_edges::replay;

struct Change {
    action: StringName,
    was_pressed: bool,
    was_released: bool,
}

/// An action that the player still holds, but that Impact has released for a moment. The engine reports a new press
/// only after a release. So the action is pressed again once a second hidden tick has used up the "just released"
/// state.
struct Lifted {
    action: StringName,
    strength: f32,
    has_player_let_go: bool,
    /// Whether that second hidden tick has run.
    is_ready: bool,
}

#[derive(Default)]
pub struct Presses {
    changes: Vec<Change>,
    lifted: Vec<Lifted>,
    /// The latest event of each key, button and axis that has gone down since the game's latest tick, and is still
    /// down.
    down: Vec<Gd<InputEvent>>,
}

impl Presses {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.lifted.is_empty()
    }

    /// Whether an action that the player holds reads as released.
    pub fn has_lifted(&self) -> bool {
        !self.lifted.is_empty()
    }

    pub fn needs_hidden_tick(&self) -> bool {
        self.lifted.iter().any(|lifted| !lifted.is_ready)
    }

    /// Records the presses and releases that the game is missing. Call this inside a hidden tick.
    pub fn note_hidden_tick(&mut self) {
        let input = Input::singleton();
        for action in InputMap::singleton().get_actions().iter_shared() {
            let (was_pressed, mut was_released) =
                (input.is_action_just_pressed(&action), input.is_action_just_released(&action));
            if let Some(index) = self.lifted.iter().position(|lifted| lifted.action == action) {
                (self.lifted[index].is_ready, was_released) = (true, false);
                // A key's echo or a stick's motion has pressed it again.
                if was_pressed {
                    self.lifted.remove(index);
                }
            }
            if was_pressed || was_released {
                self.changes.push(Change { action, was_pressed, was_released });
            }
        }
    }

    pub fn note_real_tick(&mut self) {
        self.down.clear();
    }

    pub fn note_event(&mut self, event: &Gd<InputEvent>) {
        let source = |event: &Gd<InputEvent>| {
            ["device", "keycode", "physical_keycode", "button_index", "axis"].map(|name| event.get(name))
        };
        if event.is_class("InputEventKey") || event.get_class().begins_with("InputEventJoypad") {
            self.down.retain(|other| source(other) != source(event));
            self.down.extend((event.is_pressed() || event.get("axis_value").booleanize()).then(|| event.clone()));
        }
        for lifted in self.lifted.iter_mut().filter(|lifted| InputMap::singleton().has_action(&lifted.action)) {
            lifted.has_player_let_go |= event.is_action_released(&lifted.action);
        }
    }

    /// Repeats the recorded presses and releases for the next tick. Call this after the frame's `_process`.
    pub fn hand_on(&mut self) {
        let (mut input, actions) = (Input::singleton(), InputMap::singleton());
        for lifted in self.lifted.extract_if(.., |lifted| lifted.is_ready).filter(|one| actions.has_action(&one.action))
        {
            let has_let_go = lifted.has_player_let_go || input.is_action_just_released(&lifted.action);
            if press_again(&lifted.action, lifted.strength, &self.down) && has_let_go {
                input.action_release(&lifted.action);
            }
        }
        for Change { action, was_pressed, was_released } in self.changes.drain(..) {
            if !actions.has_action(&action) {
                continue;
            }
            let (is_held, strength) = (input.is_action_pressed(&action), input.get_action_strength(&action));
            if was_pressed && !is_held {
                input.action_press(&action);
            }
            input.action_release(&action);
            if is_held && was_released {
                press_again(&action, strength, &self.down);
            } else if is_held {
                self.lifted.push(Lifted { action, strength, has_player_let_go: false, is_ready: false });
            }
        }
    }
}

/// Presses `action` again by replaying the events in `down` that hold it, which `action_release()` made the engine
/// forget. Returns true if there are no such events, and `action_press()` was used instead.
fn press_again(action: &StringName, strength: f32, down: &[Gd<InputEvent>]) -> bool {
    let holding: Vec<_> =
        down.iter().filter(|event| event.is_action_pressed_ex(action).allow_echo(true).done()).collect();
    holding.iter().copied().for_each(replay);
    if holding.is_empty() {
        Input::singleton().action_press_ex(action).strength(strength).done();
    }
    holding.is_empty()
}

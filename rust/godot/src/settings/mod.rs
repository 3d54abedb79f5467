//! `Impact.settings`: what the player has chosen.

mod binding;
mod store;
mod system;

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{Control, Engine};
use godot::global::Error;
use godot::prelude::*;
use impact_core::settings::{Choices, Refusal, Value, names};

use crate::convert::object_in;
use crate::report::{describe, warn};
use binding::Binding;
use store::Store;

/// The seconds from a change to its save. A dragged slider changes on every frame.
const SAVE_DELAY: f64 = 0.5;

/// The seconds before each further try of a save that failed. After these, the next change and the exit try again.
const RETRY_DELAYS: [f64; 3] = [1.0, 5.0, 30.0];

#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct ImpactSettings {
    #[var(get, set)]
    shake: PhantomVar<f64>,
    #[var(get, set)]
    flashes: PhantomVar<f64>,
    #[var(get, set)]
    hit_stop: PhantomVar<f64>,
    #[var(get, set)]
    motion: PhantomVar<f64>,
    #[var(get, set)]
    rumble: PhantomVar<f64>,
    #[var(get, set)]
    damage_numbers: PhantomVar<bool>,
    #[var(get, set)]
    flash_guard: PhantomVar<bool>,
    #[init(val = Rc::new(system::defaults().into()))]
    choices: Rc<Cell<Choices>>,
    store: Option<Store>,
    unsaved: bool,
    /// Whether the timer that a change starts is running.
    save_pending: bool,
    failed_saves: usize,
    bindings: Vec<Binding>,
    /// Whether Impact is setting the controls, so that their signals are ignored.
    showing: bool,
    base: Base<RefCounted>,
}

#[godot_api]
impl ImpactSettings {
    #[signal]
    fn changed();

    #[func]
    pub fn bind(&mut self, control: Variant, name: GString) {
        let name = name.to_string();
        let Some(name) = names().find(|&known| known == name) else {
            return warn!("bind() does nothing, because {}", Refusal::UnknownName.explain(&name));
        };
        let [moved, rescaled] = ["_control_changed", "_show"].map(|method| self.base().callable(method));
        let binding = object_in::<Control>(&control).and_then(|control| Binding::new(control, name, &moved, &rescaled));
        let Some(binding) = binding else {
            return warn!("bind() takes a Range or a button with toggle_mode on, not {}.", describe(&control));
        };
        self.bindings.retain(|other| other.control != binding.control);
        self.bindings.push(binding);
        self.show(None);
    }

    #[func]
    fn to_dict(&self) -> VarDictionary {
        let mut dictionary = VarDictionary::new();
        names().for_each(|name| dictionary.set(name, &self.variant(name)));
        dictionary
    }

    #[func]
    #[allow(clippy::wrong_self_convention, reason = "the name pairs with `to_dict` in scripts")]
    fn from_dict(&mut self, values: AnyDictionary) {
        let mut choices = self.choices.get();
        for (name, value) in values.iter_shared() {
            let (name, value) = (name.to_string(), plain(&value));
            if choose(&mut choices, &name, value)
                && let Some(clamp) = value.and_then(|value| value.explain_clamp(&name))
            {
                warn!("in from_dict(), {clamp}");
            }
        }
        self.adopt(choices, None);
    }

    #[func]
    fn reset(&mut self) {
        self.adopt(system::defaults(), None);
    }

    #[func]
    fn save(&mut self) -> Error {
        let Some(store) = &mut self.store else { return Error::ERR_UNAVAILABLE };
        let result = store.write(&self.choices.get());
        (self.unsaved, self.save_pending) = (result != Error::OK, false);
        if let Some(&delay) = RETRY_DELAYS.get(self.failed_saves).filter(|_| self.unsaved) {
            self.save_in(delay);
        }
        self.failed_saves = if self.unsaved { self.failed_saves + 1 } else { 0 };
        result
    }

    #[func]
    pub fn _save_if_changed(&mut self) {
        if self.unsaved {
            self.save();
        }
    }

    #[func]
    fn _show(&mut self) {
        self.show(None);
    }

    #[func]
    fn _control_changed(&mut self, _value: Variant, control: InstanceId) {
        let binding = self.bindings.iter_mut().find(|binding| binding.control == control && !self.showing);
        if let Some((name, level)) = binding.and_then(|binding| Some((binding.setting, binding.read()?))) {
            let is_level = matches!(self.choices.get().get(name), Some(Value::Level(_)));
            self.put(name, if is_level { Value::Level(level) } else { Value::Switch(level >= 0.5) }, Some(control));
        }
    }

    #[func]
    fn get_shake(&self) -> f64 {
        self.variant("shake").to()
    }

    #[func]
    fn set_shake(&mut self, value: f64) {
        self.put("shake", Value::Level(value), None);
    }

    #[func]
    fn get_flashes(&self) -> f64 {
        self.variant("flashes").to()
    }

    #[func]
    fn set_flashes(&mut self, value: f64) {
        self.put("flashes", Value::Level(value), None);
    }

    #[func]
    fn get_hit_stop(&self) -> f64 {
        self.variant("hit_stop").to()
    }

    #[func]
    fn set_hit_stop(&mut self, value: f64) {
        self.put("hit_stop", Value::Level(value), None);
    }

    #[func]
    fn get_motion(&self) -> f64 {
        self.variant("motion").to()
    }

    #[func]
    fn set_motion(&mut self, value: f64) {
        self.put("motion", Value::Level(value), None);
    }

    #[func]
    fn get_rumble(&self) -> f64 {
        self.variant("rumble").to()
    }

    #[func]
    fn set_rumble(&mut self, value: f64) {
        self.put("rumble", Value::Level(value), None);
    }

    #[func]
    fn get_damage_numbers(&self) -> bool {
        self.variant("damage_numbers").to()
    }

    #[func]
    fn set_damage_numbers(&mut self, value: bool) {
        self.put("damage_numbers", Value::Switch(value), None);
    }

    #[func]
    fn get_flash_guard(&self) -> bool {
        self.variant("flash_guard").to()
    }

    #[func]
    fn set_flash_guard(&mut self, value: bool) {
        self.put("flash_guard", Value::Switch(value), None);
    }
}

impl ImpactSettings {
    /// The settings in a shared cell, for the server to read on every frame. That avoids gdext's `bind()`, whose
    /// release costs a system call.
    pub fn shared_choices(&self) -> Rc<Cell<Choices>> {
        self.choices.clone()
    }

    /// Reads the player's file, and saves to it from now on.
    pub fn open(&mut self) {
        if self.store.is_none() {
            let (store, choices) = Store::open(self.choices.get());
            self.store = Some(store);
            self.choices.set(choices);
        }
    }

    fn variant(&self, name: &str) -> Variant {
        match self.choices.get().get(name) {
            Some(Value::Level(level)) => level.to_variant(),
            Some(Value::Switch(on)) => on.to_variant(),
            None => Variant::nil(),
        }
    }

    fn put(&mut self, name: &str, value: Value, from: Option<InstanceId>) {
        let mut choices = self.choices.get();
        choose(&mut choices, name, Some(value));
        self.adopt(choices, from);
    }

    /// Stores `choices` if they differ, schedules a save, and updates the controls except `from`, which made the
    /// change.
    fn adopt(&mut self, choices: Choices, from: Option<InstanceId>) {
        if self.choices.replace(choices) == choices {
            return;
        }
        self.unsaved = self.store.is_some();
        if self.unsaved && !std::mem::replace(&mut self.save_pending, true) {
            self.save_in(SAVE_DELAY);
        }
        self.show(from);
        self.base_mut().emit_signal("changed", &[]);
    }

    fn save_in(&self, seconds: f64) {
        let tree = Engine::singleton().get_main_loop().and_then(|main| main.try_cast::<SceneTree>().ok());
        if let Some(mut timer) = tree.and_then(|mut tree| tree.create_timer_ex(seconds).ignore_time_scale(true).done())
        {
            timer.connect("timeout", &self.base().callable("_save_if_changed"));
        }
    }

    /// Sets each control but `except`. They emit their signals, which the game may listen to as well.
    fn show(&mut self, except: Option<InstanceId>) {
        self.bindings.retain(|binding| binding.control.lookup_validity());
        let outer = std::mem::replace(&mut self.showing, true);
        for binding in self.bindings.clone().into_iter().filter(|binding| Some(binding.control) != except) {
            let level = self.variant(binding.setting).try_to_relaxed().unwrap_or_default();
            let _reentrant = self.base_mut();
            binding.write(level);
        }
        self.bindings.iter_mut().for_each(Binding::remember);
        self.showing = outer;
    }
}

/// Sets one setting in `choices`, or warns. Returns whether the value was accepted.
fn choose(choices: &mut Choices, name: &str, value: Option<Value>) -> bool {
    let result = choices.set(name, value);
    if let Err(refusal) = result {
        warn!("a value for Impact.settings is left out, because {}", refusal.explain(name));
    }
    result.is_ok()
}

fn plain(value: &Variant) -> Option<Value> {
    match value.get_type() {
        VariantType::BOOL => Some(Value::Switch(value.booleanize())),
        VariantType::INT | VariantType::FLOAT => value.try_to_relaxed().ok().map(Value::Level),
        _ => None,
    }
}

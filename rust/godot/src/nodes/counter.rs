//! `ImpactCounter`, a label whose number counts up or down to each new value.

use godot::classes::notify::ControlNotification;
use godot::classes::{Engine, ILabel, Label};
use godot::prelude::*;
use impact_core::numbers::text::{AMOUNT, Notation};

use super::catch_up::CatchUp;
use crate::checks::{ANY_AMOUNT, between, checked};
use crate::convert::locale;
use crate::effects::field::separators;
use crate::files::Kind;
use crate::names;
use crate::recipes::ImpactRecipe;
use crate::report::{self, warn};
use crate::server::{Runtime, guarded, plays};

#[derive(GodotClass)]
#[class(tool, init, base = Label)]
pub struct ImpactCounter {
    #[export]
    #[var(set)]
    value: f64,
    #[export]
    #[var(set)]
    #[init(val = AMOUNT.into())]
    format: GString,
    #[export(range = (0.0, 4.0, 1.0))]
    #[var(set)]
    decimals: i64,
    #[export]
    #[var(set)]
    abbreviate: bool,
    #[export]
    #[var(set, hint = ENUM, hint_string = "None,By Language,Comma and Point,Point and Comma,Space and Comma")]
    separators: i64,
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.6)]
    duration: f64,
    #[export]
    recipe: Option<Gd<ImpactRecipe>>,
    #[export]
    recipe_name: StringName,
    roll: CatchUp,
    /// False until the node's first frame. Until then, a new value is shown at once and plays no recipe.
    has_been_seen: bool,
    base: Base<Label>,
}

#[godot_api]
impl ImpactCounter {
    #[signal]
    fn finished();

    #[func]
    fn set_value(&mut self, value: f64) {
        let Some(value) = report::with_warnings_deferred(|| checked("ImpactCounter.value", value, ANY_AMOUNT)) else {
            return;
        };
        let change = value - std::mem::replace(&mut self.value, value);
        if !self.has_been_seen || !self.base().is_inside_tree() || Engine::singleton().is_editor_hint() {
            self.skip();
        } else if change != 0.0 {
            self.roll.restart(0.0);
            self.base_mut().set_process_internal(true);
            report::with_warnings_deferred(|| self.play(change));
        }
    }

    #[func]
    fn skip(&mut self) {
        self.roll.shown = self.value;
        self.roll.restart(-1e9);
        self.show();
    }

    #[func]
    fn set_format(&mut self, format: GString) {
        self.format = format;
        self.show();
    }

    #[func]
    fn set_decimals(&mut self, decimals: i64) {
        self.decimals =
            report::with_warnings_deferred(|| checked("ImpactCounter.decimals", decimals, between(0.0, 4.0)))
                .unwrap_or(0);
        self.show();
    }

    #[func]
    fn set_separators(&mut self, separators: i64) {
        self.separators = separators;
        self.show();
    }

    #[func]
    fn set_abbreviate(&mut self, abbreviate: bool) {
        self.abbreviate = abbreviate;
        self.show();
    }
}

impl ImpactCounter {
    fn show(&mut self) {
        let (format, mut text) = (self.base().atr(&self.format).to_string(), String::new());
        if !format.contains(AMOUNT) && !Engine::singleton().is_editor_hint() {
            report::with_warnings_deferred(|| {
                warn!("ImpactCounter.format \"{format}\" shows no number. Write {AMOUNT} where it belongs.")
            });
        }
        let notation = Notation {
            decimals: self.decimals as u8,
            abbreviate: self.abbreviate,
            separators: separators::compile(self.separators),
        };
        notation.in_language(locale).fill(&mut text, &format, self.roll.shown);
        self.base_mut().set_text(&text);
    }

    fn play(&mut self, change: f64) {
        let name = (!self.recipe_name.is_empty()).then(|| self.recipe_name.to_variant());
        let Some(recipe) = self.recipe.as_ref().map(|recipe| recipe.to_variant()).or(name) else { return };
        let Some(runtime) = Runtime::main_for("ImpactCounter") else { return };
        let (options, this) = (vdict! { "amount" => change }.upcast_any_dictionary(), self.base_mut());
        guarded(&runtime, || plays::play(&runtime, &recipe, &this.to_variant(), &options));
    }
}

#[godot_api]
impl ILabel for ImpactCounter {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        names::fault(Kind::Recipe, &self.recipe_name.to_string()).iter().map(GString::from).collect()
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::READY => self.base_mut().set_process_internal(!Engine::singleton().is_editor_hint()),
            ControlNotification::ENTER_TREE | ControlNotification::TRANSLATION_CHANGED => self.show(),
            ControlNotification::INTERNAL_PROCESS => {
                let (node, was_seen) = (self.base().clone(), std::mem::replace(&mut self.has_been_seen, true));
                let has_arrived = !was_seen || self.roll.advance(&node, self.value, self.duration);
                self.show();
                self.base_mut().set_process_internal(!has_arrived);
                if has_arrived && was_seen {
                    // Deferred, because a listener may free this node.
                    self.base_mut().call_deferred("emit_signal", &["finished".to_variant()]);
                }
            }
            _ => {}
        }
    }
}

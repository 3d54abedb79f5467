//! Warnings for the game's developer. Each is given once, however often its cause repeats.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use godot::classes::Script;
use godot::prelude::*;

use crate::convert::object_in;

/// The most distinct warnings that are given. A game that generates endless names mustn't fill the memory or the log.
const MAX_REMEMBERED: usize = 1000;

static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

thread_local! {
    /// The queued warnings, or `None` while warnings are given at once.
    static HELD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Gives the warning `message`, unless it has been given before.
pub fn once(message: String) {
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_new = given.len() < MAX_REMEMBERED && given.insert(message.clone());
    drop(given);
    if is_new {
        give(message);
    }
}

pub fn forget_given() {
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

fn give(message: String) {
    if HELD.with_borrow_mut(|held| held.as_mut().map(|held| held.push(message.clone()))).is_none() {
        // Unlike `godot_warn!`, this points at the script that made the call.
        godot::global::push_warning(&[format!("Impact: {message}").to_variant()]);
    }
}

/// Runs `work`, and holds back its warnings until it is done.
///
/// A warning runs the game's Loggers, which may free any node or call Impact. So none is given in the midst of work.
pub fn with_warnings_after<R>(work: impl FnOnce() -> R) -> R {
    // Inside other such work, the warnings are held back already.
    let is_outermost = HELD.with_borrow(Option::is_none);
    let _held = is_outermost.then(|| HeldWarnings::new(|messages| messages.into_iter().for_each(give)));
    work()
}

/// Runs `work`, and holds back its warnings until the end of the frame. Use it in a node's methods that borrow `self`:
/// a Logger may free the node, and gdext then aborts the game.
pub fn with_warnings_deferred<R>(work: impl FnOnce() -> R) -> R {
    let _held = HeldWarnings::new(|messages| {
        Callable::from_fn("Impact's warnings", move |_| messages.iter().cloned().for_each(give)).call_deferred(&[]);
    });
    work()
}

/// Runs `work` and discards its warnings. They don't count as given, so they can still appear later.
pub fn silently<R>(work: impl FnOnce() -> R) -> R {
    let _held = HeldWarnings::new(|messages| {
        let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
        messages.iter().for_each(|message| _ = given.remove(message));
    });
    work()
}

/// Holds warnings back for as long as it lives, also through a panic.
struct HeldWarnings {
    outer: Option<Vec<String>>,
    release: fn(Vec<String>),
}

impl HeldWarnings {
    fn new(release: fn(Vec<String>)) -> Self {
        Self { outer: HELD.replace(Some(Vec::new())), release }
    }
}

impl Drop for HeldWarnings {
    fn drop(&mut self) {
        if let Some(messages) = HELD.replace(self.outer.take()).filter(|messages| !messages.is_empty()) {
            (self.release)(messages);
        }
    }
}

macro_rules! give_warning {
    ($($format:tt)*) => {
        $crate::report::once(format!($($format)*))
    };
}

pub(crate) use give_warning as warn;

/// Describes the type of `value` for a warning, in words that fit after "not".
pub fn describe(value: &Variant) -> String {
    match value.get_type() {
        VariantType::NIL => "null".into(),
        VariantType::OBJECT => match object_in::<Object>(value) {
            None => "a freed object".into(),
            Some(class) if is_class(&class) => "a class itself (add .new() to make one)".into(),
            Some(object) => object.get_class().to_string(),
        },
        VariantType::FLOAT | VariantType::INT | VariantType::VECTOR2 | VariantType::VECTOR3 if !is_finite(value) => {
            value.to_string()
        }
        kind => godot::global::type_string(kind.ord().into()).to_string(),
    }
}

/// Whether `object` is a class itself, as when a script passes `ImpactShake` and not `ImpactShake.new()`.
fn is_class(object: &Gd<Object>) -> bool {
    object.is_class("GDScriptNativeClass") || object.clone().try_cast::<Script>().is_ok()
}

fn is_finite(value: &Variant) -> bool {
    value.try_to::<f64>().map_or(true, f64::is_finite)
        && value.try_to::<Vector2>().map_or(true, Vector2::is_finite)
        && value.try_to::<Vector3>().map_or(true, Vector3::is_finite)
}

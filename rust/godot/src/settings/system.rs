//! The default settings, which follow the system's "reduce motion" preference.

use godot::classes::Engine;
use godot::prelude::*;
use impact_core::settings::Choices;

pub fn defaults() -> Choices {
    let wish = if cfg!(target_family = "wasm") { browser_reduces_motion() } else { desktop_reduces_motion() };
    if wish == Some(true) { Choices::reduced_motion() } else { Choices::default() }
}

fn desktop_reduces_motion() -> Option<bool> {
    // Godot 4.4 lacks the method, and tools that only list classes have no display server.
    const QUERY: &str = "accessibility_should_reduce_animation";
    let mut display = singleton("DisplayServer").filter(|display| display.has_method(QUERY))?;
    Some(display.call(QUERY, &[]) == 1.to_variant())
}

/// Asks the browser for its reduced-motion preference, which the engine doesn't report.
fn browser_reduces_motion() -> Option<bool> {
    let call = |mut object: Gd<Object>, method: &str, argument: &str| {
        object.try_call(method, &[argument.to_variant()]).ok()?.try_to::<Gd<Object>>().ok()
    };
    let window = call(singleton("JavaScriptBridge")?, "get_interface", "window")?;
    Some(call(window, "matchMedia", "(prefers-reduced-motion: reduce)")?.get("matches").booleanize())
}

fn singleton(name: &str) -> Option<Gd<Object>> {
    let engine = Engine::singleton();
    engine.has_singleton(name).then(|| engine.get_singleton(name))?
}

//! The methods of `ImpactServer` that the engine, the plugin and the tests call. A game should call none of them.

use godot::classes::{Engine, InputEvent, Viewport};
use godot::prelude::*;

use super::api::{ImpactServer, serve};
use super::{debugger, frame, life, monitors};
use crate::control::Phase;
use crate::convert::id_of;
use crate::files::Kind;
use crate::names;

#[godot_api(secondary)]
impl ImpactServer {
    /// Keeps every effect inside `viewport`, and off the engine's time scale. Call it before entering the tree.
    #[func(gd_self)]
    fn _confine_to(this: Gd<Self>, viewport: Gd<Viewport>) {
        serve(&this, |runtime| runtime.host.confined_to.set(Some(id_of(&viewport))));
    }

    /// Ends every play, and resets the seed and the mixer. With `by_hand`, only `_step` advances the time from now on.
    #[func(gd_self)]
    fn _rewind(this: Gd<Self>, by_hand: bool) {
        serve(&this, |runtime| life::rewind(runtime, by_hand));
    }

    #[func(gd_self)]
    fn _step(this: Gd<Self>, seconds: f32) {
        serve(&this, |runtime| {
            runtime.timer.borrow_mut().given_step = Some(seconds);
            frame::pass(runtime);
        });
    }

    #[func(gd_self)]
    fn _watch(this: Gd<Self>, listener: Callable) {
        serve(&this, |runtime| debugger::watch(runtime, listener));
    }

    #[func(gd_self)]
    fn _take_report(this: Gd<Self>) -> VarDictionary {
        serve(&this, debugger::take_report).unwrap_or_default()
    }

    /// For the editor's menu and the tests: the `type` and the `family` of each built-in effect.
    #[func]
    fn _list_effects() -> Array<VarDictionary> {
        crate::effects::built_in_effects()
            .map(|(family, class)| vdict! { "type" => class, "family" => family.title() })
            .collect()
    }

    /// For the editor: the names of all styles or of all recipes, with those that scripts register.
    #[func]
    fn _list_names(of_styles: bool) -> PackedStringArray {
        names::all(if of_styles { Kind::Style } else { Kind::Recipe }).iter().map(GString::from).collect()
    }

    /// For the editor: what is wrong with the name of a style or a recipe, or "".
    #[func]
    fn _explain_name(name: GString, is_style: bool) -> GString {
        let fault = names::fault(if is_style { Kind::Style } else { Kind::Recipe }, &name.to_string());
        GString::from(&fault.unwrap_or_default())
    }

    /// The library's version, which the plugin compares with its own.
    #[func]
    fn _get_version() -> GString {
        env!("CARGO_PKG_VERSION").into()
    }

    /// For the tests of what a panic leaves behind: the next `phase` of this name panics.
    #[func(gd_self)]
    fn _panic_in(this: Gd<Self>, phase: GString) {
        serve(&this, |runtime| runtime.guard.plan_panic(phase.to_string()));
    }

    /// For the tests, so that none depends on the warnings that an earlier one has caused.
    #[func]
    fn _forget_warnings() {
        crate::report::forget_given();
    }

    /// Runs the pass that the server missed by waking inside a `_process`. See `waking::wake`.
    #[func(gd_self)]
    fn _run_owed_pass(this: Gd<Self>) {
        serve(&this, |runtime| {
            if runtime.host.owes_pass.take() && !Engine::singleton().is_in_physics_frame() {
                frame::pass(runtime);
            }
        });
    }

    #[func(gd_self)]
    fn _cancel_owed_pass(this: Gd<Self>) {
        serve(&this, |runtime| runtime.host.owes_pass.set(false));
    }

    #[func(gd_self)]
    fn _before_draw(this: Gd<Self>) {
        serve(&this, frame::draw);
    }

    #[func(gd_self)]
    fn _after_draw(this: Gd<Self>) {
        // The dummy renderer and a render thread both end up here on the main thread.
        serve(&this, frame::after_draw);
    }

    #[func(gd_self)]
    fn _write_properties(this: Gd<Self>) {
        serve(&this, frame::write_properties);
    }

    #[func(gd_self)]
    fn _restore_properties(this: Gd<Self>) {
        serve(&this, frame::restore_properties);
    }

    #[func(gd_self)]
    fn _warm_up(this: Gd<Self>) {
        serve(&this, life::warm_up);
    }

    #[func(gd_self)]
    fn _end_warm_up(this: Gd<Self>) {
        serve(&this, |runtime| runtime.pipeline.with(|pipeline| pipeline.drawing.end_warm_up()));
    }

    #[func(gd_self)]
    fn _before_physics_step(this: Gd<Self>) {
        serve(&this, |runtime| runtime.host.tree().map(|tree| runtime.controls.before_physics_step(&tree)));
    }

    #[func(gd_self)]
    fn _begin_process(this: Gd<Self>) {
        serve(&this, |runtime| frame::begin_phase(runtime, Phase::Process));
    }

    #[func(gd_self)]
    fn _begin_physics(this: Gd<Self>) {
        serve(&this, |runtime| frame::begin_phase(runtime, Phase::Physics));
    }

    #[func(gd_self)]
    fn _skip_frozen_nodes(this: Gd<Self>, is_physics: bool) {
        let phase = if is_physics { Phase::Physics } else { Phase::Process };
        serve(&this, |runtime| runtime.events.calling_back(|| runtime.controls.freezer.skip_nodes(phase)));
    }

    #[func(gd_self)]
    fn _before_games_process(this: Gd<Self>) {
        serve(&this, |runtime| runtime.controls.freezer.restore_process_switches());
    }

    #[func(gd_self)]
    fn _read_project(this: Gd<Self>) {
        serve(&this, life::read_project);
    }

    /// Gets each input event just before the game does, to find the gamepad in use.
    #[func(gd_self)]
    fn _note_input(this: Gd<Self>, event: Gd<InputEvent>) {
        serve(&this, |runtime| runtime.reader.gamepad.note(event));
    }

    #[func(gd_self)]
    fn _monitor(this: Gd<Self>, index: i64) -> f64 {
        serve(&this, |runtime| monitors::read(runtime, index as usize)).unwrap_or_default()
    }
}

//! Impact's project settings.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use impact_core::glam::Vec2;
use impact_core::mixer::MixTuning;
use impact_core::trauma::ShakeTuning;

use crate::checks::{Range, checked, range};
use crate::report::{describe, warn};

pub const ADDON_FOLDER: &str = "res://addons/impact/";

/// The values of the project settings. They are read again whenever the settings change.
#[derive(Clone)]
pub struct Project {
    pub recipes_folder: GString,
    pub style: GString,
    pub is_pixel_art: bool,
    pub scales: Scales,
    pub shake: ShakeTuning,
    pub whole_pixels: bool,
    pub stay_inside_limits: bool,
    pub hide_edges: bool,
    pub mix: MixTuning,
    pub stop_physics: bool,
    pub vibrate_phone: bool,
    pub builtin_sounds: bool,
    pub bus: StringName,
    pub save_settings: bool,
}

/// How recipes are measured in the game's world.
#[derive(Clone, Copy, Default)]
pub struct Scales {
    /// The length of a recipe's pixel, in canvas units for 2D and in metres for 3D. 0 derives it from the view's size.
    pub world_scale: f32,
    pub world_scale_3d: f32,
    /// How far out of view a hit still has effects, in view heights for 2D and in metres for 3D. 0 is no limit.
    pub range_2d: f32,
    pub range_3d: f32,
}

impl Project {
    /// Reads all settings. It also declares each one, so that the editor lists it.
    pub fn read() -> Self {
        let (shake, mix) = (ShakeTuning::default(), MixTuning::default());
        Self {
            recipes_folder: setting("recipes_folder", GString::from("res://impact_recipes"), PropertyHint::DIR, ""),
            style: setting("style", GString::new(), PropertyHint::ENUM_SUGGESTION, "clean,pixel,ink,neon,soft"),
            is_pixel_art: is_pixel_art(),
            scales: Scales {
                world_scale: number("world_scale", 0.0, range(0.0, 8.0, 0.01).or_greater()),
                world_scale_3d: number("world_scale_3d", 0.02, range(0.0, 0.2, 0.001).or_greater().suffix("m")),
                range_2d: number("range_2d", 2.0, range(0.0, 10.0, 0.1).or_greater()),
                range_3d: number("range_3d", 60.0, range(0.0, 500.0, 1.0).or_greater().suffix("m")),
            },
            shake: ShakeTuning {
                max_offset: Vec2::splat(number("shake/max_offset", shake.max_offset.x, range(0.0, 0.5, 0.005))),
                max_roll: number("shake/max_roll_degrees", shake.max_roll.to_degrees(), range(0.0, 45.0, 0.1))
                    .to_radians(),
                decay: number("shake/decay", shake.decay, range(0.1, 10.0, 0.05).or_greater()),
                frequency: number("shake/frequency", shake.frequency, range(0.0, 60.0, 0.5).or_greater()),
                strength: number("shake/strength", shake.strength, range(0.0, 3.0, 0.01).or_greater()),
            },
            whole_pixels: switch("shake/whole_pixels", false),
            stay_inside_limits: switch("shake/stay_inside_limits", true),
            hide_edges: switch("shake/hide_edges", false),
            mix: MixTuning {
                enabled: switch("mix/enabled", mix.enabled),
                max_share: number("hit_stop/max_share", mix.max_share, range(0.0, 1.0, 0.01)),
            },
            stop_physics: switch("hit_stop/stop_physics", true),
            vibrate_phone: switch("rumble/vibrate_phone", false),
            builtin_sounds: switch("audio/builtin_sounds", true),
            bus: StringName::from(&setting("audio/bus", GString::from("Master"), PropertyHint::NONE, "")),
            save_settings: switch("settings/save", true),
        }
    }
}

/// Rounds an `f32` default to four decimals, so that the inspector shows 0.15 and not 0.150000006.
pub fn tidy(default: f32) -> f64 {
    (f64::from(default) * 1e4).round() / 1e4
}

fn number(name: &str, default: f32, range: Range) -> f32 {
    let value = setting(name, tidy(default), PropertyHint::RANGE, &range.hint());
    checked(&format!("the project setting impact/{name}"), value, range).map_or(default, |value| value as f32)
}

fn switch(name: &str, default: bool) -> bool {
    setting(name, default, PropertyHint::NONE, "")
}

/// Declares the setting `impact/<name>` and returns its value. A value of the wrong type gives a warning and the
/// default.
fn setting<T: ToGodot + FromGodot>(name: &str, default: T, hint: PropertyHint, hint_string: &str) -> T {
    let (mut settings, name, initial) = (ProjectSettings::singleton(), format!("impact/{name}"), default.to_variant());
    if !settings.has_setting(&name) {
        settings.set_setting(&name, &initial);
    }
    // Godot doesn't save a setting at its initial value, so this leaves `project.godot` as it is.
    settings.set_initial_value(&name, &initial);
    settings.set_as_basic(&name, true);
    let kind = initial.get_type().ord();
    let info: VarDictionary =
        vdict! { "name" => name.as_str(), "type" => kind, "hint" => hint.ord(), "hint_string" => hint_string };
    settings.add_property_info(&info);
    let value = settings.get_setting_with_override(&name);
    value.try_to_relaxed().unwrap_or_else(|_| {
        warn!(
            "the project setting {name} must be {}, not {}. Its default is used.",
            describe(&initial),
            describe(&value)
        );
        default
    })
}

/// A node's configuration warnings: its `own`, and the one that all of Impact's nodes share.
pub fn configuration_warnings(own: impl IntoIterator<Item = String>) -> PackedStringArray {
    let enabled = ProjectSettings::singleton().has_setting("autoload/Impact");
    let shared = (!enabled).then(|| "This node needs Impact. Enable it in Project Settings > Plugins.".to_owned());
    shared.into_iter().chain(own).map(|warning| GString::from(&warning)).collect()
}

/// Whether the project is set up for pixel art: it doesn't smooth its textures, or it draws into a small viewport.
fn is_pixel_art() -> bool {
    let read = |name| ProjectSettings::singleton().get_setting_with_override(name);
    let is_small = read("display/window/size/viewport_height").try_to::<i64>().is_ok_and(|rows| rows <= 360);
    has_sharp_textures() || (is_small && read("display/window/stretch/mode").to_string() == "viewport")
}

/// Whether the project draws its 2D textures with no smoothing.
pub fn has_sharp_textures() -> bool {
    let filter = ProjectSettings::singleton().get_setting("rendering/textures/canvas_textures/default_texture_filter");
    matches!(filter.try_to::<i64>(), Ok(0 | 3))
}

//! A Camera2D with its own tuning of shake.

use godot::classes::{Camera2D, ICamera2D, Viewport};
use godot::prelude::*;
use impact_core::inputs::CameraTuning;
use impact_core::shake_layer::Config;
use impact_core::trauma::ShakeTuning;

use crate::checks::checked;
use crate::convert::{id_of, vec2};
use crate::project::configuration_warnings;
use crate::report::{self, warn};
use crate::scene::cameras::{CameraSettings, TunedCamera, camera_2d};
use crate::scene::views::all_viewports;
use crate::server::{Runtime, plays};
use crate::shake_layer::ImpactShakeConfig;

#[derive(GodotClass)]
#[class(tool, init, base = Camera2D)]
pub struct ShakeCamera2D {
    #[export]
    #[init(val = Vector2::splat(0.06))]
    max_offset: Vector2,
    #[export(range = (0.0, 45.0, 0.1, radians_as_degrees))]
    #[init(val = 2.0_f64.to_radians())]
    max_roll: f64,
    #[export(range = (0.1, 10.0, 0.05, or_greater, suffix = "/s"))]
    #[init(val = 1.5)]
    decay: f64,
    #[export(range = (0.0, 60.0, 0.5, or_greater, suffix = "Hz"))]
    #[init(val = 22.0)]
    frequency: f64,
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    strength: f64,
    #[export]
    whole_pixels: bool,
    #[export]
    stay_inside_limits: bool,
    #[export]
    config: Option<Gd<ImpactShakeConfig>>,
    #[var(get, set)]
    trauma: PhantomVar<f64>,
    base: Base<Camera2D>,
}

#[godot_api]
impl ShakeCamera2D {
    #[func]
    fn get_trauma(&self) -> f64 {
        report::deferred(|| {
            Runtime::main().zip(self.view()).map_or(0.0, |(runtime, view)| plays::trauma(&runtime, &view).into())
        })
    }

    #[func]
    fn set_trauma(&self, trauma: f64) {
        self.change_trauma("ShakeCamera2D.trauma", trauma, |_, wanted| wanted);
    }

    #[func]
    fn add_trauma(&self, amount: f64) {
        self.change_trauma("add_trauma's amount", amount, |present, more| present + more);
    }
}

#[godot_dyn]
impl TunedCamera for ShakeCamera2D {
    fn settings(&self) -> CameraSettings {
        let (shake, patterns) = self.tuning();
        let Self { whole_pixels, stay_inside_limits, .. } = *self;
        CameraSettings { tuning: CameraTuning { shake, patterns }, whole_pixels, stay_inside_limits }
    }
}

impl ShakeCamera2D {
    /// A value out of range gets a warning, and its default.
    fn tuning(&self) -> (ShakeTuning, Config) {
        let default = ShakeTuning::default();
        let number = |name, value, range, default| checked(name, value, range).map_or(default, |value| value as f32);
        self.offset_fault().inspect(|fault| warn!("ShakeCamera2D.{fault}"));
        let tuning = ShakeTuning {
            max_offset: checked("ShakeCamera2D.max_offset", self.max_offset, "").map_or(default.max_offset, vec2),
            max_roll: number("ShakeCamera2D.max_roll", self.max_roll, "0,180,radians", default.max_roll),
            decay: number("ShakeCamera2D.decay", self.decay, "0,10,or_greater", default.decay),
            frequency: number("ShakeCamera2D.frequency", self.frequency, "0,60,or_greater", default.frequency),
            strength: number("ShakeCamera2D.strength", self.strength, "0,3,or_greater", default.strength),
        };
        let config = self.config.as_ref().map(|config| config.bind().plain()).unwrap_or_default();
        let Some(fault) = config.faults().into_iter().next() else { return (tuning, config) };
        warn!("a ShakeCamera2D's config blocks its pattern shakes. {}.", fault.message);
        (tuning, Config { amplitude_scale: 0.0, ..Config::default() })
    }

    fn offset_fault(&self) -> Option<&'static str> {
        let is_pixels = self.max_offset.abs().x.max(self.max_offset.abs().y) > 1.0;
        is_pixels.then_some("max_offset is in view heights, not pixels. Try 0.06.")
    }

    /// The viewport that this camera is current in.
    fn view(&self) -> Option<Gd<Viewport>> {
        // `get_custom_viewport` gives a dangling pointer once that viewport has been freed.
        let own = Some(id_of(&self.base()));
        all_viewports(&self.base().get_tree_or_null()?)
            .find(|viewport| camera_2d(viewport).map(|camera| id_of(&camera)) == own)
    }

    fn change_trauma(&self, name: &str, value: f64, combine: fn(f32, f32) -> f32) {
        report::deferred(|| {
            if let Some((value, viewport)) = checked(name, value, "-1e9,1e9").zip(self.view())
                && let Some(runtime) = Runtime::main_for("ShakeCamera2D")
            {
                plays::set_trauma(&runtime, &viewport, combine(plays::trauma(&runtime, &viewport), value as f32));
            }
        });
    }
}

#[godot_api]
impl ICamera2D for ShakeCamera2D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let faults = self.config.iter().flat_map(|config| config.bind().plain().faults());
        let faults = faults.map(|fault| format!("In the config, {}.", fault.message));
        configuration_warnings(faults.chain(self.offset_fault().map(String::from)))
    }
}

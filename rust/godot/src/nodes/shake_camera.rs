//! `ShakeCamera2D` and `ShakeCamera3D`: cameras with their own shake settings.

use godot::classes::{Camera2D, Camera3D, ICamera2D, ICamera3D, Viewport};
use godot::prelude::*;
use impact_core::inputs::CameraTuning;
use impact_core::shake_layer::Config;
use impact_core::trauma::ShakeTuning;

use crate::checks::{Finite, between, checked};
use crate::convert::{id_of, vec2};
use crate::project::configuration_warnings;
use crate::report::{self, warn};
use crate::scene::cameras::{CameraSettings, TunedCamera, camera_2d};
use crate::scene::views::all_viewports;
use crate::server::{Runtime, plays};
use crate::shake_layer::ImpactShakeConfig;

/// Declares a shake camera class. The 2D and 3D cameras share a macro, because one gdext class can't extend another.
macro_rules! shake_camera {
    ($class:ident, $base:ident, $interface:ident, $($switch:ident),*) => {
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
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
            $(
                #[export]
                $switch: bool,
            )*
            #[export]
            config: Option<Gd<ImpactShakeConfig>>,
            #[var(get, set)]
            trauma: PhantomVar<f64>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            #[func]
            fn get_trauma(&self) -> f64 {
                report::with_warnings_deferred(|| {
                    Runtime::main().zip(self.view()).map_or(0.0, |(runtime, view)| plays::trauma(&runtime, &view).into())
                })
            }

            #[func]
            fn set_trauma(&self, trauma: f64) {
                change_trauma(stringify!($class), self.view(), concat!(stringify!($class), ".trauma"), trauma, |_, wanted| wanted);
            }

            #[func]
            fn add_trauma(&self, amount: f64) {
                change_trauma(stringify!($class), self.view(), "add_trauma's amount", amount, |present, more| present + more);
            }
        }

        #[godot_dyn]
        impl TunedCamera for $class {
            /// A value out of range causes a warning, and is replaced by its default.
            fn settings(&self) -> CameraSettings {
                let (class, default) = (stringify!($class), ShakeTuning::default());
                let number = |name, value, range, default| checked(name, value, range).map_or(default, |value| value as f32);
                if let Some(fault) = offset_fault(self.max_offset) {
                    warn!("{class}.{fault}");
                }
                let shake = ShakeTuning {
                    max_offset: checked(concat!(stringify!($class), ".max_offset"), self.max_offset, Finite).map_or(default.max_offset, vec2),
                    max_roll: number(concat!(stringify!($class), ".max_roll"), self.max_roll, between(0.0, 180.0).degrees(), default.max_roll),
                    decay: number(concat!(stringify!($class), ".decay"), self.decay, between(0.0, 10.0).or_greater(), default.decay),
                    frequency: number(concat!(stringify!($class), ".frequency"), self.frequency, between(0.0, 60.0).or_greater(), default.frequency),
                    strength: number(concat!(stringify!($class), ".strength"), self.strength, between(0.0, 3.0).or_greater(), default.strength),
                };
                let tuning = CameraTuning { shake, patterns: patterns(class, self.config.as_ref()), grid: 0.0 };
                CameraSettings { $($switch: self.$switch,)* ..CameraSettings::new(tuning) }
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn get_configuration_warnings(&self) -> PackedStringArray {
                let faults = self.config.iter().flat_map(|config| config.bind().plain().faults());
                let faults = faults.map(|fault| format!("In the config, {}.", fault.message));
                configuration_warnings(faults.chain(offset_fault(self.max_offset).map(String::from)))
            }
        }
    };
}

shake_camera!(ShakeCamera2D, Camera2D, ICamera2D, whole_pixels, stay_inside_limits);
shake_camera!(ShakeCamera3D, Camera3D, ICamera3D,);

impl ShakeCamera2D {
    /// The viewport that this camera is current in.
    fn view(&self) -> Option<Gd<Viewport>> {
        // `get_custom_viewport` gives a dangling pointer once that viewport has been freed.
        let own = Some(id_of(&self.base()));
        all_viewports(&self.base().get_tree_or_null()?)
            .find(|viewport| camera_2d(viewport).map(|camera| id_of(&camera)) == own)
    }
}

impl ShakeCamera3D {
    fn view(&self) -> Option<Gd<Viewport>> {
        self.base().get_viewport().filter(|_| self.base().is_current())
    }
}

/// The camera's config for pattern shakes. An invalid config causes a warning, and turns those shakes off.
fn patterns(class: &str, config: Option<&Gd<ImpactShakeConfig>>) -> Config {
    let config = config.map(|config| config.bind().plain()).unwrap_or_default();
    let Some(fault) = config.faults().into_iter().next() else { return config };
    warn!("a {class}'s config blocks its pattern shakes. {}.", fault.message);
    Config { amplitude_scale: 0.0, ..Config::default() }
}

fn offset_fault(max_offset: Vector2) -> Option<&'static str> {
    let is_pixels = max_offset.abs().x.max(max_offset.abs().y) > 1.0;
    is_pixels.then_some("max_offset is in view heights, not pixels. Try 0.06.")
}

/// Sets the view's trauma to `combine(present trauma, value)`. `class` and `name` are for warnings.
fn change_trauma(class: &str, view: Option<Gd<Viewport>>, name: &str, value: f64, combine: fn(f32, f32) -> f32) {
    report::with_warnings_deferred(|| {
        if let Some((value, viewport)) = checked(name, value, between(-1e9, 1e9)).zip(view)
            && let Some(runtime) = Runtime::main_for(class)
        {
            plays::set_trauma(&runtime, &viewport, combine(plays::trauma(&runtime, &viewport), value as f32));
        }
    });
}

//! `effect!` declares an effect resource: its own properties, and the ones that all effects share.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use impact_core::contact::Anchor;
use impact_core::effect::Effect;
use impact_core::roles::Role;

/// The methods that each effect resource implements itself. `effect!` generates the rest.
pub trait Describe {
    /// Whether a play must keep its `Request` for this effect: to aim the effect later, or to name the recipe in a
    /// warning.
    fn needs_request(&self) -> bool {
        false
    }

    /// The effect's formula in the core, with the present properties. `None` where a property is missing.
    fn formula(&self) -> Option<impl Effect>;

    /// `effect!` replaces these two for an effect that is `anchored` or `colored`.
    fn anchor(&self) -> Anchor {
        Anchor::Hit
    }

    fn role(&self) -> Role {
        Role::Own
    }

    /// Checks that the effect can play on `target`, or on any target if that is `None`. The error names the cause and
    /// the fix.
    fn check(&self, _target: Option<&Gd<Node>>) -> Result<(), String> {
        Ok(())
    }

    /// Whether the inspector leaves out `property`, because it does nothing with the present settings.
    fn hides(&self, _property: &str) -> bool {
        false
    }

    /// Changes how the inspector shows `property`.
    fn adjust(&self, _property: &mut PropertyInfo) {}
}

/// ```ignore
/// effect! {
///     ImpactTilt, "Tilt", Family::Camera, max_per_frame = 0, eased(0.4, OUT, REAL);
///     angle: f64 = 0.03, range(0.0, 20.0, 0.1).degrees();
///     side: i64 = 0, choices("Left", "Right");
///     color: Color = Color::WHITE;
///     font: FontSlot = None, hint(RESOURCE_TYPE, "Font");
///     const SIDE_LEFT = 0;
///     const SIDE_RIGHT = 1;
/// }
/// ```
///
/// The first line has the class, its title in a recipe's list, its [`Family`](super::resource::Family), the default of
/// `max_per_frame`, and the timing. The timing is one of:
///
/// - `instant`, with no duration;
/// - `timed(duration)` or `timed(duration, time mode)`, with no easing;
/// - `eased(duration, easing, time mode)`. `field.rs` has the names of the easings and the time modes.
///
/// Each property has a default. A number also needs a `range` or `choices`, from `checks.rs`, which give both the
/// inspector's hint and what the setter accepts.
///
/// The line `anchored;` adds the property `anchor` and its constants, and `colored;` does so for `color_role`.
///
/// Godot doesn't save a property at its default, so a released default must never change.
macro_rules! effect {
    ($class:ident, $title:literal, Family::$family:ident, max_per_frame = $limit:literal, instant; $($own:tt)*) => {
        $crate::effects::define::effect!(@shared $class, $title, $family, $limit, {} $($own)*);

        impl $class {
            fn timing(&self) -> impact_core::effect::Common {
                impact_core::effect::Common::default()
            }

            fn watch_curve(&self) {}

            fn has_curve(&self) -> bool {
                false
            }
        }
    };

    ($class:ident, $title:literal, Family::$family:ident, max_per_frame = $limit:literal, timed($duration:literal); $($own:tt)*) => {
        $crate::effects::define::effect!($class, $title, Family::$family, max_per_frame = $limit, timed($duration, REAL); $($own)*);
    };

    ($class:ident, $title:literal, Family::$family:ident, max_per_frame = $limit:literal, timed($duration:literal, $time:ident); $($own:tt)*) => {
        $crate::effects::define::effect!(@shared $class, $title, $family, $limit, {
            duration: f64 = $duration, RANGE [$crate::checks::range(0.0, 2.0, 0.005).or_greater().suffix("s")];
        } $($own)*);

        impl $class {
            fn timing(&self) -> impact_core::effect::Common {
                let time_mode = $crate::effects::field::time_mode::compile($crate::effects::field::time_mode::$time);
                impact_core::effect::Common { duration: self.duration as f32, time_mode, ..Default::default() }
            }

            fn watch_curve(&self) {}

            fn has_curve(&self) -> bool {
                false
            }
        }
    };

    ($class:ident, $title:literal, Family::$family:ident, max_per_frame = $limit:literal,
     eased($duration:literal, $easing:ident, $time:ident); $($own:tt)*) => {
        $crate::effects::define::effect!(@shared $class, $title, $family, $limit, {
            duration: f64 = $duration, RANGE [$crate::checks::range(0.0, 2.0, 0.005).or_greater().suffix("s")];
            easing: i64 = $crate::effects::field::easing::$easing, ENUM [$crate::effects::field::easing::NAMES];
            curve: CurveSlot = None, RESOURCE_TYPE [$crate::checks::Hinted("Curve")];
            time_mode: i64 = $crate::effects::field::time_mode::$time, ENUM [$crate::checks::Choices(&["Real Time", "Game Time", "Slowed Time"])];
        } $($own)*
            const EASING_LINEAR = $crate::effects::field::easing::LINEAR;
            const EASING_OUT = $crate::effects::field::easing::OUT;
            const EASING_OUT_SHARP = $crate::effects::field::easing::OUT_SHARP;
            const EASING_IN = $crate::effects::field::easing::IN;
            const EASING_IN_OUT = $crate::effects::field::easing::IN_OUT;
            const TIME_REAL = $crate::effects::field::time_mode::REAL;
            const TIME_GAME = $crate::effects::field::time_mode::GAME;
            const TIME_SLOWED = $crate::effects::field::time_mode::SLOWED;
        );

        type CurveSlot = Option<Gd<godot::classes::Curve>>;

        impl $class {
            fn timing(&self) -> impact_core::effect::Common {
                impact_core::effect::Common {
                    duration: self.duration as f32,
                    easing: $crate::effects::field::easing::compile(self.easing, self.curve.as_ref()),
                    time_mode: $crate::effects::field::time_mode::compile(self.time_mode),
                    ..Default::default()
                }
            }

            fn has_curve(&self) -> bool {
                self.curve.as_ref().is_some_and(|curve| curve.get_point_count() > 0)
            }

            fn watch_curve(&self) {
                if let Some(curve) = self.curve.clone() {
                    $crate::effects::field::watch(curve.upcast(), &self.base().callable("_note_edit"));
                }
            }
        }
    };

    (@shared $class:ident, $title:literal, $family:ident, $limit:literal, { $($timing:tt)* } $($own:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, [
            enabled: bool = true, NONE [$crate::checks::Hinted("")];
            strength: f64 = 1.0, RANGE [$crate::checks::range(0.0, 3.0, 0.01).or_greater()];
        ] {
            #[export_group(name = "Timing")]
            delay: f64 = 0.0, RANGE [$crate::checks::range(0.0, 2.0, 0.005).or_greater().suffix("s")];
            $($timing)*
            #[export_group(name = "Limits")]
            max_per_frame: i64 = $limit, RANGE [$crate::checks::range(0.0, 16.0, 1.0).or_greater()];
            cooldown: f64 = 0.0, RANGE [$crate::checks::range(0.0, 2.0, 0.005).or_greater().suffix("s")];
        } $($own)*);
    };

    (@split $class:ident, $title:literal, $family:ident, $first:tt $last:tt anchored; $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, $first $last
            anchor: i64 = 0, choices("Hit", "Middle", "Top", "Feet", "Surface", "Exit");
            $($rest)*
            const ANCHOR_HIT = 0;
            const ANCHOR_MIDDLE = 1;
            const ANCHOR_TOP = 2;
            const ANCHOR_FEET = 3;
            const ANCHOR_SURFACE = 4;
            const ANCHOR_EXIT = 5;
        );

        impl $class {
            fn anchor(&self) -> impact_core::contact::Anchor {
                use impact_core::contact::Anchor::*;
                $crate::effects::field::chosen(self.anchor, [Hit, Middle, Top, Feet, Surface, Exit])
            }
        }
    };

    (@split $class:ident, $title:literal, $family:ident, $first:tt $last:tt colored; $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, $first $last
            color_role: i64 = 0, choices("Own", "Main", "Accent", "Smoke", "Debris", "Mark", "Hurt", "Heal", "Highlight", "Number");
            $($rest)*
            const ROLE_OWN = 0;
            const ROLE_MAIN = 1;
            const ROLE_ACCENT = 2;
            const ROLE_SMOKE = 3;
            const ROLE_DEBRIS = 4;
            const ROLE_MARK = 5;
            const ROLE_HURT = 6;
            const ROLE_HEAL = 7;
            const ROLE_HIGHLIGHT = 8;
            const ROLE_NUMBER = 9;
        );

        impl $class {
            fn role(&self) -> impact_core::roles::Role {
                use impact_core::roles::Role::*;
                $crate::effects::field::chosen(self.color_role, [Own, Main, Accent, Smoke, Debris, Mark, Hurt, Heal, Highlight, Number])
            }
        }
    };

    // Each of the effect's own properties becomes `name: type = default, HINT [what is allowed];`.
    (@split $class:ident, $title:literal, $family:ident, [$($first:tt)*] $last:tt
        $field:ident: $type:ident = $default:expr, range $bounds:tt $(.$flag:ident $argument:tt)*; $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, [$($first)*
            $field: $type = $default, RANGE [$crate::checks::range $bounds $(.$flag $argument)*];] $last $($rest)*);
    };
    (@split $class:ident, $title:literal, $family:ident, [$($first:tt)*] $last:tt
        $field:ident: $type:ident = $default:expr, choices($($name:literal),*); $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, [$($first)*
            $field: $type = $default, ENUM [$crate::checks::Choices(&[$($name),*])];] $last $($rest)*);
    };
    (@split $class:ident, $title:literal, $family:ident, [$($first:tt)*] $last:tt
        $field:ident: $type:ident = $default:expr, hint($hint:ident, $text:literal); $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, [$($first)*
            $field: $type = $default, $hint [$crate::checks::Hinted($text)];] $last $($rest)*);
    };
    (@split $class:ident, $title:literal, $family:ident, $first:tt $last:tt $field:ident: $type:ident = $default:expr; $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, $family, $first $last $field: $type = $default, hint(NONE, ""); $($rest)*);
    };

    (@split $class:ident, $title:literal, $family:ident, [$($first:tt)*] { $($last:tt)* } $(const $name:ident = $value:expr;)*) => {
        $crate::effects::define::effect!(@class $class, $title, $family, [$($first)* $($last)*] [$($name = $value;)*]);
    };

    (@class $class:ident, $title:literal, $family:ident,
     [$($(#[$($group:tt)*])? $field:ident: $type:ident = $default:expr, $hint:ident [$allowed:expr];)*]
     [$($name:ident = $value:expr;)*]) => { pastey::paste! {
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct $class {
            $(
                $(#[$($group)*])?
                #[export]
                #[var(set, hint = $hint, hint_string = &$allowed.hint())]
                #[init(val = $default)]
                pub $field: $type,
            )*
            revision: $crate::effects::revision::Revision,
            base: Base<Resource>,
        }

        #[godot_api]
        impl $class {
            $(
                #[constant]
                const $name: i64 = $value;
            )*

            /// For the tests and the manual: the player's setting that the effect obeys now, or "".
            #[func]
            fn _get_setting(&self) -> GString {
                let formula = $crate::report::silently(|| $crate::effects::define::Describe::formula(self));
                formula.map_or("", |formula| impact_core::effect::Effect::facts(&formula).obeys.name()).into()
            }

            /// Called when a resource that the effect holds, such as its curve, has changed.
            #[func]
            fn _note_edit(&self) {
                self.revision.bump();
            }

            $(
                #[func]
                fn [<set_ $field>](&mut self, value: $type) {
                    let name = concat!(stringify!($class), ".", stringify!($field));
                    if let Some(value) = $crate::checks::checked(name, value, $allowed) {
                        self.$field = value;
                        self.edited(stringify!($type) == "bool" || matches!(stringify!($hint), "ENUM" | "RESOURCE_TYPE"));
                    }
                }
            )*
        }

        impl $class {
            fn edited(&mut self, may_hide_others: bool) {
                self.revision.bump();
                let name = $crate::effects::resource::EffectResource::caption(self);
                $crate::effects::field::announce(&mut self.base_mut(), name, may_hide_others);
            }

            /// `effect` with the properties that all effects share.
            fn spec(&self, effect: impl impact_core::effect::Effect + 'static) -> std::rc::Rc<impact_core::effect::Spec> {
                let common = impact_core::effect::Common {
                    delay: self.delay as f32,
                    strength: self.strength as f32,
                    max_per_frame: self.max_per_frame as u32,
                    cooldown: self.cooldown as f32,
                    anchor: self.anchor(),
                    role: self.role(),
                    ..self.timing()
                };
                self.watch_curve();
                let key = self.base().instance_id().to_i64();
                impact_core::effect::Spec::new(key, common, effect)
            }
        }

        #[godot_api]
        impl IResource for $class {
            fn on_set(&mut self, property: StringName, _: Variant) -> bool {
                $crate::checks::check_property(&self.to_gd().upcast(), &property);
                false
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                let name = property.property_name.to_string();
                let overridden = name == "easing" && self.has_curve();
                $crate::effects::field::validate(property, overridden || $crate::effects::define::Describe::hides(self, &name));
                self.adjust(property);
            }
        }

        #[godot_dyn]
        impl $crate::effects::resource::EffectResource for $class {
            fn caption(&self) -> String {
                let own = self.base().get_script().map(|script| script.get_global_name().to_string());
                let title = own.as_deref().filter(|name| !name.is_empty()).unwrap_or($title);
                $crate::effects::field::caption(title, self.enabled, self.timing().duration)
            }

            fn family(&self) -> $crate::effects::resource::Family {
                $crate::effects::resource::Family::$family
            }

            fn revision(&self) -> $crate::effects::revision::Revision {
                self.revision.clone()
            }

            fn compile(&self) -> Option<std::rc::Rc<impact_core::effect::Spec>> {
                Some(self.spec(self.enabled.then(|| $crate::effects::define::Describe::formula(self))??))
            }

            fn needs_request(&self) -> bool {
                $crate::effects::define::Describe::needs_request(self)
            }

            fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
                if self.enabled { $crate::effects::define::Describe::check(self, target) } else { Ok(()) }
            }
        }
    }};
}

pub(super) use effect;

//! `effect!` declares an effect resource: its own properties, and the ones that all effects share.

/// ```ignore
/// effect! {
///     ImpactTilt, "Tilt", max_per_frame = 0, eased(0.4, OUT, REAL);
///     angle: f64 = 0.03, RANGE "0,20,0.1,radians_as_degrees";
/// }
/// ```
///
/// The timing is `instant`, `timed(duration)` or `timed(duration, time)` with no easing, or `eased(duration, easing, time)`.
/// A property's hint also bounds what its setter accepts. Constants may follow as `const NAME = 0;`.
///
/// Godot doesn't save a property at its default, so a released default must never change.
macro_rules! effect {
    ($class:ident, $title:literal, max_per_frame = $limit:literal, instant; $($own:tt)*) => {
        $crate::effects::define::effect!(@shared $class, $title, $limit, {} $($own)*);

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

    ($class:ident, $title:literal, max_per_frame = $limit:literal, timed($duration:literal); $($own:tt)*) => {
        $crate::effects::define::effect!($class, $title, max_per_frame = $limit, timed($duration, REAL); $($own)*);
    };

    ($class:ident, $title:literal, max_per_frame = $limit:literal, timed($duration:literal, $time:ident); $($own:tt)*) => {
        $crate::effects::define::effect!(@shared $class, $title, $limit, {
            duration: f64 = $duration, RANGE "0,2,0.005,or_greater,suffix:s";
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

    ($class:ident, $title:literal, max_per_frame = $limit:literal,
     eased($duration:literal, $easing:ident, $time:ident); $($own:tt)*) => {
        $crate::effects::define::effect!(@shared $class, $title, $limit, {
            duration: f64 = $duration, RANGE "0,2,0.005,or_greater,suffix:s";
            easing: i64 = $crate::effects::field::easing::$easing, ENUM "\
                Linear,Out,Out Sharp,In,In Out,Sine In,Sine Out,Sine In Out,Sine Out In,Quint In,Quint Out,\
                Quint In Out,Quint Out In,Quart In,Quart Out,Quart In Out,Quart Out In,Quad In,Quad Out,\
                Quad In Out,Quad Out In,Expo In,Expo Out,Expo In Out,Expo Out In,Elastic In,Elastic Out,\
                Elastic In Out,Elastic Out In,Cubic In,Cubic Out,Cubic In Out,Cubic Out In,Circ In,Circ Out,\
                Circ In Out,Circ Out In,Bounce In,Bounce Out,Bounce In Out,Bounce Out In,Back In,Back Out,\
                Back In Out,Back Out In,Spring In,Spring Out,Spring In Out,Spring Out In";
            curve: CurveSlot = None, RESOURCE_TYPE "Curve";
            time_mode: i64 = $crate::effects::field::time_mode::$time, ENUM "Real Time,Game Time";
        } $($own)*
            const EASING_LINEAR = $crate::effects::field::easing::LINEAR;
            const EASING_OUT = $crate::effects::field::easing::OUT;
            const EASING_OUT_SHARP = $crate::effects::field::easing::OUT_SHARP;
            const EASING_IN = $crate::effects::field::easing::IN;
            const EASING_IN_OUT = $crate::effects::field::easing::IN_OUT;
            const TIME_REAL = $crate::effects::field::time_mode::REAL;
            const TIME_GAME = $crate::effects::field::time_mode::GAME;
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

    (@shared $class:ident, $title:literal, $limit:literal, { $($timing:tt)* } $($own:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title, [
            enabled: bool = true, NONE "";
            strength: f64 = 1.0, RANGE "0,3,0.01,or_greater";
        ] {
            #[export_group(name = "Timing")]
            delay: f64 = 0.0, RANGE "0,2,0.005,or_greater,suffix:s";
            $($timing)*
            #[export_group(name = "Limits")]
            max_per_frame: i64 = $limit, RANGE "0,16,1,or_greater";
            cooldown: f64 = 0.0, RANGE "0,2,0.005,or_greater,suffix:s";
        } $($own)*);
    };

    (@split $class:ident, $title:literal, [$($first:tt)*] $last:tt
     $field:ident: $type:ident = $default:expr, $hint:ident $range:literal; $($rest:tt)*) => {
        $crate::effects::define::effect!(@split $class, $title,
            [$($first)* $field: $type = $default, $hint $range;] $last $($rest)*);
    };

    (@split $class:ident, $title:literal, [$($first:tt)*] { $($last:tt)* } $(const $name:ident = $value:expr;)*) => {
        $crate::effects::define::effect!(@class $class, $title, [$($first)* $($last)*] [$($name = $value;)*]);
    };

    (@class $class:ident, $title:literal,
     [$($(#[$($group:tt)*])? $field:ident: $type:ident = $default:expr, $hint:ident $range:literal;)*]
     [$($name:ident = $value:expr;)*]) => { pastey::paste! {
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct $class {
            $(
                $(#[$($group)*])?
                #[export]
                #[var(set, hint = $hint, hint_string = $range)]
                #[init(val = $default)]
                pub $field: $type,
            )*
            revision: $crate::effects::Revision,
            base: Base<Resource>,
        }

        #[godot_api]
        impl $class {
            $(
                #[constant]
                const $name: i64 = $value;
            )*

            /// For a change inside a resource that it holds.
            #[func]
            fn _note_edit(&self) {
                self.revision.bump();
            }

            $(
                #[func]
                fn [<set_ $field>](&mut self, value: $type) {
                    let name = concat!(stringify!($class), ".", stringify!($field));
                    if let Some(value) = $crate::checks::checked(name, value, $range) {
                        self.$field = value;
                        self.edited(stringify!($type) == "bool" || matches!(stringify!($hint), "ENUM" | "RESOURCE_TYPE"));
                    }
                }
            )*
        }

        impl $class {
            fn edited(&mut self, may_hide_others: bool) {
                self.revision.bump();
                let name = $crate::effects::EffectResource::caption(self);
                $crate::effects::field::announce(&mut self.base_mut(), name, may_hide_others);
            }

            /// `effect` with the properties that all effects share.
            fn spec(&self, effect: impl impact_core::effect::Effect + 'static) -> std::rc::Rc<impact_core::effect::Spec> {
                let common = impact_core::effect::Common {
                    delay: self.delay as f32,
                    strength: self.strength as f32,
                    max_per_frame: self.max_per_frame as u32,
                    cooldown: self.cooldown as f32,
                    ..self.timing()
                };
                self.watch_curve();
                let key = self.base().instance_id().to_i64();
                std::rc::Rc::new(impact_core::effect::Spec { key, common, effect: Box::new(effect) })
            }
        }

        #[godot_api]
        impl IResource for $class {
            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                let name = property.property_name.to_string();
                let overridden = name == "easing" && self.has_curve();
                $crate::effects::field::validate(property, overridden || $crate::effects::Describe::hides(self, &name));
            }
        }

        #[godot_dyn]
        impl $crate::effects::EffectResource for $class {
            fn caption(&self) -> String {
                let own = self.base().get_script().map(|script| script.get_global_name().to_string());
                let title = own.as_deref().filter(|name| !name.is_empty()).unwrap_or($title);
                $crate::effects::field::caption(title, self.enabled, self.timing().duration)
            }

            fn revision(&self) -> $crate::effects::Revision {
                self.revision.clone()
            }

            fn compile(&self) -> Option<std::rc::Rc<impact_core::effect::Spec>> {
                Some(self.spec(self.enabled.then(|| $crate::effects::Describe::formula(self))??))
            }

            fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
                if self.enabled { $crate::effects::Describe::check(self, target) } else { Ok(()) }
            }
        }
    }};
}

pub(super) use effect;

//! `ImpactStyle`. Each property's default leaves that part unset.

use godot::classes::{Engine, Font};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use crate::checks::{Choices, Hinted, checked, range};
use crate::effects::Revision;
use crate::effects::list::{Effects, offer_classes};

type FontSlot = Option<Gd<Font>>;

const UNSET: Color = Color::TRANSPARENT_BLACK;

/// Declares the class, with a checked setter for each property.
macro_rules! style {
    ([$($name:ident = $value:literal),*] $($(#[$($group:tt)*])? $field:ident: $type:ident = $default:expr, $hint:ident $allowed:expr;)*) => { pastey::paste! {
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct ImpactStyle {
            $(
                $(#[$($group)*])?
                #[export]
                #[var(set, hint = $hint, hint_string = &$allowed.hint())]
                #[init(val = $default)]
                pub $field: $type,
            )*
            pub revision: Revision,
            base: Base<Resource>,
        }

        #[godot_api]
        impl ImpactStyle {
            $(
                #[constant]
                const $name: i64 = $value;
            )*

            $(
                #[func]
                fn [<set_ $field>](&mut self, value: $type) {
                    if let Some(value) = checked(concat!("ImpactStyle.", stringify!($field)), value, $allowed) {
                        self.$field = value;
                        self.revision.bump();
                        self.base_mut().emit_changed();
                    }
                }
            )*
        }
    }};
}

style! {
    [
        DRAWING_UNSET = 0, DRAWING_CLEAN = 1, DRAWING_PIXEL = 2, DRAWING_INK = 3, DRAWING_NEON = 4, DRAWING_SOFT = 5,
        DEBRIS_UNSET = 0, DEBRIS_CHIP = 1, DEBRIS_SPLINTER = 2, DEBRIS_DROP = 3, DEBRIS_SHARD = 4,
        MARK_UNSET = 0, MARK_SCORCH = 1, MARK_SPLAT = 2, MARK_CRACK = 3, MARK_HOLE = 4,
        STATUS_UNSET = 0, STATUS_FLAME = 1, STATUS_BUBBLES = 2, STATUS_CRYSTALS = 3, STATUS_ARCS = 4
    ]
    drawing: i64 = 0, ENUM Choices(&["Unset", "Clean", "Pixel", "Ink", "Neon", "Soft"]);
    palette: Variant = Variant::nil(), NONE Hinted("");
    size: f64 = 0.0, RANGE range(0.0, 4.0, 0.01);
    pixel_size: f64 = 0.0, RANGE range(0.0, 16.0, 0.01).or_greater();
    font: FontSlot = None, RESOURCE_TYPE Hinted("Font");
    #[export_group(name = "Colors")]
    main_color: Color = UNSET, NONE Hinted("");
    accent_color: Color = UNSET, NONE Hinted("");
    smoke_color: Color = UNSET, NONE Hinted("");
    debris_color: Color = UNSET, NONE Hinted("");
    mark_color: Color = UNSET, NONE Hinted("");
    hurt_color: Color = UNSET, NONE Hinted("");
    heal_color: Color = UNSET, NONE Hinted("");
    highlight_color: Color = UNSET, NONE Hinted("");
    number_color: Color = UNSET, NONE Hinted("");
    #[export_group(name = "Material")]
    debris: i64 = 0, ENUM Choices(&["Unset", "Chip", "Splinter", "Drop", "Shard"]);
    mark: i64 = 0, ENUM Choices(&["Unset", "Scorch", "Splat", "Crack", "Hole"]);
    status: i64 = 0, ENUM Choices(&["Unset", "Flame", "Bubbles", "Crystals", "Arcs"]);
    effects: Effects = Effects::default(), NONE Hinted("");
    #[export_group(name = "Sound")]
    sounds: VarDictionary = VarDictionary::new(), NONE Hinted("");
}

#[godot_api]
impl IResource for ImpactStyle {
    fn on_set(&mut self, property: StringName, _: Variant) -> bool {
        crate::checks::check_property(&self.to_gd().upcast(), &property);
        false
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "effects" {
            offer_classes(property, &[]);
        } else if property.property_name == "palette" && Engine::singleton().is_editor_hint() {
            // A script may have set a list of colours. Otherwise the inspector takes a resource.
            property.variant_type = if self.palette.is_nil() { VariantType::OBJECT } else { self.palette.get_type() };
            if property.variant_type == VariantType::OBJECT {
                property.hint_info.hint = PropertyHint::RESOURCE_TYPE;
                property.hint_info.hint_string = "Texture2D,ColorPalette,Gradient,Image".into();
            }
        }
    }
}

use std::rc::Rc;

use godot::classes::Font;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::handle::kind;
use impact_core::numbers::text::{AMOUNT, Notation};
use impact_core::numbers::{DamageNumber, Growth, Lettering};

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};
use crate::effects::field::separators;
use crate::handles::{self, Kind};
use crate::report::warn;

type FontSlot = Option<Gd<Font>>;

effect! {
    ImpactDamageNumber, "Damage number", Family::Particles, max_per_frame = 0, eased(0.8, OUT_SHARP, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0);
    colored;
    size: f64 = 28.0, range(4.0, 128.0, 1.0).or_greater().suffix("px");
    pop: f64 = 0.5, range(0.0, 2.0, 0.01);
    rise: f64 = 40.0, range(-200.0, 200.0, 1.0).or_greater().suffix("px");
    merge_time: f64 = 0.0, range(0.0, 1.0, 0.01).or_greater().suffix("s");
    arc: f64 = 0.0, range(0.0, 200.0, 1.0).or_greater().suffix("px");
    follow: bool = false;
    format: GString = GString::from(AMOUNT);
    decimals: i64 = 0, range(0.0, 4.0, 1.0);
    abbreviate: bool = false;
    separators: i64 = separators::NONE, choices("None", "By Language", "Comma and Point", "Point and Comma", "Space and Comma");
    font: FontSlot = None, hint(RESOURCE_TYPE, "Font");
    essential: bool = false;
    big_amount: f64 = 0.0, range(0.0, 1e15, 1.0).exponential();
    big_scale: f64 = 1.6, range(0.25, 4.0, 0.05);
    big_color: Color = Color::from_rgba(1.0, 0.82, 0.2, 1.0);
    anchored;
    const SEPARATORS_NONE = separators::NONE;
    const SEPARATORS_LANGUAGE = separators::LANGUAGE;
    const SEPARATORS_COMMA_AND_POINT = separators::COMMA_AND_POINT;
    const SEPARATORS_POINT_AND_COMMA = separators::POINT_AND_COMMA;
    const SEPARATORS_SPACE_AND_COMMA = separators::SPACE_AND_COMMA;
}

impl Kind for kind::Font {
    type Content = Gd<Font>;
}

impl Describe for ImpactDamageNumber {
    fn formula(&self) -> Option<impl Effect> {
        Some(DamageNumber {
            color: rgba(self.color),
            size: self.size as f32,
            pop: self.pop as f32,
            rise: self.rise as f32,
            arc: self.arc as f32,
            merge_time: self.merge_time as f32,
            growth: (self.big_amount > 0.0).then(|| Growth {
                amount: self.big_amount,
                scale: self.big_scale as f32,
                color: rgba(self.big_color),
            }),
            follow: self.follow,
            essential: self.essential,
            lettering: Rc::new(Lettering {
                format: checked_format(self.format.to_string()),
                notation: Notation {
                    decimals: self.decimals as u8,
                    abbreviate: self.abbreviate,
                    separators: separators::compile(self.separators),
                },
                font: self.font.clone().map(handles::wrap),
            }),
        })
    }
}

/// Warns if `format` has a wrong placeholder. Returns `None` if the format shows only the amount.
fn checked_format(format: String) -> Option<String> {
    if !format.contains(AMOUNT) && ["{", "%d", "%s"].iter().any(|mark| format.contains(mark)) {
        warn!("ImpactDamageNumber.format \"{format}\" is shown as it is. Write {AMOUNT} where the amount belongs.");
    }
    Some(format).filter(|format| !format.is_empty() && format != AMOUNT)
}

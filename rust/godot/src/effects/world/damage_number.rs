use std::rc::Rc;

use godot::classes::Font;
use godot::prelude::*;
use impact_core::effect::{Asset, Effect};
use impact_core::effects::world::{DamageNumber, Growth, Lettering};
use impact_core::number_text::{AMOUNT, Notation};

use crate::convert::rgba;
use crate::effects::Describe;
use crate::effects::define::effect;
use crate::effects::field::separators;
use crate::report::warn;

type FontSlot = Option<Gd<Font>>;

effect! {
    ImpactDamageNumber, "Damage number", max_per_frame = 0, eased(0.8, OUT_SHARP, REAL);
    color: Color = Color::from_rgba(1.0, 1.0, 1.0, 1.0), NONE "";
    size: f64 = 28.0, RANGE "4,128,1,or_greater,suffix:px";
    pop: f64 = 0.5, RANGE "0,2,0.01";
    rise: f64 = 40.0, RANGE "-200,200,1,or_greater,suffix:px";
    merge_time: f64 = 0.0, RANGE "0,1,0.01,or_greater,suffix:s";
    arc: f64 = 0.0, RANGE "0,200,1,or_greater,suffix:px";
    follow: bool = false, NONE "";
    format: GString = GString::from(AMOUNT), NONE "";
    decimals: i64 = 0, RANGE "0,4,1";
    abbreviate: bool = false, NONE "";
    separators: i64 = separators::NONE, ENUM "None,By Language,Comma and Point,Point and Comma,Space and Comma";
    font: FontSlot = None, RESOURCE_TYPE "Font";
    essential: bool = false, NONE "";
    big_amount: f64 = 0.0, RANGE "0,1e15,1,exp";
    big_scale: f64 = 1.6, RANGE "0.25,4,0.05";
    big_color: Color = Color::from_rgba(1.0, 0.82, 0.2, 1.0), NONE "";
    const SEPARATORS_NONE = separators::NONE;
    const SEPARATORS_LANGUAGE = separators::LANGUAGE;
    const SEPARATORS_COMMA_AND_POINT = separators::COMMA_AND_POINT;
    const SEPARATORS_POINT_AND_COMMA = separators::POINT_AND_COMMA;
    const SEPARATORS_SPACE_AND_COMMA = separators::SPACE_AND_COMMA;
}

impl Describe for ImpactDamageNumber {
    fn formula(&self) -> Option<impl Effect + 'static> {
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
                font: self.font.clone().map(|font| Rc::new(font) as Asset),
            }),
        })
    }
}

/// `None` for the amount alone.
fn checked_format(format: String) -> Option<String> {
    if !format.contains(AMOUNT) && ["{", "%d", "%s"].iter().any(|mark| format.contains(mark)) {
        warn!("ImpactDamageNumber.format \"{format}\" is shown as it is. Write {AMOUNT} where the amount belongs.");
    }
    Some(format).filter(|format| !format.is_empty() && format != AMOUNT)
}

//! One damage number, as its effect hands it to the frame's totals.

use std::rc::Rc;

use glam::Vec2;

use super::text::Notation;
use crate::Rgba;
use crate::handle::{Handle, kind};
use crate::hit::Caption;
use crate::ids::NodeId;
use crate::particles::Launch;
use crate::style::Style;

/// Shows the play's amount or text: it pops, drifts up and fades.
#[derive(Clone, Default)]
pub struct DamageNumber {
    pub color: Rgba,
    pub size: f32,
    /// The extra scale at the start: 0.5 is 50% larger.
    pub pop: f32,
    pub rise: f32,
    /// How far the number flies sideways, on an arc that rises and falls.
    pub arc: f32,
    /// Amounts that hit one target within this many seconds add up; 0 never merges.
    pub merge_time: f32,
    pub growth: Option<Growth>,
    /// Whether the number moves with its target.
    pub follow: bool,
    /// Whether the number shows even in a crowd, and with the player's damage numbers turned off.
    pub essential: bool,
    pub lettering: Rc<Lettering>,
}

/// Makes large amounts stand out: the scale and the colour that a number reaches at `amount` and above.
#[derive(Clone, Copy)]
pub struct Growth {
    pub amount: f64,
    pub scale: f32,
    pub color: Rgba,
}

#[derive(Default)]
pub struct Lettering {
    /// The words around the amount, not yet translated. `None` is the amount alone.
    pub format: Option<String>,
    pub notation: Notation,
    pub font: Option<Handle<kind::Font>>,
}

#[derive(Clone)]
pub struct NumberSpawn {
    pub launch: Launch,
    pub number: DamageNumber,
    pub caption: Caption,
    pub target: Option<NodeId>,
    pub is_protected: bool,
    /// The number's slot among those on its target, as column and row.
    pub slot: Vec2,
    /// The tag of the number that this one has merged with.
    pub replaces: Option<u64>,
    /// For the style's font and palette.
    pub style: Option<Rc<Style>>,
}

impl NumberSpawn {
    /// The lowest rank of an essential number.
    pub const ESSENTIAL: f32 = 1e7;

    /// The number's priority. The higher rank is drawn on top, and the lower gives way when there is no room.
    pub fn rank(&self) -> f32 {
        let rank = self.number.size.min(1e5) * if self.is_protected { 10.0 } else { 1.0 };
        if self.number.essential { Self::ESSENTIAL + rank } else { rank }
    }
}

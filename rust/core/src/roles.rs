//! The roles that an effect's colour can have. A style gives each role a colour.

use crate::Rgba;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// No style changes the colour.
    #[default]
    Own,
    Main,
    Accent,
    Smoke,
    Debris,
    Mark,
    Hurt,
    Heal,
    Highlight,
    Number,
}

pub const ROLES: usize = 10;

impl Role {
    /// Whether the play's option `color` replaces the colour. Blue fire still has grey smoke.
    pub fn takes_option(self) -> bool {
        !matches!(self, Self::Smoke | Self::Debris | Self::Mark)
    }
}

/// The light shade of a colour, as in the hot band of a shape.
pub fn pale(color: Rgba) -> Rgba {
    color.max(Rgba::ZERO).map(f32::sqrt).lerp(Rgba::ONE, 0.3).with_w(color.w)
}

/// The dark shade of a colour.
pub fn deep(color: Rgba) -> Rgba {
    (color * color * 0.3).with_w(color.w)
}

//! Damage numbers: their text, their glyphs, their places on the screen, and their records for the shader.
//!
//! A [`NumberSpawn`] gets a place among its target's numbers from [`slots`], and its words from [`text`]. The binding
//! turns the words into glyphs in the [`glyph_atlas`]. Then [`setting`] sizes the number, and [`layout`] keeps it clear
//! of all others.

pub mod glyph_atlas;
pub mod layout;
pub mod pixel_font;
pub mod slots;
mod spawn;
pub mod text;
pub mod typesetting;

pub use spawn::{DamageNumber, Growth, Lettering, NumberSpawn};

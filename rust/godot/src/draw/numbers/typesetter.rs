//! Turns a text into a line of glyphs, for any Font and any writing system.

use std::collections::hash_map::Entry;

use godot::classes::text_server::{FixedSizeScaleMode, SpacingType};
use godot::classes::{Font, TextLine, TextServer, TextServerManager};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::numbers::pixel_font;
use impact_core::numbers::typesetting::{Finish, Line, Pen};
use rustc_hash::FxHashMap;

use super::glyphs::{GlyphDelay, Glyphs, Source};
use super::layer::bold_project_font;
use crate::convert::id_of;
use crate::report::warn;

/// How many shaped texts and faces are remembered.
const MAX_WORDS: usize = 512;
const MAX_FACES: usize = 256;

/// What the engine's first use of a font at some size costs of the frame's budget, counted in glyphs.
const NEW_FACE: i32 = 4;

/// The cache of shaped letters and texts for one font and pen.
struct Face {
    /// Single letters, by ASCII code. Amounts are put together from these, with no further shaping.
    letters: Vec<Option<Line>>,
    words: FxHashMap<String, Line>,
    /// What the font adds between two glyphs.
    spacing: f32,
}

#[derive(Default)]
pub struct Typesetter {
    pub glyphs: Glyphs,
    faces: FxHashMap<(NodeId, Pen), Face>,
    /// For each font, its one size if it is a bitmap font that doesn't scale.
    fixed_sizes: FxHashMap<NodeId, Option<i64>>,
}

impl Typesetter {
    pub fn begin_frame(&mut self) {
        self.glyphs.begin_frame();
        if self.faces.len() > MAX_FACES {
            (self.faces, self.fixed_sizes) = Default::default();
        }
    }

    pub fn fixed_size(&mut self, font: &Gd<Font>) -> Option<i64> {
        *self.fixed_sizes.entry(id_of(font)).or_insert_with(|| fixed_size(font))
    }

    /// Writes the glyphs of `text` into `line`. A text with an amount seldom repeats, so if it is ASCII it is built
    /// from cached letters. Most other texts are shaped and cached whole.
    pub fn set(
        &mut self,
        text: &str,
        has_amount: bool,
        font: &Gd<Font>,
        pen: Pen,
        line: &mut Line,
    ) -> Result<(), GlyphDelay> {
        let face = match self.faces.entry((id_of(font), pen)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.glyphs.spend(NEW_FACE)?;
                let spacing = if pen.is_spaced {
                    pen.dot.unwrap_or(1) as f32
                } else {
                    font.get_spacing(SpacingType::GLYPH) as f32
                };
                entry.insert(Face { letters: vec![None; 128], words: FxHashMap::default(), spacing })
            }
        };
        line.glyphs.clear();
        line.width = 0.0;
        if (has_amount || pen.is_spaced) && text.is_ascii() {
            for (index, code) in text.bytes().enumerate() {
                let letter = match &mut face.letters[usize::from(code)] {
                    Some(letter) => letter,
                    new => new.insert(shape(&text[index..=index], font, pen, &mut self.glyphs)?),
                };
                line.append(letter, if index == 0 { 0.0 } else { face.spacing });
            }
            return Ok(());
        }
        if !face.words.contains_key(text) {
            if face.words.len() >= MAX_WORDS {
                face.words.clear();
            }
            face.words.insert(text.into(), shape(text, font, pen, &mut self.glyphs)?);
        }
        line.append(&face.words[text], 0.0);
        Ok(())
    }

    /// Empties the caches, which may refer to evicted glyphs, and calls [`Glyphs::make_room`].
    pub fn make_room(&mut self, live: impl Iterator<Item = usize>) -> bool {
        for face in self.faces.values_mut() {
            face.letters.fill(None);
            face.words.clear();
        }
        self.glyphs.make_room(live)
    }
}

/// Makes the engine load the default font now. It would do so for the first number, which takes longer than a frame.
pub fn load_default_font() {
    let mut line = TextLine::new_gd();
    line.add_string("0", &bold_project_font(), 16);
    line.get_line_width();
}

/// Turns `text` into glyphs, with the font or with Impact's pixel digits. Fails if the glyphs have to wait.
fn shape(text: &str, font: &Gd<Font>, pen: Pen, glyphs: &mut Glyphs) -> Result<Line, GlyphDelay> {
    glyphs.spend(0)?;
    let Some(mut server) = TextServerManager::singleton().get_primary_interface() else { return Ok(Line::default()) };
    if let Some((scale, letter)) = pen.dot.zip(text.chars().next()) {
        let row = glyphs.row(&mut server, Source::PixelFont { letter, scale }, pen.finish)?;
        let width = pixel_font::glyph(letter, scale).map_or(0, |(_, width)| width);
        return Ok(Line { glyphs: row.map(|row| (row as f32, 0.0)).into_iter().collect(), width: width as f32 });
    }
    shape_with_font(text, font, pen, &mut server, glyphs)
}

fn shape_with_font(
    text: &str,
    font: &Gd<Font>,
    pen: Pen,
    server: &mut Gd<TextServer>,
    glyphs: &mut Glyphs,
) -> Result<Line, GlyphDelay> {
    let (mut line, mut shaped) = (Line::default(), TextLine::new_gd());
    shaped.add_string(&text.replace('\n', " "), font, pen.size);
    for glyph in server.shaped_text_get_glyphs(shaped.get_rid()).iter_shared() {
        let field = |name: &str| glyph.get(name).unwrap_or_default();
        let whole = |name: &str| field(name).try_to::<i64>().unwrap_or_default();
        let (font, offset) =
            (field("font_rid").try_to().unwrap_or(Rid::Invalid), field("offset").try_to().unwrap_or(Vector2::ZERO));
        if !font.is_valid() && whole("index") > 0 {
            warn!("no font has all characters of \"{text}\". Give the effect or a DamageNumberLayer one that does.");
        }
        let source = Source::Font { font, size: whole("font_size") as i32, index: whole("index") };
        let finish = Finish { baseline: pen.finish.baseline + offset.y.round() as i32, ..pen.finish };
        line.glyphs
            .extend(glyphs.row(server, source, finish)?.map(|row| (row as f32, (line.width + offset.x).round())));
        line.width += field("advance").try_to::<f32>().unwrap_or_default();
    }
    line.width = line.width.round();
    Ok(line)
}

fn fixed_size(font: &Gd<Font>) -> Option<i64> {
    let (server, first) = (TextServerManager::singleton().get_primary_interface()?, font.get_rids().get(0)?);
    let is_fixed = server.font_get_fixed_size_scale_mode(first) == FixedSizeScaleMode::DISABLE;
    Some(server.font_get_fixed_size(first)).filter(|&size| is_fixed && size > 0)
}

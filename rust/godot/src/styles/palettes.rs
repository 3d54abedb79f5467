//! Reads a style's `palette`, and keeps the textures that shaders look its colours up in.

use std::rc::Rc;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use impact_core::style::{MAX_COLORS, Palette, colors_of_image};

use crate::convert::{object_in, rgba};
use crate::report::describe;

/// How many palettes are kept. Making one's texture takes milliseconds, and particles in flight still use an old one.
const KEPT: usize = 64;

type Colors = Vec<[u8; 3]>;

#[derive(Default)]
pub struct Palettes(Vec<(Colors, Rc<Palette>, Gd<ImageTexture>)>);

impl Palettes {
    /// The palette in `value`, and its texture. The error names the cause and the fix.
    pub fn read(&mut self, value: &Variant) -> Result<(Rc<Palette>, Gd<ImageTexture>), String> {
        let colors = colors_in(value).ok_or_else(|| {
            format!("is {}. Give it a picture of swatches, a ColorPalette or an array of colours", describe(value))
        })?;
        if let Some((_, palette, table)) = self.0.iter().find(|(known, ..)| *known == colors) {
            return Ok((palette.clone(), table.clone()));
        }
        let palette = Rc::new(Palette::new(&colors).ok_or_else(|| match colors.len() {
            0 => "has no colours. Add some, or clear it".to_owned(),
            _ => format!("has over {MAX_COLORS} colours. Give it a PNG of plain swatches, imported as Lossless"),
        })?);
        let steps = Palette::STEPS as i32;
        let image = Image::create_from_data(steps * steps, steps, false, Format::RGB8, &palette.table().into());
        let table = image.and_then(|image| ImageTexture::create_from_image(&image)).unwrap_or_default();
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        self.0.push((colors, palette.clone(), table.clone()));
        Ok((palette, table))
    }
}

fn colors_in(value: &Variant) -> Option<Colors> {
    if let Some(texture) = object_in::<Texture2D>(value) {
        return Some(texture.get_image().map(colors_of_picture).unwrap_or_default());
    }
    if let Some(image) = object_in::<Image>(value) {
        return Some(colors_of_picture(image));
    }
    // A ColorPalette and a Gradient both have `colors`.
    let list = object_in::<Resource>(value).map_or_else(|| value.clone(), |resource| resource.get("colors"));
    let list: Vec<Variant> = match list.get_type() {
        VariantType::PACKED_COLOR_ARRAY => {
            list.try_to::<PackedColorArray>().ok()?.as_slice().iter().map(Color::to_variant).collect()
        }
        VariantType::ARRAY => list.try_to::<AnyArray>().ok()?.iter_shared().collect(),
        _ => return None,
    };
    let color = |item: &Variant| {
        let color = item.try_to::<Color>().ok().or_else(|| Color::from_string(&item.try_to::<GString>().ok()?))?;
        Some(rgba(color).truncate().to_array().map(|channel| (channel * 255.0).round() as u8))
    };
    list.iter().map(color).collect()
}

fn colors_of_picture(image: Gd<Image>) -> Colors {
    let mut image = image.duplicate_resource();
    if image.is_empty() || (image.is_compressed() && image.decompress() != godot::global::Error::OK) {
        return Colors::new();
    }
    image.clear_mipmaps();
    image.convert(Format::RGBA8);
    colors_of_image(image.get_data().as_slice().as_chunks().0, image.get_width() as usize)
}

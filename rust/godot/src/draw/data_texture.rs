//! Textures that shaders read as tables.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Os, RenderingServer};
use godot::prelude::*;

/// The bytes in one row of a table, as in `particle.gdshaderinc`.
const TABLE_ROW: usize = 8192;

/// Whether tables are uploaded as bytes, with four texels for each vec4.
///
/// Where OpenGL ES or WebGL can't filter float textures, as on many phones, the engine turns them into half floats.
/// The engine doesn't say whether it will, so only desktop OpenGL and the other renderers get floats.
pub fn tables_are_bytes() -> bool {
    let server = RenderingServer::singleton();
    let is_desktop_gl = server.get_current_rendering_driver_name() == "opengl3" && Os::singleton().has_feature("pc");
    server.get_current_rendering_method() == "gl_compatibility" && !is_desktop_gl
}

pub struct DataTexture {
    pub texture: Gd<ImageTexture>,
    format: Format,
    row_bytes: usize,
    rows: usize,
    /// The texture's bytes. They are kept, so that no upload has to allocate and clear them.
    bytes: PackedByteArray,
}

impl DataTexture {
    /// A texture of vec4s, which a shader reads with `entry()`.
    pub fn table() -> Self {
        Self::new(if tables_are_bytes() { Format::RGBA8 } else { Format::RGBAF }, TABLE_ROW)
    }

    /// A texture that is `width` texels wide, with two bytes for each texel.
    pub fn picture(width: usize) -> Self {
        Self::new(Format::RG8, 2 * width)
    }

    fn new(format: Format, row_bytes: usize) -> Self {
        Self { texture: ImageTexture::new_gd(), format, row_bytes, rows: 0, bytes: PackedByteArray::new() }
    }

    /// How many bytes the texture holds.
    pub fn capacity(&self) -> usize {
        self.rows * self.row_bytes
    }

    /// Uploads `data`, whose first `kept` bytes are as in the last upload. Returns whether the texture was
    /// resized.
    pub fn upload(&mut self, data: &[u8], kept: usize) -> bool {
        self.upload_from(0, data, kept)
    }

    /// Like [`Self::upload`], but the texture is a ring buffer, and `data` begins at its byte `start`. So when data is
    /// removed from the front, the rest stays in place.
    pub fn upload_from(&mut self, start: u64, data: &[u8], kept: usize) -> bool {
        let needed = data.len().div_ceil(self.row_bytes).max(1);
        let resized = needed > self.rows || needed * 4 < self.rows;
        if resized {
            self.rows = needed + needed / 8;
            self.bytes.resize(self.capacity());
        }
        let (kept, capacity) = (if resized { 0 } else { kept }, self.capacity());
        let at = ((start + kept as u64) % capacity as u64) as usize;
        let (to_end, wrapped) = data[kept..].split_at((data.len() - kept).min(capacity - at));
        let bytes = self.bytes.as_mut_slice();
        bytes[at..][..to_end.len()].copy_from_slice(to_end);
        bytes[..wrapped.len()].copy_from_slice(wrapped);
        let width = match self.format {
            Format::RGBAF => self.row_bytes / 16,
            Format::RGBA8 => self.row_bytes / 4,
            _ => self.row_bytes / 2,
        };
        let Some(image) = Image::create_from_data(width as i32, self.rows as i32, false, self.format, &self.bytes)
        else {
            return false;
        };
        if resized {
            self.texture.set_image(&image);
        } else {
            self.texture.update(&image);
        }
        resized
    }
}

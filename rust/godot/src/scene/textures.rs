//! Texture regions, snapshots of viewport textures, and the opaque area of a sprite's frame.

use godot::classes::image::Interpolation;
use godot::classes::{AtlasTexture, Image, ImageTexture, Material, SpriteFrames, Texture2D, ViewportTexture};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_core::style::commonest_colors;
use rustc_hash::FxHashMap;

use crate::convert::{id_of, object_in, rgba};

/// The sizes of the caches in `OpaqueRegions`. A full cache is cleared.
const MAX_FRAMES: usize = 4096;
const MAX_IMAGES: usize = 32;

/// A texture is searched at no more than this many texels each way. A search looks at each texel, and a cache keeps them.
const MAX_SIDE: i32 = 512;

/// A region of a texture, and the rectangle that it is drawn on.
pub struct TextureRegion {
    pub texture: Gd<Texture2D>,
    pub region: Rect2,
    pub rect: Rect2,
}

impl TextureRegion {
    /// An empty `region` is the whole texture.
    pub fn new(texture: Gd<Texture2D>, region: Rect2, rect: Rect2) -> Self {
        let region = if region.has_area() { region } else { Rect2::new(Vector2::ZERO, texture.get_size()) };
        Self { texture, region, rect }
    }

    /// Converts a cut of an AtlasTexture to a cut of its atlas, which is the only texture that the RenderingServer
    /// knows. `None` if nothing of the atlas is shown.
    pub fn resolve_atlas(self) -> Option<Self> {
        let Ok(atlas) = self.texture.clone().try_cast::<AtlasTexture>() else { return Some(self) };
        let own = Self::new(atlas.get_atlas()?, atlas.get_region(), self.rect);
        let wanted =
            Rect2::new(self.region.position + own.region.position - atlas.get_margin().position, self.region.size);
        let (region, scale) = (own.region.intersect(wanted)?, self.rect.size / wanted.size);
        let rect = Rect2::new(self.rect.position + (region.position - wanted.position) * scale, region.size * scale);
        Self { region, rect, ..own }.resolve_atlas()
    }
}

/// Whether `node` has a SubViewport below it, such as a health bar's, which is freed with the node.
pub fn owns_viewport(node: &Gd<Node>) -> bool {
    node.get_child_count() > 0 && !node.find_children_ex("*").type_("SubViewport").owned(false).done().is_empty()
}

/// Returns a snapshot of a ViewportTexture, and any other texture unchanged.
/// A ViewportTexture turns white when its viewport is freed.
pub fn snapshot(texture: Gd<Texture2D>) -> Gd<Texture2D> {
    let image =
        texture.is_class("ViewportTexture").then(|| texture.get_image()).flatten().filter(|image| !image.is_empty());
    image.and_then(|image| ImageTexture::create_from_image(&image)).map_or(texture, Gd::upcast)
}

/// Returns `material`, or a copy of it in which each ViewportTexture is replaced by a [`snapshot`].
pub fn with_snapshots(material: Gd<Material>) -> Gd<Material> {
    let name = |info: VarDictionary| info.get("name")?.try_to_relaxed::<StringName>().ok();
    let shown = |name: StringName| Some((object_in::<ViewportTexture>(&material.get(&name))?, name));
    let viewports: Vec<_> = material.get_property_list().iter_shared().filter_map(name).filter_map(shown).collect();
    let mut copy = if viewports.is_empty() { material.clone() } else { material.duplicate_resource() };
    viewports.into_iter().for_each(|(texture, name)| copy.set(&name, &snapshot(texture.upcast()).to_variant()));
    copy
}

/// A frame's opaque area, and its two commonest colours.
type AreaAndColors = (Rect2, Option<[Rgba; 2]>);

/// Caches the opaque area and the colours of each sprite frame, because reading a texture back from the GPU is slow.
#[derive(Default)]
pub struct OpaqueRegions {
    /// By texture and region.
    frames: FxHashMap<(NodeId, [i32; 4]), AreaAndColors>,
    images: FxHashMap<NodeId, Option<Gd<Image>>>,
}

impl OpaqueRegions {
    /// The rectangle around the pixels that are not transparent in a 2D or 3D sprite's current frame, in fractions of
    /// the frame's size.
    pub fn of_sprite(&mut self, sprite: &Gd<Node>) -> Option<Rect2> {
        let TextureRegion { texture, region, rect } = frame_of(sprite)?.resolve_atlas()?;
        let (used, scale) = (self.frame(&texture, region)?.0, rect.size / region.size);
        let (mut corner, size) = (rect.position + used.position * scale, used.size * scale);
        for (flip, axis) in [("flip_h", Vector2Axis::X), ("flip_v", Vector2Axis::Y)] {
            if sprite.get(flip).booleanize() {
                corner[axis] = 1.0 - corner[axis] - size[axis];
            }
        }
        Some(Rect2::new(corner, size))
    }

    /// The two commonest colours of a sprite's current frame.
    pub fn colors_of(&mut self, sprite: &Gd<Node>) -> Option<[Rgba; 2]> {
        let TextureRegion { texture, region, .. } = frame_of(sprite)?.resolve_atlas()?;
        self.frame(&texture, region)?.1
    }

    fn frame(&mut self, texture: &Gd<Texture2D>, region: Rect2) -> Option<(Rect2, Option<[Rgba; 2]>)> {
        let pixels = region.to_rect2i();
        let key = (id_of(texture), [pixels.position.x, pixels.position.y, pixels.size.x, pixels.size.y]);
        if !self.frames.contains_key(&key) {
            let image = self.image(texture).filter(|_| pixels.has_area())?;
            let scale = image.get_size().to_vector2() / texture.get_size();
            let searched = Rect2::from_position_end((region.position * scale).round(), (region.end() * scale).round());
            let part = image.get_region(Some(searched.to_rect2i()).filter(|rect| rect.has_area())?)?;
            let found = part.get_used_rect();
            let used = Rect2::new(found.position.to_vector2() / scale, found.size.to_vector2() / scale);
            if self.frames.len() >= MAX_FRAMES {
                self.frames.clear();
            }
            self.frames.insert(key, (used, commonest_colors(samples_of(&part, found))));
        }
        Some(self.frames[&key])
    }

    /// The texture's uncompressed image, shrunk to `MAX_SIDE` and cached. `None` for a texture whose content changes, such as a viewport's.
    pub(super) fn image(&mut self, texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
        if self.images.len() >= MAX_IMAGES && !self.images.contains_key(&id_of(texture)) {
            self.images.clear();
        }
        let read = || {
            let is_still = ["CompressedTexture2D", "ImageTexture", "PortableCompressedTexture2D"]
                .iter()
                .any(|&class| texture.is_class(class));
            let whole = is_still.then(|| texture.get_image())??;
            let fits = whole.get_size().to_vector2() == texture.get_size();
            let mut image = small_mipmap(&whole).unwrap_or_else(|| whole.duplicate_resource());
            let is_plain = !image.is_compressed() || image.decompress() == godot::global::Error::OK;
            let size = image.get_size();
            if is_plain && size.x.max(size.y) > MAX_SIDE {
                image.clear_mipmaps();
                image
                    .resize_ex(size.x.min(MAX_SIDE), size.y.min(MAX_SIDE))
                    .interpolation(Interpolation::NEAREST)
                    .done();
            }
            (is_plain && fits).then_some(image)
        };
        self.images.entry(id_of(texture)).or_insert_with(read).clone()
    }
}

/// For a large compressed image, its first mipmap that is within `MAX_SIDE`. Decompressing all of it is slow.
fn small_mipmap(image: &Gd<Image>) -> Option<Gd<Image>> {
    let size_at =
        |level: i32| Vector2i::new(image.get_width() >> level, image.get_height() >> level).coord_max(Vector2i::ONE);
    let level = (0..image.get_mipmap_count()).find(|&level| size_at(level).x.max(size_at(level).y) <= MAX_SIDE)?;
    let level = Some(level).filter(|&level| level > 0 && image.is_compressed())?;
    let [start, end] = [level, level + 1].map(|level| image.get_mipmap_offset(level) as usize);
    Image::create_from_data(
        size_at(level).x,
        size_at(level).y,
        false,
        image.get_format(),
        &image.get_data().subarray(start..end),
    )
}

/// The colours at up to 12 × 12 points of `area`, each with the weight 1.
pub fn samples_of(image: &Gd<Image>, area: Rect2i) -> impl Iterator<Item = (Rgba, f32)> {
    let counts = area.size.coord_min(Vector2i::splat(12));
    (0..counts.x * counts.y).map(move |index| {
        let at = Vector2i::new(index % counts.x, index / counts.x) * 2 + Vector2i::ONE;
        (rgba(image.get_pixelv(area.position + at * area.size / (counts * 2))), 1.0)
    })
}

/// The texture region of a sprite's current frame, drawn on the unit square.
/// Properties are read by name, because 2D and 3D sprites have the same ones.
fn frame_of(sprite: &Gd<Node>) -> Option<TextureRegion> {
    let unit = Rect2::new(Vector2::ZERO, Vector2::ONE);
    if sprite.is_class("AnimatedSprite2D") || sprite.is_class("AnimatedSprite3D") {
        let name = sprite.get("animation").try_to::<StringName>().ok()?;
        let frames =
            object_in::<SpriteFrames>(&sprite.get("sprite_frames")).filter(|frames| frames.has_animation(&name))?;
        return Some(TextureRegion::new(
            frames.get_frame_texture(&name, sprite.get("frame").try_to().ok()?)?,
            Rect2::default(),
            unit,
        ));
    }
    let texture =
        (sprite.is_class("Sprite2D") || sprite.is_class("Sprite3D")).then(|| object_in(&sprite.get("texture")))??;
    let region = sprite.get("region_enabled").booleanize().then(|| sprite.get("region_rect").try_to().ok()).flatten();
    let sheet = TextureRegion::new(texture, region.unwrap_or_default(), unit);
    let count = Vector2i::new(sprite.get("hframes").try_to().ok()?, sprite.get("vframes").try_to().ok()?);
    let (cell, at) = (sheet.region.size / count.to_vector2(), sprite.get("frame_coords").try_to::<Vector2i>().ok()?);
    Some(TextureRegion { region: Rect2::new(sheet.region.position + cell * at.to_vector2(), cell), ..sheet })
}

//! The colours that a target is mostly made of, for its debris.

use godot::classes::base_material_3d::{Flags, TextureParam};
use godot::classes::mesh::ArrayType;
use godot::classes::{ArrayMesh, BaseMaterial3D, CanvasItem, Image, Mesh, Texture2D};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_core::style::commonest_colors;
use rustc_hash::FxHashMap;

use super::Scene;
use super::known::{Known, KnownSpatial};
use super::parts::{self, NO_FLASH_GROUP};
use super::parts_3d;
use super::spatial_kind::SpatialKind;
use super::textures::samples_of;
use crate::convert::{id_of, object_in, rgba};

/// The size of each cache. A full cache is cleared.
const KEPT: usize = 4096;

/// Reading a larger mesh or texture back from the GPU would stall a frame.
const MOST_VERTICES: i32 = 10_000;
const MOST_TEXELS: i32 = 2048 * 2048;

/// About this many triangles of a surface are looked at.
const SAMPLES: usize = 256;

type Pair = [Rgba; 2];

#[derive(Default)]
pub struct Colors {
    /// Each target's last colours, which will do in a crowd.
    targets: FxHashMap<NodeId, Option<Pair>>,
    /// By mesh, surface, texture, and whether the vertices' colours count.
    surfaces: FxHashMap<(NodeId, i32, Option<NodeId>, bool), Option<Pair>>,
}

impl Scene {
    /// The two commonest colours of `target`. `None` if they can't be told, as with a custom `_draw` or shader.
    pub fn colors_of(&mut self, target: &Known) -> Option<Pair> {
        if let Some(&known) = self.colors.targets.get(&target.id()).filter(|_| self.demand.is_crowd()) {
            return known;
        }
        self.demand.has_measured = true;
        let weighted = match target {
            _ if !target.is_in_tree() => Vec::new(),
            Known::Item(known) => self.colors_on_canvas(&known.item),
            Known::Spatial(known) => {
                let mut parts = Vec::new();
                parts_3d::collect(known, false, &mut self.known, &mut parts);
                parts.retain(|part| part.known.kind.is_solid() && !part.known.node.is_in_group(NO_FLASH_GROUP));
                parts.iter().flat_map(|part| self.colors_in_world(&part.known)).collect()
            }
            Known::Window(_) => Vec::new(),
        };
        let samples = weighted.into_iter().flat_map(|([first, second], area)| [(first, area), (second, area * 0.6)]);
        if self.colors.targets.len() >= KEPT || self.colors.surfaces.len() >= KEPT {
            self.colors = Colors::default();
        }
        *self.colors.targets.entry(target.id()).insert_entry(commonest_colors(samples)).get()
    }

    /// The colours and the area of each part.
    fn colors_on_canvas(&mut self, target: &Gd<CanvasItem>) -> Vec<(Pair, f32)> {
        let mut parts = Vec::new();
        parts::collect(target, &mut parts);
        parts.retain(|part| !part.ignored && !part.item.is_in_group(NO_FLASH_GROUP));
        let below = parts.iter().map(|part| (part.item.clone(), target.get_modulate(), part.to_target().determinant()));
        let items: Vec<_> = below.chain([(target.clone(), Color::WHITE, 1.0)]).collect();
        let of_item = |(item, above, scale): (Gd<CanvasItem>, Color, f32)| {
            let area = item.is_instance_valid().then(|| parts::drawn_rect(&item))??.area();
            let tint = rgba(item.is_instance_valid().then(|| above * item.get_modulate() * item.get_self_modulate())?);
            let is_flat = item.is_class("Polygon2D") || item.is_class("ColorRect");
            let pair = if is_flat {
                [rgba(item.get("color").try_to().ok()?); 2]
            } else {
                self.opaque_regions.colors_of(&item.upcast())?
            };
            Some((pair.map(|color| color * tint), area * scale.abs()))
        };
        items.into_iter().filter_map(of_item).collect()
    }

    /// The colours and the size of each surface of one part.
    fn colors_in_world(&mut self, part: &KnownSpatial) -> Vec<(Pair, f32)> {
        let Some(geometry) = part.geometry.as_ref().filter(|geometry| geometry.is_instance_valid()) else {
            return Vec::new();
        };
        let size = (geometry.get_global_transform() * geometry.get_aabb()).size.length_squared();
        if part.kind == SpatialKind::Sprite {
            let tint = geometry.get("modulate").try_to().map_or(Rgba::ONE, rgba);
            return Vec::from_iter(
                self.opaque_regions.colors_of(&part.node).map(|pair| (pair.map(|color| color * tint), size)),
            );
        }
        let Some((node, mesh)) = part.mesh.as_ref().and_then(|node| Some((node, node.get_mesh()?))) else {
            let material = object_in::<BaseMaterial3D>(&geometry.get("material"));
            return Vec::from_iter(material.map(|material| ([rgba(material.get_albedo()); 2], size)));
        };
        let of_surface = |surface| {
            let material = node.get_active_material(surface)?.try_cast::<BaseMaterial3D>().ok()?;
            let (texture, has_colors) =
                (material.get_texture(TextureParam::ALBEDO), material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR));
            let key = (id_of(&mesh), surface, texture.as_ref().map(id_of), has_colors);
            let is_small = |texture: &Gd<Texture2D>| texture.get_width() * texture.get_height() <= MOST_TEXELS;
            let pair = *self.colors.surfaces.entry(key).or_insert_with(|| match texture {
                None if !has_colors => Some([Rgba::ONE; 2]),
                None => colors_of_surface(&mesh, surface, None, true),
                Some(texture) => {
                    let image =
                        Some(texture).filter(is_small).and_then(|texture| self.opaque_regions.image(&texture))?;
                    let whole = || commonest_colors(samples_of(&image, Rect2i::new(Vector2i::ZERO, image.get_size())));
                    colors_of_surface(&mesh, surface, Some(&image), has_colors).or_else(whole)
                }
            });
            Some((
                pair?.map(|color| color * rgba(material.get_albedo()).with_w(1.0)),
                size / mesh.get_surface_count() as f32,
            ))
        };
        (0..mesh.get_surface_count()).filter_map(of_surface).collect()
    }
}

/// The colours of a surface's triangles, by their area. Many models use only a few texels of a shared texture.
fn colors_of_surface(mesh: &Gd<Mesh>, surface: i32, image: Option<&Gd<Image>>, has_colors: bool) -> Option<Pair> {
    let mesh = mesh
        .clone()
        .try_cast::<ArrayMesh>()
        .ok()
        .filter(|mesh| mesh.surface_get_array_len(surface) <= MOST_VERTICES)?;
    let arrays = mesh.surface_get_arrays(surface);
    let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
    let points: PackedVector3Array = array(ArrayType::VERTEX).try_to().ok()?;
    let uvs: PackedVector2Array = array(ArrayType::TEX_UV).try_to().unwrap_or_default();
    let colors: PackedColorArray = array(ArrayType::COLOR).try_to().ok().filter(|_| has_colors).unwrap_or_default();
    let indices: PackedInt32Array =
        array(ArrayType::INDEX).try_to().unwrap_or_else(|_| (0..points.len() as i32).collect());
    let triangles = indices.as_slice().as_chunks::<3>().0;
    let sample = |corners: &[i32; 3]| {
        let [a, b, c] = corners.map(|corner| corner as usize);
        let area = (points.get(b)? - points.get(a)?).cross(points.get(c)? - points.get(a)?).length();
        let texel = |image: &Gd<Image>| {
            let uv = ((uvs.get(a)? + uvs.get(b)? + uvs.get(c)?) / 3.0).posmod(1.0) * image.get_size().to_vector2();
            Some(
                image
                    .get_pixelv(uv.to_vector2i().coord_min(image.get_size() - Vector2i::ONE).coord_max(Vector2i::ZERO)),
            )
        };
        Some((rgba(image.map_or(Some(Color::WHITE), texel)? * colors.get(a).unwrap_or(Color::WHITE)), area))
    };
    commonest_colors(triangles.iter().step_by(triangles.len() / SAMPLES + 1).filter_map(sample))
}

//! A target's picture as it is now, which can be drawn again after the target has moved or gone.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::texture_rect::StretchMode;
use godot::classes::{
    AnimatedSprite2D, AtlasTexture, CanvasItem, ColorRect, Geometry2D, MeshInstance2D, Polygon2D, RenderingServer,
    Sprite2D, Texture2D, TextureRect,
};
use godot::prelude::*;

use crate::scene::parts;

/// Textured triangles.
struct Piece {
    texture: Option<Gd<Texture2D>>,
    points: Vec<Vector2>,
    uvs: Vec<Vector2>,
    indices: PackedInt32Array,
    color: Color,
}

pub struct Snapshot {
    /// In the target's space, in drawing order.
    pieces: Vec<Piece>,
    filter: TextureFilter,
}

impl Snapshot {
    pub fn of(target: &Gd<CanvasItem>) -> Self {
        let mut below = Vec::new();
        parts::collect(target, &mut below);
        let below = below.iter().filter(|part| !part.ignored).map(|part| (&part.item, part.to_target()));
        let (mut pieces, mut filter) = (Vec::new(), TextureFilter::PARENT_NODE);
        for (item, to_target) in std::iter::once((target, Transform2D::IDENTITY)).chain(below) {
            let Some(mut piece) = piece_of(item) else { continue };
            piece.points.iter_mut().for_each(|point| *point = to_target * *point);
            let line = || ancestry(item).take_while(|one| one != target);
            piece.color *= line().fold(item.get_self_modulate(), |color, one| color * one.get_modulate());
            if piece.texture.is_some() {
                let mut filters = ancestry(item).map(|one| one.get_texture_filter());
                filter = filters.find(|&one| one != TextureFilter::PARENT_NODE).unwrap_or(filter);
            }
            let depth = line().map(|one| 2 * one.get_z_index() - i32::from(one.is_draw_behind_parent_enabled()));
            pieces.push((depth.sum::<i32>(), piece));
        }
        pieces.sort_by_key(|(depth, _)| *depth);
        Self { pieces: pieces.into_iter().map(|(_, piece)| piece).collect(), filter }
    }

    /// The snapshot must outlive `item`, because it holds the textures.
    pub fn draw(&self, item: Rid, transform: Transform2D) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_default_texture_filter(item, CanvasItemTextureFilter::from_ord(self.filter.ord()));
        for piece in &self.pieces {
            let points = piece.points.iter().map(|&point| transform * point).collect();
            let (colors, uvs) = (vec![piece.color; piece.points.len()].into(), piece.uvs.as_slice().into());
            let texture = piece.texture.as_ref().map_or(Rid::Invalid, |texture| texture.get_rid());
            server
                .canvas_item_add_triangle_array_ex(item, &piece.indices, &points, &colors)
                .uvs(&uvs)
                .texture(texture)
                .done();
        }
    }
}

/// `item`, and the items that it is drawn relative to.
pub fn ancestry(item: &Gd<CanvasItem>) -> impl Iterator<Item = Gd<CanvasItem>> {
    std::iter::successors(Some(item.clone()), |one| {
        one.get_parent().filter(|_| !one.is_set_as_top_level())?.try_cast().ok()
    })
}

fn piece_of(item: &Gd<CanvasItem>) -> Option<Piece> {
    let whole = |texture: &Gd<Texture2D>| Rect2::new(Vector2::ZERO, texture.get_size());
    match_class! { item.clone(),
        sprite @ Sprite2D => {
            let texture = sprite.get_texture()?;
            let sheet = if sprite.is_region_enabled() { sprite.get_region_rect() } else { whole(&texture) };
            let cell = sheet.size / Vector2i::new(sprite.get_hframes(), sprite.get_vframes()).to_vector2();
            let region = Rect2::new(sheet.position + cell * sprite.get_frame_coords().to_vector2(), cell);
            picture(texture, region, sprite.get_rect(), (sprite.is_flipped_h(), sprite.is_flipped_v()))
        },
        sprite @ AnimatedSprite2D => {
            let (texture, rect) = parts::animation_frame(&sprite)?;
            picture(texture.clone(), whole(&texture), rect, (sprite.is_flipped_h(), sprite.is_flipped_v()))
        },
        control @ TextureRect => {
            let texture = control.get_texture()?;
            let rect = fitted(texture.get_size(), control.get_size(), control.get_stretch_mode());
            picture(texture.clone(), whole(&texture), rect, (control.is_flipped_h(), control.is_flipped_v()))
        },
        control @ ColorRect => Some(Piece { color: control.get_color(), ..quad(Rect2::new(Vector2::ZERO, control.get_size())) }),
        polygon @ Polygon2D => shape(&polygon),
        instance @ MeshInstance2D => mesh(&instance),
        _ => None,
    }
}

fn corners(rect: Rect2) -> Vec<Vector2> {
    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| rect.position + rect.size * Vector2::new(x, y)).into()
}

fn quad(rect: Rect2) -> Piece {
    Piece {
        texture: None,
        points: corners(rect),
        uvs: Vec::new(),
        indices: [0, 1, 2, 0, 2, 3].into(),
        color: Color::WHITE,
    }
}

/// The `region` of `texture`, stretched over `rect`.
fn picture(texture: Gd<Texture2D>, region: Rect2, mut rect: Rect2, flips: (bool, bool)) -> Option<Piece> {
    if flips.0 {
        (rect.position.x, rect.size.x) = (rect.end().x, -rect.size.x);
    }
    if flips.1 {
        (rect.position.y, rect.size.y) = (rect.end().y, -rect.size.y);
    }
    let size = texture.get_size();
    let Ok(atlas) = texture.clone().try_cast::<AtlasTexture>() else {
        let uvs = corners(Rect2::new(region.position / size, region.size / size));
        return Some(Piece { texture: Some(texture), uvs, ..quad(rect) });
    };
    // An atlas texture is a region of another, with a clear margin around it.
    let (sheet, margin) = (atlas.get_atlas()?, atlas.get_margin());
    let inked = region.abs().intersect(Rect2::new(margin.position, size - margin.size).abs())?;
    let stretch = rect.size / region.size;
    let rect = Rect2::new(rect.position + (inked.position - region.position) * stretch, inked.size * stretch);
    picture(
        sheet,
        Rect2::new(inked.position - margin.position + atlas.get_region().position, inked.size),
        rect,
        (false, false),
    )
}

fn fitted(picture: Vector2, room: Vector2, mode: StretchMode) -> Rect2 {
    let size = match mode {
        StretchMode::KEEP | StretchMode::KEEP_CENTERED => picture,
        StretchMode::KEEP_ASPECT | StretchMode::KEEP_ASPECT_CENTERED => {
            picture * (room.x / picture.x).min(room.y / picture.y)
        }
        _ => room,
    };
    let centered = matches!(mode, StretchMode::KEEP_CENTERED | StretchMode::KEEP_ASPECT_CENTERED);
    Rect2::new(if centered { (room - size) / 2.0 } else { Vector2::ZERO }, size)
}

fn shape(polygon: &Gd<Polygon2D>) -> Option<Piece> {
    let (mut outline, texture) = (polygon.get_polygon(), polygon.get_texture());
    let own_uvs = Some(polygon.get_uv()).filter(|uvs| uvs.len() == outline.len());
    outline.resize(outline.len().saturating_sub(polygon.get_internal_vertex_count() as usize));
    let indices = Some(Geometry2D::singleton().triangulate_polygon(&outline)).filter(|indices| !indices.is_empty())?;
    let points: Vec<Vector2> = outline.as_slice().iter().map(|&point| point + polygon.get_offset()).collect();
    let to_texture = Transform2D::from_angle_origin(polygon.get_texture_rotation(), polygon.get_texture_offset());
    let size = texture.as_ref().map_or(Vector2::ONE, |texture| texture.get_size()) / polygon.get_texture_scale();
    let uvs = own_uvs.as_ref().map_or(points.as_slice(), |uvs| &uvs.as_slice()[..points.len()]);
    let uvs = uvs.iter().map(|&uv| to_texture * uv / size).collect();
    Some(Piece { texture, points, uvs, indices, color: polygon.get_color() })
}

fn mesh(instance: &Gd<MeshInstance2D>) -> Option<Piece> {
    use godot::classes::mesh::ArrayType;
    let arrays = instance.get_mesh().filter(|mesh| mesh.get_surface_count() > 0)?.surface_get_arrays(0);
    let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
    let points = match array(ArrayType::VERTEX).try_to::<PackedVector3Array>() {
        Ok(points) => points.as_slice().iter().map(|point| Vector2::new(point.x, point.y)).collect(),
        Err(_) => array(ArrayType::VERTEX).try_to::<PackedVector2Array>().ok()?.to_vec(),
    };
    let uvs = array(ArrayType::TEX_UV).try_to::<PackedVector2Array>().unwrap_or_default().to_vec();
    let indices = array(ArrayType::INDEX).try_to().unwrap_or_default();
    Some(Piece { texture: instance.get_texture(), points, uvs, indices, color: Color::WHITE })
}

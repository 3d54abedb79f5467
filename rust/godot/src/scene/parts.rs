//! Finds the parts of a 2D target, and their bounds.

use godot::classes::{
    AnimatedSprite2D, CanvasItem, CollisionShape2D, Control, Line2D, MeshInstance2D, Polygon2D, Sprite2D, Texture2D,
    TileMapLayer,
};
use godot::prelude::*;

use super::textures::OpaqueRegions;

pub const IGNORE_GROUP: &str = "impact_ignore";

/// A part in this group, such as a blob shadow, moves and goes with its target, but has no flash and no outline.
pub const NO_FLASH_GROUP: &str = "impact_no_flash";

/// A canvas item under a target, which is drawn as a piece of the target.
pub struct Part2D {
    pub item: Gd<CanvasItem>,
    /// The transform from the space of the item's parent to the target's space.
    pub parent_to_target: Transform2D,
    /// Whether the item is in the ignore group. Effects skip it, and its descendants are not listed.
    pub ignored: bool,
}

impl Part2D {
    pub fn to_target(&self) -> Transform2D {
        self.parent_to_target * self.item.get_transform()
    }
}

/// Adds the visible items that are drawn relative to `target`, parents first.
pub fn collect(target: &Gd<CanvasItem>, parts: &mut Vec<Part2D>) {
    add_children(target, None, parts);
}

/// `above` is the transform from the space of the parent of `parent` to the target's. `None` if `parent` is the target.
fn add_children(parent: &Gd<CanvasItem>, above: Option<Transform2D>, parts: &mut Vec<Part2D>) {
    let count = parent.get_child_count();
    if count == 0 {
        return;
    }
    let parent_to_target = above.map_or(Transform2D::IDENTITY, |above| above * parent.get_transform());
    let group = StringName::from(IGNORE_GROUP);
    for child in (0..count).filter_map(|index| parent.get_child(index)?.try_cast::<CanvasItem>().ok()) {
        if child.is_visible() && !child.is_set_as_top_level() {
            let ignored = child.is_in_group(&group);
            parts.push(Part2D { item: child.clone(), parent_to_target, ignored });
            if !ignored {
                add_children(&child, Some(parent_to_target), parts);
            }
        }
    }
}

/// The rectangle around `target` and its `parts`, in the target's space.
/// If none of them has a known drawn size, as with a custom `_draw`, their collision shapes are used.
pub fn bounds(target: &Gd<CanvasItem>, parts: &[Part2D]) -> Rect2 {
    let found = union(target, parts, drawn_rect).or_else(|| union(target, parts, shape_rect));
    found.filter(|rect| rect.is_finite()).unwrap_or_default()
}

/// [`bounds`] with lines and tiles, and without the transparent padding of sprites.
pub fn visible_bounds(target: &Gd<CanvasItem>, parts: &[Part2D], visible: &mut OpaqueRegions) -> Rect2 {
    let trimmed = |item: &Gd<CanvasItem>| {
        let rect =
            drawn_rect(item).or_else(|| line_rect(item)).or_else(|| tiles_rect(item)).filter(|rect| rect.has_area())?;
        let part = visible.of_sprite(&item.clone().upcast());
        part.map_or(Some(rect), |part| {
            part.has_area().then(|| Rect2::new(rect.position + part.position * rect.size, part.size * rect.size))
        })
    };
    union(target, parts, trimmed).filter(|rect| rect.is_finite()).unwrap_or_else(|| bounds(target, parts))
}

/// `bounds`, grown to cover all else that may flash: lines and custom drawing.
/// `None` if that size can't be known, as for a tile map.
pub fn extent(target: &Gd<CanvasItem>, parts: &[Part2D], bounds: Rect2) -> Option<Rect2> {
    const ANY_SIZE: [&str; 5] = ["TileMapLayer", "TileMap", "MultiMeshInstance2D", "Parallax2D", "ParallaxLayer"];
    let mut extent = union(target, parts, line_rect).map_or(bounds, |lines| lines.merge(bounds));
    let has_own_drawing = |item: &Gd<CanvasItem>| item.has_method("_draw") || item.has_connections("draw");
    let below = parts.iter().filter(|part| !part.ignored).map(|part| &part.item);
    for item in std::iter::once(target).chain(below).filter(|item| drawn_rect(item).is_none()) {
        if ANY_SIZE.map(GString::from).contains(&item.get_class()) {
            return None;
        }
        if has_own_drawing(item) {
            extent = extent.merge(union(target, parts, shape_rect)?);
        }
    }
    Some(extent)
}

/// Merges the rectangles that `rect_of` gives for the target and each part that is not ignored, in the target's space.
fn union(
    target: &Gd<CanvasItem>,
    parts: &[Part2D],
    mut rect_of: impl FnMut(&Gd<CanvasItem>) -> Option<Rect2>,
) -> Option<Rect2> {
    let own = rect_of(target);
    let below = parts.iter().filter(|part| !part.ignored);
    let below = below.filter_map(|part| rect_of(&part.item).map(|rect| part.to_target() * rect));
    own.into_iter().chain(below).reduce(Rect2::merge)
}

fn shape_rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    Some(item.clone().try_cast::<CollisionShape2D>().ok()?.get_shape()?.get_rect())
}

fn line_rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    let line = item.clone().try_cast::<Line2D>().ok()?;
    let points = line.get_points();
    let corners = points.as_slice().iter().map(|&point| Rect2::new(point, Vector2::ZERO));
    Some(corners.reduce(Rect2::merge)?.grow(line.get_width() / 2.0))
}

fn tiles_rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    let layer = item.clone().try_cast::<TileMapLayer>().ok()?;
    let (cells, half_tile) = (layer.get_used_rect(), layer.get_tile_set()?.get_tile_size().to_vector2() / 2.0);
    let [first, last] = [cells.position, cells.end() - Vector2i::ONE].map(|cell| layer.map_to_local(cell));
    Some(Rect2::from_position_end(first - half_tile, last + half_tile).abs())
}

/// The rectangle that `item` itself draws on, in its own space. `None` if it is not known for the item's class.
pub fn drawn_rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    match_class! { item.clone(),
        sprite @ Sprite2D => sprite.get_texture().map(|_| sprite.get_rect()),
        sprite @ AnimatedSprite2D => animation_frame(&sprite).map(|(_, rect)| rect),
        control @ Control => Some(Rect2::new(Vector2::ZERO, control.get_size())),
        polygon @ Polygon2D => {
            let corner = |&point: &Vector2| Rect2::new(point + polygon.get_offset(), Vector2::ZERO);
            polygon.get_polygon().as_slice().iter().map(corner).reduce(Rect2::merge)
        },
        instance @ MeshInstance2D => instance.get_mesh().map(|mesh| mesh.get_aabb()).map(|aabb| {
            Rect2::from_components(aabb.position.x, aabb.position.y, aabb.size.x, aabb.size.y)
        }),
        _ => None,
    }
}

/// `item`, and then each ancestor that it is drawn relative to, nearest first.
pub fn ancestry(item: &Gd<CanvasItem>) -> impl Iterator<Item = Gd<CanvasItem>> + use<> {
    std::iter::successors(Some(item.clone()), |one| {
        one.get_parent().filter(|_| !one.is_set_as_top_level())?.try_cast().ok()
    })
}

/// The texture of the sprite's current frame, and the rectangle that it is drawn on.
pub fn animation_frame(sprite: &Gd<AnimatedSprite2D>) -> Option<(Gd<Texture2D>, Rect2)> {
    let animation = sprite.get_animation();
    let frames = sprite.get_sprite_frames().filter(|frames| frames.has_animation(&animation))?;
    let texture = frames.get_frame_texture(&animation, sprite.get_frame())?;
    let size = texture.get_size();
    let corner = sprite.get_offset() - if sprite.is_centered() { size / 2.0 } else { Vector2::ZERO };
    Some((texture, Rect2::new(corner, size)))
}

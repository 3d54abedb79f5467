//! Redraws a Polygon2D, in the current pose of its skeleton.

use godot::classes::{Bone2D, Geometry2D, Polygon2D, RenderingServer, Skeleton2D};
use godot::prelude::*;

use super::Picture;
use crate::convert::inverse;

/// How many bones the engine lets move one vertex.
const BONES_PER_VERTEX: usize = 4;

impl Picture {
    pub(super) fn polygon(&mut self, polygon: &Gd<Polygon2D>) -> Option<()> {
        let (own, faces, texture) = (polygon.get_polygon(), polygon.get_polygons(), polygon.get_texture());
        let is_inverted = polygon.get_invert_enabled();
        let unused = if is_inverted || faces.is_empty() { polygon.get_internal_vertex_count() as usize } else { 0 };
        let used = &own.as_slice()[..own.len().saturating_sub(unused)];
        let mut points: Vec<Vector2> = used.iter().map(|&point| point + polygon.get_offset()).collect();
        if is_inverted {
            points = around(&points, polygon.get_invert_border())?;
        }
        let indices: PackedInt32Array = if is_inverted || faces.is_empty() {
            triangles((0..points.len() as i32).collect(), &points).collect()
        } else {
            let face = |face: Variant| face.try_to_relaxed::<PackedInt32Array>().unwrap_or_default().to_vec();
            faces.iter_shared().flat_map(|one| triangles(face(one), &points)).collect()
        };
        let size = texture.as_ref().map_or(Vector2::ONE, |texture| texture.get_size());
        let to_texture = Transform2D::from_angle_origin(polygon.get_texture_rotation(), polygon.get_texture_offset());
        let uvs = Some(polygon.get_uv().to_vec()).filter(|uvs| uvs.len() == points.len()).unwrap_or(points.clone());
        let uvs = uvs.into_iter().map(|uv| to_texture * uv * polygon.get_texture_scale() / size).collect();
        let colors = Some(polygon.get_vertex_colors()).filter(|colors| colors.len() == points.len());
        let colors = colors.unwrap_or_else(|| vec![polygon.get_color(); points.len()].into());
        if !is_inverted {
            bend(polygon, &mut points);
        }
        let (texture, mut server) = (self.keep_alive(texture), RenderingServer::singleton());
        let indices = Some(indices).filter(|indices| !indices.is_empty())?;
        server
            .canvas_item_add_triangle_array_ex(self.item, &indices, &points.into(), &colors)
            .uvs(&uvs)
            .texture(texture)
            .done();
        Some(())
    }
}

/// Triangulates one face. `corners` and the result are indices into `points`.
fn triangles(corners: Vec<i32>, points: &[Vector2]) -> impl Iterator<Item = i32> + use<> {
    let outline: Option<PackedVector2Array> =
        corners.iter().map(|&corner| points.get(corner as usize).copied()).collect();
    let own = outline
        .filter(|outline| outline.len() > 2)
        .map(|outline| Geometry2D::singleton().triangulate_polygon(&outline));
    own.unwrap_or_default().to_vec().into_iter().map(move |index| corners[index as usize])
}

/// The outline of an inverted polygon: a rectangle, grown by `border`, with `outline` as a hole.
/// A thin slit down from the hole's lowest corner joins the two into one outline.
fn around(outline: &[Vector2], border: f32) -> Option<Vec<Vector2>> {
    let mut hole = outline.to_vec();
    if !Geometry2D::singleton().is_polygon_clockwise(&hole.as_slice().into()) {
        hole.reverse();
    }
    let lowest = (0..hole.len()).max_by(|&one, &other| hole[one].y.total_cmp(&hole[other].y))?;
    hole.rotate_left(lowest);
    let frame = hole.iter().map(|&point| Rect2::new(point, Vector2::ZERO)).reduce(Rect2::merge)?.grow(border);
    let (near, far, start, slit) = (frame.position, frame.end(), hole[0], Vector2::new(1e-5, 0.0));
    let (foot, [left, right]) = (Vector2::new(start.x, far.y), [near.x, far.x]);
    let corners = [(left, far.y), (left, near.y), (right, near.y), (right, far.y)].map(|(x, y)| Vector2::new(x, y));
    Some(hole.into_iter().chain([start - slit, foot - slit]).chain(corners).chain([foot]).collect())
}

/// Skins `points` on the CPU, with the current pose of the polygon's skeleton.
fn bend(polygon: &Gd<Polygon2D>, points: &mut [Vector2]) -> Option<()> {
    let path = Some(polygon.get_skeleton()).filter(|path| !path.is_empty() && polygon.is_inside_tree())?;
    let skeleton = polygon.get_node_or_null(&path)?.try_cast::<Skeleton2D>().ok()?;
    let to_skeleton = inverse(skeleton.get_global_transform())? * polygon.get_global_transform();
    let (to_polygon, mut bones) = (inverse(to_skeleton)?, Vec::new());
    for index in 0..polygon.get_bone_count() {
        let bone =
            skeleton.get_node_or_null(&polygon.get_bone_path(index)).and_then(|bone| bone.try_cast::<Bone2D>().ok());
        let weights = polygon.get_bone_weights(index);
        if let Some(bone) = bone.filter(|_| weights.len() == points.len()) {
            let pose = RenderingServer::singleton()
                .skeleton_bone_get_transform_2d(skeleton.get_skeleton(), bone.get_index_in_skeleton());
            bones.push((to_polygon * pose * to_skeleton, weights));
        }
    }
    for (index, point) in points.iter_mut().enumerate() {
        let mut pulls: Vec<_> = bones.iter().map(|(pose, weights)| (*pose * *point, weights[index])).collect();
        pulls.sort_by(|one, other| other.1.total_cmp(&one.1));
        pulls.truncate(BONES_PER_VERTEX);
        let total: f32 = pulls.iter().map(|(_, weight)| weight).sum();
        if total > 0.0 {
            *point = pulls.iter().map(|&(place, weight)| place * (weight / total)).sum();
        }
    }
    Some(())
}

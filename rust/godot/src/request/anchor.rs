//! What a target or a source can be: a node or a point, in 2D or in 3D.

use godot::classes::{CanvasItem, Control};
use godot::prelude::*;

use crate::convert::{is_null, object_in};
use crate::report::{describe, warn};

/// Further than any world, and near enough that no product overflows.
const FAR: f32 = 1e12;

#[derive(Clone, Copy)]
pub enum Point {
    In2D(Vector2),
    In3D(Vector3),
}

impl Point {
    pub fn of_value(value: &Variant) -> Option<Self> {
        match value.get_type() {
            VariantType::VECTOR2 | VariantType::VECTOR2I => value.try_to_relaxed().ok().map(Self::In2D),
            VariantType::VECTOR3 | VariantType::VECTOR3I => value.try_to_relaxed().ok().map(Self::In3D),
            _ => None,
        }
        .filter(|point| point.is_sane())
    }

    /// A Control's centre, or another node's origin.
    pub fn of_node(node: &Gd<Node>) -> Option<Self> {
        match_class! { node.clone(),
            flat @ Node2D => Some(Self::In2D(flat.get_global_position())),
            control @ Control => Some(Self::In2D(control.get_global_transform() * (control.get_size() / 2.0))),
            spatial @ Node3D => Some(Self::In3D(spatial.get_global_position())),
            item @ CanvasItem => Some(Self::In2D(item.get_global_transform().origin)),
            _ => None,
        }
        .filter(|point| point.is_sane())
    }

    fn is_sane(self) -> bool {
        self.in_3d().length() < FAR
    }

    pub fn in_3d(self) -> Vector3 {
        match self {
            Self::In2D(point) => Vector3::new(point.x, point.y, 0.0),
            Self::In3D(point) => point,
        }
    }

    pub fn in_2d(self) -> Vector2 {
        let point = self.in_3d();
        Vector2::new(point.x, point.y)
    }
}

/// A node in the tree or a point.
pub struct Anchor {
    pub node: Option<Gd<Node>>,
    /// The node again, if it is a canvas item.
    pub item: Option<Gd<CanvasItem>>,
    pub point: Point,
}

impl Anchor {
    pub fn read(what: &str, value: &Variant) -> Option<Self> {
        if is_null(value) {
            return None;
        }
        // Each cast is a call into the engine, so the usual target takes just one.
        if let Some(node) = object_in::<Node2D>(value)
            && node.is_inside_tree()
            && let Some(point) = Some(Point::In2D(node.get_global_position())).filter(|point| point.is_sane())
        {
            return Some(Self { node: Some(node.clone().upcast()), item: Some(node.upcast()), point });
        }
        let node = object_in::<Node>(value);
        if node.as_ref().is_some_and(|node| !node.is_inside_tree()) {
            warn!(
                "{what}, {}, is not in the scene tree, so it is left out. Play after you add it, and before you remove it.",
                describe(value)
            );
            return None;
        }
        let point = node.as_ref().map_or_else(|| Point::of_value(value), Point::of_node);
        if point.is_none() {
            warn!(
                "{what} must be a CanvasItem, a Node3D, a Vector2 or a Vector3 at a finite position, not {}. It is left out.",
                describe(value)
            );
        }
        Some(Self { item: node.clone().and_then(|node| node.try_cast().ok()), node, point: point? })
    }
}

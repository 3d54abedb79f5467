//! What a target or a source can be: a node or a point, in 2D or in 3D.

use std::rc::Rc;

use godot::classes::{Control, Viewport};
use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::convert::{inverse, is_null, object_in};
use crate::direct;
use crate::report::{describe, warn};
use crate::scene::item_kind::{ItemKind, control_rect};
use crate::scene::known::{Known, KnownItem, KnownNodes, KnownSpatial};
use crate::scene::measures::Measures;
use crate::scene::views::embedder;

/// The limit on a position's length: larger than any world, and small enough that no product overflows.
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
    pub node: Option<Known>,
    /// A Control's centre, or another node's origin.
    pub point: Point,
    /// The canvas of a canvas item. Invalid for any other anchor.
    pub canvas: Rid,
}

impl Anchor {
    /// Reads a node or a point from `value`. Anything else but null gets a warning, which calls the argument `what`.
    pub fn read(what: &str, value: &Variant, known: &mut KnownNodes) -> Option<Self> {
        let anchor = match value.object_id_unchecked() {
            Some(id) => known.get(NodeId(id.to_i64())).and_then(Self::of_node),
            None => Point::of_value(value).map(|point| Self { node: None, point, canvas: Rid::Invalid }),
        };
        let anchor = anchor.filter(|anchor| anchor.point.is_sane());
        if anchor.is_none() && !is_null(value) {
            refuse(what, value);
        }
        anchor
    }

    pub fn of_node(node: &Known) -> Option<Self> {
        let (point, canvas) = match node {
            Known::Item(known) => {
                let (global, canvas) = direct::place_of_item(&known.item)?;
                let rect =
                    (known.kind == ItemKind::Control).then(|| control_rect(&known.item.clone().cast::<Control>()));
                (Point::In2D(rect.map_or(global.origin, |rect| global * rect.center())), canvas)
            }
            Known::Spatial(known) => {
                (Point::In3D(direct::read_spatial(&known.spatial, false)?.transform.origin), Rid::Invalid)
            }
            Known::Window(window) => {
                let to_canvas = inverse(node.is_in_tree().then(|| embedder(window))??.get_canvas_transform())?;
                (Point::In2D(to_canvas * Measures::of_window(window).bounds.center()), Rid::Invalid)
            }
        };
        Some(Self { node: Some(node.clone()), point, canvas })
    }

    pub fn is_control(&self) -> bool {
        self.item().is_some_and(|item| item.kind == ItemKind::Control) || matches!(self.node, Some(Known::Window(_)))
    }

    /// For a window, the viewport that it is embedded in.
    pub fn embedder(&self) -> Option<Gd<Viewport>> {
        match self.node.as_ref()? {
            Known::Window(window) => embedder(window),
            _ => None,
        }
    }

    pub fn item(&self) -> Option<&Rc<KnownItem>> {
        match self.node.as_ref()? {
            Known::Item(item) => Some(item),
            _ => None,
        }
    }

    pub fn spatial(&self) -> Option<&Rc<KnownSpatial>> {
        match self.node.as_ref()? {
            Known::Spatial(spatial) => Some(spatial),
            _ => None,
        }
    }
}

fn refuse(what: &str, value: &Variant) {
    if object_in::<Node>(value).is_some_and(|node| !node.is_inside_tree()) {
        warn!(
            "{what}, {}, is not in the scene tree, so it is left out. Play after you add it, and before you remove it.",
            describe(value)
        );
    } else {
        warn!(
            "{what} must be a CanvasItem, a Node3D, an embedded Window, a Vector2 or a Vector3 at a finite position, not {}. It is left out.",
            describe(value)
        );
    }
}

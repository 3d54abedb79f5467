//! What a target or a source can be: a node or a point, in 2D or in 3D.

use std::rc::Rc;

use godot::classes::{Control, Viewport};
use godot::prelude::*;
use impact_core::contact::Contact;
use impact_core::glam::{Affine3A, Vec3};
use impact_core::ids::NodeId;

use crate::convert::{affine, inverse, is_null, lifted, object_in, transform_3d, vec2, vec3};
use crate::direct;
use crate::report::{describe, warn};
use crate::scene::Scene;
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
pub struct Endpoint {
    pub node: Option<Known>,
    /// A Control's centre, or another node's origin.
    pub point: Point,
    /// The canvas of a canvas item. Invalid for any other endpoint.
    pub canvas: Rid,
    /// The global transform of a canvas item or a Node3D.
    global: Affine3A,
    /// Once it is measured: the middle of the body, and half its size along the axes of the canvas or the world.
    body: Option<(Vec3, Vec3)>,
}

impl Endpoint {
    /// Reads a node or a point from `value`. Anything else but null gets a warning, which calls the argument `what`.
    pub fn read(what: &str, value: &Variant, known: &mut KnownNodes) -> Option<Self> {
        let endpoint = match value.object_id_unchecked() {
            Some(id) => known.get(NodeId(id.to_i64())).and_then(Self::of_node),
            None => Point::of_value(value).map(Self::at),
        };
        let endpoint = endpoint.filter(|endpoint| endpoint.point.is_sane());
        if endpoint.is_none() && !is_null(value) {
            refuse(what, value);
        }
        endpoint
    }

    pub fn at(point: Point) -> Self {
        Self { node: None, point, canvas: Rid::Invalid, global: Affine3A::IDENTITY, body: None }
    }

    pub fn of_node(node: &Known) -> Option<Self> {
        let (point, canvas, global) = match node {
            Known::Item(known) => {
                let (global, canvas) = direct::place_of_item(&known.item)?;
                let rect =
                    (known.kind == ItemKind::Control).then(|| control_rect(&known.item.clone().cast::<Control>()));
                (Point::In2D(rect.map_or(global.origin, |rect| global * rect.center())), canvas, lifted(global))
            }
            Known::Spatial(known) => {
                let global = direct::read_spatial(&known.spatial, false)?.transform;
                (Point::In3D(global.origin), Rid::Invalid, affine(global))
            }
            Known::Window(window) => {
                let to_canvas = inverse(node.is_in_tree().then(|| embedder(window))??.get_canvas_transform())?;
                (Point::In2D(to_canvas * Measures::of_window(window).bounds.center()), Rid::Invalid, Affine3A::IDENTITY)
            }
        };
        Some(Self { node: Some(node.clone()), point, canvas, global, body: None })
    }

    /// Measures the bodies of a play's target and source. Measuring may run a scripted texture, which may free either
    /// node. That endpoint is a point from then on.
    #[inline]
    pub fn measure(mut ends: [Option<&mut Self>; 2], scene: &mut Scene) {
        ends.iter_mut().flatten().for_each(|end| end.body = end.read_body(scene));
        if scene.take_has_measured() {
            for end in ends.into_iter().flatten().filter(|end| end.node.as_ref().is_some_and(|node| !node.is_in_tree()))
            {
                *end = Self::at(end.point);
            }
        }
    }

    /// The middle of the body, and half its size. A point has no size.
    pub fn body(&self) -> (Vec3, Vec3) {
        self.body.unwrap_or((vec3(self.point.in_3d()), Vec3::ZERO))
    }

    fn read_body(&self, scene: &mut Scene) -> Option<(Vec3, Vec3)> {
        let (middle, size) = match &self.node {
            Some(Known::Item(known)) => {
                let own = scene.body(known);
                (vec2(own.center()).extend(0.0), vec2(own.size).extend(0.0))
            }
            Some(Known::Spatial(known)) => {
                let own = scene.body_3d(known, transform_3d(self.global));
                (vec3(own.center()), vec3(own.size))
            }
            _ => return None,
        };
        let (middle, half_size) = (self.global.transform_point3(middle), self.global.matrix3.abs() * size / 2.0);
        ((middle + half_size).length() < FAR).then_some((middle, half_size))
    }

    /// Where a blow that travels along `direction` lands on this target, and what is around that point. A `position`
    /// from the options replaces the point.
    pub fn contact(&self, direction: Vec3, position: Option<Vec3>) -> (Vec3, Contact) {
        let (middle, half_size) = self.body();
        let point = position.unwrap_or_else(|| middle + Contact::landing(half_size, direction));
        // A point has no body, so all of its anchors are where the hit is.
        let has_node = self.node.is_some();
        let contact = Contact {
            to_middle: if has_node { middle - point } else { Vec3::ZERO },
            half_size,
            origin_to_middle: middle - Vec3::from(self.global.translation),
            is_exact: position.is_some() || !has_node,
            ..Contact::default()
        };
        (point, contact)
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

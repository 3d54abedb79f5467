//! Conversions between Godot's types and the core's, and small helpers for nodes.

use std::sync::{Mutex, PoisonError};

use godot::classes::{GDScript, TranslationServer};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::glam::{Affine3A, DVec3, Mat2, Mat3, Vec2, Vec3};
use impact_core::ids::NodeId;

pub fn vec2(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn vector2(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}

pub fn vec3(vector: Vector3) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::new(vector.x, vector.y, vector.z)
}

pub fn dvec3(vector: Vector3) -> DVec3 {
    vec3(vector).as_dvec3()
}

pub fn rgba(color: Color) -> Rgba {
    Rgba::new(color.r, color.g, color.b, color.a)
}

pub fn color(rgba: Rgba) -> Color {
    Color::from_rgba(rgba.x, rgba.y, rgba.z, rgba.w)
}

/// The transform that applies `matrix` and holds `pivot` still.
pub fn about(pivot: Vector2, matrix: Mat2) -> Transform2D {
    Transform2D::from_cols(vector2(matrix.x_axis), vector2(matrix.y_axis), pivot - vector2(matrix * vec2(pivot)))
}

/// `None` for a transform with a zero scale.
pub fn inverse(transform: Transform2D) -> Option<Transform2D> {
    transform.determinant().is_normal().then(|| transform.affine_inverse())
}

pub fn inverse_3d(transform: Transform3D) -> Option<Transform3D> {
    transform.basis.determinant().is_normal().then(|| transform_3d(affine(transform).inverse()))
}

pub fn affine(transform: Transform3D) -> Affine3A {
    let basis = Mat3::from_cols_array_2d(&transform.basis.to_cols().map(|column| column.to_array()));
    Affine3A::from_mat3_translation(basis, vec3(transform.origin))
}

pub fn transform_3d(affine: Affine3A) -> Transform3D {
    let [x, y, z, origin] = affine.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}

/// A 2D transform as a 3D one that leaves z alone.
pub fn lifted(transform: Transform2D) -> Affine3A {
    let [x, y, origin] = [transform.a, transform.b, transform.origin].map(|column| vec2(column).extend(0.0).into());
    Affine3A::from_cols(x, y, Vec3::Z.into(), origin)
}

/// The opposite of [`lifted`].
pub fn flattened(affine: Affine3A) -> Transform2D {
    let [x, y, _, origin] = affine.to_cols_array_2d().map(|[x, y, _]| Vector2::new(x, y));
    Transform2D::from_cols(x, y, origin)
}

pub fn id_of<T: GodotClass>(node: &Gd<T>) -> NodeId {
    NodeId(node.instance_id_unchecked().to_i64())
}

/// `None` for a node that has been freed, or is no `T`.
pub fn node_of<T: GodotClass>(id: NodeId) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id.0)?).ok()
}

/// The live object of class `T` that `value` holds.
pub fn object_in<T: GodotClass>(value: &Variant) -> Option<Gd<T>> {
    Gd::try_from_instance_id(value.object_id_unchecked()?).ok()
}

/// Whether `value` is nil, or an object variant that holds no object.
pub fn is_null(value: &Variant) -> bool {
    value.is_nil() || (value.get_type() == VariantType::OBJECT && value.object_id_unchecked().is_none())
}

/// Casts `object` to the trait `D`, if its class implements it.
pub fn dynify<T, D>(object: Gd<T>) -> Option<DynGd<T, D>>
where
    T: GodotClass + Bounds<Declarer = bounds::DeclEngine>,
    D: ?Sized + 'static,
{
    with_dyn_registry(|| object.try_dynify().ok())
}

/// Runs `read` under a lock. gdext panics when two threads read its registry of traits at once, as they do when recipes
/// load on a thread.
pub fn with_dyn_registry<R>(read: impl FnOnce() -> R) -> R {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    read()
}

pub fn is_in_tree(id: NodeId) -> bool {
    node_of::<Node>(id).is_some_and(|node| node.is_inside_tree())
}

/// `node` and every node below it, the internal ones too, parents first.
pub fn with_descendants(node: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut nodes = vec![node.clone()];
    for child in node.get_children_ex().include_internal(true).done().iter_shared() {
        nodes.extend(with_descendants(&child));
    }
    nodes
}

/// Compiles GDScript that is embedded in the library, so that no export filter can leave it out.
pub fn script_from(code: &str) -> Gd<GDScript> {
    let mut script = GDScript::new_gd();
    script.set_source_code(code);
    script.reload();
    script
}

pub fn locale() -> String {
    TranslationServer::singleton().get_locale().to_string()
}

//! The few engine calls that a crowd makes thousands of times a frame, without gdext's check before each.
//!
//! That check takes a lock and looks the object up, which costs more than these calls do. This is sound without it:
//!
//! - The Engine and the RenderingServer outlive every node, and the server checks each RID itself.
//! - A function that reads nodes looks each up once, by its id, and gives `None` if it is gone. It then calls only
//!   getters that run no script, emit no signal and log no error, which would run the game's Loggers. So nothing can
//!   free a node before it returns. No pointer leaves this module.
//! - The type of a `Gd` vouches for the class, and the engine finds a method only if its hash matches the signature.

mod methods;

use std::ptr::{from_mut, from_ref, null_mut};

use arrayvec::ArrayVec;
use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::node::ProcessMode;
use godot::classes::{CanvasItem, GeometryInstance3D, MeshInstance3D};
use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use impact_core::ids::NodeId;

pub use methods::{PTRCALL, Ptrcall};
use methods::{Pointer, TABLE};

fn look_up<T: GodotClass>(node: &Gd<T>) -> Option<Pointer> {
    look_up_id(node.instance_id_unchecked().to_i64())
}

fn look_up_id(id: i64) -> Option<Pointer> {
    // SAFETY: any id may be asked for.
    let object = unsafe { sys::interface_fn!(object_get_instance_from_id)(id as u64) };
    (!object.is_null()).then_some(object)
}

pub fn is_alive(id: NodeId) -> bool {
    look_up_id(id.0).is_some()
}

fn look_up_in_tree<T: Inherits<Node>>(node: &Gd<T>) -> Option<Pointer> {
    // SAFETY: see the top of the file, as for each read below.
    look_up(node).filter(|&node| unsafe { TABLE.is_inside_tree.call(node, &[], false) })
}

/// Whether the node has any child. Internal children count too, because that count is quicker to read.
unsafe fn has_children(node: Pointer) -> bool {
    unsafe { TABLE.get_child_count.call(node, &[from_ref(&true).cast()], 0_i64) > 0 }
}

/// The value of `key`, or nil. gdext's own `get` makes two calls, and copies the key for each.
pub fn dictionary_get(dictionary: &AnyDictionary, key: &Variant) -> Variant {
    let (get, default, mut value) =
        (TABLE.dictionary_get.expect("a Dictionary has `get`"), Variant::nil(), Variant::nil());
    // SAFETY: the method takes two Variants, and assigns a third.
    unsafe { get(dictionary.sys().cast_mut(), [key, &default].as_ptr().cast(), from_mut(&mut value).cast(), 2) };
    value
}

pub fn process_frames() -> u64 {
    unsafe { TABLE.get_process_frames.call(TABLE.engine, &[], 0_u64) }
}

pub fn node_count(tree: &Gd<SceneTree>) -> Option<i64> {
    Some(unsafe { TABLE.get_node_count.call(look_up(tree)?, &[], 0_i64) })
}

pub fn is_in_tree<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    look_up_in_tree(node).is_some()
}

/// The id of an object that is a node. Unlike a `Gd`, it can be copied without a check.
#[derive(Clone, Copy)]
pub struct NodeKey(i64);

impl NodeKey {
    pub fn of(node: &Gd<Node>) -> Self {
        Self(node.instance_id_unchecked().to_i64())
    }
}

/// [`is_in_tree`] for at most a [`CHUNK`] of nodes, batched as in [`read_items`]. A node that is `None` gives false.
pub fn are_in_tree(nodes: &[Option<NodeKey>]) -> Chunk<bool> {
    let found: Chunk<_> = nodes.iter().map(|node| look_up_id(node.as_ref()?.0)).collect();
    let is_inside_tree = TABLE.is_inside_tree;
    found.iter().map(|node| node.is_some_and(|node| unsafe { is_inside_tree.call(node, &[], false) })).collect()
}

pub fn item_has_children(item: &Gd<CanvasItem>) -> Option<bool> {
    Some(unsafe { has_children(look_up(item)?) })
}

pub fn item_has_material(item: &Gd<CanvasItem>) -> bool {
    look_up(item).is_some_and(|item| unsafe { TABLE.get_material.resource_id(item, &[]).is_some() })
}

pub fn item_uses_parent_material(item: &Gd<CanvasItem>) -> bool {
    look_up(item).is_some_and(|item| unsafe { TABLE.get_use_parent_material.call(item, &[], false) })
}

pub fn item_transform(item: &Gd<CanvasItem>) -> Option<Transform2D> {
    Some(unsafe { TABLE.get_transform.call(look_up(item)?, &[], Transform2D::IDENTITY) })
}

/// How many items are best read at once.
pub const CHUNK: usize = 32;

pub type Chunk<T> = ArrayVec<T, CHUNK>;

/// Which of an item's values to read, besides its transform and whether it has children.
#[derive(Clone, Copy)]
pub struct ItemQuery {
    pub is_plain: bool,
    pub global_transform: bool,
    pub z_index: bool,
}

/// The values read from a canvas item. A value that the [`ItemQuery`] has not asked for is false, the identity or 0.
#[derive(Clone, Copy, Default)]
pub struct ItemState {
    pub transform: Transform2D,
    pub has_children: bool,
    /// Whether the item has no material, takes none from its parent and doesn't clip.
    pub is_plain: bool,
    /// The global transform, or the identity for an item outside the tree.
    pub global_transform: Transform2D,
    pub z_index: i32,
}

/// Reads at most a [`CHUNK`] of items. A freed one gives `None`.
///
/// A crowd's nodes are not in the cache. One getter at a time goes over them all, so the waits for memory overlap.
pub fn read_items<'a>(items: impl Iterator<Item = (&'a Gd<CanvasItem>, ItemQuery)>) -> Chunk<Option<ItemState>> {
    let (table, mut found, mut states) = (&*TABLE, Chunk::new(), Chunk::new());
    for (item, query) in items {
        let item = look_up(item);
        found.push((item.unwrap_or(null_mut()), query));
        states.push(item.map(|_| ItemState::default()));
    }
    for ((item, _), state) in pairs(&found, &mut states) {
        state.has_children = unsafe { has_children(item) };
    }
    for ((item, _), state) in pairs(&found, &mut states) {
        state.transform = unsafe { table.get_transform.call(item, &[], Transform2D::IDENTITY) };
    }
    let unclipped = i64::from(ClipChildrenMode::DISABLED.ord());
    for ((item, _), state) in pairs(&found, &mut states).filter(|((_, query), _)| query.is_plain) {
        state.is_plain = unsafe {
            table.get_material.resource_id(item, &[]).is_none()
                && !table.get_use_parent_material.call(item, &[], false)
                && table.get_clip_children_mode.call(item, &[], 0_i64) == unclipped
        };
    }
    if found.iter().any(|(_, query)| query.global_transform) {
        for ((item, _), state) in pairs(&found, &mut states).filter(|((_, query), _)| query.global_transform) {
            if unsafe { table.is_inside_tree.call(item, &[], false) } {
                state.global_transform = unsafe { table.get_global_transform.call(item, &[], Transform2D::IDENTITY) };
            }
        }
    }
    if found.iter().any(|(_, query)| query.z_index) {
        for ((item, _), state) in pairs(&found, &mut states).filter(|((_, query), _)| query.z_index) {
            state.z_index = unsafe { table.get_z_index.call(item, &[], 0_i64) } as i32;
        }
    }
    states
}

/// Each node that was found, with its state.
fn pairs<'a, N: Copy, S>(found: &'a [N], states: &'a mut [Option<S>]) -> impl Iterator<Item = (N, &'a mut S)> {
    found.iter().zip(states).filter_map(|(&node, state)| Some((node, state.as_mut()?)))
}

/// The global transform and the canvas of an item that is in the tree.
pub fn place_of_item(item: &Gd<CanvasItem>) -> Option<(Transform2D, Rid)> {
    let item = look_up_in_tree(item)?;
    let transform = unsafe { TABLE.get_global_transform.call(item, &[], Transform2D::IDENTITY) };
    Some((transform, Rid::new(unsafe { TABLE.get_canvas.call(item, &[], 0_u64) })))
}

pub struct SpatialState {
    /// The global transform, which is interpolated if the caller asked for that.
    pub transform: Transform3D,
    pub has_children: bool,
}

/// Reads a 3D node. `None` for a node that is freed or outside the tree.
pub fn read_spatial(node: &Gd<Node3D>, is_interpolating: bool) -> Option<SpatialState> {
    let node = look_up_in_tree(node)?;
    Some(unsafe {
        SpatialState { transform: global_transform_3d(node, is_interpolating), has_children: has_children(node) }
    })
}

/// The instance id of the viewport of a node that is in the tree.
pub fn viewport_of(node: &Gd<Node3D>) -> Option<u64> {
    let viewport: Pointer = unsafe { TABLE.get_viewport.call(look_up_in_tree(node)?, &[], null_mut()) };
    (!viewport.is_null()).then(|| unsafe { sys::interface_fn!(object_get_instance_id)(viewport) })
}

/// [`read_spatial`] for at most a [`CHUNK`] of nodes, batched as in [`read_items`].
pub fn read_spatials<'a>(
    nodes: impl Iterator<Item = &'a Gd<Node3D>>,
    is_interpolating: bool,
) -> Chunk<Option<SpatialState>> {
    let found: Chunk<Pointer> = nodes.map(|node| look_up(node).unwrap_or(null_mut())).collect();
    let unplaced = |&node: &Pointer| {
        let is_in_tree = !node.is_null() && unsafe { TABLE.is_inside_tree.call(node, &[], false) };
        is_in_tree
            .then(|| SpatialState { transform: Transform3D::IDENTITY, has_children: unsafe { has_children(node) } })
    };
    let mut states: Chunk<_> = found.iter().map(unplaced).collect();
    for (node, state) in pairs(&found, &mut states) {
        state.transform = unsafe { global_transform_3d(node, is_interpolating) };
    }
    states
}

unsafe fn global_transform_3d(node: Pointer, is_interpolating: bool) -> Transform3D {
    let getter = if is_interpolating { TABLE.get_global_transform_interpolated } else { TABLE.get_global_transform_3d };
    unsafe { getter.call(node, &[], Transform3D::IDENTITY) }
}

/// The ids of the resources that decide a MeshInstance3D's silhouette. Nodes with the same ids can share a flash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MeshLook {
    mesh: NodeId,
    material_override: Option<NodeId>,
    /// The node's own material for the first surface.
    first_material: Option<NodeId>,
}

/// Reads a node's [`MeshLook`]. `None` for a node that is freed, or has no mesh, an overlay material, or its own
/// material for any surface but the first.
pub fn mesh_look(node: &Gd<MeshInstance3D>) -> Option<MeshLook> {
    let (table, node) = (&*TABLE, look_up(node)?);
    unsafe {
        let count = table.get_surface_override_material_count.call(node, &[], 0_i64);
        let mut materials =
            (0..count).map(|index| table.get_surface_override_material.resource_id(node, &[from_ref(&index).cast()]));
        let look = MeshLook {
            mesh: table.get_mesh.resource_id(node, &[])?,
            material_override: table.get_material_override.resource_id(node, &[]),
            first_material: materials.next().flatten(),
        };
        (materials.all(|material| material.is_none()) && table.get_material_overlay.resource_id(node, &[]).is_none())
            .then_some(look)
    }
}

pub fn has_material_overlay(geometry: &Gd<GeometryInstance3D>) -> bool {
    look_up(geometry).is_some_and(|geometry| unsafe { TABLE.get_material_overlay.resource_id(geometry, &[]).is_some() })
}

/// `node` and its ancestors, nearest first.
fn line_of(node: &Gd<Node>) -> impl Iterator<Item = Pointer> {
    let parent = |&node: &Pointer| {
        Some(unsafe { TABLE.get_parent.call(node, &[], null_mut()) }).filter(|found: &Pointer| !found.is_null())
    };
    std::iter::successors(look_up(node), parent)
}

/// The first node at or above `node` that has the metadata `name`.
pub fn nearest_with_meta(node: &Gd<Node>, name: &StringName) -> Option<NodeId> {
    let found = line_of(node).find(|&node| unsafe { TABLE.has_meta.call(node, &[name.sys().cast()], false) })?;
    Some(NodeId(unsafe { sys::interface_fn!(object_get_instance_id)(found) } as i64))
}

/// Whether the first process mode at or above `node` that doesn't inherit is "pausable".
pub fn is_pausable(node: &Gd<Node>) -> bool {
    let mut modes = line_of(node).map(|node| unsafe { TABLE.get_process_mode.call(node, &[], 0_i64) });
    modes.find(|&mode| mode != i64::from(ProcessMode::INHERIT.ord())) == Some(ProcessMode::PAUSABLE.ord().into())
}

pub fn set_item_transform(item: Rid, transform: Transform2D) {
    TABLE.canvas_item_set_transform.write(item, &transform);
}

pub fn set_item_material(item: Rid, material: Rid) {
    TABLE.canvas_item_set_material.write(item, &material.to_u64());
}

pub fn set_item_z_index(item: Rid, z_index: i64) {
    TABLE.canvas_item_set_z_index.write(item, &z_index);
}

pub fn set_instance_transform(instance: Rid, transform: Transform3D) {
    TABLE.instance_set_transform.write(instance, &transform);
}

pub fn set_instance_overlay(instance: Rid, material: Rid) {
    TABLE.instance_geometry_set_material_overlay.write(instance, &material.to_u64());
}

//! The few engine calls that a crowd makes thousands of times a frame, without gdext's check before each.
//!
//! That check takes a lock and looks the object up, which costs more than these calls do. This is sound without it:
//!
//! - The RenderingServer outlives every node, and checks each RID itself.
//! - A function that reads a node looks it up once, by its id, and gives `None` if it is gone. It then calls only
//!   getters that run no script, emit no signal and log no error, which would run the game's Loggers. So nothing can
//!   free the node before it returns. No pointer leaves this file.
//! - The type of a `Gd` vouches for the class, and the engine finds a method only if its hash matches the signature.

use std::ffi::c_void;
use std::ptr::{from_mut, from_ref, null_mut};
use std::sync::LazyLock;

use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::node::ProcessMode;
use godot::classes::{CanvasItem, GeometryInstance3D, RenderingServer};
use godot::prelude::*;
use godot::sys;

type Pointer = sys::GDExtensionObjectPtr;

#[derive(Clone, Copy)]
struct Method(sys::GDExtensionMethodBindPtr);

struct Table {
    server: Pointer,
    unreference: Method,
    is_inside_tree: Method,
    get_parent: Method,
    get_child_count: Method,
    get_process_mode: Method,
    get_canvas: Method,
    get_transform: Method,
    get_global_transform: Method,
    get_material: Method,
    get_use_parent_material: Method,
    get_clip_children_mode: Method,
    get_global_transform_3d: Method,
    get_global_transform_interpolated: Method,
    get_material_overlay: Method,
    canvas_item_set_transform: Method,
    canvas_item_set_material: Method,
    instance_set_transform: Method,
    instance_geometry_set_material_overlay: Method,
}

// SAFETY: the pointers never change, and the server's calls come from the main thread alone.
unsafe impl Send for Table {}
unsafe impl Sync for Table {}

static TABLE: LazyLock<Table> = LazyLock::new(|| Table {
    server: RenderingServer::singleton().obj_sys(),
    unreference: Method::find("RefCounted", "unreference", 2240911060),
    is_inside_tree: Method::find("Node", "is_inside_tree", 36873697),
    get_parent: Method::find("Node", "get_parent", 3160264692),
    get_child_count: Method::find("Node", "get_child_count", 894402480),
    get_process_mode: Method::find("Node", "get_process_mode", 739966102),
    get_canvas: Method::find("CanvasItem", "get_canvas", 2944877500),
    get_transform: Method::find("CanvasItem", "get_transform", 3814499831),
    get_global_transform: Method::find("CanvasItem", "get_global_transform", 3814499831),
    get_material: Method::find("CanvasItem", "get_material", 5934680),
    get_use_parent_material: Method::find("CanvasItem", "get_use_parent_material", 36873697),
    get_clip_children_mode: Method::find("CanvasItem", "get_clip_children_mode", 3581808349),
    get_global_transform_3d: Method::find("Node3D", "get_global_transform", 3229777777),
    get_global_transform_interpolated: Method::find("Node3D", "get_global_transform_interpolated", 4183770049),
    get_material_overlay: Method::find("GeometryInstance3D", "get_material_overlay", 5934680),
    canvas_item_set_transform: Method::find("RenderingServer", "canvas_item_set_transform", 1246044741),
    canvas_item_set_material: Method::find("RenderingServer", "canvas_item_set_material", 395945892),
    instance_set_transform: Method::find("RenderingServer", "instance_set_transform", 3935195649),
    instance_geometry_set_material_overlay: Method::find(
        "RenderingServer",
        "instance_geometry_set_material_overlay",
        395945892,
    ),
});

impl Method {
    fn find(class: &str, name: &str, hash: i64) -> Self {
        let names = [class, name].map(StringName::from);
        // SAFETY: both names are alive for the call.
        let method =
            unsafe { sys::interface_fn!(classdb_get_method_bind)(names[0].string_sys(), names[1].string_sys(), hash) };
        assert!(!method.is_null(), "this Godot has no {class}.{name}");
        Self(method)
    }

    /// # Safety
    /// `object` is alive and of the method's class. `arguments` and `result` have the method's types, where an
    /// integer or an enum is an `i64`.
    unsafe fn call<R>(self, object: Pointer, arguments: &[*const c_void], mut result: R) -> R {
        let call = sys::interface_fn!(object_method_bind_ptrcall);
        unsafe { call(self.0, object, arguments.as_ptr().cast(), from_mut(&mut result).cast()) };
        result
    }

    /// For the getter of a resource, whether it gives one.
    ///
    /// # Safety
    /// As for [`Self::call`].
    unsafe fn gives_resource(self, object: Pointer) -> bool {
        let resource: Pointer = unsafe { self.call(object, &[], null_mut()) };
        if !resource.is_null() {
            // The getter has added a reference. The node keeps its own, so this is never the last.
            unsafe { TABLE.unreference.call(resource, &[], false) };
        }
        !resource.is_null()
    }

    fn write<T>(self, rid: Rid, value: &T) {
        // SAFETY: each caller names a method of the server that takes a RID and a `T`. A RID is its 64 bits.
        unsafe { self.call(TABLE.server, &[from_ref(&rid.to_u64()).cast(), from_ref(value).cast()], ()) }
    }
}

fn look_up<T: GodotClass>(node: &Gd<T>) -> Option<Pointer> {
    // SAFETY: any id may be asked for.
    let object =
        unsafe { sys::interface_fn!(object_get_instance_from_id)(node.instance_id_unchecked().to_i64() as u64) };
    (!object.is_null()).then_some(object)
}

fn look_up_in_tree<T: Inherits<Node>>(node: &Gd<T>) -> Option<Pointer> {
    // SAFETY: see the top of the file, as for each read below.
    look_up(node).filter(|&node| unsafe { TABLE.is_inside_tree.call(node, &[], false) })
}

unsafe fn has_children(node: Pointer) -> bool {
    unsafe { TABLE.get_child_count.call(node, &[from_ref(&false).cast()], 0_i64) > 0 }
}

pub struct ItemState {
    pub transform: Transform2D,
    pub has_children: bool,
    /// Whether it has no material, takes none from its parent and doesn't clip. False unless that was asked for.
    pub is_plain: bool,
}

pub fn read_item(item: &Gd<CanvasItem>, asks_if_plain: bool) -> Option<ItemState> {
    let (item, table) = (look_up(item)?, &*TABLE);
    Some(unsafe {
        ItemState {
            transform: table.get_transform.call(item, &[], Transform2D::IDENTITY),
            has_children: has_children(item),
            is_plain: asks_if_plain
                && !table.get_material.gives_resource(item)
                && !table.get_use_parent_material.call(item, &[], false)
                && table.get_clip_children_mode.call(item, &[], 0_i64) == i64::from(ClipChildrenMode::DISABLED.ord()),
        }
    })
}

/// The global transform and the canvas of an item that is in the tree.
pub fn place_of_item(item: &Gd<CanvasItem>) -> Option<(Transform2D, Rid)> {
    let item = look_up_in_tree(item)?;
    let transform = unsafe { TABLE.get_global_transform.call(item, &[], Transform2D::IDENTITY) };
    Some((transform, Rid::new(unsafe { TABLE.get_canvas.call(item, &[], 0_u64) })))
}

pub struct SpatialState {
    /// Global, and if that was asked for, interpolated.
    pub transform: Transform3D,
    pub has_children: bool,
}

/// `None` also for a node that is outside the tree.
pub fn read_spatial(node: &Gd<Node3D>, is_interpolating: bool) -> Option<SpatialState> {
    let node = look_up_in_tree(node)?;
    let getter = if is_interpolating { TABLE.get_global_transform_interpolated } else { TABLE.get_global_transform_3d };
    Some(unsafe {
        SpatialState { transform: getter.call(node, &[], Transform3D::IDENTITY), has_children: has_children(node) }
    })
}

pub fn has_material_overlay(geometry: &Gd<GeometryInstance3D>) -> bool {
    look_up(geometry).is_some_and(|geometry| unsafe { TABLE.get_material_overlay.gives_resource(geometry) })
}

/// Whether the first process mode at or above `node` that doesn't inherit is "pausable".
pub fn is_pausable(node: &Gd<Node>) -> bool {
    let parent = |&node: &Pointer| {
        Some(unsafe { TABLE.get_parent.call(node, &[], null_mut()) }).filter(|found: &Pointer| !found.is_null())
    };
    let mut modes = std::iter::successors(look_up(node), parent)
        .map(|node| unsafe { TABLE.get_process_mode.call(node, &[], 0_i64) });
    modes.find(|&mode| mode != i64::from(ProcessMode::INHERIT.ord())) == Some(ProcessMode::PAUSABLE.ord().into())
}

pub fn set_item_transform(item: Rid, transform: Transform2D) {
    TABLE.canvas_item_set_transform.write(item, &transform);
}

pub fn set_item_material(item: Rid, material: Rid) {
    TABLE.canvas_item_set_material.write(item, &material.to_u64());
}

pub fn set_instance_transform(instance: Rid, transform: Transform3D) {
    TABLE.instance_set_transform.write(instance, &transform);
}

pub fn set_instance_overlay(instance: Rid, material: Rid) {
    TABLE.instance_geometry_set_material_overlay.write(instance, &material.to_u64());
}

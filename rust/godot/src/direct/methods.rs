//! Finds the engine's methods by their names and hashes, and calls them on raw pointers.

use std::ffi::c_void;
use std::ptr::{from_mut, from_ref, null_mut};
use std::sync::{LazyLock, OnceLock};

use godot::classes::{Engine, RenderingServer};
use godot::prelude::*;
use godot::sys;
use impact_core::ids::NodeId;

pub type Pointer = sys::GDExtensionObjectPtr;

/// An engine method, and the function to call it with.
#[derive(Clone, Copy)]
pub struct Method(sys::GDExtensionMethodBindPtr, Ptrcall);

pub type Ptrcall = unsafe extern "C" fn(
    sys::GDExtensionMethodBindPtr,
    Pointer,
    *const sys::GDExtensionConstTypePtr,
    sys::GDExtensionTypePtr,
);

/// The engine's own function that calls a method. `entry.rs` sets this, and gives gdext a wrapper with one more check.
pub static PTRCALL: OnceLock<Ptrcall> = OnceLock::new();

/// The singletons and methods that this module calls. They are looked up once, on first use.
pub struct Table {
    pub dictionary_get: sys::GDExtensionPtrBuiltInMethod,
    pub engine: Pointer,
    server: Pointer,
    pub get_process_frames: Method,
    pub get_node_count: Method,
    unreference: Method,
    pub has_meta: Method,
    pub is_inside_tree: Method,
    pub get_parent: Method,
    pub get_child_count: Method,
    pub get_process_mode: Method,
    pub get_canvas: Method,
    pub get_transform: Method,
    pub get_global_transform: Method,
    pub get_material: Method,
    pub get_use_parent_material: Method,
    pub get_clip_children_mode: Method,
    pub get_z_index: Method,
    pub get_global_transform_3d: Method,
    pub get_global_transform_interpolated: Method,
    pub get_material_overlay: Method,
    pub get_material_override: Method,
    pub get_mesh: Method,
    pub get_surface_override_material_count: Method,
    pub get_surface_override_material: Method,
    pub get_viewport: Method,
    pub canvas_item_set_transform: Method,
    pub canvas_item_set_material: Method,
    pub canvas_item_set_z_index: Method,
    pub instance_set_transform: Method,
    pub instance_geometry_set_material_overlay: Method,
}

// SAFETY: the pointers never change, and the server's calls come from the main thread alone.
unsafe impl Send for Table {}
unsafe impl Sync for Table {}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| Table {
    // SAFETY: the name is alive for the call.
    dictionary_get: unsafe {
        let find = sys::interface_fn!(variant_get_ptr_builtin_method);
        find(sys::GDEXTENSION_VARIANT_TYPE_DICTIONARY, StringName::from("get").string_sys(), 2205440559)
    },
    engine: Engine::singleton().obj_sys(),
    server: RenderingServer::singleton().obj_sys(),
    get_process_frames: Method::find("Engine", "get_process_frames", 3905245786),
    get_node_count: Method::find("SceneTree", "get_node_count", 3905245786),
    unreference: Method::find("RefCounted", "unreference", 2240911060),
    has_meta: Method::find("Object", "has_meta", 2619796661),
    is_inside_tree: Method::find("Node", "is_inside_tree", 36873697),
    get_parent: Method::find("Node", "get_parent", 3160264692),
    get_child_count: Method::find("Node", "get_child_count", 894402480),
    get_process_mode: Method::find("Node", "get_process_mode", 739966102),
    get_viewport: Method::find("Node", "get_viewport", 3596683776),
    get_canvas: Method::find("CanvasItem", "get_canvas", 2944877500),
    get_transform: Method::find("CanvasItem", "get_transform", 3814499831),
    get_global_transform: Method::find("CanvasItem", "get_global_transform", 3814499831),
    get_material: Method::find("CanvasItem", "get_material", 5934680),
    get_use_parent_material: Method::find("CanvasItem", "get_use_parent_material", 36873697),
    get_clip_children_mode: Method::find("CanvasItem", "get_clip_children_mode", 3581808349),
    get_z_index: Method::find("CanvasItem", "get_z_index", 3905245786),
    get_global_transform_3d: Method::find("Node3D", "get_global_transform", 3229777777),
    get_global_transform_interpolated: Method::find("Node3D", "get_global_transform_interpolated", 4183770049),
    get_material_overlay: Method::find("GeometryInstance3D", "get_material_overlay", 5934680),
    get_material_override: Method::find("GeometryInstance3D", "get_material_override", 5934680),
    get_mesh: Method::find("MeshInstance3D", "get_mesh", 1808005922),
    get_surface_override_material_count: Method::find(
        "MeshInstance3D",
        "get_surface_override_material_count",
        3905245786,
    ),
    get_surface_override_material: Method::find("MeshInstance3D", "get_surface_override_material", 2897466400),
    canvas_item_set_transform: Method::find("RenderingServer", "canvas_item_set_transform", 1246044741),
    canvas_item_set_material: Method::find("RenderingServer", "canvas_item_set_material", 395945892),
    canvas_item_set_z_index: Method::find("RenderingServer", "canvas_item_set_z_index", 3411492887),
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
        // A class that the engine lacks has only placeholders for methods, which the wrapper keeps from the engine.
        let has_class = !unsafe { sys::interface_fn!(classdb_get_class_tag)(names[0].string_sys()) }.is_null();
        Self(
            method,
            PTRCALL.get().copied().filter(|_| has_class).unwrap_or(sys::interface_fn!(object_method_bind_ptrcall)),
        )
    }

    /// # Safety
    /// `object` is alive and of the method's class. `arguments` and `result` have the method's types, where an
    /// integer or an enum is an `i64`.
    pub unsafe fn call<R>(self, object: Pointer, arguments: &[*const c_void], mut result: R) -> R {
        unsafe { self.1(self.0, object, arguments.as_ptr().cast(), from_mut(&mut result).cast()) };
        result
    }

    /// Calls a getter that returns a resource, and gives the resource's id. `None` if there is no resource.
    ///
    /// # Safety
    /// As for [`Self::call`].
    pub unsafe fn resource_id(self, object: Pointer, arguments: &[*const c_void]) -> Option<NodeId> {
        let resource: Pointer = unsafe { self.call(object, arguments, null_mut()) };
        (!resource.is_null()).then(|| unsafe {
            // The getter has added a reference. The node keeps its own, so this is never the last.
            TABLE.unreference.call(resource, &[], false);
            NodeId(sys::interface_fn!(object_get_instance_id)(resource) as i64)
        })
    }

    /// Calls a setter of the RenderingServer with `rid` and `value`.
    pub fn write<T>(self, rid: Rid, value: &T) {
        // SAFETY: each caller names a method of the server that takes a RID and a `T`. A RID is its 64 bits.
        unsafe { self.call(TABLE.server, &[from_ref(&rid.to_u64()).cast(), from_ref(value).cast()], ()) }
    }
}

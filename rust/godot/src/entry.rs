//! The library's entry point, which lets it load in an engine that was built without some modules.
//!
//! gdext looks up every method of every class at the start, and gives up at the first that is missing. Export
//! templates that are trimmed for size lack whole classes. So the lookup goes through [`method_bind`].

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::ptr::NonNull;
use std::sync::OnceLock;

use godot::sys;

type Function = unsafe extern "C" fn();
type GetFunction = unsafe extern "C" fn(*const c_char) -> Option<Function>;
type Name = sys::GDExtensionConstStringNamePtr;
type GetMethodBind = unsafe extern "C" fn(Name, Name, i64) -> sys::GDExtensionMethodBindPtr;

const GET_METHOD_BIND: &CStr = c"classdb_get_method_bind";

/// The engine's own way to its interface, and its own method lookup.
static ENGINE: OnceLock<(GetFunction, GetMethodBind)> = OnceLock::new();

/// # Safety
/// Only Godot calls this, as the manifest's `entry_symbol`.
#[unsafe(no_mangle)]
unsafe extern "C" fn impact_init(
    get_function: GetFunction,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: the interface gives the function of this name this signature, and the arguments are passed on.
    unsafe {
        let Some(lookup) = get_function(GET_METHOD_BIND.as_ptr()) else { return 0 };
        ENGINE.get_or_init(|| (get_function, transmute::<Function, GetMethodBind>(lookup)));
        crate::impact_init_gdext(Some(interface_function), library, initialization)
    }
}

unsafe extern "C" fn interface_function(name: *const c_char) -> Option<Function> {
    // SAFETY: gdext passes a C string, and turns the result back into the signature that belongs to that name.
    unsafe {
        if CStr::from_ptr(name) == GET_METHOD_BIND {
            return Some(transmute::<GetMethodBind, Function>(method_bind));
        }
        ENGINE.get()?.0(name)
    }
}

/// A method of a class that the engine lacks gets a placeholder. No object of that class can exist, so it is never
/// called. A method that is missing from a class that exists stays an error.
unsafe extern "C" fn method_bind(class: Name, method: Name, hash: i64) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: gdext has loaded the interface before it looks up a method, and passes live names.
    unsafe {
        match ENGINE.get() {
            Some((_, lookup)) if !sys::interface_fn!(classdb_get_class_tag)(class).is_null() => {
                lookup(class, method, hash)
            }
            _ => NonNull::dangling().as_ptr(),
        }
    }
}

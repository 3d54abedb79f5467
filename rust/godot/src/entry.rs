//! The library's entry point, which lets it load in an engine that was built without some modules.
//!
//! gdext looks up every method of every class at the start, and gives up at the first that is missing. Export
//! templates that are trimmed for size lack whole classes. So the lookup goes through [`method_bind`].

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;

use godot::prelude::*;
use godot::sys;

use crate::direct::{PTRCALL, Ptrcall};
use crate::report::warn;
use crate::{help, project};

type Function = unsafe extern "C" fn();
type GetFunction = unsafe extern "C" fn(*const c_char) -> Option<Function>;
type Name = sys::GDExtensionConstStringNamePtr;
type GetMethodBind = unsafe extern "C" fn(Name, Name, i64) -> sys::GDExtensionMethodBindPtr;

type Method = sys::GDExtensionMethodBindPtr;
type Object = sys::GDExtensionObjectPtr;

type Arguments = *const sys::GDExtensionConstVariantPtr;
type Varcall = unsafe extern "C" fn(
    Method,
    Object,
    Arguments,
    i64,
    sys::GDExtensionUninitializedVariantPtr,
    *mut sys::GDExtensionCallError,
);

const GET_METHOD_BIND: &CStr = c"classdb_get_method_bind";

/// The engine's original `get_proc_address` and `classdb_get_method_bind`.
static ENGINE: OnceLock<(GetFunction, GetMethodBind)> = OnceLock::new();

/// The engine's own function that calls a method with Variants.
static VARCALL: OnceLock<Varcall> = OnceLock::new();

/// The address of this byte is the placeholder for every method of a class that the engine lacks.
static MISSING: u8 = 0;

fn missing() -> Method {
    (&raw const MISSING).cast()
}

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
        impact_init_gdext(Some(interface_function), library, initialization)
    }
}

/// Replaces the engine's `get_proc_address` for gdext. It returns Impact's wrappers for looking up and calling methods,
/// and the engine's own function for any other name.
unsafe extern "C" fn interface_function(name: *const c_char) -> Option<Function> {
    // SAFETY: gdext passes a C string, and turns the result back into the signature that belongs to that name.
    unsafe {
        if CStr::from_ptr(name) == GET_METHOD_BIND {
            return Some(transmute::<GetMethodBind, Function>(method_bind));
        }
        let own = ENGINE.get()?.0(name)?;
        if CStr::from_ptr(name) == c"object_method_bind_ptrcall" {
            PTRCALL.get_or_init(|| transmute::<Function, Ptrcall>(own));
            return Some(transmute::<Ptrcall, Function>(ptrcall));
        }
        if CStr::from_ptr(name) == c"object_method_bind_call" {
            VARCALL.get_or_init(|| transmute::<Function, Varcall>(own));
            return Some(transmute::<Varcall, Function>(varcall));
        }
        Some(own)
    }
}

/// Looks up a method. If the engine lacks the class, it returns a placeholder, which [`ptrcall`] and [`varcall`] never
/// pass to the engine. A method that is missing from a class that exists stays an error.
unsafe extern "C" fn method_bind(class: Name, method: Name, hash: i64) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: gdext has loaded the interface before it looks up a method, and passes live names.
    unsafe {
        match ENGINE.get() {
            Some((_, lookup)) if !sys::interface_fn!(classdb_get_class_tag)(class).is_null() => {
                lookup(class, method, hash)
            }
            _ => missing(),
        }
    }
}

/// Calls a method by pointer. For a missing method it only warns, and leaves the default result that gdext has
/// prepared.
unsafe extern "C" fn ptrcall(
    method: Method,
    object: Object,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    match PTRCALL.get() {
        // SAFETY: the method is one that the engine has given out, and the arguments are passed on.
        Some(call) if method != missing() => unsafe { call(method, object, arguments, result) },
        _ => report_missing(),
    }
}

/// Calls a method with variants. A missing method fails with the engine's error for an unknown method.
unsafe extern "C" fn varcall(
    method: Method,
    object: Object,
    arguments: Arguments,
    count: i64,
    result: sys::GDExtensionUninitializedVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: as in `ptrcall`. gdext passes room for the result and the error.
    unsafe {
        match VARCALL.get() {
            Some(call) if method != missing() => call(method, object, arguments, count, result, error),
            _ => {
                report_missing();
                sys::interface_fn!(variant_new_nil)(result);
                (*error).error = sys::GDEXTENSION_CALL_ERROR_INVALID_METHOD;
            }
        }
    }
}

#[cold]
fn report_missing() {
    warn!("this build of Godot lacks a class that Impact has called. Use export templates with that module.");
}

struct Extension;

// SAFETY: the library is loaded only by Godot, through `impact_init`.
#[gdextension(entry_symbol = impact_init_gdext)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => drop(project::Project::read()),
            InitStage::Editor => help::register(),
            _ => {}
        }
    }
}

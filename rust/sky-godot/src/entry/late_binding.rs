//! Looks up each of the engine's methods when it is first called, so that the library loads in a trimmed engine.
//!
//! gdext looks up every method of every class as it starts, and gives up at the first that is missing. Its own
//! `lazy-function-tables` does not, but cannot be used from more than one thread. So gdext is handed a [`Method`]
//! in place of each of the engine's pointers, and its calls come through here.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use godot::prelude::*;
use godot::sys::{
    GDExtensionCallError, GDExtensionConstStringNamePtr, GDExtensionConstTypePtr, GDExtensionConstVariantPtr,
    GDExtensionInterfaceClassdbGetMethodBind as Find, GDExtensionInterfaceFunctionPtr,
    GDExtensionInterfaceObjectMethodBindCall as CallWithVariants,
    GDExtensionInterfaceObjectMethodBindPtrcall as CallWithPointers, GDExtensionMethodBindPtr, GDExtensionObjectPtr,
    GDExtensionTypePtr, GDExtensionUninitializedVariantPtr,
};

use super::{GetFunction, engine_function};
use crate::engine::lock::Lock;

/// The engine's own functions, which those below stand in for.
struct Engine {
    get_function: GetFunction,
    find: Find,
    call_with_variants: CallWithVariants,
    call_with_pointers: CallWithPointers,
}

static ENGINE: OnceLock<Engine> = OnceLock::new();
/// Every `Method` that gdext holds. Each came from a `Box`.
static METHODS: Lock<Vec<*mut Method>> = Lock::new(Vec::new());

struct Method {
    class: StringName,
    name: StringName,
    hash: i64,
    /// The engine's pointer. Null until the first call.
    found: AtomicPtr<()>,
}

impl Method {
    #[inline]
    fn found(&self) -> GDExtensionMethodBindPtr {
        let found = self.found.load(Relaxed);
        if found.is_null() { self.find() } else { found.cast() }
    }

    #[cold]
    fn find(&self) -> GDExtensionMethodBindPtr {
        let Self { class, name, hash, .. } = self;
        // SAFETY: a `StringName` is laid out as the engine's is.
        let found = unsafe { (engine().find)(ptr::from_ref(class).cast(), ptr::from_ref(name).cast(), *hash) };
        if found.is_null() {
            godot_error!("Sky Director cannot go on without {class}.{name}. Build the engine with it.");
            // The caller is owed a value, and a panic cannot pass through it.
            std::process::abort();
        }
        self.found.store(found.cast_mut().cast(), Relaxed);
        found
    }
}

fn engine() -> &'static Engine {
    ENGINE.get().expect("gdext has these functions only from `interpose`")
}

/// Returns what to give gdext in place of the engine's `get_function`.
pub(super) unsafe fn interpose(get_function: GetFunction) -> GetFunction {
    // SAFETY: each name is given the type that the engine's interface has for it.
    ENGINE.get_or_init(|| unsafe {
        Engine {
            get_function,
            find: engine_function!(get_function, c"classdb_get_method_bind" as Find),
            call_with_variants: engine_function!(get_function, c"object_method_bind_call" as CallWithVariants),
            call_with_pointers: engine_function!(get_function, c"object_method_bind_ptrcall" as CallWithPointers),
        }
    });
    get_function_or_stand_in
}

unsafe extern "C" fn get_function_or_stand_in(name: *const c_char) -> GDExtensionInterfaceFunctionPtr {
    type Any = unsafe extern "C" fn();
    // SAFETY: gdext passes a string that ends in a zero, and casts the function back to the type for that name.
    unsafe {
        match CStr::from_ptr(name).to_bytes() {
            b"classdb_get_method_bind" => Some(transmute::<Find, Any>(note_method)),
            b"object_method_bind_call" => Some(transmute::<CallWithVariants, Any>(call_with_variants)),
            b"object_method_bind_ptrcall" => Some(transmute::<CallWithPointers, Any>(call_with_pointers)),
            _ => (engine().get_function)(name),
        }
    }
}

unsafe extern "C" fn note_method(
    class: GDExtensionConstStringNamePtr,
    name: GDExtensionConstStringNamePtr,
    hash: i64,
) -> GDExtensionMethodBindPtr {
    // SAFETY: each points to a live name, and a `StringName` is laid out as the engine's is.
    let [class, name] = [class, name].map(|it| unsafe { &*it.cast::<StringName>() }.clone());
    let method = Box::into_raw(Box::new(Method { class, name, hash, found: AtomicPtr::default() }));
    METHODS.lock().push(method);
    method.cast()
}

unsafe extern "C" fn call_with_variants(
    method: GDExtensionMethodBindPtr,
    object: GDExtensionObjectPtr,
    arguments: *const GDExtensionConstVariantPtr,
    count: i64,
    result: GDExtensionUninitializedVariantPtr,
    error: *mut GDExtensionCallError,
) {
    // SAFETY: `method` came from `note_method`, and the rest is passed on as it is.
    unsafe {
        (engine().call_with_variants)((*method.cast::<Method>()).found(), object, arguments, count, result, error)
    }
}

unsafe extern "C" fn call_with_pointers(
    method: GDExtensionMethodBindPtr,
    object: GDExtensionObjectPtr,
    arguments: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    // SAFETY: as above.
    unsafe { (engine().call_with_pointers)((*method.cast::<Method>()).found(), object, arguments, result) }
}

/// Gives the names back to the engine, as the library is unloaded.
///
/// # Safety
/// No method of the engine's may be called afterwards.
pub unsafe fn forget_methods() {
    // SAFETY: each came from `Box::into_raw`, and is in the list once.
    METHODS.lock().drain(..).for_each(|method| drop(unsafe { Box::from_raw(method) }));
}

//! Puts engine objects into the core's handles, and takes them out again.

use impact_core::handle::Handle;

/// Maps a kind of handle to the type of its content. Each `impl` is next to that type.
pub trait Kind {
    type Content: 'static;
}

/// The binding makes every handle here, so a handle's content always has the type of its kind.
pub fn wrap<K: Kind>(content: K::Content) -> Handle<K> {
    Handle::new(content)
}

pub fn open<K: Kind>(handle: &Handle<K>) -> &K::Content {
    handle.content().downcast_ref().expect("`wrap` has made the handle")
}

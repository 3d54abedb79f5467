//! RenderingServer objects that are freed when they are dropped.

use godot::classes::{RenderingServer, Viewport};
use godot::prelude::*;

/// The highest z-index that the engine allows.
pub const TOP: i32 = 4096;

pub struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

impl Owned {
    /// A canvas item. `parent` is a canvas or another item.
    pub fn item(parent: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server.canvas_item_set_interpolated(item, false);
        // A viewport that hides some visibility layers should still show effects.
        server.canvas_item_set_visibility_layer(item, u32::MAX);
        Self(item)
    }

    /// A 3D instance of a mesh or a MultiMesh.
    pub fn instance(base: Rid, scenario: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let instance = server.instance_create2(base, scenario);
        // Godot 4.4 interpolates in the server.
        if server.has_method("instance_set_interpolated") {
            server.instance_set_interpolated(instance, false);
        }
        Self(instance)
    }

    /// A canvas over the viewport's world and under every CanvasLayer from 1 up. A lower `depth` is further back.
    pub fn canvas_under_hud(viewport: &Gd<Viewport>, depth: i32) -> Self {
        let mut server = RenderingServer::singleton();
        let canvas = server.canvas_create();
        server.viewport_attach_canvas(viewport.get_viewport_rid(), canvas);
        server.viewport_set_canvas_stacking(viewport.get_viewport_rid(), canvas, 1, depth);
        Self(canvas)
    }
}

/// Turns off culling for an item whose shader places its vertices, so that the engine can't know where it is.
pub fn never_cull(item: Rid) {
    let everywhere = Rect2::new(Vector2::splat(-1e8), Vector2::splat(2e8));
    RenderingServer::singleton().canvas_item_set_custom_rect_ex(item, true).rect(everywhere).done();
}

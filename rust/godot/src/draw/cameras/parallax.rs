//! Makes parallax layers follow a shaken view by their own scroll scale.

use godot::classes::{ParallaxBackground, ParallaxLayer, RenderingServer, Viewport};
use godot::prelude::*;
use impact_core::ids::NodeId;

use crate::convert::{id_of, inverse};
use crate::draw::items::Items;
use crate::scene::views::size_of;

/// Shifts the parallax layers among the `members` of the viewport's camera group, for the shake `overlay`.
/// Calls `widened` for each Parallax2D that was given extra repeats.
pub fn follow(
    viewport: &Gd<Viewport>,
    members: &Array<Gd<Node>>,
    overlay: Transform2D,
    items: &mut Items,
    mut widened: impl FnMut(NodeId),
) {
    let center = size_of(viewport) / 2.0;
    let on_screen = overlay * center - center;
    let Some(to_world) = inverse(viewport.get_canvas_transform()) else { return };
    let camera_motion = -to_world.basis_xform(on_screen);
    for node in members.iter_shared() {
        match_class! { node,
            // gdext has no type for Parallax2D, which Godot 4.4 marks as experimental.
            layer @ Node2D => if layer.is_class("Parallax2D") && !layer.get("ignore_camera_scroll").booleanize() {
                let carried = if layer.get("follow_viewport").booleanize() { camera_motion } else { Vector2::ZERO };
                let shift = carried - camera_motion * layer.get("scroll_scale").to::<Vector2>();
                items.of(&layer.clone().upcast()).wanted.rare().outer = Some(Transform2D::IDENTITY.translated(shift));
                // One more copy on each side leaves no gap, also when the view rolls.
                repeat(&layer, 2);
                widened(id_of(&layer));
            },
            background @ ParallaxBackground => {
                let zoom = if background.is_ignore_camera_zoom() { to_world.a.length() } else { 1.0 };
                shift_layers(&background, on_screen * background.get_scroll_base_scale() * zoom, items);
            },
            _ => {},
        }
    }
}

/// Sets a Parallax2D's repeat count in the server to the node's own count plus `extra`.
pub fn repeat(layer: &Gd<Node2D>, extra: i32) {
    let (size, times) = (layer.get("repeat_size").to(), layer.get("repeat_times").to::<i32>() + extra);
    RenderingServer::singleton().canvas_set_item_repeat(layer.get_canvas_item(), size, times);
}

fn shift_layers(background: &Gd<ParallaxBackground>, shift: Vector2, items: &mut Items) {
    for layer in background.get_children().iter_shared().filter_map(|child| child.try_cast::<ParallaxLayer>().ok()) {
        let (plain, period) = (layer.get_position(), layer.get_mirroring() * layer.get_scale());
        let moved = plain + shift * layer.get_motion_scale();
        // A mirrored layer is drawn twice, so it covers the view only from within one period of its corner.
        let wrap = |at: f32, period: f32| if period > 0.0 { at - period * (at / period).ceil() } else { at };
        let shift = Vector2::new(wrap(moved.x, period.x), wrap(moved.y, period.y)) - plain;
        items.of(&layer.upcast()).wanted.rare().outer = Some(Transform2D::IDENTITY.translated(shift));
    }
}

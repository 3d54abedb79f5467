//! The options page's preview: a dummy in its own viewport, which takes a hit that shows every setting.

use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::{CenterContainer, ColorRect, Control, ResourceLoader, SubViewport, SubViewportContainer};
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};

use crate::convert::{id_of, node_of};
use crate::project::ADDON_FOLDER;
use crate::server::{Runtime, guarded, plays};

pub struct Preview {
    frame: NodeId,
    dummy: NodeId,
    playing: PlayId,
}

impl Preview {
    /// Also returns the control to show.
    pub fn new() -> (Self, Gd<Control>) {
        let (mut frame, mut viewport) = (SubViewportContainer::new_alloc(), SubViewport::new_alloc());
        let (mut center, mut dummy) = (CenterContainer::new_alloc(), ColorRect::new_alloc());
        frame.set_name("preview");
        frame.set_stretch(true);
        frame.set_custom_minimum_size(Vector2::new(0.0, 96.0));
        frame.set_mouse_filter(MouseFilter::IGNORE);
        viewport.set_transparent_background(true);
        viewport.set_disable_3d(true);
        center.set_anchors_preset(LayoutPreset::FULL_RECT);
        dummy.set_color(Color::from_rgb(0.94, 0.36, 0.42));
        dummy.set_custom_minimum_size(Vector2::splat(32.0));
        center.add_child(&dummy);
        viewport.add_child(&center);
        frame.add_child(&viewport);
        (Self { frame: id_of(&frame), dummy: id_of(&dummy), playing: PlayId(0) }, frame.upcast())
    }

    pub fn frame(&self) -> Option<Gd<Control>> {
        node_of(self.frame)
    }

    /// A dragged slider changes on every frame, so a running preview isn't started again.
    pub fn play(&mut self) {
        let Some(runtime) = Runtime::main().filter(|runtime| !plays::is_playing(runtime, self.playing)) else { return };
        let recipe = ResourceLoader::singleton().load(&format!("{ADDON_FOLDER}settings_preview.tres"));
        let options = vdict! { "amount" => 42, "direction" => Vector2::RIGHT }.upcast_any_dictionary();
        let dummy = node_of::<Node>(self.dummy).to_variant();
        self.playing =
            guarded(&runtime, || plays::play(&runtime, &recipe.to_variant(), &dummy, &options)).unwrap_or_default();
    }
}

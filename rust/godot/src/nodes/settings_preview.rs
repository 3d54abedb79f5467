//! The options page's preview: a dummy in its own viewport, which takes a hit that shows every setting.

use godot::builtin::Corner;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::{LayoutPreset, MouseFilter, SizeFlags};
use godot::classes::texture_rect::{ExpandMode, StretchMode};
use godot::classes::{
    CenterContainer, Control, Panel, ResourceLoader, StyleBoxFlat, SubViewport, SubViewportContainer, Texture2D,
    TextureRect,
};
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};

use crate::convert::{id_of, node_of};
use crate::project::{ADDON_FOLDER, has_sharp_textures};
use crate::server::{Runtime, guarded, plays};

pub struct Preview {
    frame: NodeId,
    center: NodeId,
    dummy: NodeId,
    playing: PlayId,
}

impl Preview {
    /// Builds the preview. Also returns the control that displays it.
    pub fn new(texture: Option<&Gd<Texture2D>>) -> (Self, Gd<Control>) {
        let (mut frame, mut viewport) = (SubViewportContainer::new_alloc(), SubViewport::new_alloc());
        let (mut center, dummy) = (CenterContainer::new_alloc(), texture.map_or_else(dummy, picture));
        frame.set_name("preview");
        frame.set_stretch(true);
        frame.set_custom_minimum_size(Vector2::new(120.0, 72.0));
        frame.set_h_size_flags(SizeFlags::EXPAND_FILL);
        frame.set_mouse_filter(MouseFilter::IGNORE);
        viewport.set_transparent_background(true);
        viewport.set_disable_3d(true);
        center.set_anchors_preset(LayoutPreset::FULL_RECT);
        center.add_child(&dummy);
        viewport.add_child(&center);
        frame.add_child(&viewport);
        (
            Self { frame: id_of(&frame), center: id_of(&center), dummy: id_of(&dummy), playing: PlayId(0) },
            frame.upcast(),
        )
    }

    /// Replaces the dummy with the game's own picture, or with `None` brings the dummy back.
    pub fn show(&mut self, texture: Option<&Gd<Texture2D>>) {
        if let Some((mut center, mut old)) = node_of::<Node>(self.center).zip(node_of::<Control>(self.dummy)) {
            let new = texture.map_or_else(dummy, picture);
            old.hide();
            old.queue_free();
            center.add_child(&new);
            self.dummy = id_of(&new);
        }
    }

    pub fn frame(&self) -> Option<Gd<Control>> {
        node_of(self.frame)
    }

    /// Plays the hit, unless the last one still plays: a dragged slider changes its setting on every frame.
    pub fn play(&mut self) {
        let Some(runtime) = Runtime::main().filter(|runtime| !plays::is_playing(runtime, self.playing)) else { return };
        let recipe = ResourceLoader::singleton().load(&format!("{ADDON_FOLDER}settings_preview.tres"));
        let options = vdict! { "amount" => 42, "direction" => Vector2::RIGHT }.upcast_any_dictionary();
        let dummy = node_of::<Node>(self.dummy).to_variant();
        self.playing =
            guarded(&runtime, || plays::play(&runtime, &recipe.to_variant(), &dummy, &options)).unwrap_or_default();
    }
}

/// Builds a dummy that is the game's own picture.
fn picture(texture: &Gd<Texture2D>) -> Gd<Control> {
    let mut picture = TextureRect::new_alloc();
    picture.set_texture(texture);
    picture.set_expand_mode(ExpandMode::IGNORE_SIZE);
    picture.set_stretch_mode(StretchMode::KEEP_ASPECT_CENTERED);
    picture.set_custom_minimum_size(Vector2::splat(48.0));
    // A SubViewport doesn't take the project's filter.
    picture.set_texture_filter(if has_sharp_textures() { TextureFilter::NEAREST } else { TextureFilter::LINEAR });
    picture.upcast()
}

/// Builds the dummy, a slime. Panels keep it sharp at any scale, and need no imported image.
fn dummy() -> Gd<Control> {
    let (skin, dark) = (Color::from_rgb(0.94, 0.36, 0.42), Color::from_rgb(0.16, 0.09, 0.18));
    let patch = |[x, y, width, height]: [f32; 4], color, (top, bottom)| {
        let (mut panel, mut style) = (Panel::new_alloc(), StyleBoxFlat::new_gd());
        style.set_bg_color(color);
        style.set_corner_radius_all(bottom);
        [Corner::TOP_LEFT, Corner::TOP_RIGHT].into_iter().for_each(|corner| style.set_corner_radius(corner, top));
        panel.add_theme_stylebox_override("panel", &style);
        panel.set_position(Vector2::new(x, y));
        panel.set_custom_minimum_size(Vector2::new(width, height));
        panel
    };
    let mut body = patch([0.0, 0.0, 38.0, 30.0], skin, (19, 7));
    body.add_child(&patch([8.0, 5.0, 8.0, 4.0], Color::from_rgb(1.0, 0.72, 0.74), (2, 2)));
    body.add_child(&patch([10.0, 12.0, 4.0, 8.0], dark, (2, 2)));
    body.add_child(&patch([24.0, 12.0, 4.0, 8.0], dark, (2, 2)));
    body.add_child(&patch([16.0, 21.0, 6.0, 3.0], dark, (0, 3)));
    body.upcast()
}

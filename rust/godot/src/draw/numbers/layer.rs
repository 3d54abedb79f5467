//! The node that draws damage numbers.

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Font, FontVariation, MultiMesh, ProjectSettings, RenderingServer, ThemeDb, Viewport};
use godot::prelude::*;

use crate::checks::{between, checked};
use crate::draw::batches::Batch;
use crate::draw::owned::{TOP, never_cull};
use crate::project::configuration_warnings;

const GROUP: &str = "_impact_number_layers";

/// A layer's properties, after validation.
#[derive(Clone)]
pub struct NumberStyle {
    pub font: Gd<Font>,
    /// Whether `font` is the engine's default, because neither the layer nor the project sets one.
    pub is_default_font: bool,
    /// The outline's width, as a fraction of the font size.
    pub outline: f32,
    pub outline_color: Color,
    pub capacity: usize,
}

/// Draws all its numbers with one command, in one `_draw`.
/// A shader moves the numbers, so the layer needs no redraw while it has any.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct DamageNumberLayer {
    #[export]
    font: Option<Gd<Font>>,
    #[export(range = (0.0, 0.5, 0.01))]
    #[init(val = 0.12)]
    outline_size: f64,
    #[export]
    #[init(val = Color::from_rgba(0.09, 0.06, 0.13, 1.0))]
    outline_color: Color,
    #[export(range = (1.0, 65536.0, 1.0))]
    #[init(val = 32768)]
    capacity: i64,
    /// The font to use when `font` is not set: the project's font in bold, and whether that is the engine's default.
    fallback: std::cell::OnceCell<(Gd<Font>, bool)>,
    /// The MultiMesh that the layer draws, while it has numbers.
    instances: Option<Gd<MultiMesh>>,
    /// For a layer that Impact has made: the canvas to draw on, whatever the layer's place in the tree.
    canvas: Option<Rid>,
    base: Base<Node2D>,
}

impl DamageNumberLayer {
    /// Makes a layer of Impact's own, which draws on top of its canvas. [`Self::move_to`] sets that canvas.
    pub fn made() -> Gd<Self> {
        let mut layer = Self::new_alloc();
        layer.set_z_index(TOP - 4);
        layer.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        // A viewport that hides some visibility layers should still show numbers.
        layer.set_visibility_layer(u32::MAX);
        layer
    }

    pub fn move_to(&mut self, canvas: Rid) {
        self.canvas = Some(canvas);
        self.base_mut().queue_redraw();
    }

    /// Finds the layer that the game has placed on `canvas`, or on a CanvasLayer that follows that canvas's camera.
    /// With `any`, a layer on any canvas is accepted: 3D hits take only its style.
    pub fn placed_for(canvas: Rid, any: bool, root: &Gd<Viewport>) -> Option<Gd<Self>> {
        let group = root.get_tree_or_null()?.get_nodes_in_group(GROUP);
        let mut layers = group.iter_shared().filter_map(|node| node.try_cast::<Self>().ok());
        layers.find(|layer| {
            let follows = || layer.get_canvas_layer_node().is_some_and(|above| above.is_following_viewport());
            let in_world = || layer.get_world_2d().is_some_and(|world| world.get_canvas() == canvas);
            any || layer.get_canvas() == canvas || (follows() && in_world())
        })
    }

    pub fn style(&self) -> NumberStyle {
        let fallback = || self.fallback.get_or_init(|| (bold_project_font(), !has_project_font())).clone();
        let (font, is_default_font) = self.font.clone().map_or_else(fallback, |font| (font, false));
        NumberStyle {
            font,
            is_default_font,
            outline: checked("DamageNumberLayer.outline_size", self.outline_size, between(0.0, 0.5)).unwrap_or(0.0)
                as f32,
            outline_color: self.outline_color,
            capacity: checked("DamageNumberLayer.capacity", self.capacity, between(1.0, 65536.0)).unwrap_or(1) as usize,
        }
    }

    /// Makes the layer draw `batch`, or nothing. While there is a batch, its material replaces the node's own.
    pub fn show_numbers(&mut self, batch: Option<&Batch>) {
        let is_new = self.instances.as_ref() != batch.map(|batch| &batch.instances);
        if !is_new && batch.is_none() {
            return;
        }
        let (mut server, item) = (RenderingServer::singleton(), self.base().get_canvas_item());
        let material = batch.map(|batch| batch.material.clone().upcast()).or_else(|| self.base().get_material());
        server.canvas_item_set_material(item, material.map_or(Rid::Invalid, |material| material.get_rid()));
        server.canvas_item_set_use_parent_material(item, batch.is_none() && self.base().get_use_parent_material());
        if is_new {
            self.instances = batch.map(|batch| batch.instances.clone());
            // The redraw may come after this frame, and the old command must not be drawn with another material.
            if batch.is_none() {
                server.canvas_item_clear(item);
            }
            self.base_mut().queue_redraw();
        }
    }

    fn draw_numbers(&self) {
        let Some(instances) = &self.instances else { return };
        let (mut server, item) = (RenderingServer::singleton(), self.base().get_canvas_item());
        if let Some(canvas) = self.canvas {
            server.canvas_item_set_parent(item, canvas);
        }
        never_cull(item);
        server.canvas_item_add_multimesh(item, instances.get_rid());
    }

    /// Whether the game may also draw with the layer's material: from a script, the `draw` signal or a child.
    pub fn is_shared(&self) -> bool {
        let base = self.base();
        base.get_script().is_some() || base.has_connections("draw") || base.get_child_count() > 0
    }

    fn has_scripted_draw(&self) -> bool {
        self.base().get_script().is_some() && self.base().has_method("_draw")
    }
}

pub fn bold_project_font() -> Gd<Font> {
    let (mut bold, themes) = (FontVariation::new_gd(), ThemeDb::singleton());
    let project = themes.get_project_theme().and_then(|theme| theme.get_default_font());
    let project = project.or_else(|| themes.get_default_theme()?.get_default_font());
    bold.set_base_font(project.or_else(|| themes.get_fallback_font()).as_ref());
    bold.set_variation_embolden(0.7);
    bold.upcast()
}

fn has_project_font() -> bool {
    let in_theme = ThemeDb::singleton().get_project_theme().is_some_and(|theme| theme.has_default_font());
    in_theme || ProjectSettings::singleton().get_setting("gui/theme/custom_font").booleanize()
}

#[godot_api]
impl INode2D for DamageNumberLayer {
    fn draw(&mut self) {
        self.draw_numbers();
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE if self.canvas.is_none() => self.base_mut().add_to_group(GROUP),
            // A script's `_draw` replaces `draw` above, and can't call it. This notification comes in the same redraw.
            CanvasItemNotification::DRAW if self.has_scripted_draw() => self.draw_numbers(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        configuration_warnings(None)
    }
}

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Font, FontVariation, ThemeDb};
use godot::prelude::*;

use crate::effects::field::checked;

const GROUP: &str = "_impact_number_layers";

/// Holds the look of a canvas's numbers. `apply::particles` draws them, as a child of its canvas item.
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
    pub outline_color: Color,
    #[export(range = (1.0, 65536.0, 1.0))]
    #[init(val = 32768)]
    capacity: i64,
    bold_fallback: std::cell::OnceCell<Gd<Font>>,
    base: Base<Node2D>,
}

impl DamageNumberLayer {
    /// The layer that the game has placed for `canvas`: on it, or on a CanvasLayer that follows its camera.
    /// For the canvas of 3D hits, `any` layer gives the look.
    pub fn placed_for(canvas: Rid, any: bool, fallback: &Gd<Self>) -> Option<Gd<Self>> {
        let group = fallback.get_tree_or_null()?.get_nodes_in_group(GROUP);
        let mut layers = group.iter_shared().filter_map(|node| node.try_cast::<Self>().ok());
        layers.find(|layer| {
            let follows = || layer.get_canvas_layer_node().is_some_and(|above| above.is_following_viewport());
            let in_world = || layer.get_world_2d().is_some_and(|world| world.get_canvas() == canvas);
            layer != fallback && (any || layer.get_canvas() == canvas || (follows() && in_world()))
        })
    }

    /// Its own font, or else the project's in bold.
    pub fn font_in_use(&self) -> Gd<Font> {
        let bold = || {
            let mut bold = FontVariation::new_gd();
            let themes = ThemeDb::singleton();
            let project = themes.get_project_theme().and_then(|theme| theme.get_default_font());
            let project = project.or_else(|| themes.get_default_theme()?.get_default_font());
            bold.set_base_font(project.or_else(|| themes.get_fallback_font()).as_ref());
            bold.set_variation_embolden(0.7);
            bold.upcast()
        };
        self.font.clone().unwrap_or_else(|| self.bold_fallback.get_or_init(bold).clone())
    }

    pub fn outline_width(&self) -> f32 {
        checked("DamageNumberLayer.outline_size", self.outline_size, "0,0.5").unwrap_or(0.0) as f32
    }

    pub fn room(&self) -> usize {
        checked("DamageNumberLayer.capacity", self.capacity, "1,65536").unwrap_or(1) as usize
    }
}

#[godot_api]
impl INode2D for DamageNumberLayer {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings(None)
    }
}

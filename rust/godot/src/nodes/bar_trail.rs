//! `ImpactBarTrail`, which draws the chunk that a progress bar has just lost or gained.

use godot::builtin::Side;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{
    Control, Engine, IControl, ProgressBar, Range, RenderingServer, Shader, ShaderMaterial, TextureProgressBar,
};
use godot::prelude::*;

use super::catch_up::CatchUp;
use crate::report::{self, warn};
use crate::scene::textures::TextureRegion;

const MISPLACED: &str =
    "An ImpactBarTrail shows nothing here. Make it a child of a ProgressBar or a TextureProgressBar.";

/// A change below this fraction of the bar, within `TRICKLE_FRAMES` of the last change, counts as regeneration or
/// drain. Such a change doesn't restart the trail's delay.
const TRICKLE: f64 = 0.02;
const TRICKLE_FRAMES: u64 = 4;

/// The shape and direction of a bar's fill, as uniforms for `bar_trail.gdshaderinc`.
struct Fill {
    area: Rect2,
    /// For a straight bar, the fill direction. For a radial bar, the start angle and the length, in turns.
    way: Vector2,
    is_radial: bool,
    is_mirrored: bool,
}

#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct ImpactBarTrail {
    #[export]
    #[init(val = Color::from_rgba(1.0, 0.93, 0.8, 1.0))]
    loss_color: Color,
    #[export]
    #[init(val = Color::from_rgba(0.65, 1.0, 0.6, 1.0))]
    gain_color: Color,
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.4)]
    delay: f64,
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.45)]
    duration: f64,
    /// The trail's end, which follows the bar's ratio.
    trail: CatchUp,
    /// The bar's ratio after its last change, and the frame of that change.
    last_change: (f64, u64),
    /// False until the node's first frame. Until then, a new value of the bar leaves no trail.
    has_been_seen: bool,
    material: Option<Gd<ShaderMaterial>>,
    base: Base<Control>,
}

#[godot_api]
impl ImpactBarTrail {
    #[func]
    fn _note_change(&mut self) {
        let (Some(ratio), frame) = (self.bar().map(|bar| bar.get_as_ratio()), Engine::singleton().get_process_frames())
        else {
            return;
        };
        let (before, changed_on) = std::mem::replace(&mut self.last_change, (ratio, frame));
        let is_trickle = frame <= changed_on + TRICKLE_FRAMES && (ratio - before).abs() < TRICKLE;
        if !is_trickle {
            // A loss removes the chunk of an earlier gain.
            self.trail.shown = if ratio < before { self.trail.shown.max(before) } else { self.trail.shown };
            self.trail.restart(self.delay);
        }
        self.base_mut().set_process_internal(true);
        self.base_mut().queue_redraw();
    }
}

impl ImpactBarTrail {
    fn bar(&self) -> Option<Gd<Range>> {
        let is_bar = |node: &Gd<Node>| node.is_class("ProgressBar") || node.is_class("TextureProgressBar");
        self.base().get_parent().filter(is_bar)?.try_cast().ok()
    }

    /// Connects to the parent bar's change signals, or disconnects from them.
    fn listen(&mut self, on: bool) {
        let Some(mut bar) = self.bar() else {
            return report::with_warnings_deferred(|| warn!("{}", MISPLACED.replacen('A', "a", 1)));
        };
        let listener = self.base().callable("_note_change");
        for (signal, listener) in [("value_changed", listener.unbind(1)), ("changed", listener)] {
            if on { _ = bar.connect(signal, &listener) } else { bar.disconnect(signal, &listener) }
        }
        (self.has_been_seen, self.last_change) = (false, (bar.get_as_ratio(), 0));
        self.base_mut().set_process_internal(on);
    }

    fn advance(&mut self) {
        let Some(bar) = self.bar() else { return };
        let duration = if std::mem::replace(&mut self.has_been_seen, true) { self.duration } else { -1e9 };
        let has_arrived = self.trail.advance(&bar, bar.get_as_ratio(), duration);
        self.base_mut().set_process_internal(!has_arrived);
        self.base_mut().queue_redraw();
    }

    /// Draws the bar's whole fill. The shader keeps only the section between the bar's value and the trail's end.
    fn draw_chunk(&mut self) {
        let Some(bar) = self.bar().filter(|bar| self.has_been_seen && bar.get_as_ratio() != self.trail.shown) else {
            return;
        };
        let (mut server, item) = (RenderingServer::singleton(), self.base().get_canvas_item());
        // Draw in the bar's local space, whatever this node's own transform is.
        server.canvas_item_add_set_transform(item, self.base().get_transform().affine_inverse());
        let fill = match_class! { bar.clone(),
            bar @ ProgressBar => draw_styled(&bar, item),
            bar @ TextureProgressBar => draw_textured(&bar, item),
            _ => None,
        };
        let Some(Fill { area, way, is_radial, is_mirrored }) = fill else { return };
        let (now, then) = (bar.get_as_ratio() as f32, self.trail.shown as f32);
        let color = if now < then { self.loss_color } else { self.gain_color };
        let material = self.material.get_or_insert_with(|| {
            let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
            shader.set_code(concat!("shader_type canvas_item;\n", include_str!("../../shaders/bar_trail.gdshaderinc")));
            material.set_shader(&shader);
            material
        });
        let mut set = |name: &str, value: Variant| material.set_shader_parameter(name, &value);
        set("color", color.to_variant());
        set("range", Vector2::new(now.min(then), now.max(then)).to_variant());
        set("area", Vector4::new(area.position.x, area.position.y, area.size.x, area.size.y).to_variant());
        set("way", way.to_variant());
        set("is_radial", is_radial.to_variant());
        set("is_mirrored", is_mirrored.to_variant());
        server.canvas_item_set_material(item, material.get_rid());
        server
            .canvas_item_set_custom_rect_ex(item, true)
            .rect(self.base().get_transform().affine_inverse() * area)
            .done();
    }
}

/// The directions of the four straight fill modes. Both bar classes give these modes the same numbers.
const WAYS: [Vector2; 4] = [Vector2::RIGHT, Vector2::LEFT, Vector2::DOWN, Vector2::UP];

/// Draws the full fill of a ProgressBar on `item`, and returns its shape.
fn draw_styled(bar: &Gd<ProgressBar>, item: Rid) -> Option<Fill> {
    let (style, whole) = (bar.get_theme_stylebox("fill")?, Rect2::new(Vector2::ZERO, bar.get_size()));
    style.draw(item, whole);
    let way = *WAYS.get(bar.get_fill_mode().ord() as usize)?
        * Vector2::new(if bar.is_layout_rtl() { -1.0 } else { 1.0 }, 1.0);
    // The smallest fill is as long as the style box's margins.
    let margins = style.get_minimum_size() * way.abs();
    let area = Rect2::new(margins * way.coord_max(Vector2::ZERO), whole.size - margins);
    Some(Fill { area, way, is_radial: false, is_mirrored: false })
}

/// Draws the full fill of a TextureProgressBar on `item`, and returns its shape.
/// Fill modes 4, 5 and 8 are radial, and modes 6 to 8 fill both ways from the middle.
fn draw_textured(bar: &Gd<TextureProgressBar>, item: Rid) -> Option<Fill> {
    let (texture, mode) = (bar.get_progress_texture()?, bar.get_fill_mode().ord() as usize);
    let size = if bar.get_nine_patch_stretch() { bar.get_size() } else { texture.get_size() };
    let (mut area, is_radial) = (Rect2::new(bar.get_texture_progress_offset(), size), matches!(mode, 4 | 5 | 8));
    if bar.get_nine_patch_stretch() && !is_radial {
        let margin = |x, y| Vector2i::new(bar.get_stretch_margin(x), bar.get_stretch_margin(y)).to_vector2();
        let (near, far) = (margin(Side::LEFT, Side::TOP), margin(Side::RIGHT, Side::BOTTOM));
        let TextureRegion { texture, region, rect } =
            TextureRegion::new(texture, Rect2::default(), area).resolve_atlas()?;
        RenderingServer::singleton().canvas_item_add_nine_patch(item, rect, region, texture.get_rid(), near, far);
    } else {
        texture.draw_rect(item, area, false);
    }
    let way = match mode {
        0..4 => WAYS[mode],
        6 | 7 => WAYS[(mode - 6) * 2],
        _ => {
            area.position += bar.get("radial_center_offset").try_to::<Vector2>().ok()?;
            let degrees = |name: &str| bar.get(name).try_to::<f32>().ok();
            Vector2::new(
                degrees("radial_initial_angle")?,
                degrees("radial_fill_degrees")? * if mode == 5 { -1.0 } else { 1.0 },
            ) / 360.0
        }
    };
    Some(Fill { area, way, is_radial, is_mirrored: mode >= 6 })
}

#[godot_api]
impl IControl for ImpactBarTrail {
    fn on_notification(&mut self, what: ControlNotification) {
        if Engine::singleton().is_editor_hint() {
            return;
        }
        match what {
            ControlNotification::ENTER_TREE => {
                self.base_mut().set_mouse_filter(MouseFilter::IGNORE);
                self.listen(true);
            }
            ControlNotification::EXIT_TREE => self.listen(false),
            ControlNotification::INTERNAL_PROCESS => self.advance(),
            ControlNotification::DRAW => self.draw_chunk(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.bar().is_none().then(|| GString::from(MISPLACED)).into_iter().collect()
    }
}

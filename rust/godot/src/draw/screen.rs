//! The full-screen pass that draws a view's screen effects. A view has one only while such an effect is visible.

use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::totals::{MAX_ARCS, MAX_SHOCKWAVES, ScreenTotals, Totals, ViewTotals};
use rustc_hash::FxHashMap;

use super::owned::Owned;
use super::shaders::{Program, Shaders, set_brush};
use crate::convert::{color, id_of, vector3};
use crate::scene::views::{Views, size_of};

struct Pass {
    item: Owned,
    _canvas: Owned,
    material: Gd<ShaderMaterial>,
    program: Program,
}

#[derive(Default)]
pub struct Screens {
    passes: FxHashMap<NodeId, Pass>,
}

impl Screens {
    pub fn draw(&mut self, totals: &Totals, views: &Views, shaders: &mut Shaders) {
        let mut old = std::mem::take(&mut self.passes);
        for (view, viewport) in views.in_use() {
            let Some(ViewTotals { screen, brush, .. }) =
                totals.views.get(view.index()).filter(|view| view.screen.is_visible())
            else {
                continue;
            };
            let program = match (screen.filters(), screen.distorts()) {
                (true, _) => Program::ScreenFilter,
                (_, true) => Program::ScreenWarp,
                _ => Program::ScreenTint,
            };
            let kept = old.remove(&id_of(viewport)).filter(|pass| pass.program == program);
            let mut pass = kept.unwrap_or_else(|| Pass::new(Owned::canvas_under_hud(viewport, -1), program, shaders));
            pass.show(screen, size_of(viewport));
            set_brush(&mut pass.material, *brush);
            if brush.grid > 0.0 {
                // A shake moves the canvas by whole cells, so the cells start where they do without it.
                let origin = viewport.get_canvas_transform().origin / size_of(viewport).y / brush.grid;
                pass.material.set_shader_parameter("first_cell", &origin.posmod(4.0).to_variant());
            }
            self.passes.insert(id_of(viewport), pass);
        }
    }
}

impl Pass {
    fn new(canvas: Owned, program: Program, shaders: &mut Shaders) -> Self {
        let material = shaders.material(program);
        let (mut server, item) = (RenderingServer::singleton(), Owned::item(canvas.0));
        server.canvas_item_set_material(item.0, material.get_rid());
        server.canvas_item_add_rect(item.0, Rect2::new(Vector2::ZERO, Vector2::ONE), Color::WHITE);
        Self { item, _canvas: canvas, material, program }
    }

    fn show(&mut self, screen: &ScreenTotals, size: Vector2) {
        RenderingServer::singleton().canvas_item_set_transform(self.item.0, Transform2D::IDENTITY.scaled(size));
        let mut set = |name: &str, value: Variant| self.material.set_shader_parameter(name, &value);
        set("flash", color(screen.flash.color()).to_variant());
        set("vignette", color(screen.vignette.color()).to_variant());
        set("vignette_reach", screen.vignette_reach.to_variant());
        set("aspect", (size.x / size.y).to_variant());
        set("has_figures", screen.has_figures().to_variant());
        if screen.has_figures() {
            let (lines, arc) = (&screen.lines, |index| screen.arcs.get(index).copied().unwrap_or_default());
            let arcs: [_; MAX_ARCS] =
                std::array::from_fn(|index| vector3(arc(index).direction.extend(arc(index).size)));
            set("line_color", color(lines.color).to_variant());
            set("lines", Vector3::new(lines.reach, lines.count, lines.time).to_variant());
            set(
                "line_aim",
                Vector4::new(lines.center.x, lines.center.y, lines.direction.x, lines.direction.y).to_variant(),
            );
            set("arcs", PackedVector3Array::from(arcs).to_variant());
            set("arc_color", color(screen.arcs.last().copied().unwrap_or_default().color).to_variant());
            set("bars", screen.bars.to_variant());
        }
        if screen.filters() {
            let ScreenTotals { lens, grade, .. } = screen;
            set("lens", Vector4::new(lens.center.x, lens.center.y, lens.radius.max(1e-3), lens.bulge).to_variant());
            set("blur", lens.blur.to_variant());
            set("grade", Vector3::new(grade.saturation, grade.contrast, grade.two_tone).to_variant());
            set("tint", vector3(grade.tint).to_variant());
        }
        if screen.distorts() {
            let waves: [_; MAX_SHOCKWAVES] =
                std::array::from_fn(|index| screen.shockwaves.get(index).copied().unwrap_or_default());
            let shapes = waves.map(|wave| Vector4::new(wave.center.x, wave.center.y, wave.radius, wave.width));
            set("chromatic", screen.chromatic.to_variant());
            set("waves", PackedVector4Array::from(shapes).to_variant());
            set("pushes", PackedFloat32Array::from(waves.map(|wave| wave.push)).to_variant());
        }
    }
}

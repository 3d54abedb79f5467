//! Redraws a ProgressBar or a TextureProgressBar on a copy's canvas item.

use std::f32::consts::TAU;

use godot::builtin::Side;
use godot::classes::texture_progress_bar::FillMode;
use godot::classes::{ProgressBar, RenderingServer, Texture2D, TextureProgressBar};
use godot::prelude::*;

use super::Picture;
use crate::scene::textures::TextureRegion;

impl Picture {
    pub(super) fn bar(&mut self, bar: &Gd<ProgressBar>, whole: Rect2) -> Option<()> {
        let (control, mode) = (bar.clone().upcast(), bar.get_fill_mode().ord());
        self.style_box(&control, "background", whole);
        // The first four fill modes are those of a TextureProgressBar.
        let mode = if mode < 2 && bar.is_layout_rtl() { 1 - mode } else { mode };
        let filled = filled(FillMode::from_ord(mode), bar.get_as_ratio() as f32, whole)?;
        self.style_box(&control, "fill", filled).map(drop)
    }

    pub(super) fn texture_bar(&mut self, bar: &Gd<TextureProgressBar>, whole: Rect2) -> Option<()> {
        let stretches = bar.get_nine_patch_stretch();
        let cut = |texture: Option<Gd<Texture2D>>| {
            let own = Rect2::new(Vector2::ZERO, texture.as_ref()?.get_size());
            Some(TextureRegion::new(texture?, own, if stretches { whole } else { own }))
        };
        if let Some(under) = cut(bar.get_under_texture()) {
            self.bar_layer(bar, under, bar.get_tint_under());
        }
        if let Some(mut progress) = cut(bar.get_progress_texture()) {
            progress.rect.position += bar.get_texture_progress_offset();
            self.bar_progress(bar, progress);
        }
        self.bar_layer(bar, cut(bar.get_over_texture())?, bar.get_tint_over())
    }

    /// Draws the filled fraction of `full`.
    fn bar_progress(&mut self, bar: &Gd<TextureProgressBar>, full: TextureRegion) -> Option<()> {
        let (mode, ratio) = (bar.clone().get_fill_mode(), bar.get_as_ratio() as f32);
        let turns = ratio * bar.clone().get_fill_degrees() / 360.0;
        let before_start = match mode {
            FillMode::CLOCKWISE => 0.0,
            FillMode::COUNTER_CLOCKWISE => turns,
            FillMode::CLOCKWISE_AND_COUNTER_CLOCKWISE => turns / 2.0,
            _ => {
                let (region, rect) = (filled(mode, ratio, full.region)?, filled(mode, ratio, full.rect)?);
                return self.bar_layer(bar, TextureRegion { region, rect, ..full }, bar.get_tint_progress());
            }
        };
        let start = bar.clone().get_radial_initial_angle() / 360.0 - before_start;
        let center = Vector2::splat(0.5) + bar.clone().get_radial_center_offset() / full.region.size;
        let fan = (turns > 0.0).then(|| fan(center.clamp(Vector2::ZERO, Vector2::ONE), start, turns))?;
        let TextureRegion { texture, region, rect } = full.resolve_atlas()?;
        let uvs = fan.iter().map(|&point| (region.position + point * region.size) / texture.get_size()).collect();
        let points = fan.iter().map(|&point| rect.position + point * rect.size).collect();
        let triangles = (2..fan.len() as i32).flat_map(|last| [0, last - 1, last]).collect();
        let texture = self.keep_alive(Some(texture));
        RenderingServer::singleton()
            .canvas_item_add_triangle_array_ex(self.item, &triangles, &points, &[bar.get_tint_progress()].into())
            .uvs(&uvs)
            .texture(texture)
            .done();
        Some(())
    }

    /// Draws one of the bar's three textures, with the bar's stretch margins if it has those.
    fn bar_layer(&mut self, bar: &Gd<TextureProgressBar>, cut: TextureRegion, tint: Color) -> Option<()> {
        let TextureRegion { texture, region, rect } = cut.resolve_atlas()?;
        let margin = |x, y| {
            let margin = Vector2i::new(bar.get_stretch_margin(x), bar.get_stretch_margin(y)).to_vector2();
            if bar.get_nine_patch_stretch() { margin.coord_min(region.size / 2.0) } else { Vector2::ZERO }
        };
        let (near, far) = (margin(Side::LEFT, Side::TOP), margin(Side::RIGHT, Side::BOTTOM));
        let texture = self.keep_alive(Some(texture));
        RenderingServer::singleton()
            .canvas_item_add_nine_patch_ex(self.item, rect, region, texture, near, far)
            .modulate(tint)
            .done();
        Some(())
    }
}

/// The area of `whole` that a straight bar fills at `ratio`. `None` where that is empty.
fn filled(mode: FillMode, ratio: f32, whole: Rect2) -> Option<Rect2> {
    let (across, down) = (Vector2::new(ratio, 1.0), Vector2::new(1.0, ratio));
    let (fraction, anchor) = match mode {
        FillMode::RIGHT_TO_LEFT => (across, 1.0),
        FillMode::TOP_TO_BOTTOM => (down, 0.0),
        FillMode::BOTTOM_TO_TOP => (down, 1.0),
        FillMode::BILINEAR_LEFT_AND_RIGHT => (across, 0.5),
        FillMode::BILINEAR_TOP_AND_BOTTOM => (down, 0.5),
        _ => (across, 0.0),
    };
    let size = whole.size * fraction;
    Some(Rect2::new(whole.position + (whole.size - size) * anchor, size)).filter(|rect| rect.has_area())
}

/// A pie slice of the unit square: `center`, and then points on the square's edge. Angles are in turns from the top.
fn fan(center: Vector2, start: f32, turns: f32) -> Vec<Vector2> {
    let on_edge = |turn: f32| {
        let way = Vector2::UP.rotated(turn * TAU);
        let reach = |from: f32, step: f32| (f32::from(step > 0.0) - from).abs() / step.abs().max(1e-6);
        center + way * reach(center.x, way.x).min(reach(center.y, way.y))
    };
    let after_start = |corner: Vector2| (Vector2::UP.angle_to(corner - center) / TAU - start).rem_euclid(1.0);
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN].map(after_start);
    let mut angles: Vec<f32> = corners.into_iter().filter(|&angle| angle < turns).chain([0.0, turns]).collect();
    angles.sort_by(f32::total_cmp);
    std::iter::once(center).chain(angles.into_iter().map(|angle| on_edge(start + angle))).collect()
}

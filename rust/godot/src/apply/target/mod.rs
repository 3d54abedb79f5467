//! Lays each target's totals over its canvas items.

mod copies;
mod flash;
mod snapshot;

use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::flash_guard::LARGE_AREA;
use impact_core::glam::{Mat2, Vec2};
use impact_core::runner::Runner;
use impact_core::totals::NodeTotals;

pub use copies::Copies;
use flash::Flashes;

use super::items::{Item, Items};
use super::shaders::Shaders;
use crate::convert::{about, inverse, vec2, vector2};
use crate::scene::parts::{self, Part};
use crate::scene::views::Views;

pub type TargetItems = Items<Notes>;

/// Found out once, when an effect on the node begins.
#[derive(Default)]
pub struct Notes {
    measures: Option<Measures>,
    can_flash: Option<bool>,
}

#[derive(Clone, Copy, Default)]
pub struct Measures {
    bounds: Rect2,
    world_scale: f32,
    /// The part of the view that the node covers.
    coverage: f32,
}

impl Measures {
    pub fn of(node: &Gd<CanvasItem>, views: &mut Views) -> Self {
        let mut parts = Vec::new();
        parts::collect(node, &mut parts);
        let bounds = parts::bounds(node, &parts);
        let Some(space) = node.is_inside_tree().then(|| views.space_of(node)).flatten() else {
            return Self { bounds, ..Self::default() };
        };
        let seen = Some(node.get_global_transform() * bounds).filter(|rect| rect.is_finite());
        let area = seen.and_then(|rect| rect.intersect(space.visible)).map_or(0.0, |rect| rect.area());
        Self { bounds, world_scale: space.scale, coverage: area / space.visible.area() }
    }

    /// What is laid over the node's transform, in its own space. `global` gives that transform.
    pub fn overlay(&self, totals: &NodeTotals, global: impl FnOnce() -> Transform2D) -> Transform2D {
        let (mut matrix, mut shift) = (totals.own_stretch.matrix(), Vec2::ZERO);
        let (offset, turn) = (totals.offset(), totals.rotation());
        if offset != Vec2::ZERO || turn != 0.0 || !totals.world_stretch.is_none() {
            let global = global();
            let to_world = Mat2::from_cols(vec2(global.a), vec2(global.b));
            if to_world.determinant().is_normal() {
                let to_own = to_world.inverse();
                let turned = if turn == 0.0 { Mat2::IDENTITY } else { Mat2::from_angle(turn) };
                matrix = to_own * totals.world_stretch.matrix() * turned * to_world * matrix;
                shift = to_own * offset * self.world_scale;
            }
        }
        let height = if totals.on_feet { 1.0 } else { 0.5 };
        about(self.bounds.position + self.bounds.size * Vector2::new(0.5, height), matrix).translated(vector2(shift))
    }
}

/// What the flash guard allows on this frame.
#[derive(Clone, Copy, Default)]
pub struct Restraint {
    /// The colour of every flash and the factor for its amount, where they are softened.
    softened: Option<Rgba>,
    steady_blink: bool,
}

impl Restraint {
    pub fn flash(&self, totals: &NodeTotals) -> Rgba {
        let flash = totals.flash.color();
        self.softened.map_or(flash, |soft| soft.with_w(soft.w * flash.w))
    }

    pub fn alpha(&self, totals: &NodeTotals) -> f32 {
        1.0 - if self.steady_blink { totals.hidden_steadily } else { totals.hidden }
    }
}

#[derive(Default)]
pub struct Targets {
    pub items: TargetItems,
    pub copies: Copies,
    pub restraint: Restraint,
    flashes: Flashes,
    parts: Vec<Part>,
}

impl Targets {
    /// Says what is wanted of each item. `items.commit` then applies it.
    pub fn draw(&mut self, runner: &mut Runner, views: &mut Views, shaders: &mut Shaders) {
        self.flashes.begin_frame();
        self.restraint = self.restrain(runner, views);
        for (id, totals) in runner.totals.nodes.rows() {
            let Some(item) = self.items.by_id(*id) else { continue };
            let (flash, alpha) = (self.restraint.flash(totals), self.restraint.alpha(totals));
            self.parts.clear();
            parts::collect(&item.node, &mut self.parts);
            let overlay = totals.moves().then(|| {
                let global = |node: &Gd<CanvasItem>| node.is_inside_tree().then(|| node.get_global_transform());
                item.measures(views).overlay(totals, || global(&item.node).unwrap_or(Transform2D::IDENTITY))
            });
            item.look.inner = overlay;
            if flash.w > 0.0 {
                self.flashes.paint(item, flash, shaders);
            }
            // Fading the target as a whole would fade what it is to skip, too.
            let by_parts = alpha < 1.0 && self.parts.iter().any(|part| part.ignored);
            if alpha < 1.0 {
                *if by_parts { &mut item.look.self_alpha } else { &mut item.look.alpha } = Some(alpha);
            }
            for part in &self.parts {
                if part.ignored {
                    hold_still(part, overlay, &mut self.items);
                    if flash.w > 0.0 {
                        flash::spare(self.items.of(&part.item));
                    }
                    continue;
                }
                if flash.w > 0.0 {
                    self.flashes.paint(self.items.of(&part.item), flash, shaders);
                }
                if by_parts {
                    self.items.of(&part.item).look.self_alpha = Some(alpha);
                }
            }
        }
        self.copies.draw(runner, &self.restraint, &mut self.flashes, shaders);
    }

    fn restrain(&mut self, runner: &mut Runner, views: &mut Views) -> Restraint {
        if !runner.guard.is_enabled() {
            return Restraint::default();
        }
        let (mut light, mut flashing, mut blinking) = (Rgba::ZERO, 0.0, 0.0);
        for (id, totals) in runner.totals.nodes.rows() {
            let (flash, blinks) = (totals.flash.color(), totals.hidden_steadily > 0.0);
            if flash.w == 0.0 && !blinks {
                continue;
            }
            let live = self.items.by_id(*id).map(|item| item.measures(views));
            let coverage = live.or_else(|| self.copies.measures(*id)).unwrap_or_default().coverage;
            light += flash.with_w(1.0) * flash.w * coverage;
            flashing += if flash.w > 0.0 { coverage } else { 0.0 };
            blinking += if blinks { coverage } else { 0.0 };
        }
        let wanted = if flashing >= LARGE_AREA { (light / light.w).with_w(light.w / flashing) } else { Rgba::ZERO };
        let allowed = runner.guard.soften_targets(wanted);
        let softened = (allowed != wanted && wanted.w > 0.0).then(|| allowed.with_w(allowed.w / wanted.w));
        Restraint { softened, steady_blink: blinking >= LARGE_AREA }
    }
}

impl Item<Notes> {
    fn measures(&mut self, views: &mut Views) -> Measures {
        let mut measures = *self.notes.measures.get_or_insert_with(|| Measures::of(&self.node, views));
        if self.is_control {
            // A container may resize it at any time.
            measures.bounds = Rect2::new(Vector2::ZERO, self.node.clone().cast::<Control>().get_size());
        }
        measures
    }
}

/// Moves an ignored part against its target's `overlay`, so that it is drawn where it was.
fn hold_still(part: &Part, overlay: Option<Transform2D>, items: &mut TargetItems) {
    if let Some(undo) = overlay.and_then(|overlay| inverse(overlay * part.parent_to_target)) {
        let outer = &mut items.of(&part.item).look.outer;
        *outer = Some(undo * part.parent_to_target * outer.unwrap_or(Transform2D::IDENTITY));
    }
}

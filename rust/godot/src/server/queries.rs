//! What is drawn, as values that a game or a headless test can read.

use godot::classes::{CanvasItem, Viewport};
use godot::prelude::*;
use impact_core::totals::ViewTotals;

use super::runtime::{Pipeline, Runtime};
use crate::convert::{color, id_of, object_in};
use crate::draw;
use crate::report::{describe, warn};
use crate::scene::measures::Measures;
use crate::scene::views::size_of;

pub fn stats(runtime: &Runtime) -> Option<VarDictionary> {
    runtime.pipeline.with(|Pipeline { runner, drawing, .. }| {
        let live = drawing.counts(runner);
        vdict! {
            "plays" => runner.play_count() as i64,
            "nodes" => runner.totals().nodes.rows().len() as i64,
            "numbers" => live.numbers as i64,
            "sparks" => live.sparks as i64,
            "rings" => live.rings as i64,
            "dropped" => runtime.load.dropped.get() as i64,
        }
    })
}

pub fn view_overlay(runtime: &Runtime, viewport: Option<Gd<Viewport>>) -> Option<VarDictionary> {
    runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
        let viewport = viewport.or(scene.spaces.views.root());
        let slot = viewport.as_ref().and_then(|viewport| scene.spaces.views.find(viewport));
        let still = ViewTotals::default();
        let view = slot.and_then(|slot| runner.totals().views.get(slot.index())).unwrap_or(&still);
        let moved = viewport.filter(|viewport| view.moves_camera() && viewport.is_inside_tree());
        let (transform, center) = moved.map_or((Transform2D::IDENTITY, Vector2::ZERO), |viewport| {
            (draw::view_overlay(&viewport, view, &runtime.project()), size_of(&viewport) / 2.0)
        });
        vdict! {
            "trauma" => slot.map_or(0.0, |slot| runner.trauma(slot)),
            "transform" => transform,
            "offset" => transform * center - center,
            "roll" => libm::atan2f(transform.a.y, transform.a.x),
            "zoom" => transform.a.length(),
            "flash" => color(view.screen.flash.color()),
            "vignette" => color(view.screen.vignette.color()),
            "chromatic" => view.screen.chromatic,
            "shockwaves" => view.screen.shockwaves.len() as i64,
        }
    })
}

pub fn node_overlay(runtime: &Runtime, node: &Variant) -> Option<VarDictionary> {
    runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
        let item = object_in::<CanvasItem>(node);
        if item.is_none() {
            warn!("get_node_overlay() takes a CanvasItem, not {}.", describe(node));
        }
        let item = item.filter(|item| item.is_inside_tree());
        let totals = item.as_ref().and_then(|item| runner.totals().nodes.get(id_of(item))).copied().unwrap_or_default();
        let transform = item.filter(|_| totals.moves()).map_or(Transform2D::IDENTITY, |item| {
            draw::node_overlay(&totals, &Measures::of(&item, &mut scene.spaces), || item.get_global_transform())
        });
        vdict! { "transform" => transform, "flash" => color(totals.flash.color()), "alpha" => 1.0 - totals.hidden }
    })
}

//! What is drawn, as values that a game or a headless test can read.

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::totals::{NodeTotals, ViewTotals};

use super::runtime::{Pipeline, Runtime};
use crate::convert::{affine, color, id_of, inverse_3d, object_in, transform_3d, vec3, vector2};
use crate::report::{describe, warn};
use crate::scene::Scene;
use crate::scene::cameras::frustum;
use crate::scene::known::{Known, KnownItem, KnownSpatial};
use crate::scene::measures::Measures;
use crate::scene::views::size_of;
use crate::{direct, draw};

pub fn stats(runtime: &Runtime) -> Option<VarDictionary> {
    runtime.pipeline.with(|Pipeline { runner, drawing, .. }| {
        let (live, held_back) = (drawing.counts(runner), runner.held_back());
        vdict! {
            "plays" => runner.play_count() as i64,
            "nodes" => runner.totals().nodes.rows().len() as i64,
            "numbers" => live.numbers as i64,
            "sparks" => live.sparks as i64,
            "rings" => live.rings as i64,
            "shapes" => live.shapes as i64,
            "trails" => live.trails as i64,
            "marks" => live.marks as i64,
            "lights" => live.lights as i64,
            "pieces" => live.pieces as i64,
            "dropped" => runtime.load.dropped.get() as i64,
            "held_back_stops" => held_back.stops as i64,
            "held_back_camera" => held_back.camera as i64,
            "held_back_particles" => held_back.particles as i64,
            "held_back_numbers" => drawing.held_back_numbers() as i64,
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

/// Where a 3D point is drawn on this frame. `None` behind the camera.
pub fn unproject(runtime: &Runtime, point: Vector3, viewport: Option<Gd<Viewport>>) -> Option<Vector2> {
    runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
        let viewport = viewport.or(scene.spaces.views.root())?;
        let Some(camera) = viewport.get_camera_3d().and_then(frustum) else {
            warn!("unproject_position() needs a viewport with a current Camera3D. Pass the one that shows the point.");
            return None;
        };
        let view = scene.spaces.views.find(&viewport).and_then(|slot| runner.totals().views.get(slot.index()));
        let (focus, size) = (view.map_or(camera, |view| camera.shaken(view)).focus(vec3(point))?, size_of(&viewport));
        Some(size / 2.0 + vector2(focus) * size.y)
    })?
}

pub fn node_overlay(runtime: &Runtime, node: &Variant) -> Option<VarDictionary> {
    runtime.pipeline.with(|Pipeline { scene, runner, .. }| {
        let live = object_in::<Node>(node);
        let known = live.as_ref().and_then(|node| scene.known.get(id_of(node)).cloned());
        if known.is_none() {
            warn!("get_node_overlay() takes a CanvasItem or a Node3D, not {}.", describe(node));
        }
        let in_tree = live.filter(|node| node.is_inside_tree());
        let totals = in_tree.and_then(|node| runner.totals().nodes.get(id_of(&node))).copied().unwrap_or_default();
        let transform = match known {
            Some(Known::Spatial(known)) => overlay_in_3d(&known, &totals, scene).unwrap_or_default().to_variant(),
            Some(Known::Item(known)) => {
                overlay_in_2d(&known, &totals, scene).unwrap_or(Transform2D::IDENTITY).to_variant()
            }
            Some(Known::Window(window)) if totals.moves() => {
                draw::node_overlay(&totals, &Measures::of_window(&window), || Transform2D::IDENTITY).to_variant()
            }
            _ => Transform2D::IDENTITY.to_variant(),
        };
        vdict! { "transform" => &transform, "flash" => color(totals.flash.color()), "alpha" => 1.0 - totals.hidden }
    })
}

fn overlay_in_2d(known: &KnownItem, totals: &NodeTotals, scene: &mut Scene) -> Option<Transform2D> {
    let measures = totals.moves().then(|| Measures::of(known, &mut scene.spaces))??;
    let (global, _) = direct::place_of_item(&known.item)?;
    Some(draw::node_overlay(totals, &measures, || global))
}

fn overlay_in_3d(known: &KnownSpatial, totals: &NodeTotals, scene: &mut Scene) -> Option<Transform3D> {
    let global = direct::read_spatial(&known.spatial, false).filter(|_| totals.moves())?.transform;
    Some(
        inverse_3d(global)?
            * transform_3d(draw::node_overlay_3d(totals, scene.measures_3d(known.id), affine(global))?)
            * global,
    )
}

//! The numbers of 3D hits. They are on a canvas over each view, where no tonemapping or blur spoils them, and their
//! shader projects each from its point in the world.

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::brush::PIXEL_ROWS;
use impact_core::frustum::Frustum;
use impact_core::glam::{Mat4, Vec3};
use impact_core::ids::{NodeId, ViewSet};
use impact_core::particles::{Landing, Launch};
use impact_core::totals::Totals;
use rustc_hash::FxHashMap;

use super::layers::NumberLayers;
use crate::convert::{id_of, vec2};
use crate::direct::is_alive;
use crate::draw::owned::Owned;
use crate::scene::cameras::frustum;
use crate::scene::projection::Units;
use crate::scene::views::{Views, size_of};
use impact_core::numbers::typesetting::CLEARANCE;

/// The highest that a number starts over a large target, in view heights above the view's centre.
const HIGHEST: f32 = 0.25;

struct ViewCanvas {
    canvas: Owned,
    /// The view's camera and units, once they have been read on this frame.
    seen: Option<(Frustum, Units)>,
}

/// The canvas for 3D numbers of each viewport.
#[derive(Default)]
pub struct ViewCanvases(FxHashMap<NodeId, ViewCanvas>);

impl ViewCanvases {
    pub fn begin_frame(&mut self) {
        self.0.retain(|&viewport, view| {
            view.seen = None;
            is_alive(viewport)
        });
    }

    pub fn has(&self, canvas: Rid) -> bool {
        self.0.values().any(|view| view.canvas.0 == canvas)
    }

    /// Calls `add` for each view that shows `launch`, apart from overlays. `add` gets the view's canvas, the landing,
    /// the clearance, and a function that gives the transform to the screen and the zoom.
    pub fn land(
        &mut self,
        launch: &Launch,
        overlays: ViewSet,
        views: &Views,
        mut add: impl FnMut(Rid, Landing, f32, &dyn Fn() -> (Mat4, f32)),
    ) {
        let above = launch.place.in_world.map_or(0.0, |place| place.above);
        for viewport in
            launch.views.iter().filter(|&view| !overlays.contains(view)).filter_map(|view| views.viewport(view))
        {
            let new = || ViewCanvas { canvas: Owned::canvas_under_hud(viewport, -2), seen: None };
            let view = self.0.entry(id_of(viewport)).or_insert_with(new);
            view.seen = view.seen.or_else(|| Some((camera_of(viewport)?, Units::of(viewport, 1.0))));
            if let Some((camera, units)) = &view.seen {
                let clearance = if above > 0.0 { CLEARANCE / 3.0 } else { CLEARANCE };
                let mut landing = units.landing(start(camera, launch.place.position, above));
                if launch.brush.is_pixel() {
                    landing.pixel *= (size_of(viewport).y / landing.pixel / PIXEL_ROWS).round().max(1.0);
                }
                add(view.canvas.0, landing, clearance, &|| (camera.to_viewport(vec2(size_of(viewport))), 1.0));
            }
        }
    }

    /// Gives each canvas's numbers the camera as it is drawn on this frame.
    pub fn project(&self, totals: &Totals, views: &Views, layers: &mut NumberLayers) {
        for (view, viewport) in views.in_use() {
            let Some(numbers) = self.0.get(&id_of(viewport)).and_then(|view| layers.made_with_numbers(view.canvas.0))
            else {
                continue;
            };
            let shaken = |camera: Frustum| totals.views.get(view.index()).map_or(camera, |view| camera.shaken(view));
            // With no camera, the zero matrix hides every number.
            let to_canvas = camera_of(viewport).map(|camera| shaken(camera).to_viewport(vec2(size_of(viewport))));
            numbers.project(Some(to_canvas.unwrap_or(Mat4::ZERO)));
        }
    }
}

fn camera_of(viewport: &Gd<Viewport>) -> Option<Frustum> {
    frustum(viewport.get_camera_3d()?)
}

/// Where a number starts: at the target's top, which is `above` its `middle`. For a large target whose top is too high
/// on the screen, the highest point on it that is below `HIGHEST`.
fn start(camera: &Frustum, middle: Vec3, above: f32) -> Vec3 {
    let is_low_enough = |point: &Vec3| camera.focus(*point).is_some_and(|focus| focus.y > -HIGHEST);
    let mut heights = (0..=8).rev().map(|eighths| middle + Vec3::Y * above * eighths as f32 / 8.0);
    let is_large = above > 0.15 * camera.height_at(middle);
    heights.find(is_low_enough).filter(|_| is_large).unwrap_or(middle + Vec3::Y * above)
}

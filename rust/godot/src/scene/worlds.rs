//! A 3D world that hits land in, with the views that show it.

use godot::classes::{Viewport, World3D};
use godot::prelude::*;
use impact_core::frustum::Frustum;
use impact_core::glam::Vec3;
use impact_core::ids::{NodeId, SpaceId, ViewId};

use super::cameras;
use super::views::Views;
use crate::convert::id_of;

#[derive(Clone, Copy)]
pub struct WorldView {
    pub view: ViewId,
    /// `None` for a viewport with no camera.
    pub camera: Option<Frustum>,
}

impl WorldView {
    pub fn new(viewport: &Gd<Viewport>, views: &mut Views) -> Option<Self> {
        Some(Self { view: views.slot(viewport)?, camera: viewport.get_camera_3d().and_then(cameras::frustum) })
    }
}

/// A view that is drawn over another view of the same world, such as a first-person weapon's.
pub struct Overlay {
    pub view: WorldView,
    pub viewport: NodeId,
    /// The render layers that this view shows and no opaque view does. If there are none, all layers that it shows.
    pub own_layers: u32,
    pub has_own_layers: bool,
}

pub struct World {
    pub id: SpaceId,
    pub scenario: Rid,
    /// The views that show the world. The overlays come last.
    pub views: Vec<WorldView>,
    /// The render layers for sparks and rings: one layer of each opaque view, if possible one that no overlay shows.
    pub layers: u32,
    /// The views that are drawn over the others, such as a weapon's.
    pub overlays: Vec<Overlay>,
    /// Whether Impact's audio players are in this world, and a camera listens there.
    pub has_listener: bool,
}

impl World {
    pub fn new(world: &Gd<World3D>, views: &mut Views) -> Self {
        let showing = views.showing_3d(world);
        let (overlays, opaque): (Vec<_>, Vec<_>) = showing.iter().partition(|viewport| views.is_overlay(viewport));
        let mask = |viewport: &&Gd<Viewport>| Some(viewport.get_camera_3d()?.get_cull_mask());
        let taken = overlays.iter().filter_map(mask).fold(0, |all, mask| all | mask);
        let lowest_free =
            |mask: u32| 1_u32.unbounded_shl(if mask & !taken == 0 { mask } else { mask & !taken }.trailing_zeros());
        let listens = |viewport: &Gd<Viewport>| viewport.is_audio_listener_3d() && viewport.get_camera_3d().is_some();
        let is_roots = views.root().is_some_and(|root| root.find_world_3d().as_ref() == Some(world));
        let in_opaque = opaque.iter().filter_map(mask).fold(0, |all, mask| all | mask);
        let overlay = |viewport: &&Gd<Viewport>| {
            let (all, view) = (mask(viewport)?, WorldView::new(viewport, views)?);
            let has_own_layers = all & !in_opaque != 0;
            Some(Overlay {
                view,
                viewport: id_of(viewport),
                own_layers: if has_own_layers { all & !in_opaque } else { all },
                has_own_layers,
            })
        };
        Self {
            overlays: overlays.iter().filter_map(overlay).collect(),
            id: SpaceId(id_of(world).0 as u64),
            scenario: world.get_scenario(),
            layers: opaque.iter().filter_map(mask).map(lowest_free).reduce(|all, one| all | one).unwrap_or(1),
            has_listener: is_roots && showing.iter().any(listens),
            views: opaque.into_iter().chain(overlays).filter_map(|viewport| WorldView::new(viewport, views)).collect(),
        }
    }

    pub fn nearest_camera(&self, point: Vec3) -> Option<&Frustum> {
        nearest_camera(&self.views, point)
    }
}

/// The camera nearest to `point`. Of cameras at about the same distance, such as a view's and its overlay's, the first.
pub fn nearest_camera(views: &[WorldView], point: Vec3) -> Option<&Frustum> {
    let distance = |camera: &Frustum| camera.position().distance(point);
    let cameras = views.iter().filter_map(|view| view.camera.as_ref());
    cameras.reduce(|best, other| if distance(other) < distance(best) - 0.5 { other } else { best })
}

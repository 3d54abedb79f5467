//! The viewports that effects can reach. Each has a slot, whose index is its `ViewId` in the core.

use std::rc::Rc;

use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{CanvasItem, SubViewport, Viewport, ViewportTexture, Window, World2D, World3D};
use godot::prelude::*;
use impact_core::ids::{MAX_VIEWS, ViewId, ViewSet};

use super::cameras::{camera_2d, has_camera};
use super::parts::{IGNORE_GROUP, drawn_rect};
use crate::convert::{id_of, object_in};
use crate::direct;
use crate::report::warn;

/// A viewport counts as only a frame around other viewports if they cover this fraction of it.
/// The value leaves room for letterbox bars.
const WRAPPER_SHARE: f32 = 0.6;

/// How many of a viewport's nodes are searched for those that display other viewports.
/// A frame has few nodes, and a level may have thousands.
const MAX_NODES_OF_WRAPPER: usize = 256;

#[derive(Default)]
pub struct Views {
    root: Option<Gd<Viewport>>,
    /// Whether `root` is the only viewport that effects may reach.
    confined: bool,
    slots: Vec<Option<Gd<Viewport>>>,
    /// The cached list of all viewports. [`Self::forget_list`] clears it.
    listed: Option<Rc<[Gd<Viewport>]>>,
}

impl Views {
    pub fn set_root(&mut self, root: Option<Gd<Viewport>>, confined: bool) {
        (self.root, self.confined, self.listed) = (root, confined, None);
    }

    pub fn root(&self) -> Option<Gd<Viewport>> {
        self.root.as_ref().filter(|root| root.is_instance_valid()).cloned()
    }

    pub(super) fn forget_list(&mut self) {
        self.listed = None;
    }

    /// Frees the slots of the viewports that have left the tree, or every slot if `all` is set. Calls `lost` for each.
    pub(super) fn release(&mut self, all: bool, mut lost: impl FnMut(ViewId)) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if slot.take_if(|viewport| all || !is_live(viewport)).is_some() {
                lost(ViewId(index as u8));
            }
        }
    }

    pub fn in_use(&self) -> impl Iterator<Item = (ViewId, &Gd<Viewport>)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((ViewId(index as u8), slot.as_ref().filter(|view| is_live(view))?)))
    }

    pub fn viewport(&self, view: ViewId) -> Option<&Gd<Viewport>> {
        self.slots.get(view.index())?.as_ref().filter(|viewport| is_live(viewport))
    }

    pub fn find(&self, viewport: &Gd<Viewport>) -> Option<ViewId> {
        let index = self.slots.iter().position(|slot| slot.as_ref().map(id_of) == Some(id_of(viewport)))?;
        Some(ViewId(index as u8))
    }

    /// The viewport's slot. A viewport that has none gets one now, unless all slots are taken.
    pub fn slot(&mut self, viewport: &Gd<Viewport>) -> Option<ViewId> {
        self.find(viewport).or_else(|| {
            let index = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
            if index == MAX_VIEWS {
                warn!("effects reach at most {MAX_VIEWS} viewports at once. Name one with the option `viewport`.");
                return None;
            }
            let view = ViewId(index as u8);
            *view.slot_in(&mut self.slots) = Some(viewport.clone());
            Some(view)
        })
    }

    /// The viewports in the tree that effects may reach, with or without a slot.
    fn listed(&mut self) -> impl Iterator<Item = Gd<Viewport>> + use<> {
        let (root, confined) = (self.root(), self.confined);
        let listed = self.listed.get_or_insert_with(|| match root {
            Some(root) if !confined && root.is_inside_tree() => all_viewports(&root.get_tree()).collect(),
            root => root.into_iter().collect(),
        });
        let listed = listed.clone();
        // Cloning a freed viewport would panic.
        (0..listed.len()).filter_map(move |index| Some(&listed[index]).filter(|viewport| is_live(viewport)).cloned())
    }

    /// The displayed viewports that pass `wanted`, or the root if there are none. Ignored viewports are left out.
    pub fn displayed(&mut self, wanted: impl Fn(&Gd<Viewport>) -> bool) -> Vec<Gd<Viewport>> {
        let found: Vec<_> = self
            .listed()
            .filter(|viewport| is_displayed(viewport) && !is_ignored(viewport) && wanted(viewport))
            .collect();
        if found.is_empty() { self.root().into_iter().filter(|root| !is_ignored(root)).collect() } else { found }
    }

    /// The viewports that show the 2D `world`. Those with a camera come first, and ignored viewports last.
    pub fn showing_2d(&mut self, world: Gd<World2D>) -> Vec<Gd<Viewport>> {
        let world = Some(world);
        let mut viewports: Vec<_> = self.listed().filter(|viewport| viewport.find_world_2d() == world).collect();
        if viewports.len() > 1 && viewports.iter().any(is_displayed) {
            viewports.retain(is_displayed);
        }
        viewports.sort_by_key(|viewport| (is_ignored(viewport), camera_2d(viewport).is_none()));
        viewports
    }

    /// The viewports whose camera shows the 3D `world`. If there are none, the root, provided that this is its world.
    pub fn showing_3d(&mut self, world: &Gd<World3D>) -> Vec<Gd<Viewport>> {
        let is_of_world = |viewport: &Gd<Viewport>| viewport.find_world_3d().as_ref() == Some(world);
        let mut viewports = self.displayed(|viewport| viewport.get_camera_3d().is_some() && is_of_world(viewport));
        viewports.retain(is_of_world);
        viewports
    }

    /// The 3D view that the game is played in: the largest opaque view, or else the largest transparent view.
    pub fn main_3d(&mut self) -> Option<Gd<Viewport>> {
        let mut viewports = self.displayed(|viewport| viewport.get_camera_3d().is_some());
        viewports.retain(|viewport| viewport.get_camera_3d().is_some());
        viewports.into_iter().min_by_key(|viewport| {
            let size = size_of(viewport).to_vector2i();
            (is_see_through(viewport), -i64::from(size.x) * i64::from(size.y))
        })
    }

    /// The displayed viewports that have a camera, or else the root. This leaves out frames, and the viewport of a 3D
    /// model on the HUD, which is transparent and has another world than the main view.
    pub fn with_camera(&mut self) -> Vec<Gd<Viewport>> {
        let mut viewports = self.displayed(has_camera);
        remove_wrapper_viewports(&mut viewports);
        if viewports.iter().any(is_see_through)
            && let Some(main) = self.main_3d().filter(|main| !is_see_through(main))
        {
            let is_elsewhere =
                |one: &Gd<Viewport>| one.get_camera_3d().is_some() && one.find_world_3d() != main.find_world_3d();
            viewports.retain(|viewport| !(is_see_through(viewport) && is_elsewhere(viewport)));
        }
        viewports
    }

    /// Whether `viewport` is transparent and its 3D world also has an opaque view, as with a first-person weapon's
    /// view.
    pub fn is_overlay(&mut self, viewport: &Gd<Viewport>) -> bool {
        let has_opaque_view = |views: &mut Self, world| {
            views.showing_3d(&world).iter().any(|other| !is_see_through(other) && other.get_camera_3d().is_some())
        };
        is_see_through(viewport)
            && viewport.get_camera_3d().is_some()
            && viewport.find_world_3d().is_some_and(|world| has_opaque_view(self, world))
    }

    pub fn overlays(&mut self) -> ViewSet {
        let see_through = self.in_use().filter(|(_, viewport)| is_see_through(viewport));
        let see_through: Vec<_> = see_through.map(|(view, viewport)| (view, viewport.clone())).collect();
        let mut overlays = ViewSet::default();
        for (view, _) in see_through.iter().filter(|(_, viewport)| self.is_overlay(viewport)) {
            overlays.insert(*view);
        }
        overlays
    }
}

/// Removes each viewport that only displays others of `viewports`, such as the outer viewport of a smooth pixel camera.
/// Its shake would be added to theirs.
pub fn remove_wrapper_viewports(viewports: &mut Vec<Gd<Viewport>>) {
    if viewports.len() > 1 {
        let inner: Vec<_> =
            viewports.iter().filter(|one| one.is_class("SubViewport") && !is_see_through(one)).cloned().collect();
        viewports.retain(|outer| outer.get_camera_3d().is_some() || share_that_shows(outer, &inner) < WRAPPER_SHARE);
    }
}

/// The fraction of `outer` that is covered by nodes that display the `inner` viewports.
fn share_that_shows(outer: &Gd<Viewport>, inner: &[Gd<Viewport>]) -> f32 {
    let inner: Vec<_> = inner.iter().filter(|one| *one != outer).collect();
    let shows = |item: &Gd<CanvasItem>| {
        let texture = object_in::<ViewportTexture>(&item.get("texture")).map(|texture| texture.get_rid());
        let is_container = |one: &Gd<Viewport>| {
            item.is_class("SubViewportContainer")
                && one.get_parent().is_some_and(|parent| id_of(&parent) == id_of(item))
        };
        inner.iter().any(|one| {
            is_container(one) || texture.is_some_and(|rid| one.get_texture().is_some_and(|own| own.get_rid() == rid))
        })
    };
    let (view, mut share) = (Rect2::new(Vector2::ZERO, size_of(outer)), 0.0);
    let mut nodes: Vec<Gd<Node>> =
        if inner.is_empty() { Vec::new() } else { outer.get_children().iter_shared().collect() };
    for index in 0..MAX_NODES_OF_WRAPPER {
        let Some(node) = nodes.get(index).cloned() else { break };
        if !node.is_class("Viewport") && nodes.len() < MAX_NODES_OF_WRAPPER {
            nodes.extend(node.get_children().iter_shared());
        }
        if let Some(item) = node.try_cast::<CanvasItem>().ok().filter(|item| item.is_visible_in_tree() && shows(item)) {
            let rect =
                drawn_rect(&item).and_then(|rect| (item.get_global_transform_with_canvas() * rect).intersect(view));
            share += rect.map_or(0.0, |rect| rect.area() / view.area());
        }
    }
    share
}

/// The viewport that an embedded `window` is drawn in. `None` for a native window.
pub fn embedder(window: &Gd<Window>) -> Option<Gd<Viewport>> {
    let above = |viewport: &Gd<Viewport>| viewport.get_parent()?.get_viewport();
    let first = window.is_embedded().then(|| above(&window.clone().upcast())).flatten();
    std::iter::successors(first, above).find(|viewport| viewport.is_embedding_subwindows())
}

pub fn all_viewports(tree: &Gd<SceneTree>) -> impl Iterator<Item = Gd<Viewport>> + use<> {
    // The engine keeps every viewport in this group.
    let all = tree.get_nodes_in_group("_viewports");
    (0..all.len()).filter_map(move |index| all.at(index).try_cast().ok())
}

/// The viewport's visible size. It is at least 1 by 1, so it is safe to divide by.
pub fn size_of(viewport: &Gd<Viewport>) -> Vector2 {
    viewport.get_visible_rect().size.coord_max(Vector2::ONE)
}

pub fn is_ignored(viewport: &Gd<Viewport>) -> bool {
    viewport.is_in_group(IGNORE_GROUP)
}

fn is_see_through(viewport: &Gd<Viewport>) -> bool {
    viewport.has_transparent_background() && viewport.is_class("SubViewport")
}

fn is_live(viewport: &Gd<Viewport>) -> bool {
    direct::is_in_tree(viewport)
}

fn is_displayed(viewport: &Gd<Viewport>) -> bool {
    match_class! { viewport.clone(),
        window @ Window => window.is_visible(),
        sub @ SubViewport => sub.get_update_mode() != UpdateMode::DISABLED,
        _ => true,
    }
}

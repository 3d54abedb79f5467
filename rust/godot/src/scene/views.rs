//! The viewports that effects can reach, each with the slot by which the core knows it.

use std::rc::Rc;

use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{SubViewport, Viewport, Window, World2D, World3D};
use godot::prelude::*;
use impact_core::ids::{MAX_VIEWS, ViewId};

use super::cameras::camera_2d;
use crate::convert::id_of;
use crate::report::warn;

#[derive(Default)]
pub struct Views {
    root: Option<Gd<Viewport>>,
    /// Whether `root` is the only viewport that effects may reach.
    confined: bool,
    slots: Vec<Option<Gd<Viewport>>>,
    /// Every viewport, until [`Self::forget_list`].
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

    /// Frees the slots of the viewports that have left the tree, or of `all`.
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

    /// The viewport's slot, which it gets now if it has none.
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

    /// The displayed viewports for which `wanted` holds, or else the root.
    pub fn displayed(&mut self, wanted: impl Fn(&Gd<Viewport>) -> bool) -> Vec<Gd<Viewport>> {
        let found: Vec<_> = self.listed().filter(|viewport| is_displayed(viewport) && wanted(viewport)).collect();
        if found.is_empty() { self.root().into_iter().collect() } else { found }
    }

    /// Those with a camera come first.
    pub fn showing_2d(&mut self, world: Gd<World2D>) -> Vec<Gd<Viewport>> {
        let world = Some(world);
        let mut viewports: Vec<_> = self.listed().filter(|viewport| viewport.find_world_2d() == world).collect();
        if viewports.iter().any(is_displayed) {
            viewports.retain(is_displayed);
        }
        viewports.sort_by_key(|viewport| camera_2d(viewport).is_none());
        viewports
    }

    pub fn showing_3d(&mut self, world: Option<Gd<World3D>>) -> Vec<Gd<Viewport>> {
        self.displayed(|viewport| {
            viewport.get_camera_3d().is_some() && (world.is_none() || viewport.find_world_3d() == world)
        })
    }
}

pub fn all_viewports(tree: &Gd<SceneTree>) -> impl Iterator<Item = Gd<Viewport>> + use<> {
    // The engine keeps every viewport in this group.
    let all = tree.get_nodes_in_group("_viewports");
    (0..all.len()).filter_map(move |index| all.at(index).try_cast().ok())
}

/// Never zero, so it can be divided by.
pub fn size_of(viewport: &Gd<Viewport>) -> Vector2 {
    viewport.get_visible_rect().size.coord_max(Vector2::ONE)
}

fn is_live(viewport: &Gd<Viewport>) -> bool {
    viewport.is_instance_valid() && viewport.is_inside_tree()
}

fn is_displayed(viewport: &Gd<Viewport>) -> bool {
    match_class! { viewport.clone(),
        window @ Window => window.is_visible(),
        sub @ SubViewport => sub.get_update_mode() != UpdateMode::DISABLED,
        _ => true,
    }
}

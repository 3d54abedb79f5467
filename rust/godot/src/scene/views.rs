//! Which viewports show what, and how each of them sees a hit.

use std::rc::Rc;

use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{CanvasItem, CanvasLayer, SubViewport, Viewport, Window, World2D, World3D};
use godot::prelude::*;
use impact_core::ids::{MAX_VIEWS, NodeId, SpaceId, ViewId};
use impact_core::play::Sight;
use rustc_hash::FxHashMap;

use crate::convert::{id_of, inverse, node_of, vec2};
use crate::report::warn;

/// The view height that a recipe's pixels are meant for: that of Godot's default window.
const RECIPE_HEIGHT: f32 = 648.0;

/// The 3D units that count as one view height, for falloff.
const UNITS_PER_VIEW: f32 = 10.0;

/// The space of every 3D hit. It is projected in each view.
pub const SPACE_3D: SpaceId = SpaceId(0);

/// How one viewport shows a canvas.
#[derive(Clone, Copy)]
pub struct Lens {
    pub view: ViewId,
    size: Vector2,
    to_view: Transform2D,
}

impl Lens {
    pub fn sight(&self, position: Option<Vector2>, direction: Vector2) -> Sight {
        let focus = position.map_or(Vector2::ZERO, |point| (self.to_view * point - self.size / 2.0) / self.size.y);
        let direction = vec2(self.to_view.basis_xform(direction)).normalize_or_zero();
        Sight { view: self.view, focus: vec2(focus), direction, distance: focus.length() }
    }
}

/// A canvas, with the views of it. The measures are those of the first view.
pub struct Space {
    pub id: SpaceId,
    pub canvas: Rid,
    pub lenses: Vec<Lens>,
    /// The canvas units that a recipe's pixel, and a pixel of the screen, stand for.
    pub scale: f32,
    pub pixel: f32,
    pub visible: Rect2,
}

pub struct Views {
    pub world_scale: f32,
    root: Option<Gd<Viewport>>,
    /// Whether `root` is the only viewport that effects may reach.
    confined: bool,
    slots: Vec<Option<Gd<Viewport>>>,
    /// What follows holds for one frame and one count of nodes.
    stamp: (u64, i32),
    listed: Option<Rc<[Gd<Viewport>]>>,
    spaces: FxHashMap<SpaceId, Rc<Space>>,
    by_canvas: FxHashMap<Rid, Rc<Space>>,
}

impl Views {
    pub fn new() -> Self {
        Self {
            world_scale: 0.0,
            root: None,
            confined: false,
            slots: Vec::new(),
            stamp: (0, 0),
            listed: None,
            spaces: FxHashMap::default(),
            by_canvas: FxHashMap::default(),
        }
    }

    pub fn set_root(&mut self, root: Option<Gd<Viewport>>, confined: bool) {
        (self.root, self.confined) = (root, confined);
        self.forget();
    }

    pub fn root(&self) -> Option<Gd<Viewport>> {
        self.root.as_ref().filter(|root| root.is_instance_valid()).cloned()
    }

    pub fn refresh(&mut self, frame: u64, node_count: i32) {
        if std::mem::replace(&mut self.stamp, (frame, node_count)) != self.stamp {
            self.forget();
        }
    }

    pub fn forget(&mut self) {
        self.listed = None;
        self.spaces.clear();
        self.by_canvas.clear();
    }

    /// Frees the slots of the viewports that have left the tree, or of `all`.
    pub fn release(&mut self, all: bool, mut lost: impl FnMut(ViewId)) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if slot.take_if(|viewport| all || !is_live(viewport)).is_some() {
                lost(ViewId(index as u8));
            }
        }
        self.forget();
    }

    pub fn in_use(&self) -> impl Iterator<Item = (ViewId, &Gd<Viewport>)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((ViewId(index as u8), slot.as_ref().filter(|view| is_live(view))?)))
    }

    pub fn viewport(&self, view: ViewId) -> Option<&Gd<Viewport>> {
        self.slots.get(usize::from(view.0))?.as_ref().filter(|viewport| is_live(viewport))
    }

    pub fn find(&self, viewport: &Gd<Viewport>) -> Option<ViewId> {
        let index = self.slots.iter().position(|slot| slot.as_ref().map(id_of) == Some(id_of(viewport)))?;
        Some(ViewId(index as u8))
    }

    pub fn slot(&mut self, viewport: &Gd<Viewport>) -> Option<ViewId> {
        self.find(viewport).or_else(|| {
            let index = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
            if index == MAX_VIEWS {
                warn!("effects reach at most {MAX_VIEWS} viewports at once. Name one with the option `viewport`.");
                return None;
            }
            self.slots.resize(self.slots.len().max(index + 1), None);
            self.slots[index] = Some(viewport.clone());
            Some(ViewId(index as u8))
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

    pub fn showing_3d(&mut self, world: Option<Gd<World3D>>) -> Vec<Gd<Viewport>> {
        self.displayed(|viewport| {
            viewport.get_camera_3d().is_some() && (world.is_none() || viewport.find_world_3d() == world)
        })
    }

    pub fn lens(&mut self, viewport: &Gd<Viewport>) -> Option<Lens> {
        Some(Lens { view: self.slot(viewport)?, size: size_of(viewport), to_view: viewport.get_canvas_transform() })
    }

    pub fn space_of(&mut self, item: &Gd<CanvasItem>) -> Option<Rc<Space>> {
        if let Some(space) = self.by_canvas.get(&item.get_canvas()) {
            return Some(space.clone());
        }
        let layer = item.get_canvas_layer_node().map(|layer| id_of(&layer));
        self.space(SpaceId(layer.or_else(|| Some(id_of(&item.get_world_2d()?)))?.0 as u64))
    }

    pub fn world_of(&mut self, viewport: &Gd<Viewport>) -> Option<Rc<Space>> {
        self.space(SpaceId(id_of(&viewport.find_world_2d()?).0 as u64))
    }

    /// A space is named by its World2D or CanvasLayer, so one that is gone gives `None`.
    pub fn space(&mut self, id: SpaceId) -> Option<Rc<Space>> {
        if let Some(space) = self.spaces.get(&id) {
            return Some(space.clone());
        }
        let (canvas, viewports, placement) = match_class! { node_of::<Object>(NodeId(id.0 as i64))?,
            world @ World2D => (world.get_canvas(), self.showing_2d(world), None),
            // `get_custom_viewport` gives a dangling pointer once that viewport has been freed.
            layer @ CanvasLayer => (layer.get_canvas(), vec![layer.get_viewport()?], Some(layer.get_final_transform())),
            _ => return None,
        };
        let placed = |lens: Lens| Lens { to_view: placement.unwrap_or(lens.to_view), ..lens };
        let lenses = viewports.iter().filter_map(|viewport| self.lens(viewport)).map(placed).collect();
        let first = viewports.first()?;
        let to_canvas = inverse(placement.unwrap_or(first.get_canvas_transform())).unwrap_or(Transform2D::IDENTITY);
        let (scale, pixel) = self.measures(first, to_canvas.b.length());
        let scale = if self.world_scale > 0.0 { self.world_scale } else { scale };
        let visible = to_canvas * Rect2::new(Vector2::ZERO, size_of(first));
        let space = Rc::new(Space { id, canvas, lenses, scale, pixel, visible });
        self.spaces.insert(id, space.clone());
        self.by_canvas.insert(canvas, space.clone());
        Some(space)
    }

    /// A recipe's pixel and a screen pixel, on a canvas where one unit of `viewport` is `unit` long.
    pub fn measures(&self, viewport: &Gd<Viewport>, unit: f32) -> (f32, f32) {
        let stretch = viewport.get_stretch_transform().b.length().max(1e-3);
        (size_of(viewport).y * unit / RECIPE_HEIGHT, unit / stretch)
    }

    fn showing_2d(&mut self, world: Gd<World2D>) -> Vec<Gd<Viewport>> {
        let world = Some(world);
        let mut viewports: Vec<_> = self.listed().filter(|viewport| viewport.find_world_2d() == world).collect();
        if viewports.iter().any(is_displayed) {
            viewports.retain(is_displayed);
        }
        viewports.sort_by_key(|viewport| viewport.get_camera_2d().is_none());
        viewports
    }
}

pub fn all_viewports(tree: &Gd<SceneTree>) -> impl Iterator<Item = Gd<Viewport>> + use<> {
    // The engine keeps every viewport in this group.
    let all = tree.get_nodes_in_group("_viewports");
    (0..all.len()).filter_map(move |index| all.at(index).try_cast().ok())
}

pub fn has_camera(viewport: &Gd<Viewport>) -> bool {
    viewport.get_camera_2d().is_some() || viewport.get_camera_3d().is_some()
}

/// Never zero, so it can be divided by.
pub fn size_of(viewport: &Gd<Viewport>) -> Vector2 {
    viewport.get_visible_rect().size.coord_max(Vector2::ONE)
}

/// Where `viewport` shows a 3D point, unless that is behind its camera.
pub fn project(viewport: &Gd<Viewport>, point: Vector3) -> Option<Vector2> {
    let camera = viewport.get_camera_3d().filter(|camera| !camera.is_position_behind(point))?;
    Some(camera.unproject_position(point)).filter(|point| point.is_finite())
}

pub fn sight_3d(view: ViewId, viewport: &Gd<Viewport>, point: Vector3, direction: Vector3) -> Sight {
    let Some(camera) = viewport.get_camera_3d() else { return Sight { view, ..Sight::default() } };
    let (eye, size) = (camera.get_global_transform(), size_of(viewport));
    let focus = project(viewport, point).map_or(Vector2::ZERO, |seen| (seen - size / 2.0) / size.y);
    let way = Vector2::new(eye.basis.col_a().dot(direction), -eye.basis.col_b().dot(direction));
    let distance = eye.origin.distance_to(point) / UNITS_PER_VIEW;
    Sight { view, focus: vec2(focus), direction: vec2(way).normalize_or_zero(), distance }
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

//! Keeps effects from showing or hiding a VisibleOnScreenNotifier, by which games wake enemies and free bullets.
//!
//! The renderer decides what is on the screen. So a notifier is drawn where it would be with no effect.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{CanvasItem, Engine, VisibleOnScreenNotifier2D, VisibleOnScreenNotifier3D};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashSet;

use super::cameras::ShakenCanvas;
use super::items::Items;
use crate::convert::{id_of, inverse, is_in_tree, node_of, object_in};
use crate::scene::parts::ancestry;

/// A notifier is left alone if, with and without the shake, it is clearly on or off the screen by this margin, in view
/// heights.
const CLEAR_OF_EDGE: f32 = 0.1;

#[derive(Default)]
struct Found {
    in_2d: FxHashSet<NodeId>,
    in_3d: FxHashSet<NodeId>,
}

/// Tracks the notifiers in the tree. The tree is searched once, at the first shake.
/// After that, each added node is checked.
#[derive(Default)]
pub struct Notifiers {
    found: Rc<RefCell<Found>>,
    listener: Option<(InstanceId, Callable)>,
}

impl Notifiers {
    pub fn in_3d(&mut self, tree: &Gd<SceneTree>) -> Vec<NodeId> {
        self.watch(tree);
        self.found.borrow_mut().in_3d.retain(|&id| is_in_tree(id));
        self.found.borrow().in_3d.iter().copied().collect()
    }

    /// Cancels the effects' motion on 2D notifiers: on those near the edge of a shaken view, and on `on_targets`, which
    /// move with a target. Call this after all other appliers have set their wanted values in `items`.
    pub fn cancel_motion_2d(
        &mut self,
        tree: &Gd<SceneTree>,
        shaken: &[ShakenCanvas],
        on_targets: &[NodeId],
        items: &mut Items,
    ) {
        let mut held: FxHashSet<NodeId> = on_targets.iter().copied().collect();
        if !shaken.is_empty() {
            self.watch(tree);
            self.found.borrow_mut().in_2d.retain(|&id| {
                let notifier = node_of::<VisibleOnScreenNotifier2D>(id).filter(|node| node.is_inside_tree());
                held.extend(
                    notifier.as_ref().filter(|one| shaken.iter().any(|view| is_near_edge(one, view))).map(|_| id),
                );
                notifier.is_some()
            });
        }
        held.into_iter()
            .filter_map(node_of::<CanvasItem>)
            .for_each(|notifier| _ = cancel_motion(&notifier, shaken, items));
    }

    fn watch(&mut self, tree: &Gd<SceneTree>) {
        // In the editor's preview no game reacts to a notifier, and the tree is the editor's own.
        if self.listener.is_some() || Engine::singleton().is_editor_hint() {
            return;
        }
        for class in ["VisibleOnScreenNotifier2D", "VisibleOnScreenNotifier3D"] {
            // The engine's own search is much quicker than a walk from here.
            let nodes = tree.get_root().map(|root| root.find_children_ex("").type_(class).owned(false).done());
            nodes.unwrap_or_default().iter_shared().for_each(|node| self.found.borrow_mut().note(node));
        }
        let found = self.found.clone();
        let note = move |arguments: &[&Variant]| {
            arguments
                .first()
                .and_then(|node| object_in(node))
                .into_iter()
                .for_each(|node| found.borrow_mut().note(node));
        };
        let listener = Callable::from_fn("Impact's notifiers", note);
        tree.clone().connect("node_added", &listener);
        self.listener = Some((tree.instance_id(), listener));
    }
}

impl Drop for Notifiers {
    fn drop(&mut self) {
        if let Some((tree, listener)) = self.listener.take()
            && let Ok(mut tree) = Gd::<Object>::try_from_instance_id(tree)
        {
            tree.disconnect("node_added", &listener);
        }
    }
}

impl Found {
    fn note(&mut self, node: Gd<Node>) {
        let set = match_class! { node.clone(),
            _ @ VisibleOnScreenNotifier2D => &mut self.in_2d,
            _ @ VisibleOnScreenNotifier3D => &mut self.in_3d,
            _ => return,
        };
        // Remove freed notifiers before the set grows: bullets come and go while nothing shakes.
        if set.len() == set.capacity() {
            set.retain(|&id| is_in_tree(id));
            set.reserve(set.len());
        }
        set.insert(id_of(&node));
    }
}

fn is_near_edge(notifier: &Gd<VisibleOnScreenNotifier2D>, view: &ShakenCanvas) -> bool {
    let plain = view.to_view * notifier.get_global_transform() * notifier.get_rect();
    let (rects, screen, margin) =
        ([plain, view.overlay * plain], Rect2::new(Vector2::ZERO, view.size), view.size.y * CLEAR_OF_EDGE);
    let is_inside = rects.iter().all(|&rect| screen.grow(-margin).intersects(rect));
    !is_inside && rects.iter().any(|&rect| screen.grow(margin).intersects(rect)) && notifier.get_canvas() == view.canvas
}

/// Gives `notifier` the opposite of the effects' transform, so that it is drawn where it would be with no effect.
fn cancel_motion(notifier: &Gd<CanvasItem>, shaken: &[ShakenCanvas], items: &mut Items) -> Option<()> {
    let view = shaken.iter().find(|view| view.canvas == notifier.get_canvas());
    let unshake =
        view.map_or(Some(Transform2D::IDENTITY), |view| Some(inverse(view.overlay * view.to_view)? * view.to_view))?;
    let (drawn, wanted) = (items.wanted_global_transform(notifier), unshake * notifier.get_global_transform());
    let parent =
        ancestry(notifier).nth(1).map_or(Transform2D::IDENTITY, |parent| items.wanted_global_transform(&parent));
    let (correction, for_children) = (inverse(parent)? * wanted * inverse(drawn)? * parent, inverse(wanted)? * drawn);
    let mut lay_over = |item: &Gd<CanvasItem>, transform: Transform2D| {
        let outer = &mut items.of(item).wanted.rare().outer;
        *outer = Some(transform * outer.unwrap_or(Transform2D::IDENTITY));
    };
    lay_over(notifier, correction);
    // The notifier's children still show the effects.
    let children = notifier
        .get_children()
        .iter_shared()
        .filter_map(|child| child.try_cast::<CanvasItem>().ok())
        .collect::<Vec<_>>();
    children.iter().filter(|child| !child.is_set_as_top_level()).for_each(|child| lay_over(child, for_children));
    Some(())
}

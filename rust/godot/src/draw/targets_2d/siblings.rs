//! Draws each lingering copy between the same two siblings as its original.
//!
//! The engine numbers a node's children without gaps, and closes the gap that a freed child leaves. So the siblings
//! after a copy get higher numbers in the server. That keeps their order, and nothing needs putting back.

use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::convert::{id_of, node_of};

/// How many earlier siblings a `SiblingPlace` remembers, in case some of them are freed too.
const REMEMBERED: usize = 8;

/// A node's place among its siblings. The place can still be found after the node is freed, from its earlier siblings.
#[derive(Clone)]
pub struct SiblingPlace {
    node: NodeId,
    parent: Option<NodeId>,
    index: i32,
    /// The siblings before the node, nearest first.
    earlier: SmallVec<[NodeId; REMEMBERED]>,
}

impl SiblingPlace {
    pub fn of(node: &Gd<CanvasItem>) -> Self {
        let (parent, index) = (node.get_parent(), node.get_index_ex().include_internal(true).done());
        let earlier =
            (0..index).rev().filter_map(|index| parent.as_ref()?.get_child_ex(index).include_internal(true).done());
        let earlier = earlier.filter(|sibling| !sibling.is_queued_for_deletion()).take(REMEMBERED);
        Self {
            node: id_of(node),
            earlier: earlier.map(|sibling| id_of(&sibling)).collect(),
            parent: parent.as_ref().map(id_of),
            index,
        }
    }

    /// How many of `members`, which are in the order of the tree, come before this seat.
    fn place_among(&self, members: &[Gd<Node>]) -> usize {
        let Some(parent) = self.parent.and_then(node_of::<Node>).filter(|parent| parent.is_inside_tree()) else {
            return members.len();
        };
        let child = |id: NodeId| node_of::<Node>(id).filter(|node| node.get_parent().as_ref() == Some(&parent));
        let count = parent.get_child_count_ex().include_internal(true).done();
        let by_index = || {
            let lost = self.index - REMEMBERED as i32;
            (lost > 0 && count > 0).then(|| parent.get_child_ex(lost.min(count) - 1).include_internal(true).done())?
        };
        match child(self.node).or_else(|| self.earlier.iter().copied().find_map(child)).or_else(by_index) {
            Some(last) => members.partition_point(|one| !one.is_greater_than(&last) || last.is_ancestor_of(one)),
            None => members.partition_point(|one| !one.is_greater_than(&parent)),
        }
    }
}

/// A set of canvas items that the engine sorts together: one node's children, or one canvas's root items.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SortGroup {
    ChildrenOf(NodeId),
    RootsOf(Rid),
}

impl SortGroup {
    fn members(self, tree: &Gd<SceneTree>) -> Vec<Gd<Node>> {
        let members = match self {
            Self::ChildrenOf(parent) => {
                node_of::<Node>(parent).map(|parent| parent.get_children_ex().include_internal(true).done())
            }
            // The engine keeps a canvas's root items in this group.
            Self::RootsOf(canvas) => Some(tree.get_nodes_in_group(&format!("_root_canvas{}", canvas.to_u64()))),
        };
        members.unwrap_or_default().iter_shared().collect()
    }
}

/// This frame's copies that need a draw index among the game's own canvas items.
#[derive(Default)]
pub struct DrawOrder(FxHashMap<SortGroup, Vec<(SiblingPlace, Rid)>>);

impl DrawOrder {
    pub fn add(&mut self, family: SortGroup, seat: &SiblingPlace, item: Rid) {
        self.0.entry(family).or_default().push((seat.clone(), item));
    }

    /// Sets the draw index of each copy and of its siblings, and empties the list.
    pub fn commit(&mut self, tree: &Gd<SceneTree>) {
        let mut server = RenderingServer::singleton();
        for (family, copies) in self.0.drain() {
            let members = family.members(tree);
            let mut copies: Vec<_> =
                copies.iter().map(|(seat, item)| (seat.place_among(&members), seat.index, *item)).collect();
            copies.sort_unstable_by_key(|&(place, index, item)| (place, index, item.to_u64()));
            for (before, &(place, _, item)) in copies.iter().enumerate() {
                server.canvas_item_set_draw_index(item, (place + before) as i32);
            }
            for (index, member) in members.into_iter().enumerate() {
                if let Ok(member) = member.try_cast::<CanvasItem>()
                    && member.is_set_as_top_level() <= matches!(family, SortGroup::RootsOf(_))
                {
                    let before = copies.partition_point(|&(place, ..)| place <= index);
                    server.canvas_item_set_draw_index(member.get_canvas_item(), (index + before) as i32);
                }
            }
        }
    }
}

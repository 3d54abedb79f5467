//! What an applier keeps for each node.

use std::ops::{Index, IndexMut};

use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

/// Its entries lie side by side, about in the order that they came in, which is how a crowd's frame visits them.
pub struct NodeList<T> {
    entries: Vec<(NodeId, T)>,
    places: FxHashMap<NodeId, usize>,
}

impl<T> Default for NodeList<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: FxHashMap::default() }
    }
}

impl<T> NodeList<T> {
    /// A place holds until [`Self::retain`].
    pub fn place_of(&self, node: NodeId) -> Option<usize> {
        self.places.get(&node).copied()
    }

    pub fn get(&self, node: NodeId) -> Option<&T> {
        self.place_of(node).map(|place| &self[place])
    }

    /// For a node that has no entry. Returns its place.
    pub fn add(&mut self, node: NodeId, entry: T) -> usize {
        self.places.insert(node, self.entries.len());
        self.entries.push((node, entry));
        self.entries.len() - 1
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, entry)| entry)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(NodeId, &mut T) -> bool) {
        for place in (0..self.entries.len()).rev() {
            let (node, entry) = &mut self.entries[place];
            if !keep(*node, entry) {
                self.places.remove(&self.entries.swap_remove(place).0);
                self.places.extend(self.entries.get(place).map(|(moved, _)| (*moved, place)));
            }
        }
    }
}

impl<T> Index<usize> for NodeList<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.entries[place].1
    }
}

impl<T> IndexMut<usize> for NodeList<T> {
    fn index_mut(&mut self, place: usize) -> &mut T {
        &mut self.entries[place].1
    }
}

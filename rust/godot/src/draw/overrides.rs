//! The life cycle of a change to a node's picture, in 2D and in 3D: want, commit, restore.
//!
//! On each frame, appliers say anew what they want of a node. A commit writes that to the RenderingServer. The first
//! commit on which nothing is wanted puts the node's own values back, and forgets the node. `items.rs` is the back end
//! for canvas items, and `targets_3d/instances.rs` the one for 3D instances.

use impact_core::ids::{NodeId, NodeMap};

pub struct Entry<Backend, Changes> {
    /// The node, and which of its values in the server differ from its own.
    pub backend: Backend,
    pub wanted: Changes,
    node: NodeId,
    is_wanted: bool,
}

/// The entries lie side by side, about in the order in which a crowd's frame visits them.
pub struct Overrides<Backend, Changes> {
    entries: Vec<Entry<Backend, Changes>>,
    indexes: NodeMap<usize>,
    /// Whether a frame was begun and not committed, as after a panic.
    is_open: bool,
}

impl<Backend, Changes> Default for Overrides<Backend, Changes> {
    fn default() -> Self {
        Self { entries: Vec::new(), indexes: NodeMap::default(), is_open: false }
    }
}

impl<Backend, Changes: Default> Overrides<Backend, Changes> {
    pub fn begin_frame(&mut self) {
        if std::mem::replace(&mut self.is_open, true) {
            self.entries.iter_mut().for_each(|entry| (entry.wanted, entry.is_wanted) = Default::default());
        }
    }

    /// The index of a node's entry, which holds until the commit.
    pub fn find(&self, node: NodeId) -> Option<usize> {
        self.indexes.get(&node).copied()
    }

    /// Adds an entry for a node that has none, and returns its index.
    pub fn add(&mut self, node: NodeId, backend: Backend) -> usize {
        self.indexes.insert(node, self.entries.len());
        self.entries.push(Entry { backend, wanted: Changes::default(), node, is_wanted: false });
        self.entries.len() - 1
    }

    pub fn get(&self, index: usize) -> &Entry<Backend, Changes> {
        &self.entries[index]
    }

    /// Keeps the node overridden on this frame, and gives its entry to say how.
    #[inline]
    pub fn want(&mut self, index: usize) -> &mut Entry<Backend, Changes> {
        let entry = &mut self.entries[index];
        entry.is_wanted = true;
        entry
    }

    pub fn backends(&mut self) -> impl Iterator<Item = &mut Backend> {
        self.entries.iter_mut().map(|entry| &mut entry.backend)
    }

    /// Calls `write` for each node that is still alive. For one that nobody has wanted, the changes are empty.
    ///
    /// `is_alive` is asked first, with whether the node was wanted on this frame.
    pub fn commit(
        &mut self,
        is_alive: impl Fn(NodeId, &Changes, bool) -> bool,
        mut write: impl FnMut(NodeId, &mut Backend, &Changes),
    ) {
        for index in (0..self.entries.len()).rev() {
            let entry = &mut self.entries[index];
            let is_alive = is_alive(entry.node, &entry.wanted, entry.is_wanted);
            if is_alive {
                write(entry.node, &mut entry.backend, &entry.wanted);
                entry.wanted = Changes::default();
            }
            if !(std::mem::take(&mut entry.is_wanted) && is_alive) {
                self.indexes.remove(&self.entries.swap_remove(index).node);
                self.indexes.extend(self.entries.get(index).map(|moved| (moved.node, index)));
            }
        }
        self.is_open = false;
    }
}

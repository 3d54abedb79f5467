//! The life cycle of a change to a node's picture, in 2D and in 3D: want, commit, restore.
//!
//! On each frame, appliers say anew what they want of a node. A commit writes that to the RenderingServer. The first
//! commit on which nothing is wanted puts the node's own values back, and forgets the node. `items.rs` is the back end
//! for canvas items, and `targets_3d/instances.rs` the one for 3D instances.

use impact_core::ids::NodeId;
use impact_core::node_map::NodeMap;

pub struct Entry<Backend, Changes> {
    /// The node, and which of its values in the server differ from its own.
    pub backend: Backend,
    pub wanted: Changes,
    is_wanted: bool,
}

pub struct Overrides<Backend, Changes> {
    by_node: NodeMap<Entry<Backend, Changes>>,
    /// Whether a frame was begun and not committed, as after a panic.
    is_open: bool,
}

impl<Backend, Changes> Default for Overrides<Backend, Changes> {
    fn default() -> Self {
        Self { by_node: NodeMap::default(), is_open: false }
    }
}

impl<Backend, Changes: Default> Overrides<Backend, Changes> {
    pub fn begin_frame(&mut self) {
        if std::mem::replace(&mut self.is_open, true) {
            self.by_node
                .entries_mut()
                .iter_mut()
                .for_each(|(_, entry)| (entry.wanted, entry.is_wanted) = Default::default());
        }
    }

    /// The index of a node's entry. The index is valid until the commit.
    pub fn find(&self, node: NodeId) -> Option<usize> {
        self.by_node.find(node)
    }

    /// Adds an entry for a node that has none, and returns its index.
    pub fn add(&mut self, node: NodeId, backend: Backend) -> usize {
        self.by_node.add(node, Entry { backend, wanted: Changes::default(), is_wanted: false })
    }

    pub fn get(&self, index: usize) -> &Entry<Backend, Changes> {
        &self.by_node.entries()[index].1
    }

    /// Keeps the node overridden on this frame, and returns its entry so that the caller can fill in `wanted`.
    #[inline]
    pub fn want(&mut self, index: usize) -> &mut Entry<Backend, Changes> {
        let (_, entry) = &mut self.by_node.entries_mut()[index];
        entry.is_wanted = true;
        entry
    }

    pub fn entries(&self) -> &[(NodeId, Entry<Backend, Changes>)] {
        self.by_node.entries()
    }

    pub fn backends(&mut self) -> impl Iterator<Item = &mut Backend> {
        self.by_node.entries_mut().iter_mut().map(|(_, entry)| &mut entry.backend)
    }

    /// Calls `write` for each node that is still alive, and then forgets the nodes that were not wanted on this frame.
    /// For such a node the changes are empty, so `write` restores it.
    ///
    /// The last argument of `is_alive` says whether the node was wanted on this frame.
    pub fn commit(
        &mut self,
        is_alive: impl Fn(NodeId, &Changes, bool) -> bool,
        mut write: impl FnMut(NodeId, &mut Backend, &Changes),
    ) {
        for index in (0..self.by_node.entries().len()).rev() {
            let (node, entry) = &mut self.by_node.entries_mut()[index];
            let is_alive = is_alive(*node, &entry.wanted, entry.is_wanted);
            if is_alive {
                write(*node, &mut entry.backend, &entry.wanted);
                entry.wanted = Changes::default();
            }
            if !(std::mem::take(&mut entry.is_wanted) && is_alive) {
                self.by_node.swap_remove(index);
            }
        }
        self.is_open = false;
    }
}

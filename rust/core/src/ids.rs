//! Ids of nodes, views and plays. An id doesn't keep its object alive.

/// A node's instance id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub i64);

/// A viewport's slot in `Totals::views`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewId(pub u8);

impl ViewId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// This view's entry in a table by view, which grows to hold it.
    pub fn slot_in<T: Default>(self, table: &mut Vec<T>) -> &mut T {
        if self.index() >= table.len() {
            table.resize_with(self.index() + 1, T::default);
        }
        &mut table[self.index()]
    }
}

/// How many viewports can show effects at once.
pub const MAX_VIEWS: usize = 64;

/// A set of viewports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewSet(u64);

impl ViewSet {
    pub fn insert(&mut self, view: ViewId) {
        self.0 |= 1 << view.0;
    }

    pub fn remove(&mut self, view: ViewId) {
        self.0 &= !(1 << view.0);
    }

    pub fn contains(self, view: ViewId) -> bool {
        self.0 >> view.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = ViewId> {
        let end = (u64::BITS - self.0.leading_zeros()) as u8;
        (0..end).filter(move |bit| self.0 >> bit & 1 == 1).map(ViewId)
    }
}

/// The canvas or 3D world that a position belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpaceId(pub u64);

/// Identifies one play. An id is above 0, and above the id of every earlier play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayId(pub i64);

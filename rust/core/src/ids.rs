//! Handles to things that the engine side owns. None of them keeps its object alive.

/// A node's instance id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub i64);

/// A viewport's slot in [`crate::totals::Totals::views`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewId(pub u8);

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

    pub fn iter(self) -> impl Iterator<Item = ViewId> {
        let end = (u64::BITS - self.0.leading_zeros()) as u8;
        (0..end).filter(move |bit| self.0 >> bit & 1 == 1).map(ViewId)
    }
}

/// The canvas or 3D world that a position belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpaceId(pub u64);

/// Names one play. It is above 0, and never comes up twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayId(pub i64);

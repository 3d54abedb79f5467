//! A map from nodes to values, which is fast for the many targets of a crowd.
//!
//! A frame looks each target up several times, and a general hash map took a tenth of a crowd's time. This map keeps
//! its entries in one `Vec`, in the order of insertion until a `swap_remove`, and finds one with a few instructions.

use crate::ids::NodeId;

/// The index that marks the end of a chain.
const NONE: u32 = u32::MAX;

/// A key that contains a node's id. Only that id chooses the bucket.
pub trait Key: Copy + Eq {
    fn node(self) -> NodeId;
}

impl Key for NodeId {
    fn node(self) -> NodeId {
        self
    }
}

impl Key for (NodeId, i64) {
    fn node(self) -> NodeId {
        self.0
    }
}

/// A hash map with chaining: the entries of one bucket form a linked list of indexes, called a chain.
pub struct NodeMap<T, K = NodeId> {
    entries: Vec<(K, T)>,
    /// For each bucket, the index of the first entry of its chain. The count of buckets is a power of two, or 0.
    firsts: Vec<u32>,
    /// For each entry, the index of the next entry of its chain.
    nexts: Vec<u32>,
}

impl<T, K> Default for NodeMap<T, K> {
    fn default() -> Self {
        Self { entries: Vec::new(), firsts: Vec::new(), nexts: Vec::new() }
    }
}

impl<T, K: Key> NodeMap<T, K> {
    pub fn entries(&self) -> &[(K, T)] {
        &self.entries
    }

    /// The entries, for changing their values. The caller must not change the keys.
    pub fn entries_mut(&mut self) -> &mut [(K, T)] {
        &mut self.entries
    }

    /// The index of the key's entry. An index stays valid until an entry is removed.
    #[inline(always)]
    pub fn find(&self, key: K) -> Option<usize> {
        let mut index = *self.firsts.get(self.bucket(key))? as usize;
        while self.entries.get(index)?.0 != key {
            index = self.nexts[index] as usize;
        }
        Some(index)
    }

    pub fn get(&self, key: K) -> Option<&T> {
        self.find(key).map(|index| &self.entries[index].1)
    }

    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        self.find(key).map(|index| &mut self.entries[index].1)
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, key: K, new: impl FnOnce() -> T) -> &mut T {
        let index = self.find(key).unwrap_or_else(|| self.add_with(key, new));
        &mut self.entries[index].1
    }

    /// Kept out of line, so that a look-up that finds its key stays small.
    #[inline(never)]
    fn add_with(&mut self, key: K, new: impl FnOnce() -> T) -> usize {
        self.add(key, new())
    }

    /// Adds an entry for a key that has none, and returns its index.
    #[inline]
    pub fn add(&mut self, key: K, value: T) -> usize {
        let index = self.entries.len();
        self.entries.push((key, value));
        if 2 * index >= self.firsts.len() {
            self.relink();
        } else {
            self.link(index);
        }
        index
    }

    /// Removes an entry. The last entry takes its index.
    pub fn swap_remove(&mut self, index: usize) {
        *self.link_to(index) = self.nexts[index];
        let last = self.entries.len() - 1;
        if last != index {
            *self.link_to(last) = index as u32;
        }
        self.entries.swap_remove(index);
        self.nexts.swap_remove(index);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &mut T) -> bool) {
        self.entries.retain_mut(|(key, value)| keep(*key, value));
        if self.entries.len() != self.nexts.len() {
            self.relink();
        }
    }

    /// Removes all entries, and keeps their memory.
    pub fn clear(&mut self) {
        self.firsts.truncate((2 * self.entries.len()).next_power_of_two());
        self.firsts.fill(NONE);
        self.entries.clear();
        self.nexts.clear();
    }

    /// The low 24 bits of an instance id are the object's index in the engine's table. So nodes that were made one
    /// after another get neighbouring buckets. Adding `index >> 8` spreads out ids that are a power of two apart.
    #[inline]
    fn bucket(&self, key: K) -> usize {
        let index = key.node().0 as usize & 0xFF_FFFF;
        (index + (index >> 8)) & self.firsts.len().wrapping_sub(1)
    }

    /// Puts the entry at `index` at the start of its bucket's chain. Entries must be linked in index order.
    #[inline]
    fn link(&mut self, index: usize) {
        let bucket = self.bucket(self.entries[index].0);
        self.nexts.push(std::mem::replace(&mut self.firsts[bucket], index as u32));
    }

    /// Makes all chains anew, with at least twice as many buckets as entries.
    #[cold]
    fn relink(&mut self) {
        self.firsts.clear();
        self.firsts.resize((2 * self.entries.len()).next_power_of_two(), NONE);
        self.nexts.clear();
        (0..self.entries.len()).for_each(|index| self.link(index));
    }

    /// The element of `firsts` or `nexts` that points to the entry at `index`.
    fn link_to(&mut self, index: usize) -> &mut u32 {
        let bucket = self.bucket(self.entries[index].0);
        let mut before = self.firsts[bucket] as usize;
        if before == index {
            return &mut self.firsts[bucket];
        }
        while self.nexts[before] as usize != index {
            before = self.nexts[before] as usize;
        }
        &mut self.nexts[before]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn it_holds_what_a_hash_map_holds_after_any_changes() {
        let (mut rng, mut map, mut expected) = (fastrand::Rng::with_seed(1), NodeMap::default(), HashMap::new());
        for step in 0..20_000 {
            // Ids that differ only in their high bits share a bucket, as a freed node and its successor do.
            let key = NodeId((rng.i64(0..4) << 24) | (rng.i64(0..60) * 64));
            match rng.u32(..1000) {
                0 => {
                    map.clear();
                    expected.clear();
                }
                1..10 => {
                    map.retain(|_, value| *value % 5 != 0);
                    expected.retain(|_, value| *value % 5 != 0);
                }
                10..400 => {
                    map.find(key).into_iter().for_each(|index| map.swap_remove(index));
                    expected.remove(&key);
                }
                _ => assert_eq!(*map.get_or_insert_with(key, || step), *expected.entry(key).or_insert(step)),
            }
            assert_eq!((map.get(key), map.entries().len()), (expected.get(&key), expected.len()));
        }
    }
}

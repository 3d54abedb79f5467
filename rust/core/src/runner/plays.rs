//! The table of live plays.

use crate::ids::{PlayId, ViewSet};
use crate::play::Hit;

const SLOT_BITS: u32 = 16;

/// How many plays can be live at once.
pub const MAX_PLAYS: usize = 1 << SLOT_BITS;

pub(super) struct Play {
    pub id: PlayId,
    pub hit: Hit,
    pub views: ViewSet,
    /// Its effects that wait or run.
    pub runs: u32,
    /// The real and game seconds for which its launched effects still last.
    pub tails: [f32; 2],
    pub fade: f32,
    /// How much `fade` falls per second; 0 until the play is stopped.
    pub fade_rate: f32,
}

#[derive(Default)]
pub(super) struct Plays {
    slots: Vec<Option<Play>>,
    free: Vec<usize>,
    serial: i64,
}

fn slot(id: PlayId) -> usize {
    id.0 as usize & (MAX_PLAYS - 1)
}

impl Plays {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn insert(&mut self, hit: Hit, views: ViewSet) -> Option<&mut Play> {
        let slot = self.free.pop().or_else(|| {
            (self.slots.len() < MAX_PLAYS).then(|| {
                self.slots.push(None);
                self.slots.len() - 1
            })
        })?;
        self.serial += 1;
        let id = PlayId(self.serial << SLOT_BITS | slot as i64);
        Some(self.slots[slot].insert(Play { id, hit, views, runs: 0, tails: [0.0; 2], fade: 1.0, fade_rate: 0.0 }))
    }

    pub fn get(&self, id: PlayId) -> Option<&Play> {
        self.slots.get(slot(id))?.as_ref().filter(|play| play.id == id)
    }

    pub fn get_mut(&mut self, id: PlayId) -> Option<&mut Play> {
        self.slots.get_mut(slot(id))?.as_mut().filter(|play| play.id == id)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Play> {
        self.slots.iter_mut().flatten()
    }

    /// Removes the plays for which `ends` is true, and lists them in `ended`.
    pub fn remove_where(&mut self, ended: &mut Vec<PlayId>, ends: impl Fn(&Play) -> bool) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if let Some(play) = slot.take_if(|play| ends(play)) {
                ended.push(play.id);
                self.free.push(index);
            }
        }
        // After a crowd has gone, one hit shouldn't have to walk its empty slots.
        if self.len() == 0 {
            self.slots.clear();
            self.free.clear();
        }
    }
}

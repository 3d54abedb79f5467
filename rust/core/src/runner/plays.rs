//! The table of live plays. Finding, adding and removing one takes the same time however many there are.

use std::hint::black_box;

use arrayvec::ArrayVec;

use super::run::{Run, Status};
use crate::effect::Follows;
use crate::hit::Hit;
use crate::ids::{NodeId, PlayId, ViewSet};
use crate::node_map::NodeMap;
use crate::play::Play;
use crate::time::{CLOCKS, Clock, Step, TimeMode};

/// The low bits of a play's id, which hold the index of its slot.
const SLOT_BITS: u32 = 16;

/// This bit is set in the id of a child play.
const CHILD: i64 = 1 << 62;

/// How many plays can be live at once, with their children.
pub const MAX_PLAYS: usize = 1 << SLOT_BITS;

/// One play and its runs. In a free slot, the play's id is 0.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Slot {
    /// The play's effects that wait or run.
    pub runs: Vec<Run>,
    pub play: Play,
    /// The next older and the next newer play on the same target.
    older: Option<PlayId>,
    newer: Option<PlayId>,
}

impl Slot {
    /// Whether all of the play's runs are running, none loops or follows, and nothing holds, fades or changes the play.
    #[inline]
    pub fn is_steady(&self) -> bool {
        let Self { play, runs, .. } = self;
        let is_changing = play.fade_rate != 0.0 || play.is_released || play.hit.strength != play.wanted_strength;
        let is_plain = |run: &Run| {
            run.status == Status::Running && !run.spec.facts.loops && run.spec.facts.follows != Follows::Always
        };
        !is_changing && !play.hit.is_held && !runs.is_empty() && runs.iter().all(is_plain)
    }

    /// Whether the play can be removed. A child play keeps its resting runs until its parent is removed.
    pub fn is_over(&self, now: Now) -> bool {
        self.has_run_its_course(now) && (self.runs.is_empty() || self.play.root == self.play.id)
    }

    /// Whether the play has no running effects, open groups or live particles left, and is not held.
    pub fn has_run_its_course(&self, now: Now) -> bool {
        let Self { play, runs, .. } = self;
        runs.iter().all(|run| run.status == Status::Resting)
            && play.open_groups == 0
            && !play.hit.is_held
            && now.is_past(play.ends, play.hit.ignore_pause)
    }
}

/// A play's entry in `Plays::order`. In a crowd, most plays only wait for their particles to end. A frame reads this
/// small entry to skip such a play, and doesn't touch its slot.
#[derive(Clone, Copy)]
struct Entry {
    id: PlayId,
    /// Until this time on `clock`, the play has nothing to do. The time is rounded down: an early visit does no harm.
    rests_until: f32,
    clock: Clock,
}

/// The `rests_until` of an entry whose play has ended.
const FOR_EVER: f32 = f32::INFINITY;

/// How many entries of the order are skipped, or visited, together.
const BLOCK: usize = 32;

/// A play ends this many seconds early, because six steps of 1/60 add up to slightly less than 0.1.
const SLACK: f64 = 1e-5;

/// The time that has passed on each `Clock`.
#[derive(Clone, Copy, Default)]
pub(super) struct Now([f64; CLOCKS]);

impl Now {
    pub fn advance(&mut self, step: Step) {
        self.0.iter_mut().zip(step.per_clock()).for_each(|(now, seconds)| *now += f64::from(seconds));
    }

    /// The present time of each `TimeMode`, on the clocks of a play with this `ignore_pause`.
    pub fn of(&self, ignore_pause: bool) -> [f64; 3] {
        TimeMode::ALL.map(|mode| self.0[Clock::new(mode, ignore_pause).index()])
    }

    /// Whether all `ends`, one for each `TimeMode`, have passed.
    pub fn is_past(&self, ends: [f64; 3], ignore_pause: bool) -> bool {
        self.first_ahead(ends, ignore_pause).is_none()
    }

    /// The first of `ends` that is still to come, with its clock. `None` if all have passed.
    fn first_ahead(&self, ends: [f64; 3], ignore_pause: bool) -> Option<(f64, Clock)> {
        let clocks = TimeMode::ALL.map(|mode| Clock::new(mode, ignore_pause));
        ends.into_iter().zip(clocks).find(|&(end, clock)| end > self.0[clock.index()] + SLACK)
    }
}

#[derive(Default)]
pub(super) struct Plays {
    slots: Vec<Slot>,
    free: Vec<usize>,
    /// Empty lists from plays whose runs have ended. New plays reuse the latest, whose memory is still in the cache.
    spare_runs: Vec<Vec<Run>>,
    /// The plays, oldest first. The entries of ended plays stay until there are many of them.
    order: Vec<Entry>,
    /// For each block of `BLOCK` entries in `order`: the lowest `rests_until` on each clock, as last read. A frame
    /// skips the block until one of these times has come. A block that is missing from this list is read.
    blocks_rest_until: Vec<[f32; CLOCKS]>,
    /// The newest play on each target. `Slot::older` leads from there to the others.
    newest_on: NodeMap<PlayId>,
    serial: i64,
    pub child_count: usize,
}

fn index(id: PlayId) -> usize {
    id.0 as usize & (MAX_PLAYS - 1)
}

pub fn is_child(id: PlayId) -> bool {
    id.0 & CHILD != 0
}

impl Plays {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Adds a play with no runs. With a `root`, the new play is a child of that play. `None` if all slots are taken.
    pub fn insert(&mut self, hit: Hit, views: ViewSet, root: Option<PlayId>) -> Option<&mut Slot> {
        if self.order.len() >= 2 * MAX_PLAYS {
            self.tidy();
        }
        let free = self.free.pop().or_else(|| {
            (self.slots.len() < MAX_PLAYS).then(|| {
                self.slots.push(Slot::default());
                self.slots.len() - 1
            })
        })?;
        self.serial += 1;
        let id = PlayId(self.serial << SLOT_BITS | free as i64 | if root.is_some() { CHILD } else { 0 });
        self.child_count += usize::from(root.is_some());
        self.blocks_rest_until.truncate(self.order.len() / BLOCK);
        self.order.push(Entry { id, rests_until: 0.0, clock: Clock::default() });
        let newest = hit.target.map(|target| self.newest_on.get_or_insert_with(target, || id));
        let older = newest.map(|newest| std::mem::replace(newest, id)).filter(|&older| older != id);
        if let Some(older) = older {
            self.slots[index(older)].newer = Some(id);
        }
        let slot = &mut self.slots[free];
        let (root, wanted_strength) = (root.unwrap_or(id), hit.strength);
        let mut in_views = std::mem::take(&mut slot.play.in_views);
        in_views.clear();
        slot.play = Play { id, hit, views, in_views, fade: 1.0, wanted_strength, root, factor: 1.0, ..Play::default() };
        (slot.older, slot.newer) = (older, None);
        if slot.runs.capacity() == 0 {
            slot.runs = self.spare_runs.pop().unwrap_or_default();
        }
        Some(slot)
    }

    /// Frees the play's slot. The play's runs must have ended.
    pub fn remove(&mut self, id: PlayId) {
        let Some(slot) = self.get_mut(id) else { return };
        let (target, older, newer) = (slot.play.hit.target, slot.older, slot.newer);
        (slot.play.id, slot.play.hit.request, slot.play.hit.options.caption) = Default::default();
        self.child_count -= usize::from(is_child(id));
        self.free.push(index(id));
        if let Some(older) = older {
            self.slots[index(older)].newer = newer;
        }
        match (newer, target.and_then(|target| self.newest_on.find(target)), older) {
            (Some(newer), ..) => self.slots[index(newer)].older = older,
            (None, Some(entry), Some(older)) => self.newest_on.entries_mut()[entry].1 = older,
            (None, Some(entry), None) => self.newest_on.swap_remove(entry),
            (None, None, _) => {}
        }
    }

    pub fn get(&self, id: PlayId) -> Option<&Slot> {
        self.slots.get(index(id)).filter(|slot| slot.play.id == id && id.0 != 0)
    }

    pub fn get_mut(&mut self, id: PlayId) -> Option<&mut Slot> {
        self.slots.get_mut(index(id)).filter(|slot| slot.play.id == id && id.0 != 0)
    }

    /// The plays on `target`, newest first.
    pub fn on(&self, target: NodeId) -> impl Iterator<Item = &Slot> {
        let newest = self.newest_on.get(target).and_then(|&id| self.get(id));
        std::iter::successors(newest, |slot| self.get(slot.older?))
    }

    /// Visits every live play, oldest first.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Slot)) {
        for entry in &self.order {
            let slot = &mut self.slots[index(entry.id)];
            if slot.play.id == entry.id {
                visit(slot);
            }
        }
    }

    /// Like [`Self::each`], but skips the plays that only wait for their particles to end.
    pub fn each_due(&mut self, now: Now, mut visit: impl FnMut(&mut Slot)) {
        let times = now.0.map(|time| ((time + SLACK) as f32).next_up());
        self.blocks_rest_until.resize(self.order.len().div_ceil(BLOCK), [0.0; CLOCKS]);
        for block in 0..self.blocks_rest_until.len() {
            if self.blocks_rest_until[block].iter().zip(times).all(|(&until, time)| until > time) {
                continue;
            }
            let (mut due, mut rests_until) = (ArrayVec::new(), [FOR_EVER; CLOCKS]);
            for (place, entry) in self.order.iter().enumerate().skip(block * BLOCK).take(BLOCK) {
                let clock = entry.clock.index();
                if entry.rests_until < rests_until[clock] {
                    rests_until[clock] = entry.rests_until;
                }
                if entry.rests_until <= times[clock] {
                    due.push(place);
                }
            }
            self.blocks_rest_until[block] = rests_until;
            self.visit_all(&due, now, &mut visit);
        }
        if self.order.len() > self.len() + self.len() / 4 {
            self.order.retain(|entry| entry.rests_until != FOR_EVER);
            self.blocks_rest_until.clear();
        }
    }

    /// Visits the plays at these indexes of `order`, and notes how long each can rest afterwards.
    fn visit_all(&mut self, places: &ArrayVec<usize, BLOCK>, now: Now, visit: &mut impl FnMut(&mut Slot)) {
        // A crowd's runs have left the cache since the last frame. Reading them all first lets the loads overlap.
        for &place in places {
            self.slots[index(self.order[place].id)].runs.iter().for_each(|run| _ = black_box(run.status));
        }
        for &place in places {
            let entry = &mut self.order[place];
            let slot = &mut self.slots[index(entry.id)];
            if slot.play.id != entry.id {
                entry.rests_until = FOR_EVER;
                continue;
            }
            visit(slot);
            if slot.runs.is_empty() && slot.play.fade_rate == 0.0 {
                let (end, clock) = now.first_ahead(slot.play.ends, slot.play.hit.ignore_pause).unwrap_or_default();
                (entry.rests_until, entry.clock) = ((end as f32).next_down(), clock);
                self.spare_runs.extend(Some(std::mem::take(&mut slot.runs)).filter(|runs| runs.capacity() > 0));
            }
        }
    }

    /// Ends every play's rest. Call this when a play may have been given a fade or an earlier end.
    pub fn wake_all(&mut self) {
        self.order.iter_mut().for_each(|entry| entry.rests_until = 0.0);
        self.blocks_rest_until.clear();
    }

    /// Removes the entries of ended plays from `order`.
    pub fn tidy(&mut self) {
        self.order.retain(|entry| self.slots[index(entry.id)].play.id == entry.id);
        self.blocks_rest_until.clear();
        // After a flood of plays, free the table's memory once no play is left.
        if self.order.is_empty() && self.slots.len() > MAX_PLAYS / 8 {
            *self = Self { serial: self.serial, ..Self::default() };
        }
    }
}

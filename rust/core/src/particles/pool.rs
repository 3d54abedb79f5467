//! The live records of one batch of particles.

use glam::Vec3;

use super::launch::{Landing, Launch};
use super::record::{Fields, Head, Record, body_of};
use crate::ids::PlayId;
use crate::time::{CLOCKS, Clock, Step};

/// The clocks are reset to 0 after this many seconds, so that an `f32` keeps its precision in a long fight.
const REWIND_AFTER: f32 = 128.0;

#[derive(Clone, Copy)]
struct Entry {
    play: PlayId,
    tag: u64,
    /// How many particles the record stands for. The extra records of a long number count as 0.
    weight: u32,
    rank: f32,
}

/// When a record ends. Every frame reads these, so they are stored apart from the other data.
#[derive(Clone, Copy)]
struct End {
    clock: Clock,
    time: f32,
}

/// The live records of one batch, in the order of drawing: by rank, and then oldest first.
#[derive(Default)]
pub struct Pool {
    /// `records`, `entries` and `ends` have one element for each record.
    records: Vec<Record>,
    entries: Vec<Entry>,
    ends: Vec<End>,
    /// How many records at the front have ended. The oldest usually end first, and skipping them moves no memory.
    gone: usize,
    /// How many records have been removed from the front of the three lists in all.
    dropped: u64,
    clocks: [f32; CLOCKS],
    live: usize,
    /// Whether a record may end before one that is ahead of it.
    has_mixed_ends: bool,
    /// The index of the first record that has changed since the last `take_changes`.
    changed_from: Option<usize>,
}

impl Pool {
    pub fn records(&self) -> &[Record] {
        &self.records[self.gone..]
    }

    pub fn clocks(&self) -> [f32; CLOCKS] {
        self.clocks
    }

    /// How many particles are alive.
    pub fn live(&self) -> usize {
        self.live
    }

    /// The serial number of the first live record. Later records count up from it, and keep their numbers when it ends.
    pub fn first_number(&self) -> u64 {
        self.dropped + self.gone as u64
    }

    /// How many live records at the front are unchanged since the last call. `None` if no record has changed.
    pub fn take_changes(&mut self) -> Option<usize> {
        self.changed_from.take().map(|first| first.min(self.records.len()).saturating_sub(self.gone))
    }

    fn note_change(&mut self, index: usize) {
        self.changed_from = Some(self.changed_from.map_or(index, |first| first.min(index)));
    }

    pub fn push(&mut self, launch: &Launch, landing: &Landing, body: impl Fields, weight: u32) {
        self.insert(launch, landing, body, weight, 0.0);
    }

    /// Adds a record, which is drawn over all records of a lower or equal `rank`.
    pub fn insert(&mut self, launch: &Launch, landing: &Landing, body: impl Fields, weight: u32, rank: f32) {
        let index =
            self.entries.len() - self.entries[self.gone..].iter().rev().take_while(|over| over.rank > rank).count();
        let birth = self.clocks[launch.clock.index()];
        let clock_and_seed = (launch.clock.index() as u64 + 8 * (launch.tag & 0xFFFF)) as f32;
        let (life, origin, easing) = (launch.life, landing.position, launch.easing);
        let head = Head { birth, life, clock_and_seed, origin, easing, ..Head::default() };
        self.records.insert(index, Record { head, body: body_of(body) });
        self.entries.insert(index, Entry { play: launch.play, tag: launch.tag, weight, rank });
        let end = End { clock: launch.clock, time: birth + launch.life };
        let is_in_order = |last: &End| index == self.ends.len() && last.clock == end.clock && last.time <= end.time;
        self.has_mixed_ends = self.ends.last().is_some_and(|last| self.has_mixed_ends || !is_in_order(last));
        self.ends.insert(index, end);
        self.live += weight as usize;
        self.note_change(index);
    }

    /// Advances the clocks, and removes the records that have ended.
    pub fn advance(&mut self, step: Step) {
        for (clock, seconds) in self.clocks.iter_mut().zip(step.per_clock()) {
            *clock += seconds;
        }
        let clocks = self.clocks;
        let is_over = |end: &End| clocks[end.clock.index()] >= end.time - 1e-4;
        while self.ends.get(self.gone).is_some_and(is_over) {
            self.live -= self.entries[self.gone].weight as usize;
            self.gone += 1;
        }
        if self.has_mixed_ends && self.ends[self.gone..].iter().any(is_over) {
            self.retain(|_, end| !is_over(end));
        }
        self.drop_gone();
        if self.records.is_empty() || clocks.iter().any(|&clock| clock > REWIND_AFTER) {
            for (end, record) in self.ends.iter_mut().zip(&mut self.records) {
                end.time -= clocks[end.clock.index()];
                record.head.birth -= clocks[end.clock.index()];
                record.head.fade_start -= clocks[Clock::WALL.index()];
                self.changed_from = Some(0);
            }
            self.clocks = [0.0; CLOCKS];
        }
    }

    /// Removes records from the front until at most `particles` particles and `records` records are left. Returns how
    /// many particles were removed.
    pub fn trim(&mut self, particles: usize, records: usize) -> usize {
        let (before, mut live, mut held) = (self.live, self.live, self.records().len());
        if live > particles || held > records {
            let mut going = None;
            self.retain(|entry, _| {
                // The rest of a long number goes with its first record.
                let keep = live <= particles && held <= records && (entry.weight > 0 || going != Some(entry.tag));
                if !keep {
                    (live, held, going) = (live - entry.weight as usize, held - 1, Some(entry.tag));
                }
                keep
            });
        }
        before - self.live
    }

    pub fn retain_plays(&mut self, keep: impl Fn(PlayId) -> bool) {
        self.retain(|entry, _| keep(entry.play));
    }

    pub fn retain_tags(&mut self, keep: impl Fn(u64) -> bool) {
        self.retain(|entry, _| keep(entry.tag));
    }

    pub fn retain_ranks(&mut self, keep: impl Fn(f32) -> bool) {
        self.retain(|entry, _| keep(entry.rank));
    }

    /// Moves each record by the offset that `shift` returns for its play and tag, if any.
    pub fn shift(&mut self, shift: impl Fn(PlayId, u64) -> Option<Vec3>) {
        for index in self.gone..self.entries.len() {
            if let Some(shift) = shift(self.entries[index].play, self.entries[index].tag) {
                self.records[index].head.origin += shift;
                self.note_change(index);
            }
        }
    }

    /// Changes the records that have this tag.
    pub fn edit(&mut self, tag: u64, mut change: impl FnMut(&mut Record)) {
        for index in self.gone..self.entries.len() {
            if self.entries[index].tag == tag {
                change(&mut self.records[index]);
                self.note_change(index);
            }
        }
    }

    pub fn tags(&self) -> impl Iterator<Item = u64> {
        self.entries[self.gone..].iter().map(|entry| entry.tag)
    }

    /// Removes the particles of ended plays, and fades the particles of plays that are fading out.
    ///
    /// `fade_rate` gives the fraction of a play that fades per second, or `None` for an ended play.
    pub fn follow_stops(&mut self, fade_rate: impl Fn(PlayId) -> Option<f32>) {
        self.retain_plays(|play| fade_rate(play).is_some());
        for (entry, record) in self.entries.iter().zip(&mut self.records).skip(self.gone) {
            let (since, rate) = (record.head.fade_start, record.head.fade_rate);
            if let Some(faster) = fade_rate(entry.play).filter(|&wanted| wanted > rate) {
                // The faster fade goes on from the present opacity.
                record.head.fade_start =
                    self.clocks[Clock::WALL.index()] - (self.clocks[Clock::WALL.index()] - since) * rate / faster;
                record.head.fade_rate = faster;
                self.changed_from = Some(0);
            }
        }
    }

    fn retain(&mut self, mut keep: impl FnMut(&Entry, &End) -> bool) {
        let mut next = self.gone;
        for index in self.gone..self.entries.len() {
            if keep(&self.entries[index], &self.ends[index]) {
                if next != index {
                    (self.entries[next], self.ends[next]) = (self.entries[index], self.ends[index]);
                    self.records[next] = self.records[index];
                    self.note_change(next);
                }
                next += 1;
            } else {
                self.live -= self.entries[index].weight as usize;
                if next == self.gone {
                    (self.gone, next) = (index + 1, index + 1);
                }
            }
        }
        self.entries.truncate(next);
        self.ends.truncate(next);
        self.records.truncate(next);
        self.drop_gone();
    }

    /// Removes the ended records from the front of the lists, once they outnumber the live ones.
    fn drop_gone(&mut self) {
        if self.gone > self.records().len() {
            let gone = ..std::mem::take(&mut self.gone);
            self.entries.drain(gone);
            self.ends.drain(gone);
            self.records.drain(gone);
            self.dropped += gone.end as u64;
            self.changed_from = self.changed_from.map(|first| first.saturating_sub(gone.end));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::STEP;

    fn push(pool: &mut Pool, tag: u64, life: f32, weight: u32) {
        let launch = Launch { tag, life, ..Launch::default() };
        pool.push(&launch, &Landing::default(), crate::particles::rings::RingBody::default(), weight);
    }

    #[test]
    fn each_record_ends_at_its_own_time_across_a_rewind() {
        let mut pool = Pool::default();
        push(&mut pool, 1, 200.0, 1);
        push(&mut pool, 2, 100.0, 12);
        let live = [99.0, 50.0, 50.0, 1.0].map(|real| {
            pool.advance(Step { real, ..STEP });
            pool.live()
        });
        assert_eq!(live, [13, 1, 1, 0]);
    }

    #[test]
    fn records_stay_with_their_entries_in_any_order_of_ending() {
        let (mut pool, mut rng, mut uploaded) = (Pool::default(), fastrand::Rng::with_seed(1), Vec::new());
        for tag in 0..500 {
            push(&mut pool, tag, 0.3 + rng.f32() * 0.1, 1);
            pool.advance(STEP);
            let tags = pool.entries[pool.gone..].iter().map(|entry| entry.tag as f32);
            assert!(tags.eq(pool.records().iter().map(|record| record.head.clock_and_seed / 8.0)));
            let first = pool.first_number() as usize;
            if let Some(kept) = pool.take_changes() {
                uploaded.resize(first + kept, Record::default());
                uploaded.extend_from_slice(&pool.records()[kept..]);
            }
            assert_eq!(uploaded[first..][..pool.records().len()], *pool.records());
        }
    }

    #[test]
    fn the_oldest_give_way_whole() {
        let mut pool = Pool::default();
        for (tag, weight) in [(1, 1), (1, 0), (2, 1), (3, 1)] {
            push(&mut pool, tag, 1.0, weight);
        }
        assert_eq!(pool.trim(2, 100), 1);
        assert_eq!(
            pool.records().iter().map(|record| record.head.clock_and_seed / 8.0).collect::<Vec<_>>(),
            [2.0, 3.0]
        );
    }
}

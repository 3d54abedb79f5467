//! Gives each number on one target its own slot, so that they stay legible, and merges quick hits.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::spawn::NumberSpawn;
use crate::hit::Caption;
use crate::time::Step;

/// The slots as column and row, nearest first. Rows are staggered, so that neighbours don't read as one number.
pub(crate) const SLOTS: [Vec2; 12] = [
    Vec2::new(0.0, 0.0),
    Vec2::new(0.5, -1.0),
    Vec2::new(-0.5, -1.0),
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, -2.0),
    Vec2::new(1.0, -2.0),
    Vec2::new(-1.0, -2.0),
    Vec2::new(0.5, -3.0),
    Vec2::new(-0.5, -3.0),
    Vec2::new(1.5, -1.0),
    Vec2::new(-1.5, -1.0),
];

/// A target's latest amount. A number from the same effect merges with it before the time `until`.
#[derive(Clone, Copy)]
struct Mergeable {
    effect: i64,
    until: f64,
    amount: f64,
    tag: u64,
    slot: usize,
}

/// The slots of one target, each with the time at which it is free again.
#[derive(Default)]
struct Board {
    taken_until: [f64; SLOTS.len()],
    last: Option<Mergeable>,
}

#[derive(Default)]
pub struct NumberSlots {
    /// By target, or by position for a hit on a point.
    boards: FxHashMap<(i64, i32), Board>,
    now: f64,
    next_sweep: f64,
}

impl NumberSlots {
    pub(crate) fn advance(&mut self, step: Step) {
        self.now += f64::from(step.real);
        if self.now >= self.next_sweep {
            self.next_sweep = self.now + 0.5;
            self.boards.retain(|_, board| board.taken_until.iter().any(|&until| until > self.now));
        }
    }

    pub(crate) fn clear(&mut self) {
        self.boards.clear();
    }

    /// Gives `spawn` the first free slot of its target, or else the one that frees soonest. Within `merge_time` of the
    /// same effect's previous number, `spawn` replaces that number and shows the sum.
    pub(crate) fn seat(&mut self, spawn: &mut NumberSpawn, effect: i64) {
        let point = spawn.launch.place.position.round().as_ivec3();
        let key = spawn
            .target
            .map_or((i64::from(point.x) << 32 | i64::from(point.z as u32), point.y), |node| (node.0, i32::MIN));
        let (board, now) = (self.boards.entry(key).or_default(), self.now);
        let until = &mut board.taken_until;
        let oldest = || (0..SLOTS.len()).min_by(|&a, &b| until[a].total_cmp(&until[b]));
        let mut slot = until.iter().position(|&until| until <= now).or_else(oldest).unwrap_or_default();
        if let Caption::Amount(amount) = &mut spawn.caption
            && spawn.number.merge_time > 0.0
        {
            if let Some(last) = board.last.filter(|last| last.effect == effect && now < last.until) {
                *amount += last.amount;
                (slot, spawn.replaces) = (last.slot, Some(last.tag));
            }
            let until = now + f64::from(spawn.number.merge_time.min(spawn.launch.life));
            board.last = Some(Mergeable { effect, until, amount: *amount, tag: spawn.launch.tag, slot });
        }
        until[slot] = now + f64::from(spawn.launch.life);
        spawn.slot = SLOTS[slot];
    }
}

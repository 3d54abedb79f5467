//! Remembers the plays that have a `key`, so that a rollback game that simulates a hit again gets no second play.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::ids::PlayId;

/// The real seconds for which a key is remembered. Rollback netcode goes back a second at most.
const REMEMBERED_FOR: f64 = 5.0;

/// With more keys than this, the oldest are forgotten early.
const MOST_KEYS: usize = 16_384;

/// The number for a key's text. It is the FNV-1a hash, which is the same on every peer.
pub fn key_of(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[derive(Default)]
pub struct Keys {
    plays: FxHashMap<u64, PlayId>,
    keys: FxHashMap<PlayId, u64>,
    /// Each play with the time of its call, oldest first.
    order: VecDeque<(PlayId, f64)>,
    now: f64,
}

impl Keys {
    pub fn play_of(&self, key: u64) -> Option<PlayId> {
        self.plays.get(&key).copied()
    }

    pub(super) fn remember(&mut self, key: u64, play: PlayId) {
        if self.order.len() == MOST_KEYS {
            self.forget_oldest();
        }
        self.plays.insert(key, play);
        self.keys.insert(play, key);
        self.order.push_back((play, self.now));
    }

    /// Lets the key of `play` start a new play. A hit that was rolled back may come true after all.
    pub fn forget(&mut self, play: PlayId) {
        self.keys.remove(&play).map(|key| self.plays.remove(&key));
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.now += f64::from(seconds);
        while self.order.front().is_some_and(|(_, called)| self.now - called > REMEMBERED_FOR) {
            self.forget_oldest();
        }
    }

    fn forget_oldest(&mut self) {
        self.order.pop_front().into_iter().for_each(|(play, _)| self.forget(play));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_forgotten_in_time_and_memory_stays_flat() {
        let mut keys = Keys::default();
        (0..3 * MOST_KEYS as u64).for_each(|key| keys.remember(key, PlayId(key as i64)));
        assert_eq!([keys.plays.len(), keys.keys.len(), keys.order.len()], [MOST_KEYS; 3]);
        let newest = [4.9, 0.2].map(|seconds| (keys.advance(seconds), keys.play_of(3 * MOST_KEYS as u64 - 1)).1);
        assert!(matches!(newest, [Some(_), None]) && keys.keys.is_empty());
        assert_eq!(key_of("a"), 0xaf63_dc4c_8601_ec8c);
    }
}

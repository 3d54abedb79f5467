//! The numbers that move with their targets.

use impact_core::glam::Vec3;
use impact_core::ids::PlayId;
use rustc_hash::FxHashMap;

use crate::scene::known::Known;
use crate::scene::tracked::Tracked;

/// The target that one number follows.
struct Follower {
    play: PlayId,
    target: Tracked,
    /// The target's position when the number was last moved.
    followed_to: Vec3,
    /// How far the target has moved between the last two calls of `follow`.
    shift: Vec3,
}

/// The followers, by the tag of their number.
#[derive(Default)]
pub struct Followers(FxHashMap<u64, Follower>);

impl Followers {
    pub fn add(&mut self, tag: u64, play: PlayId, target: &Known) {
        let target = Tracked::new(target.clone());
        if let Some(followed_to) = position(&target, false) {
            self.0.insert(tag, Follower { play, target, followed_to, shift: Vec3::ZERO });
        }
    }

    pub fn retain(&mut self, is_playing: impl Fn(PlayId) -> bool) {
        self.0.retain(|_, follower| is_playing(follower.play));
    }

    pub fn note_physics_tick(&mut self) {
        self.0.values_mut().for_each(|follower| follower.target.note_physics_tick());
    }

    /// Finds how far each target has moved since the last call. Returns whether any target has moved.
    pub fn follow(&mut self, is_interpolating: bool) -> bool {
        for follower in self.0.values_mut() {
            let now = position(&follower.target, is_interpolating).unwrap_or(follower.followed_to);

            follower.shift = now - std::mem::replace(&mut follower.followed_to, now);
        }
        self.0.values().any(|follower| follower.shift != Vec3::ZERO)
    }

    pub fn shift(&self, tag: u64) -> Option<Vec3> {
        self.0.get(&tag).map(|follower| follower.shift)
    }
}

/// The target's global position. `None` for a target that is gone, whose number then stays where it is.
fn position(target: &Tracked, is_interpolating: bool) -> Option<Vec3> {
    Some(target.transform(is_interpolating)?.translation.into())
}

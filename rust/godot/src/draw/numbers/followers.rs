//! The numbers that move with their targets.

use godot::classes::Engine;
use godot::obj::Singleton;
use impact_core::glam::Vec3;
use impact_core::ids::PlayId;
use rustc_hash::FxHashMap;

use crate::convert::{vec2, vec3};
use crate::direct;
use crate::scene::known::Known;

/// The target that one number follows.
struct Follower {
    play: PlayId,
    target: Known,
    /// The target's position when the number was last moved.
    followed_to: Vec3,
    /// The target's position before the last physics tick.
    before_tick: Vec3,
    /// How far the target has moved between the last two calls of `follow`.
    shift: Vec3,
}

/// The followers, by the tag of their number.
#[derive(Default)]
pub struct Followers(FxHashMap<u64, Follower>);

impl Followers {
    pub fn add(&mut self, tag: u64, play: PlayId, target: &Known) {
        if let Some(at) = position(target, false) {
            self.0.insert(
                tag,
                Follower { play, target: target.clone(), followed_to: at, before_tick: at, shift: Vec3::ZERO },
            );
        }
    }

    pub fn retain(&mut self, is_playing: impl Fn(PlayId) -> bool) {
        self.0.retain(|_, follower| is_playing(follower.play));
    }

    /// Stores each target's position before a physics tick. The engine doesn't expose where it draws an interpolated 2D
    /// node, so `follow` computes that from these positions.
    pub fn note_physics_tick(&mut self) {
        for follower in self.0.values_mut() {
            follower.before_tick = position(&follower.target, false).unwrap_or(follower.before_tick);
        }
    }

    /// Finds how far each target has moved since the last call. Returns whether any target has moved.
    pub fn follow(&mut self, is_interpolating: bool) -> bool {
        for follower in self.0.values_mut() {
            let mut now = position(&follower.target, is_interpolating).unwrap_or(follower.followed_to);
            if let Known::Item(known) = &follower.target
                && is_interpolating
                && known.item.is_instance_valid()
                && known.item.is_physics_interpolated()
            {
                now = follower.before_tick.lerp(now, Engine::singleton().get_physics_interpolation_fraction() as f32);
            }
            follower.shift = now - std::mem::replace(&mut follower.followed_to, now);
        }
        self.0.values().any(|follower| follower.shift != Vec3::ZERO)
    }

    pub fn shift(&self, tag: u64) -> Option<Vec3> {
        self.0.get(&tag).map(|follower| follower.shift)
    }
}

/// The target's global position. `None` for a target that is gone, whose number then stays where it is.
fn position(target: &Known, is_interpolating: bool) -> Option<Vec3> {
    let position = match target {
        Known::Item(known) => vec2(direct::place_of_item(&known.item)?.0.origin).extend(0.0),
        Known::Spatial(known) => vec3(direct::read_spatial(&known.spatial, is_interpolating)?.transform.origin),
        Known::Window(_) => return None,
    };
    position.is_finite().then_some(position)
}

//! Lowers the pitch of all sound with a slow motion.
//!
//! The audio thread reads the playback speed at any time, so Impact's value has to stay in the engine meanwhile.

use std::collections::VecDeque;

use godot::classes::AudioServer;
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::slowings::Slowing;
use rustc_hash::FxHashMap;

use super::spare::REAL_TIME_GROUP;
use crate::convert::{id_of, node_of, with_descendants};

/// Below this, sound is only a rumble.
const SLOWEST: f32 = 0.1;

/// How many of its own values an [`Overlaid`] recognises.
const REMEMBERED: usize = 256;

/// A value of the game's that Impact multiplies, while the game may still read and write it.
#[derive(Default)]
struct Overlaid {
    /// The values that Impact has written, newest first, each with the game's own at that time.
    written: VecDeque<(f32, f32)>,
}

impl Overlaid {
    /// The value to write, given the `present` one. A value that Impact has written stands for the game's own, also if
    /// the game has saved it and puts it back. Any other is the game's new value.
    fn next(&mut self, present: f32, factor: f32) -> f32 {
        let own = self.written.iter().find(|(written, _)| *written == present).map_or(present, |(_, own)| *own);
        // The odd factor keeps Impact's values apart from the round ones that a game sets.
        let next = if factor == 1.0 { own } else { own * factor * 1.000_013 };
        if factor != 1.0 && self.written.front() != Some(&(next, own)) {
            self.written.truncate(REMEMBERED);
            self.written.push_front((next, own));
        }
        next
    }
}

#[derive(Default)]
pub struct SoundSpeed {
    speed: Overlaid,
    is_lowered: bool,
    /// The `pitch_scale` of each player that is left out. It is raised as much as the speed is lowered.
    left_out: FxHashMap<NodeId, Overlaid>,
}

impl SoundSpeed {
    pub fn is_idle(&self) -> bool {
        !self.is_lowered
    }

    pub fn apply(&mut self, slowings: &[Slowing], tree: &Gd<SceneTree>) {
        let factor = slowings.iter().map(|slowing| slowing.sound_speed).fold(1.0, f32::min).max(SLOWEST);
        if !std::mem::replace(&mut self.is_lowered, factor < 1.0) && !self.is_lowered {
            return;
        }
        let mut server = AudioServer::singleton();
        let speed = self.speed.next(server.get_playback_speed_scale(), factor);
        server.set_playback_speed_scale(speed);
        let in_group = tree.get_nodes_in_group(REAL_TIME_GROUP);
        let nodes = in_group.iter_shared().filter(|_| self.is_lowered).flat_map(|node| with_descendants(&node));
        let players: Vec<_> = nodes.filter(is_player).map(|node| id_of(&node)).collect();
        players.iter().for_each(|&id| _ = self.left_out.entry(id).or_default());
        self.left_out.retain(|id, pitch| {
            if let Some(mut player) = node_of::<Node>(*id) {
                let present = player.get("pitch_scale").try_to().unwrap_or(1.0);
                player.set(
                    "pitch_scale",
                    &pitch.next(present, if players.contains(id) { factor.recip() } else { 1.0 }).to_variant(),
                );
            }
            players.contains(id)
        });
    }
}

fn is_player(node: &Gd<Node>) -> bool {
    ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"].iter().any(|&class| node.is_class(class))
}

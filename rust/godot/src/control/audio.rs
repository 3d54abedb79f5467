//! Plays sounds on a fixed pool of players.

use std::time::{Duration, Instant};

use godot::classes::node::ProcessMode;
use godot::classes::{AudioServer, AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D};
use godot::global::linear_to_db;
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::totals::{SoundOrigin, Voice};

use crate::convert::{inverse, node_of, vector2, vector3};
use crate::effects::output::sound::SoundAsset;
use crate::handles;
use crate::project::Project;
use crate::report::warn;
use crate::scene::views::size_of;

/// The number of players for each kind of origin. When all are busy, the oldest sound is cut off.
const VOICES: usize = 24;

/// The distance from the view's centre at which a positional sound falls silent, in view heights.
const EARSHOT: f32 = 3.0;

/// Longer than any audio driver takes from one mix to the next.
const LONGEST_MIX: Duration = Duration::from_millis(250);

/// One pooled audio player, and the sound that it is playing.
struct Channel {
    /// An AudioStreamPlayer, or its 2D or 3D form. They share property names, but no base class that has them.
    player: Gd<Node>,
    voice: Option<Voice>,
    /// The serial number of the sound's start, for finding the oldest.
    started: u64,
    /// Whether this frame's totals still have the sound.
    heard: bool,
}

#[derive(Default)]
pub struct Audio {
    pools: [Vec<Channel>; 3],
    starts: u64,
    last_stop: Option<Instant>,
}

impl Audio {
    pub fn is_idle(&self) -> bool {
        self.pools.iter().flatten().all(|channel| channel.voice.is_none())
    }

    /// Blocks until the audio thread has released the stopped sounds, which it does at its next mix. A game that quits
    /// before that logs a leak.
    pub fn wait_for_mix(&self) {
        let Some(stop) = self.last_stop.filter(|_| !cfg!(target_family = "wasm")) else { return };
        let mut server = AudioServer::singleton();
        while stop.elapsed() < LONGEST_MIX && stop.elapsed().as_secs_f64() < server.get_time_since_last_mix() {
            std::thread::sleep(Duration::from_millis(1));
        }
        // The next mix has begun, and holds the lock until it ends.
        server.lock();
        server.unlock();
    }

    /// Starts, updates and stops players to match this frame's `voices`. New players are added under `parent`.
    pub fn apply(&mut self, voices: &[Voice], parent: Option<NodeId>, project: &Project) {
        if voices.is_empty() && self.is_idle() {
            return;
        }
        // A game may free every audio player that it finds.
        self.pools.iter_mut().for_each(|pool| pool.retain(|channel| channel.player.is_instance_valid()));
        for channel in self.pools.iter_mut().flatten() {
            channel.heard = channel.voice.as_ref().is_some_and(|own| voices.iter().any(|voice| voice.id == own.id));
            if !channel.heard && channel.voice.take().is_some() {
                channel.player.call("stop", &[]);
                self.last_stop = Some(Instant::now());
            }
        }
        for voice in voices {
            let asset = handles::open(&voice.sound);
            if voice.is_built_in() && !project.builtin_sounds {
                continue;
            }
            let pool = &mut self.pools[match voice.origin {
                SoundOrigin::Everywhere => 0,
                SoundOrigin::OnScreen(_) => 1,
                SoundOrigin::InWorld(_) => 2,
            }];
            pool.extend((pool.len()..VOICES).filter_map(|_| Channel::new(parent?, voice.origin)));
            // A game that listens for new nodes may have freed them.
            pool.retain(|channel| channel.player.is_instance_valid());
            if let Some(channel) = pool.iter_mut().find(|one| one.voice.as_ref().is_some_and(|own| own.id == voice.id))
            {
                channel.update(voice, asset);
            } else if voice.starts
                && let Some(channel) =
                    pool.iter_mut().filter(|one| one.gives_way(asset)).min_by_key(|one| (one.heard, one.started))
            {
                self.starts += 1;
                channel.start(voice, asset, &bus(asset, project), self.starts);
            }
        }
    }
}

impl Channel {
    fn new(parent: NodeId, origin: SoundOrigin) -> Option<Self> {
        let mut parent = node_of::<Node>(parent)?;
        let mut player: Gd<Node> = match origin {
            SoundOrigin::Everywhere => AudioStreamPlayer::new_alloc().upcast(),
            SoundOrigin::OnScreen(_) => AudioStreamPlayer2D::new_alloc().upcast(),
            SoundOrigin::InWorld(_) => AudioStreamPlayer3D::new_alloc().upcast(),
        };
        player.set_process_mode(ProcessMode::ALWAYS);
        parent.add_child(&player);
        Some(Self { player, voice: None, started: 0, heard: false })
    }

    /// Whether the sound `to` may take this player. A loop never loses its player. It also never takes a busy one,
    /// because it asks again on each frame.
    fn gives_way(&self, to: &SoundAsset) -> bool {
        self.voice.as_ref().is_none_or(|own| !to.looping && !handles::open(&own.sound).looping)
    }

    fn start(&mut self, voice: &Voice, asset: &SoundAsset, bus: &StringName, serial: u64) {
        (self.voice, self.started, self.heard) = (None, serial, true);
        self.player.set("stream", &handles::open(&voice.stream).to_variant());
        self.player.set("bus", &bus.to_variant());
        self.player.set("pitch_scale", &voice.pitch.to_variant());
        self.update(voice, asset);
    }

    fn update(&mut self, voice: &Voice, asset: &SoundAsset) {
        let last = self.voice.replace(voice.clone());
        if last.as_ref().is_none_or(|last| last.volume != voice.volume) {
            self.player.set("volume_db", &linear_to_db(voice.volume.max(1e-4).into()).to_variant());
        }
        match voice.origin {
            SoundOrigin::Everywhere => {}
            SoundOrigin::OnScreen(focus) => self.place(vector2(focus)),
            SoundOrigin::InWorld(position) => {
                self.player.set("position", &vector3(position).to_variant());
                // Near the listener, the engine raises any sound to `max_db`.
                let volume = self.player.get("volume_db");
                self.player.set("max_db", &volume);
            }
        }
        if last.as_ref().is_some_and(|last| last.held != voice.held) {
            self.player.set("stream_paused", &voice.held.to_variant());
        }
        if last.is_none() || (asset.looping && !voice.held && !self.player.get("playing").booleanize()) {
            self.player.call("play", &[]);
        }
    }

    /// Positions a 2D player by the hit's screen position, `focus`. The hit's own position may be in a SubViewport that
    /// has no listener.
    fn place(&mut self, focus: Vector2) {
        let Ok(mut player) = self.player.clone().try_cast::<AudioStreamPlayer2D>() else { return };
        let Some(viewport) = player.get_viewport() else { return };
        let (size, to_world) =
            (size_of(&viewport), inverse(viewport.get_canvas_transform()).unwrap_or(Transform2D::IDENTITY));
        player.set_global_position(to_world * (size / 2.0 + focus * size.y));
        player.set_max_distance((to_world.b.length() * size.y * EARSHOT).max(1.0));
    }
}

/// The bus for a sound: its own, or else the project's. A missing bus gives a warning and Master.
fn bus(asset: &SoundAsset, project: &Project) -> StringName {
    let name = if asset.bus.is_empty() { &project.bus } else { &asset.bus };
    if AudioServer::singleton().get_bus_index(name) >= 0 {
        return name.clone();
    }
    warn!("there is no audio bus \"{name}\", so the sound plays on Master. Add the bus, or correct the name.");
    StringName::from("Master")
}

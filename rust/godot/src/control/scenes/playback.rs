//! Starts a spawned scene, and tells when it has played to its end.

use godot::classes::animation::LoopMode;
use godot::classes::{Animation, AnimationPlayer, SpriteFrames, Timer, Tween};
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashSet;

use crate::convert::{id_of, node_of, object_in, with_descendants};
use crate::scene::scripts::mentions;

/// How long to wait for a scene whose script calls `queue_free`, in game seconds. The script may never get to that
/// call.
const LONGEST_WAIT_FOR_SCRIPT: f64 = 10.0;

pub struct Playback {
    root: NodeId,
    /// The game seconds that the scene is known to need still.
    seconds_left: f64,
    /// The tweens that the scene's scripts created as it entered the tree.
    tweens: Vec<Gd<Tween>>,
}

impl Playback {
    /// Starts the animation, the particles and the animated sprites that the scene doesn't start by itself.
    /// The tree had `tweens_before` tweens before the scene entered it.
    pub fn start(root: &Gd<Node>, tweens_before: usize) -> Self {
        let tweens = root.get_tree_or_null().map(|tree| tree.get_processed_tweens()).unwrap_or_default();
        let tweens = tweens.iter_shared().skip(tweens_before).collect();
        let nodes = with_descendants(root);
        let has_word = |node: &Gd<Node>, words: &[&str]| {
            node.get_script().and_then(|script| mentions(&script, words)) == Some(true)
        };
        let seconds_left = if has_word(root, &["queue_free"]) { LONGEST_WAIT_FOR_SCRIPT } else { 0.0 };
        let playback = Self { root: id_of(root), seconds_left, tweens };
        // A script that mentions both starting particles and waiting probably starts them later by itself.
        let has_scripted_particles = nodes.iter().any(|node| {
            has_word(node, &["emitting", "restart"]) && has_word(node, &["timeout", "tween", "animation_finished"])
        });
        let players: Vec<_> = nodes.iter().filter_map(|node| node.clone().try_cast::<AnimationPlayer>().ok()).collect();
        let started: FxHashSet<NodeId> = players.iter().flat_map(nodes_started_by).collect();
        // An animation's first keys may free any node.
        for mut node in nodes.into_iter().filter(|node| node.is_instance_valid() && !started.contains(&id_of(node))) {
            if is_particles(&node) && !has_scripted_particles {
                node.call("restart", &[]);
            } else if is_animated_sprite(&node) && node.get("sprite_frames").booleanize() {
                node.call("play", &[]);
            } else if let Ok(mut player) = node.try_cast::<AnimationPlayer>()
                && let Some(name) = animation_to_play(&player).filter(|_| !player.is_playing())
            {
                player.play_ex().name(&name).done();
                player.advance(0.0);
            }
        }
        playback
    }

    /// Whether the scene is still playing. Looping animations, sounds and particles don't count. Call it once a frame.
    pub fn goes_on(&mut self) -> bool {
        let Some(root) = node_of::<Node>(self.root).filter(|root| root.is_inside_tree()) else { return false };
        self.seconds_left -= if root.can_process() { root.get_process_delta_time() } else { 0.0 };
        let nodes = with_descendants(&root);
        let is_tweened =
            self.tweens.iter().any(|tween| tween.is_valid() && tween.is_running() && tween.get_loops_left() >= 0);
        let is_running = is_tweened || nodes.iter().any(runs_to_an_end);
        for node in nodes.iter().filter(|node| is_particles(node) && node.get("emitting").booleanize()) {
            let number = |name: &str| node.get(name).try_to::<f64>().unwrap_or(0.0);
            // A one-shot emitter reports `emitting` for one lifetime, and its last particle may start at the end of
            // that.
            let (is_one_shot, life) =
                (node.get("one_shot").booleanize(), number("lifetime") / number("speed_scale").max(0.1));
            if is_one_shot || is_running {
                let late = if is_one_shot { 1.0 - number("explosiveness") } else { 1.0 };
                self.seconds_left = self.seconds_left.max(life * late + 1e-3);
            }
        }
        is_running || self.seconds_left > 0.0
    }
}

/// Whether `node` is running an animation, a timer or a sound that doesn't loop.
fn runs_to_an_end(node: &Gd<Node>) -> bool {
    let is_playing = || node.clone().call("is_playing", &[]).booleanize();
    match_class! { node.clone(),
        player @ AnimationPlayer => {
            let ends = |animation: Gd<Animation>| animation.get_loop_mode() == LoopMode::NONE;
            player.is_playing() && player.get_playing_speed() != 0.0 && animation_of(&player, &player.get("current_animation").to_string()).is_some_and(ends)
        },
        timer @ Timer => timer.is_one_shot() && !timer.is_stopped(),
        _ => if is_animated_sprite(node) {
            let (frames, name) = (object_in::<SpriteFrames>(&node.get("sprite_frames")), node.get("animation").to_string());
            is_playing() && frames.is_some_and(|frames| frames.has_animation(&name) && !frames.get_animation_loop(&name))
        } else if node.get_class().begins_with("AudioStreamPlayer") {
            let ends = |mut stream: Gd<Object>| {
                !stream.get("loop").booleanize() && !stream.get("loop_mode").booleanize() && stream.call("get_length", &[]).booleanize()
            };
            is_playing() && object_in::<Object>(&node.get("stream")).is_some_and(ends)
        } else {
            false
        },
    }
}

/// The name of the animation that is playing, or else of the first one other than RESET.
fn animation_to_play(player: &Gd<AnimationPlayer>) -> Option<String> {
    let playing = Some(player.get("current_animation").to_string()).filter(|name| !name.is_empty());
    playing
        .or_else(|| player.get_animation_list().as_slice().iter().map(GString::to_string).find(|name| name != "RESET"))
}

fn animation_of(player: &Gd<AnimationPlayer>, name: &str) -> Option<Gd<Animation>> {
    player.has_animation(name).then(|| player.get_animation(name))?
}

/// The nodes that the player's animation turns on, calls or steps through.
fn nodes_started_by(player: &Gd<AnimationPlayer>) -> Vec<NodeId> {
    let animation = animation_to_play(player).and_then(|name| animation_of(player, &name));
    let Some((animation, base)) = animation.zip(player.get_node_or_null(&player.get_root_node())) else {
        return Vec::new();
    };
    let paths = (0..animation.get_track_count()).map(|track| animation.track_get_path(track).to_string());
    let started = paths.filter_map(|path| {
        let (node, property) = path.split_once(':').unwrap_or((&path, ""));
        ["", "emitting", "frame"].contains(&property).then(|| base.get_node_or_null(node))?
    });
    started.filter(|node| node != &player.clone().upcast()).map(|node| id_of(&node)).collect()
}

fn is_particles(node: &Gd<Node>) -> bool {
    node.get_class().contains("PUParticles") && node.has_method("restart")
}

fn is_animated_sprite(node: &Gd<Node>) -> bool {
    node.get_class().begins_with("AnimatedSprite")
}

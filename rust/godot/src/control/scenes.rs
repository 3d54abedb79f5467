//! Shows the game's own scenes for as long as their effects last.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{AnimationPlayer, CanvasItem, Control};
use godot::prelude::*;
use impact_core::effects::game::ShownScene;
use impact_core::effects::group::PlayOn;
use impact_core::ids::NodeId;
use impact_core::play::Hit;
use impact_core::runner::Aimer;
use rustc_hash::FxHashSet;

use crate::convert::{id_of, inverse, inverse_3d, node_of, vector2, vector3};
use crate::direct::is_alive;
use crate::effects::game::spawn::{SceneAsset, check_space};
use crate::request::Request;

/// How many instances wait for their next use, of all scenes together.
const MAX_POOLED: usize = 64;

/// A scene of only these, with no script and no group, keeps nothing that a restart doesn't set.
const REUSABLE: [&str; 8] =
    ["Particles", "Sprite", "MeshInstance", "Light", "AnimationPlayer", "AudioStreamPlayer", "Decal", "Polygon2D"];

/// What the totals ask for, with the viewport or CanvasLayer to put a new one under.
pub struct WantedScene {
    pub shown: ShownScene,
    pub parent: Option<NodeId>,
}

impl WantedScene {
    /// An attached scene may start long after its call, and belongs where its target is by then.
    pub fn follow_target(&mut self, aimer: &mut dyn Aimer) {
        let attaches = self.shown.scene.downcast_ref::<SceneAsset>().is_some_and(|asset| asset.attaches);
        if let Some((hit, _)) = self.shown.start.as_mut().filter(|_| attaches) {
            hit.place = aimer.aim(hit, &PlayOn::Target).and_then(|(now, _)| now.place).or(hit.place);
        }
    }
}

struct Instance {
    run: u64,
    scene: NodeId,
    node: NodeId,
    /// For one that can be used again: its parent, and the transform that its scene gives it.
    reuse: Option<(NodeId, Variant)>,
}

/// Both are oldest first. A pooled one stays in the tree, hidden and disabled.
#[derive(Default)]
pub struct Scenes {
    live: Vec<Instance>,
    pooled: Vec<Instance>,
}

impl Scenes {
    pub fn apply(&mut self, wanted: &[WantedScene]) {
        if !self.live.is_empty() {
            let runs: FxHashSet<u64> = wanted.iter().map(|wanted| wanted.shown.id).collect();
            let ended: Vec<_> = self.live.extract_if(.., |instance| !runs.contains(&instance.run)).collect();
            ended.into_iter().for_each(|instance| self.retire(instance));
        }
        for WantedScene { shown, parent } in wanted {
            if let Some(((hit, _), asset)) = shown.start.as_ref().zip(shown.scene.downcast_ref::<SceneAsset>())
                && let Err(fault) = self.start(shown.id, asset, hit, *parent)
            {
                Request::report(&hit.request, "ImpactSpawn", &fault);
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.live.is_empty()
    }

    pub fn clear(&mut self) {
        self.live.drain(..).chain(self.pooled.drain(..)).for_each(Instance::free);
    }

    fn start(&mut self, run: u64, asset: &SceneAsset, hit: &Hit, parent: Option<NodeId>) -> Result<(), String> {
        let (packed, attached) = (asset.scene()?, hit.target.filter(|&target| asset.attaches && is_alive(target)));
        let (scene, Some(parent)) = (id_of(packed), attached.or(parent)) else { return Ok(()) };
        let of_scene = || self.live.iter().enumerate().filter(|(_, instance)| instance.scene == scene);
        if let Some((oldest, _)) = of_scene().next().filter(|_| of_scene().count() >= asset.max_instances) {
            let oldest = self.live.remove(oldest);
            self.retire(oldest);
        }
        self.pooled.retain(|instance| is_alive(instance.node));
        let fits = |one: &Instance| one.scene == scene && one.reuse.as_ref().is_some_and(|(own, _)| *own == parent);
        let pooled = self.pooled.iter().position(fits).map(|index| self.pooled.remove(index));
        let is_reused = pooled.is_some();
        let instance = match pooled {
            Some(instance) => Instance { run, ..instance },
            None => {
                let node = packed.instantiate().ok_or("its scene can't be made. The error above has the cause")?;
                check_space(&StringName::from(&node.get_class()), hit.is_3d()).inspect_err(|_| node.clone().free())?;
                let reuse = (attached.is_none() && is_reusable(&node)).then(|| (parent, node.get("transform")));
                Instance { run, scene, node: id_of(&node), reuse }
            }
        };
        let Some((mut node, mut parent)) = node_of::<Node>(instance.node).zip(node_of::<Node>(parent)) else {
            instance.free();
            return Ok(());
        };
        if let Some((_, transform)) = &instance.reuse {
            node.set("transform", transform);
            node.set("visible", &true.to_variant());
            node.set_process_mode(ProcessMode::INHERIT);
        }
        place(&node, &parent, hit, asset.turns);
        if hit.ignore_pause {
            node.set_process_mode(ProcessMode::ALWAYS);
        }
        let id = instance.node;
        self.live.push(instance);
        if !is_reused {
            // The game's loops over its nodes' children don't see an internal one.
            parent.add_child_ex(&node).internal(InternalMode::BACK).done();
        }
        node_of(id).into_iter().for_each(|node| restart(node, is_reused));
        Ok(())
    }

    fn retire(&mut self, instance: Instance) {
        let Some(mut node) = node_of::<Node>(instance.node).filter(|_| instance.reuse.is_some()) else {
            return instance.free();
        };
        node.set("visible", &false.to_variant());
        node.set_process_mode(ProcessMode::DISABLED);
        self.pooled.push(instance);
        self.pooled.drain(..self.pooled.len().saturating_sub(MAX_POOLED)).for_each(Instance::free);
    }
}

impl Instance {
    fn free(self) {
        node_of::<Node>(self.node).into_iter().for_each(|mut node| node.queue_free());
    }
}

fn with_descendants(node: &Gd<Node>) -> Vec<Gd<Node>> {
    std::iter::once(node.clone()).chain(node.find_children_ex("*").owned(false).done().iter_shared()).collect()
}

fn is_reusable(root: &Gd<Node>) -> bool {
    let is_plain = |node: &Gd<Node>| {
        let class = node.get_class().to_string();
        let is_known =
            matches!(class.as_str(), "Node2D" | "Node3D") || REUSABLE.iter().any(|word| class.contains(word));
        is_known && node.get_script().is_none() && node.get_groups().iter_shared().all(|group| group.begins_with("_"))
    };
    (root.is_class("Node2D") || root.is_class("Node3D")) && with_descendants(root).iter().all(is_plain)
}

/// The scene's own transform stays, relative to the hit. Its x, or in 3D its -z, points along the blow.
fn place(node: &Gd<Node>, parent: &Gd<Node>, hit: &Hit, turns: bool) {
    let (point, way) = (hit.place.unwrap_or_default().position, if turns { hit.direction } else { Default::default() });
    let in_parent = || {
        let above = parent.clone().try_cast::<CanvasItem>().ok().and_then(|item| inverse(item.get_global_transform()));
        let has_way = way.x != 0.0 || way.y != 0.0;
        let angle = if has_way { way.truncate().to_angle() } else { 0.0 };
        let global = Transform2D::from_angle_origin(angle, vector2(point.truncate()));
        above.map_or(global, |above| {
            let local = above * global;
            Transform2D::from_angle_origin(if has_way { local.rotation() } else { 0.0 }, local.origin)
        })
    };
    match_class! { node.clone(),
        mut node @ Node2D => {
            let transform = in_parent() * node.get_transform();
            node.set_transform(transform);
        },
        mut control @ Control => {
            let corner = in_parent().origin - control.get_size() / 2.0;
            control.set_position(corner);
        },
        mut node @ Node3D => {
            let above = parent.clone().try_cast::<Node3D>().ok().and_then(|node| inverse_3d(node.get_global_transform()));
            let (above, mut transform) = (above.unwrap_or(Transform3D::IDENTITY), node.get_transform());
            if let Some(ahead) = (above.basis * vector3(way)).try_normalized() {
                let up = if ahead.y.abs() < 0.99 { Vector3::UP } else { Vector3::BACK };
                let right = ahead.cross(up).normalized();
                transform = Transform3D::from_cols(right, right.cross(ahead), -ahead, Vector3::ZERO) * transform;
            }
            node.set_transform(transform.translated(above * vector3(point)));
        },
        _ => {},
    }
}

/// Starts its particles and animations. One that is `is_reused` gets no `_ready` to start its sounds.
fn restart(mut root: Gd<Node>, is_reused: bool) {
    root.reset_physics_interpolation();
    for mut node in with_descendants(&root) {
        if !node.is_instance_valid() {
            continue;
        }
        let class = node.get_class().to_string();
        if class.contains("PUParticles") && node.has_method("restart") {
            node.call("restart", &[]);
        } else if class.starts_with("AnimatedSprite") && node.get("sprite_frames").booleanize() {
            node.call("stop", &[]);
            node.call("play", &[]);
        } else if class.starts_with("AudioStreamPlayer") && is_reused && node.get("autoplay").booleanize() {
            node.call("play", &[]);
        } else if let Ok(mut player) = node.try_cast::<AnimationPlayer>()
            && (is_reused || !player.is_playing())
        {
            let own = Some(player.get("autoplay").to_string()).filter(|name| !name.is_empty());
            let first =
                || player.get_animation_list().as_slice().iter().map(GString::to_string).find(|name| name != "RESET");
            if let Some(name) = own.or_else(first) {
                player.stop();
                player.play_ex().name(&name).done();
                player.advance(0.0);
            }
        }
    }
}

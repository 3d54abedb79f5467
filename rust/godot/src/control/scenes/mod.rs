//! Shows the game's own scenes for as long as their effects last.

mod playback;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use impact_core::effect::PlayOn;
use impact_core::hit::Hit;
use impact_core::ids::NodeId;
use impact_core::runner::Aimer;
use impact_core::totals::ShownScene;
use rustc_hash::FxHashSet;

use crate::convert::{id_of, inverse, inverse_3d, node_of, vector2, vector3};
use crate::direct::is_alive;
use crate::effects::game::spawn::{SceneAsset, check_space};
use crate::handles;
use crate::request::Request;
use crate::scene::scripts::mentions;
use playback::Playback;

/// The classes that mark a scene as a level. The search for them goes `TERRAIN_DEPTH` levels down, through the first
/// `TERRAIN_BREADTH` children of each node.
const TERRAIN: [&str; 7] = [
    "TileMapLayer",
    "TileMap",
    "GridMap",
    "WorldEnvironment",
    "DirectionalLight3D",
    "NavigationRegion2D",
    "NavigationRegion3D",
];
const TERRAIN_DEPTH: u32 = 2;
const TERRAIN_BREADTH: usize = 16;

/// A scene that the totals ask for. `parent` is the viewport or CanvasLayer for a scene that starts on this frame.
pub struct WantedScene {
    pub shown: ShownScene,
    pub parent: Option<NodeId>,
}

impl WantedScene {
    /// Moves a new scene's hit to its anchor. For an attached scene that is on the target as it is now, because the
    /// scene may start long after its call.
    pub fn move_to_anchor(&mut self, aimer: &mut dyn Aimer) {
        let attaches = handles::open(&self.shown.scene).attaches;
        let Some((hit, _)) = &mut self.shown.start else { return };
        let now = attaches.then(|| aimer.aim(hit, &PlayOn::Target)).flatten().filter(|(now, _)| now.place.is_some());
        hit.place = Some(now.as_ref().map_or(&**hit, |(now, _)| now).place_at(self.shown.anchor, self.shown.id));
    }
}

struct Instance {
    run: u64,
    scene: NodeId,
    node: NodeId,
    /// `None` for a scene that is freed when its effect's duration is over.
    playback: Option<Playback>,
}

#[derive(Default)]
pub struct Scenes {
    /// Oldest first.
    live: Vec<Instance>,
}

impl Scenes {
    pub fn apply(&mut self, wanted: &[WantedScene]) {
        if !self.live.is_empty() {
            let runs: FxHashSet<u64> = wanted.iter().map(|wanted| wanted.shown.id).collect();
            self.live.extract_if(.., |instance| !runs.contains(&instance.run)).for_each(Instance::free);
        }
        for WantedScene { shown, parent } in wanted {
            if let Some((hit, _)) = &shown.start
                && let Err(fault) = self.start(shown.id, handles::open(&shown.scene), hit, *parent)
            {
                Request::report(&hit.request, "ImpactSpawn", &fault);
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.live.is_empty()
    }

    /// The ids of the runs whose scenes are still playing. Call it once a frame.
    pub fn unfinished(&mut self) -> FxHashSet<u64> {
        self.live.iter_mut().filter_map(|one| one.playback.as_mut()?.goes_on().then_some(one.run)).collect()
    }

    /// Instantiates a scene at the hit, and starts it. At `max_instances`, the oldest instance is freed first.
    fn start(&mut self, run: u64, asset: &SceneAsset, hit: &Hit, parent: Option<NodeId>) -> Result<(), String> {
        let (packed, attached) = (asset.scene()?, hit.target.filter(|&target| asset.attaches && is_alive(target)));
        let (scene, Some(parent)) = (id_of(packed), attached.or(parent)) else { return Ok(()) };
        let of_scene = || self.live.iter().enumerate().filter(|(_, instance)| instance.scene == scene);
        if let Some((oldest, _)) = of_scene().next().filter(|_| of_scene().count() >= asset.max_instances) {
            self.live.remove(oldest).free();
        }
        let mut node = packed.instantiate().ok_or("its scene can't be made. The error above has the cause")?;
        check_space(&StringName::from(&node.get_class()), hit.is_3d()).inspect_err(|_| node.clone().free())?;
        let Some(mut parent) = node_of::<Node>(parent) else {
            node.free();
            return Ok(());
        };
        place(&node, &parent, hit, asset.turns);
        if attached.is_none()
            && let Some(level) = level_in(&parent, hit)
        {
            // As a top-level node, the scene is positioned and sorted as if it had no parent.
            node.set("top_level", &true.to_variant());
            parent = level;
        }
        if hit.ignore_pause {
            node.set_process_mode(ProcessMode::ALWAYS);
        }
        let id = id_of(&node);
        // An internal child is hidden from the game's loops over children. Its added siblings would be too, so a scene
        // that adds any isn't made internal.
        let adds_siblings = node.get_script().and_then(|script| mentions(&script, &["add_sibling"])) == Some(true);
        let tweens_before = parent.get_tree_or_null().map_or(0, |tree| tree.get_processed_tweens().len());
        parent
            .add_child_ex(&node)
            .internal(if adds_siblings { InternalMode::DISABLED } else { InternalMode::BACK })
            .done();
        let playback = node_of::<Node>(id).map(|mut node| {
            node.reset_physics_interpolation();
            Playback::start(&node, tweens_before)
        });
        self.live.push(Instance { run, scene, node: id, playback: playback.filter(|_| asset.waits_for_end) });
        Ok(())
    }
}

impl Instance {
    fn free(self) {
        node_of::<Node>(self.node).into_iter().for_each(|mut node| node.queue_free());
    }
}

/// Finds the level under `viewport` that the hit is in. Nodes that a spawned scene adds to its parent are then freed
/// with that level.
///
/// The level is the innermost scene around the target that is at the origin and has terrain, or else the outermost
/// node. The origin alone isn't enough: an actor's scene may be there too, and a spawned scene must outlast the actor.
fn level_in(viewport: &Gd<Node>, hit: &Hit) -> Option<Gd<Node>> {
    let is_shown_there = |node: &Gd<Node>| {
        let layer = node.clone().try_cast::<CanvasItem>().ok().and_then(|item| item.get_canvas_layer_node());
        node.get_viewport().is_some_and(|own| id_of(&own) == id_of(viewport))
            && layer.is_none()
            && !node.is_class("CanvasLayer")
    };
    let is_level = |node: &Gd<Node>| {
        let place = node.get("global_transform");
        !node.get_scene_file_path().is_empty()
            && has_terrain(node, TERRAIN_DEPTH)
            && ["Node", "Node2D", "Node3D"].map(GString::from).contains(&node.get_class())
            && [Variant::nil(), Transform2D::IDENTITY.to_variant(), Transform3D::IDENTITY.to_variant()].contains(&place)
    };
    let parent = hit
        .target
        .or(hit.source)
        .and_then(node_of::<Node>)
        .filter(|node| node.is_inside_tree())
        .and_then(|node| node.get_parent());
    let above = std::iter::successors(parent, |node| node.get_parent()).take_while(|node| node != viewport);
    let above: Vec<_> = above.filter(is_shown_there).collect();
    let current = || viewport.get_tree_or_null()?.get_current_scene().filter(is_shown_there);
    let outermost = above.last().filter(|node| node.get_parent().as_ref() == Some(viewport));
    above.iter().find(|node| is_level(node)).or(outermost).cloned().or_else(current)
}

fn has_terrain(node: &Gd<Node>, depth: u32) -> bool {
    let is_terrain = |child: &Gd<Node>| TERRAIN.iter().any(|&class| child.is_class(class));
    depth > 0
        && node
            .get_children()
            .iter_shared()
            .take(TERRAIN_BREADTH)
            .any(|child| is_terrain(&child) || has_terrain(&child, depth - 1))
}

/// Moves `node` to the hit, and keeps its own transform as an offset. With `turns`, its x axis (in 3D, -z) points along
/// the hit direction.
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

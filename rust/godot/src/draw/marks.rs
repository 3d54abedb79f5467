//! The marks on the ground and on surfaces. They outlast their plays, so they are kept apart from other particles.

use godot::classes::CanvasItem;
use godot::prelude::*;
use impact_core::brush::Drawing;
use impact_core::glam::{Affine3A, Vec3};
use impact_core::ids::{NodeId, PlayId, SpaceId};
use impact_core::particles::marks::{MarkKind, MarkSpawn, carry};
use impact_core::particles::{Landing, Pool};
use impact_core::time::Step;
use rustc_hash::{FxHashMap, FxHashSet};

use super::batches::{Batch, Placed};
use super::shaders::{Program, Shaders};
use crate::convert::node_of;
use crate::direct::is_alive;
use crate::scene::Scene;
use crate::scene::floors::{self, Floor, is_actor};
use crate::scene::grounds::{Shelf, z_index_of};
use crate::scene::tracked::Tracked;

/// The most marks in one batch. Past this, the oldest go.
const MAX_MARKS: usize = 1024;

/// A 2D surface with marks has a batch of its own, so that what stands in front covers them. Past this many batches,
/// further surfaces share one that is over all.
const OWN_BATCHES: usize = 16;

/// How far before and behind its place a hole with no normal looks for a surface, in metres.
const HOLE_SEARCH: f32 = 0.5;

/// The tag of a mark that moves with nothing. Any other mark has its surface's id.
const STILL: u64 = 0;

/// What the marks that are drawn together have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    space: SpaceId,
    layers: Option<u32>,
    shelf: Option<Shelf>,
    /// The brush's drawing, the bits of its grid, and its palette.
    brush: (Drawing, u32, u64),
}

#[derive(Default)]
pub struct Marks {
    batches: FxHashMap<Key, Placed>,
    /// The nodes that marks are on, each with the transform that its marks have been moved to.
    surfaces: FxHashMap<NodeId, (Tracked, Affine3A)>,
}

impl Marks {
    pub fn count(&self) -> usize {
        self.batches.values().map(|placed| placed.batch.pool.live()).sum()
    }

    /// Removes the marks of one play, or all.
    pub fn remove(&mut self, play: Option<PlayId>) {
        self.pools().for_each(|pool| pool.retain_plays(|own| play.is_some_and(|play| play != own)));
    }

    pub fn fade(&mut self, play: PlayId, seconds: f32) {
        self.pools().for_each(|pool| pool.follow_stops(|own| Some(if own == play { 1.0 / seconds } else { 0.0 })));
    }

    /// Ages the marks, and adds the frame's new ones.
    pub fn advance(&mut self, spawns: &[MarkSpawn], step: Step, scene: &mut Scene, shaders: &mut Shaders) {
        self.batches.retain(|key, _| {
            is_alive(NodeId(key.space.0 as i64)) && key.shelf.and_then(|shelf| shelf.parent).is_none_or(is_alive)
        });
        self.pools().for_each(|pool| pool.advance(step));
        if self.batches.len() >= OWN_BATCHES {
            self.batches.retain(|_, placed| !placed.batch.is_empty());
        }
        let newest = &spawns[spawns.len().saturating_sub(MAX_MARKS)..];
        newest.iter().for_each(|spawn| _ = self.add(spawn, scene, shaders));
        self.pools().for_each(|pool| _ = pool.trim(MAX_MARKS, MAX_MARKS));
    }

    /// Adds one mark. `None` if it has nothing to lie on.
    fn add(&mut self, spawn: &MarkSpawn, scene: &mut Scene, shaders: &mut Shaders) -> Option<()> {
        let (place, mut launch) = (&spawn.launch.place, spawn.launch);
        let (rid, landing) = scene.spaces.landing(place, None)?;
        let (landing, brush) = (launch.styled(landing), launch.brush);
        let target = spawn.target.and_then(node_of::<Node>).filter(|target| target.is_inside_tree());
        let (floor, shelf) = match place.in_world {
            Some(_) => (surface_in_world(spawn, target.as_ref(), &landing)?, None),
            None => surface_on_canvas(spawn, target, self.batches.len() < OWN_BATCHES, scene)?,
        };
        launch.tag = floor.node.filter(|&node| self.track(node, scene)).map_or(STILL, |node| node.0 as u64);
        let key = Key {
            space: place.space,
            layers: place.in_world.map(|world| world.layers),
            shelf,
            brush: (brush.drawing, brush.grid.to_bits(), brush.palette),
        };
        let placed = self.batches.entry(key).or_insert_with(|| match shelf {
            Some(shelf) => Batch::new(Program::Marks, shaders).with_brush(brush).shelve(rid, shelf),
            None => Batch::new(Program::Marks3D, shaders).with_brush(brush).place(rid, 0),
        });
        placed.batch.pool.push(
            &launch,
            &Landing { position: floor.point, ..landing },
            spawn.body(&landing, floor.normal),
            1,
        );
        Some(())
    }

    /// Starts to follow `node`, and brings the marks that it already has up to date. Returns whether it can be followed.
    fn track(&mut self, node: NodeId, scene: &mut Scene) -> bool {
        let Some(tracked) = scene.known.get(node).cloned().map(Tracked::new) else { return false };
        let Some(now) = tracked.transform(false).filter(|now| now.matrix3.determinant().is_normal()) else {
            return false;
        };
        let (_, last) = self.surfaces.entry(node).or_insert((tracked, now));
        let last = std::mem::replace(last, now);
        move_marks(&mut self.batches, node, last, now);
        true
    }

    pub fn note_physics_tick(&mut self) {
        self.surfaces.values_mut().for_each(|(tracked, _)| tracked.note_physics_tick());
    }

    /// Moves the marks with their surfaces, removes those whose surface is gone or hidden, and draws the others.
    pub fn draw(&mut self, is_interpolating: bool) {
        if !self.surfaces.is_empty() {
            let in_use: FxHashSet<u64> = self.batches.values().flat_map(|placed| placed.batch.pool.tags()).collect();
            self.surfaces.retain(|&node, (tracked, last)| {
                let now = tracked
                    .transform(is_interpolating)
                    .filter(|_| in_use.contains(&(node.0 as u64)) && tracked.node.is_visible());
                let now = now.filter(|now| now.matrix3.determinant().is_normal());
                now.map(|now| move_marks(&mut self.batches, node, std::mem::replace(last, now), now)).is_some()
            });
            let has_surface = |tag| tag == STILL || self.surfaces.contains_key(&NodeId(tag as i64));
            if !in_use.iter().copied().all(has_surface) {
                self.batches.values_mut().for_each(|placed| placed.batch.pool.retain_tags(has_surface));
            }
        }
        // A mark is a part of the scene, so a pause doesn't hide it.
        self.batches.iter_mut().for_each(|(key, placed)| placed.draw(false, key.layers, &[]));
    }

    fn pools(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.batches.values_mut().map(|placed| &mut placed.batch.pool)
    }
}

fn move_marks(batches: &mut FxHashMap<Key, Placed>, surface: NodeId, from: Affine3A, to: Affine3A) {
    if from != to {
        let motion = to * from.inverse();
        batches
            .values_mut()
            .for_each(|placed| placed.batch.pool.edit(surface.0 as u64, |record| carry(record, motion)));
    }
}

/// Whether the mark belongs on what was hit, and not on the ground.
fn is_on_surface(spawn: &MarkSpawn) -> bool {
    spawn.normal != Vec3::ZERO || spawn.mark.kind == MarkKind::Hole
}

fn surface_in_world(spawn: &MarkSpawn, target: Option<&Gd<Node>>, landing: &Landing) -> Option<Floor> {
    let (space, point) = (spawn.launch.place.space, landing.position);
    let along = |way: Vec3| floors::between(space, point - way * HOLE_SEARCH, point + way * HOLE_SEARCH);
    match target {
        // A hole in an actor's collision shape would hang in the air beside its body.
        Some(target) if is_actor(target) && spawn.mark.kind == MarkKind::Hole => return None,
        Some(target) if is_actor(target) => {}
        _ if spawn.normal != Vec3::ZERO => {
            let node = spawn.target.filter(|_| target.is_some()).or_else(|| along(-spawn.normal)?.node);
            return Some(Floor { point, normal: spawn.normal, node });
        }
        _ if is_on_surface(spawn) && spawn.direction != Vec3::ZERO => return along(spawn.direction),
        _ => {}
    }
    floors::below(space, point, spawn.height.max(0.0) + spawn.mark.size * landing.scale, spawn.target)
}

/// With `has_own_batch`, a mark on a target is drawn right after that target.
fn surface_on_canvas(
    spawn: &MarkSpawn,
    target: Option<Gd<Node>>,
    has_own_batch: bool,
    scene: &mut Scene,
) -> Option<(Floor, Option<Shelf>)> {
    let is_on_actor = target.as_ref().is_some_and(is_actor);
    let (item, point) = (target.and_then(|target| target.try_cast::<CanvasItem>().ok()), spawn.launch.place.position);
    if is_on_surface(spawn) && !is_on_actor {
        let shelf = Shelf::over(item.as_ref().filter(|_| has_own_batch), item.as_ref().map_or(0, z_index_of));
        return Some((Floor { point, normal: Vec3::Z, node: spawn.target.filter(|_| item.is_some()) }, Some(shelf)));
    }
    let canvas = scene.spaces.canvas(spawn.launch.place.space)?;
    let (shelf, point) = (scene.grounds.under(item.as_ref(), &canvas)?, point + Vec3::Y * spawn.height);
    (spawn.mark.kind != MarkKind::Hole).then_some((Floor { point, normal: Vec3::Z, node: None }, Some(shelf)))
}

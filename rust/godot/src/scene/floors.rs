//! Finds the floor under a point of a 3D world, for marks to lie on and for debris to land on.

use godot::classes::{
    ClassDb, GeometryInstance3D, PhysicsRayQueryParameters3D, ProjectSettings, RenderingServer, World3D,
};
use godot::prelude::*;
use impact_core::glam::Vec3;
use impact_core::ids::{NodeId, SpaceId};

use crate::convert::{id_of, node_of, object_in, vec3, vector3};

/// The search starts this many metres above its point, which may be in the floor's own surface.
const HEADROOM: f32 = 0.1;

/// How many bodies a ray may pass through on its way to the floor.
const MOST_PASSED: usize = 4;

/// A mesh that is narrower than this many metres is no floor.
const NARROWEST: f32 = 2.0;

/// How far below them debris looks for a floor, in metres. With none, it falls for as long as it lasts.
const DEEPEST_FALL: f32 = 20.0;

pub struct Floor {
    pub point: Vec3,
    pub normal: Vec3,
    pub node: Option<NodeId>,
}

/// Whether `node` walks, flies or is thrown about. Its collision shape is then seldom its surface.
pub fn is_actor(node: &Gd<Node>) -> bool {
    ["CharacterBody2D", "CharacterBody3D", "PhysicalBone3D", "Area2D", "Area3D"]
        .iter()
        .any(|&class| node.is_class(class))
}

/// How far debris from `point` falls.
pub fn drop_from(space: SpaceId, point: Vec3, target: Option<NodeId>) -> f32 {
    below(space, point, DEEPEST_FALL, target).map_or(1e4, |floor| point.y - floor.point.y)
}

/// The floor within `depth` metres below `point`. `target` and its parts are no floor.
pub fn below(space: SpaceId, point: Vec3, depth: f32, target: Option<NodeId>) -> Option<Floor> {
    let (world, target) = (node_of::<World3D>(NodeId(space.0 as i64))?, target.and_then(node_of::<Node>));
    let is_other = |node: &Gd<Node>| {
        target.as_ref().is_none_or(|target| {
            node != target
                && !target.is_ancestor_of(node)
                && !(node.is_class("PhysicsBody3D") && node.is_ancestor_of(target))
        })
    };
    let (from, to) = (point + Vec3::Y * HEADROOM, point - Vec3::Y * depth);
    let is_floor = |node: &Gd<Node>| is_other(node) && !node.is_class("RigidBody3D");
    cast(&world, from, to, is_floor).or_else(|| top_of_mesh(&world, from, to, is_other))
}

/// The first surface that is not an actor's on the way from `from` to `to`.
pub fn between(space: SpaceId, from: Vec3, to: Vec3) -> Option<Floor> {
    cast(&node_of::<World3D>(NodeId(space.0 as i64))?, from, to, |_| true)
}

fn cast(world: &Gd<World3D>, from: Vec3, to: Vec3, counts: impl Fn(&Gd<Node>) -> bool) -> Option<Floor> {
    // A physics thread allows no ray outside its tick, and a game may have removed physics from its engine.
    let has_thread = ProjectSettings::singleton().get_setting("physics/3d/run_on_separate_thread").booleanize();
    if has_thread || !ClassDb::singleton().class_exists("PhysicsRayQueryParameters3D") {
        return None;
    }
    let (mut space, mut passed) = (world.get_direct_space_state()?, Array::new());
    let mut ray = PhysicsRayQueryParameters3D::create(vector3(from), vector3(to))?;
    while passed.len() <= MOST_PASSED {
        let found = space.intersect_ray(&ray);
        let node = object_in::<Node>(&found.get("collider")?);
        if node.as_ref().is_none_or(|node| counts(node) && !is_actor(node)) {
            let vector = |key: &str| Some(vec3(found.get(key)?.try_to().ok()?));
            return Some(Floor {
                point: vector("position")?,
                normal: vector("normal")?.normalize_or(Vec3::Y),
                node: node.as_ref().map(id_of),
            });
        }
        passed.push(found.get("rid")?.try_to::<Rid>().ok()?);
        ray.set_exclude(&passed);
    }
    None
}

/// For a floor with no collision shape: the top of the highest wide mesh between `from` and `to`.
fn top_of_mesh(world: &Gd<World3D>, from: Vec3, to: Vec3, counts: impl Fn(&Gd<Node>) -> bool) -> Option<Floor> {
    let column = Aabb::new(vector3(to), vector3(from - to)).grow(1e-3);
    let ids = RenderingServer::singleton().instances_cull_aabb_ex(column).scenario(world.get_scenario()).done();
    let meshes = ids.as_slice().iter().filter_map(|&id| node_of::<GeometryInstance3D>(NodeId(id)));
    let top = |mesh: Gd<GeometryInstance3D>| {
        let (transform, own) = (mesh.is_inside_tree().then(|| mesh.get_global_transform())?, mesh.get_aabb());
        // The world's box around a turned mesh has empty corners, so the way down must cross the mesh's own box.
        let to_own = transform.basis.determinant().is_normal().then(|| transform.affine_inverse())?;
        let is_crossed = own.grow(1e-3).intersects_segment(to_own * vector3(from), to_own * vector3(to));
        let bounds = Some(transform * own)
            .filter(|bounds| is_crossed && bounds.size.x.min(bounds.size.z) >= NARROWEST && bounds.end().y <= from.y)?;
        let is_solid = !mesh.is_class("GPUParticles3D") && !mesh.is_class("CPUParticles3D");
        let point = from.with_y(bounds.end().y);
        (is_solid && counts(&mesh.clone().upcast())).then(|| Floor { point, normal: Vec3::Y, node: Some(id_of(&mesh)) })
    };
    meshes.filter_map(top).max_by(|one, other| one.point.y.total_cmp(&other.point.y))
}

//! Numbers, sparks, rings, shapes and trails, in batches for every canvas and 3D world that has had any.

use impact_core::ids::{NodeId, SpaceId};
use impact_core::particles::sparks::SparkSpawn;
use impact_core::particles::{Landing, Launch, Pool};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use super::batches::Zones;
use super::bursts::{Bursts, Kind};
use super::numbers::Numbers;
use super::shaders::Shaders;
use super::trails::Trails;
use crate::direct::is_alive;
use crate::scene::spaces::Spaces;
use crate::scene::{Scene, floors};

/// The fraction of a protected node's size that is kept clear of the particles of a protected node's blows.
const MIDDLE_OF_HERO: f32 = 0.4;

/// On a canvas, chips from a point or from a low hit land this many recipe pixels lower.
const LEAST_FALL: f32 = 8.0;

/// What the particles that are drawn together have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BurstsKey {
    space: SpaceId,
    layers: Option<u32>,
    is_heros_blow: bool,
}

/// How many particles of each kind are alive.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub numbers: usize,
    pub sparks: usize,
    pub rings: usize,
    /// The figures of shapes: a blast has a dozen.
    pub shapes: usize,
    pub trails: usize,
    pub marks: usize,
    pub lights: usize,
    pub pieces: usize,
}

#[derive(Default)]
pub struct Particles {
    spaces: FxHashMap<BurstsKey, Bursts>,
    pub numbers: Numbers,
    trails: Trails,
    zones: Zones,
    paused: bool,
}

impl Particles {
    /// Ages the live particles, and adds the frame's launches. Returns how many particles were lost to a capacity.
    pub fn advance(&mut self, runner: &Runner, step: Step, scene: &mut Scene, shaders: &mut Shaders) -> usize {
        self.paused = step.paused;
        self.spaces.retain(|key, _| is_alive(NodeId(key.space.0 as i64)));
        self.each_pool(|pool| pool.advance(step));

        let totals = runner.totals();
        for spawn in &totals.rings {
            if let Some((bursts, landing)) = land(&mut self.spaces, &spawn.launch, &mut scene.spaces) {
                bursts.pool(Kind::Rings, None, spawn.launch.brush, shaders).push(
                    &spawn.launch,
                    &landing,
                    spawn.body(&landing),
                    1,
                );
            }
        }
        for spawn in &totals.sparks {
            if let Some((bursts, landing)) = land(&mut self.spaces, &spawn.launch, &mut scene.spaces) {
                let pool = bursts.pool(Kind::Sparks, spawn.sparks.texture.as_ref(), spawn.launch.brush, shaders);
                let height = if spawn.sparks.shape.is_debris() { fall_of(spawn, &landing) } else { 0.0 };
                spawn
                    .bodies(&landing, height)
                    .for_each(|(landing, body, count)| pool.push(&spawn.launch, &landing, body, count));
            }
        }
        for spawn in &totals.shapes {
            if let Some((bursts, landing)) = land(&mut self.spaces, &spawn.launch, &mut scene.spaces) {
                let pool = bursts.pool(Kind::Shapes, spawn.shape.texture.as_ref(), spawn.launch.brush, shaders);
                spawn.figures(&landing, |offset, life, body| {
                    let launch = spawn.launch.lasting(life);
                    pool.insert(
                        &launch,
                        &Landing { position: landing.position + offset, ..landing },
                        body,
                        1,
                        spawn.rank(),
                    );
                });
            }
        }
        let lost = self.spaces.values_mut().map(Bursts::trim).sum::<usize>();
        lost + self.numbers.advance(runner, step, scene, &mut self.zones, shaders)
    }

    pub fn draw(&mut self, runner: &Runner, scene: &mut Scene, shaders: &mut Shaders, is_interpolating: bool) {
        // A trail grows here, and not in the pass, because a tween may move its node after the pass.
        self.trails.keep_only(&runner.totals().trails);
        for order in runner.totals().trails.iter().filter(|order| runner.is_playing(order.launch.play)) {
            let Some((bursts, landing)) = land(&mut self.spaces, &order.launch, &mut scene.spaces) else { continue };
            let Some(trail) = self.trails.of(order, scene) else { continue };
            let pool = bursts.pool(Kind::Trails(trail.shelf), None, order.launch.brush, shaders);
            trail.extend(order, landing.scale, is_interpolating, |position, body| {
                pool.push(&order.launch, &Landing { position, ..landing }, body, 1)
            });
        }
        self.zones.read(runner.totals(), scene, is_interpolating);
        self.numbers.draw(runner, scene, &self.zones, self.paused, is_interpolating);
        for (key, bursts) in &mut self.spaces {
            let mut zones = self.zones.of(key.space);
            zones.iter_mut().filter(|_| key.is_heros_blow).for_each(|zone| zone.half *= MIDDLE_OF_HERO);
            bursts.draw(self.paused, &zones);
        }
    }

    pub fn note_physics_tick(&mut self) {
        self.trails.note_physics_tick();
        self.numbers.layers.each().for_each(|numbers| numbers.followers.note_physics_tick());
    }

    pub fn each_pool(&mut self, visit: impl FnMut(&mut Pool)) {
        let numbers = self.numbers.layers.each().map(|numbers| &mut numbers.batch.pool);
        self.spaces.values_mut().flat_map(Bursts::pools).chain(numbers).for_each(visit);
    }

    pub fn counts(&mut self) -> Counts {
        let live = |kind| self.spaces.values().map(|bursts| bursts.live(kind)).sum();
        Counts {
            numbers: self.numbers.layers.each().map(|numbers| numbers.count()).sum(),
            sparks: live(Kind::Sparks),
            rings: live(Kind::Rings),
            shapes: live(Kind::Shapes),
            trails: self.trails.count(),
            ..Counts::default()
        }
    }
}

/// How far chips fall before they land.
fn fall_of(spawn: &SparkSpawn, landing: &Landing) -> f32 {
    match spawn.launch.place.in_world {
        Some(_) => floors::drop_from(spawn.launch.place.space, landing.position, spawn.target),
        None => spawn.height.max(LEAST_FALL * landing.scale),
    }
}

/// Finds or adds the `Bursts` that draws `launch`, and works out where it lands. `None` if its canvas or world is gone.
fn land<'a>(
    known: &'a mut FxHashMap<BurstsKey, Bursts>,
    launch: &Launch,
    spaces: &mut Spaces,
) -> Option<(&'a mut Bursts, Landing)> {
    let layers = launch.place.in_world.map(|place| place.layers);
    let key = BurstsKey { space: launch.place.space, layers, is_heros_blow: launch.is_heros_blow };
    let (rid, landing) = spaces.landing(&launch.place, known.get(&key).map(|bursts| bursts.rid))?;
    Some((known.entry(key).or_insert_with(|| Bursts::new(rid, layers)), launch.styled(landing)))
}

//! Numbers, sparks and rings, in batches for every canvas and 3D world that has had any.

use impact_core::ids::{NodeId, SpaceId};
use impact_core::particles::{Landing, Launch, Pool};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use super::batches::Zones;
use super::bursts::Bursts;
use super::numbers::Numbers;
use super::shaders::Shaders;
use crate::direct::is_alive;
use crate::scene::Scene;
use crate::scene::spaces::Spaces;

/// The fraction of a protected node's size that is kept clear of the particles of a protected node's blows.
const MIDDLE_OF_HERO: f32 = 0.4;

/// What the sparks and rings that are drawn together have in common.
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
}

#[derive(Default)]
pub struct Particles {
    spaces: FxHashMap<BurstsKey, Bursts>,
    pub numbers: Numbers,
    zones: Zones,
    paused: bool,
}

impl Particles {
    /// Ages the live particles, and adds the frame's launches. Returns how many particles were lost to a capacity.
    pub fn advance(&mut self, runner: &Runner, step: Step, scene: &mut Scene, shaders: &mut Shaders) -> usize {
        self.paused = step.paused;
        self.spaces.retain(|key, _| is_alive(NodeId(key.space.0 as i64)));
        self.each_pool(|pool| pool.advance(step));

        let (totals, mut lost) = (runner.totals(), 0);
        for spawn in &totals.rings {
            if let Some((bursts, landing)) = land(&mut self.spaces, &spawn.launch, &mut scene.spaces) {
                bursts.add_ring(spawn, &landing, shaders);
            }
        }
        for spawn in &totals.sparks {
            if let Some((bursts, landing)) = land(&mut self.spaces, &spawn.launch, &mut scene.spaces) {
                lost += bursts.add_sparks(spawn, &landing, shaders);
            }
        }

        lost += self.spaces.values_mut().map(Bursts::trim).sum::<usize>();
        lost + self.numbers.advance(runner, step, scene, &mut self.zones, shaders)
    }

    pub fn draw(&mut self, runner: &Runner, scene: &mut Scene, is_interpolating: bool) {
        self.zones.read(runner.totals(), scene, is_interpolating);
        self.numbers.draw(runner, scene, &self.zones, self.paused, is_interpolating);
        for (key, bursts) in &mut self.spaces {
            let mut zones = self.zones.of(key.space);
            zones.iter_mut().filter(|_| key.is_heros_blow).for_each(|zone| zone.half *= MIDDLE_OF_HERO);
            bursts.draw(self.paused, &zones);
        }
    }

    pub fn note_physics_tick(&mut self) {
        self.numbers.layers.each().for_each(|numbers| numbers.followers.note_physics_tick());
    }

    pub fn each_pool(&mut self, visit: impl FnMut(&mut Pool)) {
        let numbers = self.numbers.layers.each().map(|numbers| &mut numbers.batch.pool);
        self.spaces.values_mut().flat_map(Bursts::pools).chain(numbers).for_each(visit);
    }

    pub fn counts(&mut self) -> Counts {
        Counts {
            numbers: self.numbers.layers.each().map(|numbers| numbers.count()).sum(),
            sparks: self.spaces.values().map(Bursts::live_sparks).sum(),
            rings: self.spaces.values().map(Bursts::live_rings).sum(),
        }
    }
}

/// Finds or adds the `Bursts` that draws `launch`, and works out where it lands. `None` if its canvas or world is gone.
fn land<'a>(
    known: &'a mut FxHashMap<BurstsKey, Bursts>,
    launch: &Launch,
    spaces: &mut Spaces,
) -> Option<(&'a mut Bursts, Landing)> {
    let (id, position) = (launch.place.space, launch.place.position);
    let layers = launch.place.in_world.map(|place| place.layers);
    let key = BurstsKey { space: id, layers, is_heros_blow: launch.is_heros_blow };
    let (rid, landing) = match launch.place.in_world {
        Some(place) => {
            let scenario = known.get(&key).map(|space| space.rid).or_else(|| Some(spaces.world(id)?.scenario))?;
            (scenario, Landing { position, scale: place.recipe_pixel, pixel: 0.0 })
        }
        None => {
            let space = spaces.canvas(id)?;
            (space.canvas, space.units.landing(position))
        }
    };
    Some((known.entry(key).or_insert_with(|| Bursts::new(rid, layers)), landing))
}

//! Numbers, sparks and rings: one batch of each for every canvas and 3D world that has had any.

pub mod batch;
mod bursts;
pub mod data_texture;
mod followers;
mod glyphs;
mod number_layer;
mod number_layers;
mod number_setting;
mod numbers;
mod numbers_3d;
mod typesetter;
mod zones;

use godot::prelude::*;
use impact_core::effects::world::NumberSpawn;
use impact_core::glam::{Mat4, Vec4};
use impact_core::ids::{
    PlayId, {NodeId, SpaceId},
};
use impact_core::particles::{Landing, Launch, Pool};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use bursts::Bursts;
use number_layers::NumberLayers;
use number_setting::CLEARANCE;
use numbers::{Screen, Start};
use numbers_3d::ViewCanvases;
pub use typesetter::load_default_font;
use zones::Zones;

use super::shaders::Shaders;
use crate::convert::vec2;
use crate::direct::is_alive;
use crate::scene::Scene;
use crate::scene::spaces::Spaces;

/// For each batch. Past this, the oldest give way.
const MAX_RECORDS: usize = 1 << 17;

/// The part of a protected node's size that its own blows keep clear.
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
    numbers: NumberLayers,
    view_canvases: ViewCanvases,
    zones: Zones,
    paused: bool,
}

impl Particles {
    /// Ages what lives, and adds the frame's launches. Returns how many particles were lost to a capacity.
    pub fn advance(&mut self, runner: &Runner, step: Step, scene: &mut Scene, shaders: &mut Shaders) -> usize {
        self.paused = step.paused;
        self.spaces.retain(|key, _| is_alive(NodeId(key.space.0 as i64)));
        self.view_canvases.begin_frame();
        self.each_pool(|pool| pool.advance(step));
        self.numbers.begin_frame(runner, step, |canvas| {
            self.spaces.values().any(|space| space.rid == canvas) || self.view_canvases.has(canvas)
        });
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
        if !totals.numbers.is_empty() {
            self.zones.read(totals, scene, false);
            totals.numbers.iter().for_each(|spawn| self.add_number(spawn, runner, scene, shaders));
        }
        lost += self.spaces.values_mut().map(Bursts::trim).sum::<usize>();
        lost + self.numbers.end_frame(runner.inputs.settings.damage_numbers)
    }

    fn add_number(&mut self, spawn: &NumberSpawn, runner: &Runner, scene: &mut Scene, shaders: &mut Shaders) {
        let (place, zones) = (spawn.launch.place, &self.zones);
        let followed = spawn.target.filter(|_| spawn.number.follow).and_then(|id| scene.known.get(id).cloned());
        let on_canvas = place.in_world.is_none().then(|| scene.spaces.canvas(place.space)).flatten();
        let views = &scene.spaces.views;
        let mut add = |canvas, landing, clearance, to_screen: &dyn Fn() -> (Mat4, f32)| {
            let screen = || {
                let (to_screen, zoom) = to_screen();
                Screen { space: place.space, to_screen, zoom, zones: zones.of(place.space) }
            };
            let numbers = self.numbers.for_canvas(canvas, place.in_world.is_some(), views, screen, shaders);
            numbers.add(spawn, &Start { landing, clearance, followed: followed.clone() });
        };
        if place.in_world.is_some() {
            self.view_canvases.land(&spawn.launch, runner.inputs.overlays, views, add);
        } else if let Some(space) = on_canvas {
            let key = BurstsKey { space: place.space, layers: None, is_heros_blow: false };
            self.spaces.entry(key).or_insert_with(|| Bursts::new(space.canvas, None));
            let to_view = || space.views.first().map_or(Transform2D::IDENTITY, |view| view.to_view);
            add(space.canvas, space.units.landing(place.position), CLEARANCE, &|| {
                (matrix(to_view()), to_view().b.length())
            });
        }
    }

    pub fn take_new_nodes(&mut self) -> Vec<Gd<Node>> {
        self.numbers.take_new_nodes()
    }

    pub fn draw(&mut self, runner: &Runner, scene: &mut Scene, is_interpolating: bool) {
        self.zones.read(runner.totals(), scene, is_interpolating);
        self.view_canvases.project(runner.totals(), &scene.spaces.views, &mut self.numbers);
        self.numbers.draw(self.paused, &self.zones, is_interpolating);
        for (key, bursts) in &mut self.spaces {
            let mut zones = self.zones.of(key.space);
            zones.iter_mut().filter(|_| key.is_heros_blow).for_each(|zone| zone.half *= MIDDLE_OF_HERO);
            bursts.draw(self.paused, &zones);
        }
    }

    pub fn note_physics_tick(&mut self) {
        self.numbers.each().for_each(|numbers| numbers.followers.note_physics_tick());
    }

    pub fn each_pool(&mut self, visit: impl FnMut(&mut Pool)) {
        let numbers = self.numbers.each().map(|numbers| &mut numbers.batch.pool);
        self.spaces.values_mut().flat_map(Bursts::pools).chain(numbers).for_each(visit);
    }

    pub fn counts(&mut self) -> Counts {
        Counts {
            numbers: self.numbers.each().map(|numbers| numbers.count()).sum(),
            sparks: self.spaces.values().map(Bursts::live_sparks).sum(),
            rings: self.spaces.values().map(Bursts::live_rings).sum(),
        }
    }

    pub fn take_crowded_out(&mut self) -> Vec<PlayId> {
        std::mem::take(&mut self.numbers.crowded_out)
    }

    pub fn held_back_numbers(&self) -> usize {
        self.numbers.held_back
    }
}

/// `None` where the launch's canvas or world is gone.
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

fn matrix(transform: Transform2D) -> Mat4 {
    let [x, y, origin] = [transform.a, transform.b, transform.origin].map(|column| vec2(column).extend(0.0));
    Mat4::from_cols(x.extend(0.0), y.extend(0.0), Vec4::Z, origin.extend(1.0))
}

/// Bounds the memory in a flood, without a pass over the pool for each launch.
fn make_room(pool: &mut Pool, capacity: usize) -> usize {
    if pool.records().len() > 2 * MAX_RECORDS { pool.trim(capacity, MAX_RECORDS) } else { 0 }
}

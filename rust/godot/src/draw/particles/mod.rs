//! Numbers, sparks and rings: one batch of each for every canvas and 3D world that has had any.

pub mod batch;
pub mod data_texture;
mod number_layer;
mod number_layers;
mod numbers;
mod numbers_3d;
mod typesetter;

use godot::prelude::*;
use impact_core::ids::{NodeId, SpaceId};
use impact_core::particles::{Landing, Launch, Pool};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use batch::{Batch, Placed};
use number_layers::NumberLayers;
use numbers::CLEARANCE;
use numbers_3d::ViewCanvases;

use super::owned::TOP;
use super::shaders::{Program, Shaders};
use crate::convert::is_alive;
use crate::scene::spaces::Spaces;

/// For each canvas or world. Past these, the oldest give way.
const MAX_SPARKS: usize = 1 << 18;
const MAX_RINGS: usize = 1 << 14;
const MAX_RECORDS: usize = 1 << 17;

/// How many particles of each kind are alive.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub numbers: usize,
    pub sparks: usize,
    pub rings: usize,
}

/// The particles of one canvas or world.
struct InSpace {
    /// The canvas, or the world's scenario.
    rid: Rid,
    sparks: Option<Placed>,
    rings: Option<Placed>,
    /// For a world, the render layers to draw on.
    layers: Option<u32>,
}

#[derive(Default)]
pub struct Particles {
    spaces: FxHashMap<SpaceId, InSpace>,
    numbers: NumberLayers,
    view_canvases: ViewCanvases,
    paused: bool,
}

impl Particles {
    /// Ages what lives, and adds the frame's launches. Returns how many particles were lost to a capacity.
    pub fn advance(&mut self, runner: &Runner, step: Step, spaces: &mut Spaces, shaders: &mut Shaders) -> usize {
        self.paused = step.paused;
        self.spaces.retain(|id, _| is_alive(NodeId(id.0 as i64)));
        self.view_canvases.begin_frame();
        self.numbers.begin_frame(|canvas| {
            self.spaces.values().any(|space| space.rid == canvas) || self.view_canvases.has(canvas)
        });
        self.each_pool(|pool| pool.advance(step));
        let (totals, mut lost) = (runner.totals(), 0);
        for spawn in &totals.rings {
            let Some((space, landing)) = land(&mut self.spaces, &spawn.launch, spaces) else { continue };
            let program = if space.layers.is_some() { Program::Rings3D } else { Program::Rings };
            let rings = space.rings.get_or_insert_with(|| Batch::new(program, shaders).place(space.rid, TOP - 6));
            rings.batch.pool.push(&spawn.launch, &landing, spawn.body(&landing), 1);
        }
        for spawn in &totals.sparks {
            let Some((space, landing)) = land(&mut self.spaces, &spawn.launch, spaces) else { continue };
            let program = if space.layers.is_some() { Program::Sparks3D } else { Program::Sparks };
            let sparks = space.sparks.get_or_insert_with(|| Batch::new(program, shaders).place(space.rid, TOP - 5));
            let pool = &mut sparks.batch.pool;
            spawn.bodies(&landing).for_each(|(body, count)| pool.push(&spawn.launch, &landing, body, count));
            lost += make_room(pool, MAX_SPARKS);
        }
        let root = spaces.views.root();
        for spawn in &totals.numbers {
            let is_3d = spawn.launch.place.in_world.is_some();
            let mut add = |canvas, landing: &Landing, clearance| {
                let numbers = self.numbers.for_canvas(canvas, is_3d, root.as_ref(), shaders);
                lost += numbers.add(spawn, landing, clearance) + make_room(&mut numbers.batch.pool, numbers.capacity);
            };
            if is_3d {
                self.view_canvases.land(&spawn.launch, runner.inputs.overlays, &spaces.views, add);
            } else if let Some((space, landing)) = land(&mut self.spaces, &spawn.launch, spaces) {
                add(space.rid, &landing, CLEARANCE);
            }
        }
        for space in self.spaces.values_mut() {
            lost += space.sparks.as_mut().map_or(0, |sparks| sparks.batch.pool.trim(MAX_SPARKS, MAX_RECORDS));
            lost += space.rings.as_mut().map_or(0, |rings| rings.batch.pool.trim(MAX_RINGS, MAX_RECORDS));
        }
        lost + self.numbers.end_frame(runner.inputs.settings.damage_numbers)
    }

    pub fn take_new_nodes(&mut self) -> Vec<Gd<Node>> {
        self.numbers.take_new_nodes()
    }

    pub fn draw(&mut self, runner: &Runner, spaces: &Spaces) {
        self.numbers.draw(self.paused);
        self.view_canvases.project(runner.totals(), &spaces.views, &mut self.numbers);
        for InSpace { sparks, rings, layers, .. } in self.spaces.values_mut() {
            sparks.iter_mut().chain(rings).for_each(|placed| placed.draw(self.paused, *layers));
        }
    }

    pub fn each_pool(&mut self, visit: impl FnMut(&mut Pool)) {
        let placed = self.spaces.values_mut().flat_map(|space| space.sparks.iter_mut().chain(&mut space.rings));
        placed.map(|placed| &mut placed.batch.pool).chain(self.numbers.pools()).for_each(visit);
    }

    pub fn counts(&mut self) -> Counts {
        let live = |placed: &Option<Placed>| placed.as_ref().map_or(0, |placed| placed.batch.pool.live());
        Counts {
            numbers: self.numbers.pools().map(|pool| pool.live()).sum(),
            sparks: self.spaces.values().map(|space| live(&space.sparks)).sum(),
            rings: self.spaces.values().map(|space| live(&space.rings)).sum(),
        }
    }
}

/// `None` where the launch's canvas or world is gone.
fn land<'a>(
    known: &'a mut FxHashMap<SpaceId, InSpace>,
    launch: &Launch,
    spaces: &mut Spaces,
) -> Option<(&'a mut InSpace, Landing)> {
    let (id, position) = (launch.place.space, launch.place.position);
    let (rid, layers, landing) = match launch.place.in_world {
        Some(place) => {
            let scenario = known.get(&id).map(|space| space.rid).or_else(|| Some(spaces.world(id)?.scenario))?;
            (scenario, Some(place.layers), Landing { position, scale: place.recipe_pixel, pixel: 0.0 })
        }
        None => {
            let space = spaces.canvas(id)?;
            (space.canvas, None, space.units.landing(position))
        }
    };
    let space = known.entry(id).or_insert(InSpace { rid, sparks: None, rings: None, layers });
    space.layers = layers;
    Some((space, landing))
}

/// Bounds the memory in a flood, without a pass over the pool for each launch.
fn make_room(pool: &mut Pool, capacity: usize) -> usize {
    if pool.records().len() > 2 * MAX_RECORDS { pool.trim(capacity, MAX_RECORDS) } else { 0 }
}

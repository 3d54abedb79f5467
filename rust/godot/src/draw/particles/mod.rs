//! Numbers, sparks and rings: one batch of each for every canvas that has had any.

pub mod batch;
pub mod data_texture;
mod number_layer;
mod number_layers;
mod numbers;
mod typesetter;

use godot::prelude::*;
use impact_core::ids::{NodeId, SpaceId};
use impact_core::particles::{Launch, OnCanvas, Pool};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use batch::Batch;
use number_layers::NumberLayers;

use super::owned::{Owned, TOP};
use super::shaders::{Program, Shaders};
use crate::convert::{id_of, is_alive, vec2, vector3};
use crate::scene::projection::{Units, project};
use crate::scene::spaces::{SPACE_3D, Spaces};

/// For each canvas. Past these, the oldest give way.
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

/// What particles are drawn on.
struct Canvas {
    rid: Rid,
    sparks: Option<Placed>,
    rings: Option<Placed>,
    /// For 3D hits, the canvas is Impact's own, over their viewport.
    own: Option<Owned>,
}

/// A batch, and the item that draws it.
struct Placed {
    item: Owned,
    batch: Batch,
}

#[derive(Default)]
pub struct Particles {
    /// By the World2D or CanvasLayer, or for 3D hits the viewport.
    canvases: FxHashMap<NodeId, Canvas>,
    numbers: NumberLayers,
    paused: bool,
}

impl Particles {
    /// Ages what lives, and adds the frame's launches. Returns how many particles were lost to a capacity.
    pub fn advance(&mut self, runner: &Runner, step: Step, spaces: &mut Spaces, shaders: &mut Shaders) -> usize {
        self.paused = step.paused;
        self.canvases.retain(|&owner, _| is_alive(owner));
        self.numbers.begin_frame(|canvas| self.canvases.values().any(|known| known.rid == canvas));
        self.each_pool(|pool| pool.advance(step));
        let (totals, mut lost) = (runner.totals(), 0);
        for spawn in &totals.rings {
            land(&mut self.canvases, &spawn.launch, spaces, |canvas, on_canvas| {
                let rings =
                    canvas.rings.get_or_insert_with(|| Placed::new(Program::Rings, canvas.rid, TOP - 6, shaders));
                rings.batch.pool.push(&spawn.launch, on_canvas, spawn.body(on_canvas), 1);
            });
        }
        for spawn in &totals.sparks {
            land(&mut self.canvases, &spawn.launch, spaces, |canvas, on_canvas| {
                let sparks =
                    canvas.sparks.get_or_insert_with(|| Placed::new(Program::Sparks, canvas.rid, TOP - 5, shaders));
                let pool = &mut sparks.batch.pool;
                spawn.bodies(on_canvas).for_each(|(body, count)| pool.push(&spawn.launch, on_canvas, body, count));
                lost += make_room(pool, MAX_SPARKS);
            });
        }
        let root = spaces.views.root();
        for spawn in &totals.numbers {
            land(&mut self.canvases, &spawn.launch, spaces, |canvas, on_canvas| {
                let numbers = self.numbers.for_canvas(canvas.rid, canvas.own.is_some(), root.as_ref(), shaders);
                lost += numbers.add(spawn, on_canvas) + make_room(&mut numbers.batch.pool, numbers.capacity);
            });
        }
        for canvas in self.canvases.values_mut() {
            lost += canvas.sparks.as_mut().map_or(0, |sparks| sparks.batch.pool.trim(MAX_SPARKS, MAX_RECORDS));
            lost += canvas.rings.as_mut().map_or(0, |rings| rings.batch.pool.trim(MAX_RINGS, MAX_RECORDS));
        }
        lost + self.numbers.end_frame(runner.inputs.settings.damage_numbers)
    }

    pub fn take_new_nodes(&mut self) -> Vec<Gd<Node>> {
        self.numbers.take_new_nodes()
    }

    pub fn draw(&mut self) {
        self.numbers.draw(self.paused);
        for placed in self.canvases.values_mut().flat_map(|canvas| canvas.sparks.iter_mut().chain(&mut canvas.rings)) {
            placed.batch.draw(self.paused);
            godot::classes::RenderingServer::singleton()
                .canvas_item_set_visible(placed.item.0, !placed.batch.is_empty());
        }
    }

    pub fn each_pool(&mut self, visit: impl FnMut(&mut Pool)) {
        let placed = self.canvases.values_mut().flat_map(|canvas| canvas.sparks.iter_mut().chain(&mut canvas.rings));
        placed.map(|placed| &mut placed.batch.pool).chain(self.numbers.pools()).for_each(visit);
    }

    pub fn counts(&mut self) -> Counts {
        let live = |placed: &Option<Placed>| placed.as_ref().map_or(0, |placed| placed.batch.pool.live());
        Counts {
            numbers: self.numbers.pools().map(|pool| pool.live()).sum(),
            sparks: self.canvases.values().map(|canvas| live(&canvas.sparks)).sum(),
            rings: self.canvases.values().map(|canvas| live(&canvas.rings)).sum(),
        }
    }
}

/// Calls `add` for each canvas that shows `launch`.
fn land(
    canvases: &mut FxHashMap<NodeId, Canvas>,
    launch: &Launch,
    spaces: &mut Spaces,
    mut add: impl FnMut(&mut Canvas, &OnCanvas),
) {
    let at = |position, units: Units| OnCanvas { position, scale: units.recipe_pixel, pixel: units.screen_pixel };
    let SpaceId(owner) = launch.place.space;
    if launch.place.space != SPACE_3D {
        let Some(space) = spaces.get(launch.place.space) else { return };
        let canvas = canvases.entry(NodeId(owner as i64)).or_insert_with(|| Canvas::new(space.canvas, None));
        return add(canvas, &at(launch.place.position.truncate(), space.units));
    }
    for viewport in launch.views.iter().filter_map(|view| spaces.views.viewport(view)) {
        let Some(position) = project(viewport, vector3(launch.place.position)) else { continue };
        let canvas = canvases.entry(id_of(viewport)).or_insert_with(|| {
            let own = Owned::canvas_under_hud(viewport, -2);
            Canvas::new(own.0, Some(own))
        });
        add(canvas, &at(vec2(position), Units::of(viewport, 1.0)));
    }
}

impl Canvas {
    fn new(rid: Rid, own: Option<Owned>) -> Self {
        Self { rid, sparks: None, rings: None, own }
    }
}

impl Placed {
    fn new(program: Program, canvas: Rid, z_index: i32, shaders: &mut Shaders) -> Self {
        let batch = Batch::new(program, shaders);
        Self { item: batch.item_on(canvas, z_index), batch }
    }
}

/// Bounds the memory in a flood, without a pass over the pool for each launch.
fn make_room(pool: &mut Pool, capacity: usize) -> usize {
    if pool.records().len() > 2 * MAX_RECORDS { pool.trim(capacity, MAX_RECORDS) } else { 0 }
}

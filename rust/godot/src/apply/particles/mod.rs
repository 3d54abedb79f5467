//! Numbers, sparks and rings: one batch of each for every canvas that has had any.

pub mod batch;
mod numbers;
mod typesetter;

use godot::prelude::*;
use impact_core::ids::{NodeId, SpaceId};
use impact_core::particles::{Launch, Pool, Site};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use batch::Batch;
use numbers::Numbers;

use super::rendering::Owned;
use super::shaders::{Program, Shaders};
use crate::convert::{id_of, node_of, vec2, vector3};
use crate::nodes::DamageNumberLayer;
use crate::scene::views::{SPACE_3D, Views, project};

/// For each canvas. Past these, the oldest give way.
const MAX_SPARKS: usize = 1 << 18;
const MAX_RINGS: usize = 1 << 14;
const MAX_RECORDS: usize = 1 << 17;

/// What particles are drawn on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Surface {
    Canvas(SpaceId),
    /// A canvas of Impact's own over this viewport, for 3D hits.
    Over(NodeId),
}

struct Layers {
    numbers: Option<Numbers>,
    sparks: Option<Batch>,
    rings: Option<Batch>,
    /// Whether `numbers` has been checked against its layer on this frame.
    styled: bool,
    canvas: Rid,
    own_canvas: Option<Owned>,
}

#[derive(Default)]
pub struct Particles {
    surfaces: FxHashMap<Surface, Layers>,
    paused: bool,
}

impl Particles {
    /// Ages what lives, and adds the frame's launches. Returns how many particles were lost to a capacity.
    pub fn advance(
        &mut self,
        runner: &Runner,
        step: Step,
        views: &mut Views,
        fallback: Option<&Gd<DamageNumberLayer>>,
        shaders: &mut Shaders,
    ) -> usize {
        self.paused = step.paused;
        self.surfaces.retain(|surface, _| surface.exists());
        self.each_pool(|pool| pool.advance(step));
        let (totals, mut lost) = (&runner.totals, 0);
        for spawn in &totals.rings {
            self.land(&spawn.launch, views, |layers, site| {
                let batch = layers.rings.get_or_insert_with(|| Batch::new(Program::Rings, layers.canvas, shaders));
                batch.pool.push(&spawn.launch, site, spawn.body(site), 1);
            });
        }
        for spawn in &totals.sparks {
            self.land(&spawn.launch, views, |layers, site| {
                let batch = layers.sparks.get_or_insert_with(|| Batch::new(Program::Sparks, layers.canvas, shaders));
                spawn.bodies(site).for_each(|(body, count)| batch.pool.push(&spawn.launch, site, body, count));
                lost += make_room(&mut batch.pool, MAX_SPARKS);
            });
        }
        for (spawn, fallback) in totals.numbers.iter().filter_map(|spawn| Some((spawn, fallback?))) {
            self.land(&spawn.launch, views, |layers, site| {
                let numbers = layers.numbers(fallback, shaders);
                lost += numbers.add(spawn, site) + make_room(&mut numbers.batch.pool, numbers.capacity);
            });
        }
        lost + self.surfaces.values_mut().map(|layers| layers.trim(runner.settings.damage_numbers)).sum::<usize>()
    }

    pub fn draw(&mut self) {
        for layers in self.surfaces.values_mut() {
            layers.numbers.iter_mut().for_each(|numbers| numbers.draw(self.paused));
            layers.sparks.iter_mut().chain(&mut layers.rings).for_each(|batch| batch.draw(self.paused));
        }
    }

    pub fn each_pool(&mut self, mut visit: impl FnMut(&mut Pool)) {
        for layers in self.surfaces.values_mut() {
            let numbers = layers.numbers.iter_mut().map(|numbers| &mut numbers.batch);
            numbers.chain(&mut layers.sparks).chain(&mut layers.rings).for_each(|batch| visit(&mut batch.pool));
        }
    }

    /// The live numbers, sparks and rings.
    pub fn counts(&self) -> [usize; 3] {
        let count = |batch: fn(&Layers) -> Option<&Batch>| {
            self.surfaces.values().filter_map(batch).map(|batch| batch.pool.live()).sum()
        };
        [
            count(|layers| Some(&layers.numbers.as_ref()?.batch)),
            count(|layers| layers.sparks.as_ref()),
            count(|layers| layers.rings.as_ref()),
        ]
    }

    /// Calls `add` for each canvas that shows `launch`.
    fn land(&mut self, launch: &Launch, views: &mut Views, mut add: impl FnMut(&mut Layers, &Site)) {
        if launch.place.space != SPACE_3D {
            let Some(space) = views.space(launch.place.space) else { return };
            let layers =
                self.surfaces.entry(Surface::Canvas(space.id)).or_insert_with(|| Layers::on(space.canvas, None));
            return add(
                layers,
                &Site { position: launch.place.position.truncate(), scale: space.scale, pixel: space.pixel },
            );
        }
        for viewport in launch.views.iter().filter_map(|view| views.viewport(view)) {
            let Some(position) = project(viewport, vector3(launch.place.position)) else { continue };
            let layers = self.surfaces.entry(Surface::Over(id_of(viewport))).or_insert_with(|| {
                let canvas = Owned::canvas_under_hud(viewport, -2);
                Layers::on(canvas.0, Some(canvas))
            });
            let (scale, pixel) = views.measures(viewport, 1.0);
            add(layers, &Site { position: vec2(position), scale, pixel });
        }
    }
}

impl Surface {
    fn exists(self) -> bool {
        let owner = match self {
            Self::Canvas(space) => NodeId(space.0 as i64),
            Self::Over(viewport) => viewport,
        };
        node_of::<Object>(owner).is_some()
    }
}

impl Layers {
    fn on(canvas: Rid, own_canvas: Option<Owned>) -> Self {
        Self { numbers: None, sparks: None, rings: None, styled: false, canvas, own_canvas }
    }

    fn numbers(&mut self, fallback: &Gd<DamageNumberLayer>, shaders: &mut Shaders) -> &mut Numbers {
        if !std::mem::replace(&mut self.styled, true) {
            let placed = DamageNumberLayer::placed_for(self.canvas, self.own_canvas.is_some(), fallback);
            let layer = placed.as_ref().unwrap_or(fallback);
            let canvas = Some(self.canvas).filter(|_| placed.is_none() || self.own_canvas.is_some());
            self.numbers.take_if(|numbers| numbers.layer != id_of(layer));
            self.numbers.get_or_insert_with(|| Numbers::new(layer, canvas, shaders)).restyle(&layer.bind());
        }
        self.numbers.get_or_insert_with(|| Numbers::new(fallback, Some(self.canvas), shaders))
    }

    fn trim(&mut self, show_numbers: bool) -> usize {
        self.styled = false;
        self.numbers.take_if(|numbers| !show_numbers || node_of::<Object>(numbers.layer).is_none());
        let numbers = self.numbers.iter_mut().map(|numbers| {
            numbers.remove_merged();
            numbers.batch.pool.trim(numbers.capacity, MAX_RECORDS)
        });
        let sparks = self.sparks.iter_mut().map(|batch| batch.pool.trim(MAX_SPARKS, MAX_RECORDS));
        numbers.chain(sparks).chain(self.rings.iter_mut().map(|batch| batch.pool.trim(MAX_RINGS, MAX_RECORDS))).sum()
    }
}

/// Bounds the memory in a flood, without a pass over the pool for each launch.
fn make_room(pool: &mut Pool, capacity: usize) -> usize {
    if pool.records().len() > 2 * MAX_RECORDS { pool.trim(capacity, MAX_RECORDS) } else { 0 }
}

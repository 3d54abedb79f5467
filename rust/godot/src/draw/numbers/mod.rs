//! Damage numbers, from the frame's totals to the `DamageNumberLayer` that draws them.
//!
//! `layers` chooses a layer for each canvas, and `on_layer` holds that layer's numbers. `typesetter` and `glyphs` turn
//! their texts into glyphs. The numbers of 3D hits are drawn on the canvases of `view_canvases`.

mod followers;
mod glyphs;
mod layer;
mod layers;
mod on_layer;
mod typesetter;
mod view_canvases;

use godot::prelude::*;
use impact_core::glam::{Mat4, Vec4};
use impact_core::ids::{NodeId, SpaceId};
use impact_core::numbers::NumberSpawn;
use impact_core::numbers::typesetting::CLEARANCE;
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use layers::NumberLayers;
use on_layer::{Screen, Start};
pub use typesetter::load_default_font;
use view_canvases::ViewCanvases;

use super::batches::Zones;
use super::shaders::Shaders;
use crate::convert::vec2;
use crate::direct::is_alive;
use crate::scene::Scene;

#[derive(Default)]
pub struct Numbers {
    pub layers: NumberLayers,
    view_canvases: ViewCanvases,
    /// The 2D canvases that have had numbers.
    canvases: FxHashMap<SpaceId, Rid>,
}

impl Numbers {
    /// Forgets the canvases that are gone, and adds the frame's numbers. Returns how many were lost to a capacity.
    pub fn advance(
        &mut self,
        runner: &Runner,
        step: Step,
        scene: &mut Scene,
        zones: &mut Zones,
        shaders: &mut Shaders,
    ) -> usize {
        self.canvases.retain(|space, _| is_alive(NodeId(space.0 as i64)));
        self.view_canvases.begin_frame();
        let exists = |canvas| self.canvases.values().any(|&own| own == canvas) || self.view_canvases.has(canvas);
        self.layers.begin_frame(runner, step, exists);
        let totals = runner.totals();
        if !totals.numbers.is_empty() {
            zones.read(totals, scene, false);
            totals.numbers.iter().for_each(|spawn| self.add(spawn, runner, scene, zones, shaders));
        }
        self.layers.end_frame(runner.inputs.settings.damage_numbers)
    }

    pub fn draw(&mut self, runner: &Runner, scene: &Scene, zones: &Zones, paused: bool, is_interpolating: bool) {
        self.view_canvases.project(runner.totals(), &scene.spaces.views, &mut self.layers);
        self.layers.draw(paused, zones, is_interpolating);
    }

    /// Hands a number to the layer of its canvas, or in 3D to that of each view that shows it.
    fn add(&mut self, spawn: &NumberSpawn, runner: &Runner, scene: &mut Scene, zones: &Zones, shaders: &mut Shaders) {
        let place = spawn.launch.place;
        let followed = spawn.target.filter(|_| spawn.number.follow).and_then(|id| scene.known.get(id).cloned());
        let on_canvas = place.in_world.is_none().then(|| scene.spaces.canvas(place.space)).flatten();
        let views = &scene.spaces.views;
        let mut add = |canvas, landing, clearance, to_screen: &dyn Fn() -> (Mat4, f32)| {
            let screen = || {
                let (to_screen, zoom) = to_screen();
                Screen { space: place.space, to_screen, zoom, zones: zones.of(place.space) }
            };
            let numbers = self.layers.for_canvas(canvas, place.in_world.is_some(), views, screen, shaders);
            numbers.add(spawn, &Start { landing: spawn.launch.styled(landing), clearance, followed: followed.clone() });
        };
        if place.in_world.is_some() {
            self.view_canvases.land(&spawn.launch, runner.inputs.overlays, views, add);
        } else if let Some(space) = on_canvas {
            self.canvases.insert(place.space, space.canvas);
            let to_view = || space.views.first().map_or(Transform2D::IDENTITY, |view| view.to_view);
            add(space.canvas, space.units.landing(place.position), CLEARANCE, &|| {
                (matrix(to_view()), to_view().b.length())
            });
        }
    }
}

fn matrix(transform: Transform2D) -> Mat4 {
    let [x, y, origin] = [transform.a, transform.b, transform.origin].map(|column| vec2(column).extend(0.0));
    Mat4::from_cols(x.extend(0.0), y.extend(0.0), Vec4::Z, origin.extend(1.0))
}

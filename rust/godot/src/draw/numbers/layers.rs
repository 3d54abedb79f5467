//! Chooses the `DamageNumberLayer` that draws a canvas's numbers: the one that the game has placed, or else one that
//! is made for that canvas.

use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::FxHashMap;

use super::layer::DamageNumberLayer;
use super::on_layer::{LayerNumbers, Screen};
use crate::convert::{id_of, node_of};
use crate::direct::is_alive;
use crate::draw::batches::Zones;
use crate::draw::shaders::{Program, Shaders};
use crate::scene::views::Views;

#[derive(Default)]
pub struct NumberLayers {
    /// How many numbers the screen has had no room for.
    pub held_back: usize,
    /// The plays whose numbers have found no room on this frame.
    pub crowded_out: Vec<PlayId>,
    is_mixing: bool,
    /// The numbers of each layer.
    numbers: FxHashMap<NodeId, LayerNumbers>,
    /// For each canvas, the layer that was chosen on this frame.
    chosen: FxHashMap<Rid, NodeId>,
    /// For each canvas, the layer that Impact has made for it.
    made: FxHashMap<Rid, NodeId>,
    /// Layers that were made for a canvas that is gone. They are reused, so scene changes don't pile up nodes.
    spare: Vec<NodeId>,
    /// Layers that are not in the tree yet.
    new: Vec<NodeId>,
}

impl NumberLayers {
    /// Frees for reuse the layers whose canvas no longer `exists`, and starts the frame on every layer.
    pub fn begin_frame(&mut self, runner: &Runner, step: Step, exists: impl Fn(Rid) -> bool) {
        self.is_mixing = runner.inputs.mix.enabled;
        self.chosen.clear();
        for (_, layer) in self.made.extract_if(|&canvas, &mut layer| !exists(canvas) || !is_alive(layer)) {
            if let Some(numbers) = self.numbers.get_mut(&layer) {
                numbers.clear();
                numbers.project(None);
            }
            self.spare.push(layer);
        }
        self.numbers.retain(|&layer, _| is_alive(layer));
        self.numbers.values_mut().for_each(|numbers| numbers.begin_frame(runner, step));
    }

    /// The numbers of the layer that draws on `canvas`, which is chosen once a frame. If the canvas is `of_3d` hits,
    /// Impact always makes the layer, and a layer that the game has placed gives only the style.
    pub fn for_canvas(
        &mut self,
        canvas: Rid,
        of_3d: bool,
        views: &Views,
        screen: impl FnOnce() -> Screen,
        shaders: &mut Shaders,
    ) -> &mut LayerNumbers {
        let layer = self.chosen.get(&canvas).copied().unwrap_or_else(|| {
            let placed = views.root().and_then(|root| DamageNumberLayer::placed_for(canvas, of_3d, &root));
            let layer = placed.clone().filter(|_| !of_3d).unwrap_or_else(|| self.made_for(canvas));
            let style = placed.as_ref().unwrap_or(&layer).bind().style();
            let numbers =
                self.numbers.entry(id_of(&layer)).or_insert_with(|| LayerNumbers::new(style.clone(), shaders));
            numbers.restyle(style);
            let program = if layer.bind().is_shared() { Program::SharedNumbers } else { Program::Numbers };
            if numbers.batch.material.get_shader().as_ref() != Some(shaders.shader(program)) {
                numbers.batch.material.set_shader(shaders.shader(program));
            }
            numbers.look(screen(), self.is_mixing);
            self.chosen.insert(canvas, id_of(&layer));
            id_of(&layer)
        });
        self.numbers.get_mut(&layer).expect("a chosen layer has its numbers")
    }

    /// The numbers of the layer that was made for `canvas`, if it has any.
    pub fn made_with_numbers(&mut self, canvas: Rid) -> Option<&mut LayerNumbers> {
        self.numbers.get_mut(self.made.get(&canvas)?).filter(|numbers| !numbers.batch.is_empty())
    }

    /// Impact's own layer for `canvas`. If there is none yet, takes a spare layer or makes a new one.
    fn made_for(&mut self, canvas: Rid) -> Gd<DamageNumberLayer> {
        self.made.get(&canvas).copied().and_then(node_of).unwrap_or_else(|| {
            let mut layer = std::iter::from_fn(|| self.spare.pop()).find_map(node_of).unwrap_or_else(|| {
                let layer = DamageNumberLayer::made();
                self.new.push(id_of(&layer));
                layer
            });
            layer.bind_mut().move_to(canvas);
            self.made.insert(canvas, id_of(&layer));
            layer
        })
    }

    /// Ends the frame on every layer. Returns how many numbers were lost to a layer's capacity.
    pub fn end_frame(&mut self, are_shown: bool) -> usize {
        let mut lost = 0;
        for (&layer, numbers) in &mut self.numbers {
            let losses = numbers.end_frame(are_shown);
            lost += losses.dropped;
            self.held_back += losses.held_back;
            self.crowded_out.extend(losses.crowded_out);
            // A redraw that is asked for during the draw would be a frame late.
            if std::mem::replace(&mut numbers.is_shown, !numbers.batch.is_empty()) != numbers.is_shown {
                show(layer, numbers);
            }
        }
        lost
    }

    pub fn take_new_nodes(&mut self) -> Vec<Gd<Node>> {
        self.new.drain(..).filter_map(node_of).collect()
    }

    pub fn draw(&mut self, paused: bool, zones: &Zones, is_interpolating: bool) {
        for (&layer, numbers) in self.numbers.iter_mut().filter(|(_, numbers)| numbers.is_shown) {
            numbers.draw(paused, zones, is_interpolating);
            numbers.is_shown = !numbers.batch.is_empty();
            // The game may have given its own layer another material since the last frame.
            if !numbers.is_shown || !self.made.values().any(|&made| made == layer) {
                show(layer, numbers);
            }
        }
    }

    pub fn each(&mut self) -> impl Iterator<Item = &mut LayerNumbers> {
        self.numbers.values_mut()
    }
}

fn show(layer: NodeId, numbers: &LayerNumbers) {
    if let Some(mut layer) = node_of::<DamageNumberLayer>(layer) {
        layer.bind_mut().show_numbers(Some(&numbers.batch).filter(|batch| !batch.is_empty()));
    }
}

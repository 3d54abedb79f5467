//! Where a node is drawn, for what has to stay with it from frame to frame.

use godot::classes::Engine;
use godot::prelude::*;
use impact_core::glam::Affine3A;

use super::known::Known;
use crate::convert::{affine, lifted};
use crate::direct;

pub struct Tracked {
    pub node: Known,
    /// A 2D node's global transform before the last physics tick. The engine doesn't expose where it draws an
    /// interpolated 2D node, so that is computed from this.
    before_tick: Option<Transform2D>,
}

impl Tracked {
    pub fn new(node: Known) -> Self {
        Self { node, before_tick: None }
    }

    pub fn note_physics_tick(&mut self) {
        if let Known::Item(known) = &self.node {
            self.before_tick = direct::place_of_item(&known.item).map(|(global, _)| global);
        }
    }

    /// The node's global transform. `None` for a node that is gone.
    pub fn transform(&self, is_interpolating: bool) -> Option<Affine3A> {
        let transform = match &self.node {
            Known::Item(known) => {
                let (now, _) = direct::place_of_item(&known.item)?;
                let before = self.before_tick.filter(|_| is_interpolating && known.item.is_physics_interpolated());
                let fraction = || Engine::singleton().get_physics_interpolation_fraction() as f32;
                lifted(
                    before
                        .filter(|before| *before != now)
                        .map_or(now, |before| before.interpolate_with(&now, fraction())),
                )
            }
            Known::Spatial(known) => affine(direct::read_spatial(&known.spatial, is_interpolating)?.transform),
            Known::Window(_) => return None,
        };
        transform.is_finite().then_some(transform)
    }
}

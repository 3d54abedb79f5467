//! How a target's picture keeps to the game's pixels, in the pixel drawing.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use impact_core::totals::NodeTotals;
use impact_formats::shader_patch::{GRID_UNIFORM, Lattice};

#[derive(Clone, Copy)]
pub struct Grid {
    /// The side of a pixel, in canvas units.
    size: f32,
    lattice: Lattice,
}

impl Grid {
    /// The grid for one item of a target. `None` outside the pixel drawing, where `size` is 0. `is_bent` says whether an
    /// effect scales or turns the target.
    pub fn new(size: f32, is_sprite: bool, is_bent: bool) -> Option<Self> {
        let lattice = match (is_sprite, is_bent) {
            (false, _) => Lattice::Canvas,
            (true, false) => Lattice::Texels,
            (true, true) => Lattice::Resampled,
        };
        (size > 0.0).then_some(Self { size, lattice })
    }

    #[inline]
    pub fn of(totals: &NodeTotals, is_sprite: bool) -> Option<Self> {
        Self::new(totals.grid, is_sprite, totals.grid > 0.0 && totals.is_bent())
    }

    /// Whether the item needs a material of Impact's, even with no flash.
    pub fn resamples(grid: Option<Self>) -> bool {
        grid.is_some_and(|grid| grid.lattice == Lattice::Resampled)
    }

    pub fn key(self) -> (u32, Lattice) {
        (self.size.to_bits(), self.lattice)
    }

    pub fn set_uniform(self, material: &mut Gd<ShaderMaterial>) {
        material
            .set_shader_parameter(GRID_UNIFORM, &Vector2::new(self.size, f32::from(self.lattice as u8)).to_variant());
    }
}

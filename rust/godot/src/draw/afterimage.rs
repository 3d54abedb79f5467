//! How an afterimage fades, in 2D and in 3D.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use impact_core::runner::Runner;
use impact_core::time::Step;
use impact_core::totals::Afterimage;
use impact_formats::shader_patch::OPACITY_UNIFORM;
use rustc_hash::FxHashSet;

/// Of afterimages, and of lingering copies. Past this, the oldest afterimage gives way, and no further target lingers.
pub const MAX_COPIES: usize = 4096;

/// The afterimages that this frame asks for: one for a target, however many plays ask.
pub fn wishes(runner: &Runner, is_3d: bool) -> impl Iterator<Item = Afterimage> {
    let (mut seen, is_on) = (FxHashSet::default(), runner.inputs.settings.motion > 0.0);
    let newest_first = runner.totals().afterimages.iter().rev().copied();
    newest_first.filter(move |wish| is_on && wish.is_3d == is_3d && seen.insert(wish.target))
}

pub struct Fading {
    pub wish: Afterimage,
    /// Those that fade.
    pub materials: Vec<Gd<ShaderMaterial>>,
    age: f32,
}

impl Fading {
    pub fn new(wish: Afterimage) -> Self {
        Self { wish, materials: Vec::new(), age: 0.0 }
    }

    /// Returns whether it lives on.
    pub fn advance(&mut self, step: Step) -> bool {
        self.age += step.per_clock()[self.wish.clock.index()];
        self.age < self.wish.lifetime
    }

    pub fn is_new(&self) -> bool {
        self.age == 0.0
    }

    /// Returns the opacity.
    pub fn draw(&mut self, paused: bool, motion_setting: f32) -> f32 {
        let is_held = paused && self.wish.clock.is_held_by_pause();
        let left = if is_held { 0.0 } else { 1.0 - self.age / self.wish.lifetime };
        let opacity = self.wish.color.w * left * motion_setting;
        self.materials
            .iter_mut()
            .for_each(|material| material.set_shader_parameter(OPACITY_UNIFORM, &opacity.to_variant()));
        opacity
    }
}

//! The state that effects keep between frames and share between plays, such as a view's trauma.

pub mod combos;
pub mod springs;

use rustc_hash::FxHashMap;

use crate::brush::Brush;
use crate::ids::ViewId;
use crate::inputs::Inputs;
use crate::mixer::Mixer;
use crate::numbers::slots::NumberSlots;
use crate::time::Step;
use crate::trauma::Trauma;
use combos::Combos;
use springs::Springs;

#[derive(Default)]
pub struct SharedState {
    /// By view.
    traumas: Vec<Trauma>,
    /// By view: the brush of the latest play that has had an effect on the view. Its trauma outlasts that play.
    pub(crate) brushes: Vec<Brush>,
    /// By target.
    pub(crate) number_slots: NumberSlots,
    pub(crate) springs: Springs,
    /// By random group or sound: the index of the effect or the take that it played last.
    pub(crate) last_choices: FxHashMap<i64, usize>,
    pub(crate) combos: Combos,
    pub(crate) mixer: Mixer,
    /// How many shapes are held on this frame so far, and how many were on the frame before.
    pub(crate) held_shapes: [u32; 2],
}

impl SharedState {
    pub fn trauma(&self, view: ViewId) -> Trauma {
        self.traumas.get(view.index()).copied().unwrap_or_default()
    }

    pub fn trauma_mut(&mut self, view: ViewId) -> &mut Trauma {
        view.slot_in(&mut self.traumas)
    }

    pub(crate) fn traumas(&mut self) -> impl Iterator<Item = (ViewId, &mut Trauma)> {
        (0..).map(ViewId).zip(&mut self.traumas)
    }

    pub(crate) fn is_calm(&self) -> bool {
        self.traumas.iter().all(|trauma| trauma.total() == 0.0)
    }

    pub(crate) fn advance(&mut self, step: Step, inputs: &Inputs) {
        for (view, trauma) in self.traumas() {
            trauma.advance(step, &inputs.camera(view).shake);
        }
        self.number_slots.advance(step);
        self.springs.begin_frame();
        self.held_shapes = [0, self.held_shapes[0]];
        self.rest(step.real, inputs);
    }

    /// Advances the combos and the mixer, which also count the time in which nothing plays.
    pub(crate) fn rest(&mut self, seconds: f32, inputs: &Inputs) {
        self.combos.advance(seconds);
        self.mixer.advance(seconds, inputs.mix);
    }
}

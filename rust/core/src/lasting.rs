//! What effects leave for later frames, and share with other plays.

use crate::effects::world::number_slots::NumberSlots;
use crate::ids::ViewId;
use crate::inputs::Inputs;
use crate::time::Step;
use crate::trauma::Trauma;

#[derive(Default)]
pub struct Lasting {
    /// By view.
    traumas: Vec<Trauma>,
    /// By target.
    pub(crate) number_slots: NumberSlots,
}

impl Lasting {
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
    }
}

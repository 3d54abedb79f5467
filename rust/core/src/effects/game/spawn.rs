use crate::easing::Easing;
use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::ids::ViewId;
use crate::play::Hit;
use crate::settings::Obeys;
use crate::totals::Totals;

/// Shows a scene at the hit for the duration, and for as long as the engine side says that the scene still plays.
pub struct Spawn {
    pub scene: Asset,
    pub obeys: Obeys,
}

/// A scene that should be there on this frame.
#[derive(Clone)]
pub struct ShownScene {
    /// The same on each frame of one run.
    pub id: u64,
    pub scene: Asset,
    /// On the first frame, where it goes.
    pub start: Option<(Box<Hit>, ViewId)>,
    pub may_flash: bool,
}

impl Spawn {
    fn show(&self, frame: &Frame, starts: bool, totals: &mut Totals) {
        totals.scenes.push(ShownScene {
            id: frame.id(),
            scene: self.scene.clone(),
            start: starts.then(|| (Box::new(frame.hit.clone()), frame.in_view.view)),
            may_flash: self.obeys == Obeys::Flashes,
        });
    }
}

impl Effect for Spawn {
    fn scope(&self) -> Scope {
        Scope::Place
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (self.obeys, if self.obeys == Obeys::Flashes { Guarded::Scene } else { Guarded::Not })
    }

    fn peak(&self, _: &Easing) -> Option<f32> {
        Some(0.0)
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let is_on = frame.settings.level(self.obeys) > 0.0 && frame.hit.strength > 0.0;
        let was_on = std::mem::replace(frame.memory, f32::from(is_on)) > 0.0;
        if frame.has_lasted(frame.common.duration) && !frame.inputs.unfinished_scenes.contains(&frame.id()) {
            return Life::Over;
        }
        if is_on {
            self.show(frame, !was_on, totals);
        }
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, totals: &mut Totals) {
        self.show(frame, false, totals);
    }
}

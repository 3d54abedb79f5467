use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::totals::{ShownScene, Totals};

/// Shows a scene at the hit for the duration, and after that for as long as the binding reports it as still playing.
pub struct Spawn {
    pub scene: Handle<kind::Scene>,
    pub obeys: Obeys,
}

#[derive(Default)]
pub struct SpawnState {
    /// Whether the scene was shown on the previous frame.
    is_shown: bool,
}

impl Spawn {
    fn show(&self, frame: &Frame, starts: bool, totals: &mut Totals) {
        totals.scenes.push(ShownScene {
            id: frame.id(),
            scene: self.scene.clone(),
            start: starts.then(|| (Box::new(frame.hit.clone()), frame.in_view().view)),
            anchor: frame.common.anchor,
            may_flash: self.obeys == Obeys::Flashes,
        });
    }
}

impl Effect for Spawn {
    type State = SpawnState;

    fn facts(&self) -> Facts {
        let guarded = if self.obeys == Obeys::Flashes { Guarded::Scene } else { Guarded::Not };
        Facts::new(Scope::Place, self.obeys, guarded, HeldAt::Progress(0.0))
    }

    fn tick(&self, frame: &mut Frame, state: &mut SpawnState, totals: &mut Totals) -> Life {
        let is_on = frame.setting() > 0.0 && frame.hit.strength > 0.0;
        let was_on = std::mem::replace(&mut state.is_shown, is_on);
        if frame.has_lasted(frame.common.duration) && !frame.inputs.unfinished_scenes.contains(&frame.id()) {
            return Life::Over;
        }
        if is_on {
            self.show(frame, !was_on, totals);
        }
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, _: &mut SpawnState, totals: &mut Totals) {
        self.show(frame, false, totals);
    }
}

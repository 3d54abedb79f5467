//! Steps one effect by hand, at 60 frames a second.

use std::rc::Rc;

use glam::Vec2;

use crate::effect::{Common, Effect, Spec};
use crate::ids::NodeId;
use crate::play::{Hit, Place, Sight};
use crate::runner::Runner;
use crate::settings::Settings;
use crate::time::Step;
use crate::totals::{NodeTotals, Totals};

pub const STEP: Step = Step { real: 1.0 / 60.0, game: 1.0 / 60.0, paused: false };
pub const TARGET: NodeId = NodeId(1);

pub fn spec(effect: impl Effect + 'static, common: Common) -> Rc<Spec> {
    Rc::new(Spec { key: 1, common, effect: Box::new(effect) })
}

pub fn lasting(duration: f32) -> Common {
    Common { duration, ..Common::default() }
}

/// A blow from the left on [`TARGET`].
pub fn hit() -> Hit {
    Hit { target: Some(TARGET), drawable: true, place: Some(Place::default()), direction: Vec2::X, ..Hit::default() }
}

pub fn sight() -> Sight {
    Sight { focus: Vec2::new(0.25, 0.0), direction: Vec2::X, distance: 0.25, ..Sight::default() }
}

pub fn frame(runner: &mut Runner) {
    runner.advance(STEP);
    runner.settle(STEP);
}

pub fn node(totals: &Totals) -> NodeTotals {
    totals.nodes.get(TARGET).copied().unwrap_or_default()
}

/// What `read` sees on each frame of one play of `effect`, the frame after its end included.
pub fn track<T>(effect: impl Effect + 'static, duration: f32, read: impl Fn(&Totals) -> T) -> Vec<T> {
    track_with(Settings::default(), effect, duration, read)
}

pub fn track_with<T>(
    settings: Settings,
    effect: impl Effect + 'static,
    duration: f32,
    read: impl Fn(&Totals) -> T,
) -> Vec<T> {
    let mut runner = Runner::new(1);
    runner.settings = settings;
    runner.totals.view(sight().view);
    runner.play([&spec(effect, lasting(duration))], hit(), &[sight()]);
    let mut seen = Vec::new();
    while !runner.is_idle() {
        frame(&mut runner);
        seen.push(read(&runner.totals));
        assert!(seen.len() < 600, "the effect never ends");
    }
    seen
}

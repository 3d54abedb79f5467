//! Steps one effect by hand, at 60 frames a second.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::effect::{Common, Effect, Spec};
use crate::hit::{Hit, HitInView, Place};
use crate::ids::NodeId;
use crate::runner::Runner;
use crate::settings::Settings;
use crate::time::Step;
use crate::totals::{NodeTotals, Totals};

pub const STEP: Step = Step::even(1.0 / 60.0);
pub const TARGET: NodeId = NodeId(1);

pub fn spec(effect: impl Effect, common: Common) -> Rc<Spec> {
    Spec::new(1, common, effect)
}

pub fn lasting(duration: f32) -> Common {
    Common { duration, ..Common::default() }
}

/// A blow from the left on [`TARGET`].
pub fn hit() -> Hit {
    Hit { target: Some(TARGET), place: Some(Place::default()), direction: Vec3::X, ..Hit::default() }
}

pub fn with_amount(amount: f64, mut hit: Hit) -> Hit {
    hit.options.caption = Some(crate::hit::Caption::Amount(amount));
    hit
}

pub fn in_view() -> HitInView {
    HitInView {
        focus: Vec2::new(0.25, 0.0),
        middle: Vec2::new(0.3, 0.0),
        direction: Vec2::X,
        distance: 0.25,
        ..HitInView::default()
    }
}

pub fn frame(runner: &mut Runner) {
    runner.advance(STEP);
    runner.settle(STEP, |_, _| Some(0.0));
}

pub fn node(totals: &Totals) -> NodeTotals {
    totals.nodes.get(TARGET).copied().unwrap_or_default()
}

/// Plays `effect` once, and collects the result of `read` for each frame, including the frame after the end.
pub fn track<T>(effect: impl Effect, duration: f32, read: impl Fn(&Totals) -> T) -> Vec<T> {
    track_with(Settings::default(), effect, duration, read)
}

pub fn track_with<T>(settings: Settings, effect: impl Effect, duration: f32, read: impl Fn(&Totals) -> T) -> Vec<T> {
    track_runner(settings, effect, duration, |runner| read(runner.totals()))
}

pub fn track_runner<T>(settings: Settings, effect: impl Effect, duration: f32, read: impl Fn(&Runner) -> T) -> Vec<T> {
    let mut runner = Runner::new(1);
    runner.inputs.settings = settings;
    runner.set_trauma(in_view().view, 0.0, false);
    runner.play([&spec(effect, lasting(duration))], hit(), &[in_view()]);
    let mut seen = Vec::new();
    while !runner.is_idle() {
        frame(&mut runner);
        seen.push(read(&runner));
        runner.take_custom_calls();
        assert!(seen.len() < 600, "the effect never ends");
    }
    seen
}

//! What every effect has, and what it is given on each frame.

use std::any::Any;
use std::rc::Rc;

use crate::easing::Easing;
use crate::flash_guard::Guarded;
use crate::ids::{PlayId, ViewSet};
use crate::ink::{Exposure, Ink};
use crate::inputs::Inputs;
use crate::lasting::Lasting;
use crate::mixer::{CameraKind, PlayMix, TimeAsk, TimeKind};
use crate::play::{Hit, HitInView};
use crate::settings::{Obeys, Settings};
use crate::time::{Clock, TimeMode};
use crate::totals::{NodeTotals, Totals, ViewTotals};

/// An engine object, such as a sound, that an effect carries to its applier unread.
pub type Asset = Rc<dyn Any>;

/// What an effect acts on. A play that lacks it skips the effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// Runs once, and counts its limits, for each viewport.
    View,
    Target,
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Running,
    Over,
    /// Needs no more ticks, but the play lasts for the effect's duration.
    Launched,
    /// It is a group. The play lasts until the runner has played that out.
    Opened,
}

/// Decides which starts win when there are too many. The first number counts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Rank(pub f32, pub f32);

/// An effect's own settings and formula. It holds no play state.
pub trait Effect {
    fn scope(&self) -> Scope;

    /// What may weaken it, for the debugger to tell.
    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Nothing, Guarded::Not)
    }

    /// Adds this frame's share to the totals.
    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life;

    /// Takes back what outlasts a frame, when the effect is stopped early.
    fn cancel(&self, _frame: &mut Frame, _totals: &mut Totals) {}

    /// Stands in for `tick` while a pause holds the effect.
    fn pause(&self, _frame: &mut Frame, _totals: &mut Totals) {}

    /// Whether [`Self::wait`] shows anything.
    fn shows_early(&self) -> bool {
        false
    }

    /// Stands in for `tick` from the call until the effect starts.
    fn wait(&self, _frame: &mut Frame, _totals: &mut Totals) {}

    /// The part of its duration at which a held play keeps it. `None` for an effect that runs out all the same.
    fn peak(&self, _easing: &Easing) -> Option<f32> {
        None
    }

    fn rank(&self, strength: f32, _duration: f32, _in_view: &HitInView) -> Rank {
        Rank(strength, 0.0)
    }

    /// What it will cover at this strength, if the mixer may thin it out.
    fn ink(&self, _strength: f32, _duration: f32) -> Option<Ink> {
        None
    }

    /// Whether a hit that is far out of view has less of it.
    fn fades_with_distance(&self) -> bool {
        self.scope() == Scope::View
    }

    /// Whether it runs until it is stopped, or its target is gone.
    fn loops(&self) -> bool {
        false
    }

    /// Whether its clock stands still during a hit-stop, or a freeze of its target.
    fn waits_for_hit_stop(&self) -> bool {
        false
    }

    /// Whether it runs to its end across a scene change.
    fn outlives_scene(&self) -> bool {
        false
    }
}

/// The settings that all effects share.
#[derive(Clone, Debug)]
pub struct Common {
    pub delay: f32,
    pub strength: f32,
    /// 0 is no limit.
    pub max_per_frame: u32,
    pub cooldown: f32,
    pub duration: f32,
    pub easing: Easing,
    pub time_mode: TimeMode,
}

impl Default for Common {
    fn default() -> Self {
        Self {
            delay: 0.0,
            strength: 1.0,
            max_per_frame: 0,
            cooldown: 0.0,
            duration: 0.0,
            easing: Easing::default(),
            time_mode: TimeMode::Real,
        }
    }
}

/// An effect resource as plain data.
pub struct Spec {
    /// Names the resource. Limits count per key.
    pub key: i64,
    pub common: Common,
    pub effect: Box<dyn Effect>,
}

/// One running effect on one frame.
pub struct Frame<'a> {
    pub play: PlayId,
    pub key: i64,
    pub common: &'a Common,
    pub hit: &'a Hit,
    /// This run's viewport, or the play's first for an effect that has none of its own.
    pub in_view: &'a HitInView,
    pub views: ViewSet,
    pub settings: &'a Settings,
    pub inputs: &'a Inputs,
    /// Seconds since the effect started; 0 on its first frame.
    pub age: f32,
    /// What the age has gained since the frame before.
    pub delta: f32,
    /// Whether its play keeps it at its peak, and the part of its age for which that has been so.
    pub is_held: bool,
    pub held_for: f32,
    /// Frames since the effect started.
    pub count: u32,
    /// Falls from 1 to 0 while a stopped play fades out.
    pub fade: f32,
    /// The hit's nearness, or 1 for an effect that doesn't fade with distance.
    pub nearness: f32,
    /// Random, and the same on each frame of this run.
    pub seed: u64,
    pub mix: &'a PlayMix,
    pub exposure: Exposure,
    /// The one number that a run changes from frame to frame. It starts at 0.
    pub memory: &'a mut f32,
    /// A factor that it is given on its first frame, such as the mixer's. It starts at 1.
    pub granted: &'a mut f32,
    /// What it keeps together with other runs.
    pub lasting: &'a mut Lasting,
}

impl Frame<'_> {
    pub fn is_first(&self) -> bool {
        self.count == 0
    }

    /// The effect's strength times the play's.
    pub fn strength(&self) -> f32 {
        self.common.strength * self.hit.strength * self.fade * self.nearness
    }

    /// The same on each frame of this run, and unlike that of any other.
    pub fn id(&self) -> u64 {
        self.seed ^ self.play.0 as u64
    }

    /// The seconds of its duration that it has used.
    pub fn used(&self) -> f32 {
        self.age - self.held_for
    }

    /// That as a fraction of the duration.
    pub fn progress(&self) -> f32 {
        if self.is_first() { 0.0 } else { (self.used() / self.common.duration.max(1e-6)).min(1.0) }
    }

    /// Whether `seconds` have passed. An effect always gets its first frame.
    pub fn has_lasted(&self, seconds: f32) -> bool {
        // Six steps of 1/60 add up to a hair under 0.1.
        !self.is_first() && !self.is_held && self.used() >= seconds - 1e-5
    }

    /// Calls `add` with the progress until the duration is over.
    pub fn for_duration(&self, add: impl FnOnce(f32)) -> Life {
        if self.has_lasted(self.common.duration) {
            return Life::Over;
        }
        add(self.progress());
        Life::Running
    }

    /// The part of its length that a time effect gets from the mixer, which asks for `seconds`.
    pub fn time_share(&mut self, kind: TimeKind, seconds: f32, gameplay: bool) -> f32 {
        if self.is_first() && seconds > 0.0 && !gameplay && !self.hit.is_direct && !self.is_held {
            let ask = TimeAsk { kind, seconds, weight: self.mix.weight(), is_after_calm: self.mix.is_after_calm };
            *self.granted = self.lasting.mixer.seconds(ask) / seconds;
        }
        *self.granted
    }

    /// The mixer's factor on a camera effect of this `size`, before its strength.
    pub fn camera_gain(&mut self, kind: CameraKind, size: f32) -> f32 {
        if self.is_first() && !self.is_held {
            let claim = size.abs() * self.strength() * self.mix.weight();
            *self.granted = self.lasting.mixer.camera_gain(kind, self.in_view.view, claim);
        }
        *self.granted
    }

    pub fn clock(&self) -> Clock {
        Clock::new(self.common.time_mode, self.hit.ignore_pause)
    }

    pub fn rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed)
    }

    pub fn view<'t>(&self, totals: &'t mut Totals) -> &'t mut ViewTotals {
        totals.view(self.in_view.view)
    }

    /// The target's totals. Only for effects of [`Scope::Target`].
    pub fn target<'t>(&self, totals: &'t mut Totals) -> &'t mut NodeTotals {
        totals.nodes.of_target(self.hit)
    }
}

//! What an effect's formula is given on each frame.

use glam::Vec4;

use super::facts::{Common, Facts, HeldAt, Life};
use crate::hit::{Hit, HitInView, Place};
use crate::ink::Ink;
use crate::inputs::Inputs;
use crate::mixer::{CameraKind, TimeAsk, TimeKind};
use crate::particles::Launch;
use crate::play::{LOOP_FADE, Play};
use crate::shared::SharedState;
use crate::style::Paint;
use crate::time::Clock;
use crate::totals::{NodeTotals, Totals, ViewTotals};

/// A faint ring or shape clutters the view as much as a bright one, so below this `room` there is none.
const LEAST_ROOM: f32 = 0.5;

/// How far one run has come. Only the runner changes these values.
#[derive(Default)]
pub struct RunInfo {
    /// The seconds since the effect started: 0 on its first frame, and below 0 during its delay.
    pub age: f32,
    /// What the age has gained since the frame before.
    pub delta: f32,
    /// The seconds of the age that the run has spent held at its peak.
    pub held_for: f32,
    /// The frames since the effect started.
    pub count: u32,
}

/// One running effect on one frame.
pub struct Frame<'a> {
    /// Identifies the effect resource. State that all of its runs share is stored under this key.
    pub key: i64,
    pub common: &'a Common,
    pub(crate) facts: &'a Facts,
    pub play: &'a Play,
    pub hit: &'a Hit,
    pub run: &'a RunInfo,
    /// A random seed, which stays the same for the whole run.
    pub seed: u64,
    /// The run's index in the play's `in_views`.
    pub(crate) view_index: u8,
    pub inputs: &'a Inputs,
    pub shared: &'a mut SharedState,
    /// The fraction of the effect that the mixer has granted on the run's first frame. The debugger shows it.
    pub(crate) mixer_share: &'a mut f32,
}

impl<'a> Frame<'a> {
    /// The hit as the run's viewport sees it. An effect that is not of `Scope::View` gets the play's first view.
    pub fn in_view(&self) -> &'a HitInView {
        &self.play.in_views[usize::from(self.view_index)]
    }

    /// 1, or less where the hit is far out of view and the effect fades with distance.
    pub fn nearness(&self) -> f32 {
        self.facts.nearness(self.hit)
    }

    pub fn is_first(&self) -> bool {
        self.run.count == 0
    }

    /// Whether the play keeps this effect at its peak.
    pub fn is_held(&self) -> bool {
        self.hit.is_held && !matches!(self.facts.held_at, HeldAt::Never)
    }

    /// Falls from 1 to 0 while a stopped play, or a released loop, fades out.
    pub fn fade(&self) -> f32 {
        if self.facts.loops { self.play.fade * (1.0 - self.play.released_for / LOOP_FADE) } else { self.play.fade }
    }

    /// The effect's strength times the play's, lowered by a fade and by the hit's distance.
    #[inline(always)]
    pub fn strength(&self) -> f32 {
        self.common.strength * self.hit.strength * self.fade() * self.nearness()
    }

    /// The level, from 0 to 1, of the player's setting that the effect's facts name.
    pub fn setting(&self) -> f32 {
        self.inputs.settings.level(self.facts.obeys)
    }

    /// Identifies this run among all others.
    pub fn id(&self) -> u64 {
        self.seed ^ self.play.id.0 as u64
    }

    /// The seconds of the duration that the run has used. Time spent held doesn't count.
    pub fn used(&self) -> f32 {
        self.run.age - self.run.held_for
    }

    /// The fraction of the duration that the run has used.
    #[inline(always)]
    pub fn progress(&self) -> f32 {
        if self.is_first() { 0.0 } else { (self.used() / self.common.duration.max(1e-6)).min(1.0) }
    }

    /// Whether the run has used `seconds`. An effect always gets its first frame.
    #[inline(always)]
    pub fn has_lasted(&self, seconds: f32) -> bool {
        // Six steps of 1/60 add up to slightly less than 0.1.
        !self.is_first() && !self.is_held() && self.used() >= seconds - 1e-5
    }

    /// Calls `add` with the progress, from 0 to 1, until the duration is over.
    #[inline(always)]
    pub fn for_duration(&self, add: impl FnOnce(f32)) -> Life {
        if self.has_lasted(self.common.duration) {
            return Life::Over;
        }
        add(self.progress());
        Life::Running
    }

    /// The fraction of `seconds` that the mixer grants to a stop or a slow motion.
    pub fn time_share(&mut self, kind: TimeKind, seconds: f32, gameplay: bool) -> f32 {
        if self.is_first() && seconds > 0.0 && !gameplay && !self.hit.options.is_direct && !self.is_held() {
            let mix = &self.play.mix;
            let ask = TimeAsk { kind, seconds, weight: mix.weight(), is_after_calm: mix.is_after_calm };
            *self.mixer_share = self.shared.mixer.seconds(ask) / seconds;
        }
        *self.mixer_share
    }

    /// The mixer's factor on a camera effect. `size` is the effect's own, before its strength.
    pub fn camera_gain(&mut self, kind: CameraKind, size: f32) -> f32 {
        if self.is_first() && !self.is_held() {
            let claim = size.abs() * self.strength() * self.play.mix.weight();
            *self.mixer_share = self.shared.mixer.camera_gain(kind, self.in_view().view, claim);
        }
        *self.mixer_share
    }

    /// Whether the mixer has too little room for something that can't be thinned out, such as a ring. If so, it is
    /// counted as held back.
    pub fn is_crowded_out(&mut self) -> bool {
        let is_out = self.play.mix.room < LEAST_ROOM;
        self.shared.mixer.held_back.particles += usize::from(is_out);
        is_out
    }

    /// Chooses the effect's colours, by its role.
    #[inline]
    pub fn paint(&self) -> Paint<'a> {
        Paint { styled: &self.hit.styled, role: self.common.role }
    }

    pub fn clock(&self) -> Clock {
        Clock::new(self.common.time_mode, self.hit.ignore_pause)
    }

    /// A generator that gives the same sequence on each frame of this run.
    pub fn rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed)
    }

    /// The totals of the run's viewport. Only for effects of `Scope::View`.
    pub fn view<'t>(&self, totals: &'t mut Totals) -> &'t mut ViewTotals {
        totals.view(self.in_view().view)
    }

    /// The target's totals. Only for effects of `Scope::Target`.
    #[inline(always)]
    pub fn target<'t>(&self, totals: &'t mut Totals) -> &'t mut NodeTotals {
        totals.nodes.of_target(self.hit)
    }

    /// The place of the effect's anchor.
    #[inline]
    pub fn place(&self) -> Place {
        self.hit.place_at(self.common.anchor, self.seed)
    }

    /// The [`Launch`] for particles that cover `ink`. They start at the anchor, and live for the effect's duration.
    pub fn launch(&self, ink: Ink) -> Launch {
        let size = self.hit.styled.size();
        let ink = Ink { area: ink.area * size * size, reach: ink.reach * size };
        Launch {
            brush: self.hit.styled.brush,
            size,
            play: self.play.id,
            tag: self.seed,
            place: self.place(),
            views: self.play.views,
            clock: self.clock(),
            life: self.common.duration.max(1e-3),
            cover: self.play.exposure.cover(ink),
            is_heros_blow: self.play.mix.is_heros_blow,
            easing: Vec4::new(0.04, 0.16, 0.36, 0.64).map(|t| self.common.easing.done(t)),
        }
    }
}

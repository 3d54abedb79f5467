//! Records why each effect of a play was played, weakened or skipped. The journal exists only while a debugger watches.

use rustc_hash::FxHashSet;

use super::run::Run;
use crate::flash_guard::{FlashGuard, Guarded};
use crate::ids::{NodeId, PlayId, ViewId};
use crate::play::Play;
use crate::settings::{Obeys, Settings};
use crate::totals::Totals;

/// The most entries that can wait for `take_entries`. Further entries are dropped.
const MAX_ENTRIES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Started,
    /// The option `skip` names the effect, or it is a custom effect that can't take a 3D target.
    LeftOut,
    NoStrength,
    NoTarget,
    NoPlace,
    NoView,
    NoAmount,
    /// A shape needs a direction or a source.
    NoAim,
    Distance,
    MaxPerFrame,
    Cooldown,
    Setting(Obeys),
    Mixer,
    FlashGuard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The id that the game has for the play.
    pub play: PlayId,
    /// The effect's key.
    pub effect: i64,
    pub cause: Cause,
    /// The fraction of the effect that is left after the cause, if one number can express it.
    pub left: Option<f32>,
}

/// The levels that the debugger plots, each from 0 to 1.
pub struct Gauges {
    pub trauma: f32,
    pub time_budget: f32,
    pub flash_budget: f32,
}

/// A run that has added to this frame, and that the flash guard may yet weaken.
struct Shown {
    play: PlayId,
    effect: i64,
    kind: Guarded,
    view: ViewId,
    target: Option<NodeId>,
    cover: f32,
}

#[derive(Default)]
pub struct Journal {
    /// Whether to record the next play that is queued.
    pub follows_next: bool,
    followed: FxHashSet<PlayId>,
    entries: Vec<Entry>,
    shown: Vec<Shown>,
    /// The effects that are known to have been weakened by the guard.
    guarded: FxHashSet<(PlayId, i64)>,
}

impl Journal {
    pub(super) fn begin(&mut self, play: PlayId) {
        self.followed.extend(std::mem::take(&mut self.follows_next).then_some(play));
    }

    pub(super) fn follows(&self, play: PlayId) -> bool {
        self.followed.contains(&play)
    }

    pub fn note(&mut self, play: PlayId, effect: i64, cause: Cause, left: Option<f32>) {
        if self.follows(play) && self.entries.len() < MAX_ENTRIES {
            self.entries.push(Entry { play, effect, cause, left });
        }
    }

    /// Records the tick that a followed run has just had. On the first tick, also notes what has weakened the run.
    pub(super) fn note_tick(&mut self, (run, play): (&Run, &Play), tick: Tick, totals: &Totals, settings: &Settings) {
        let (obeys, kind, effect) = (run.spec.facts.obeys, run.spec.facts.guarded, run.spec.key);
        let cover = launches(totals, kind).filter(|(count, _)| *count > tick.launches).map(|(_, cover)| cover);
        if run.info.count == 1 {
            let (level, nearness) = (settings.level(obeys), run.spec.facts.nearness(&play.hit));
            let room = matches!(kind, Guarded::Sparks | Guarded::Ring | Guarded::Shape | Guarded::Mark)
                .then_some(play.mix.room);
            let mixed = room.or(Some(run.mixer_share)).filter(|&left| left < 1.0);
            let notes = [
                (true, Cause::Started, Some(1.0)),
                (level < 1.0, Cause::Setting(obeys), Some(level)),
                (nearness < 1.0, Cause::Distance, Some(nearness)),
                (
                    tick.was_mixed || mixed.is_some(),
                    Cause::Mixer,
                    mixed.map(|left| if room.is_some() && cover.is_none() { 0.0 } else { left }),
                ),
                (kind == Guarded::Number && cover.is_none() && level > 0.0, Cause::NoAmount, Some(0.0)),
                (kind == Guarded::Shape && cover.is_none() && !tick.was_mixed, Cause::NoAim, Some(0.0)),
            ];
            for (_, cause, left) in notes.into_iter().filter(|(holds, ..)| *holds) {
                self.note(play.root, effect, cause, left);
            }
        }
        let is_launch = matches!(
            kind,
            Guarded::Afterimage | Guarded::Sparks | Guarded::Ring | Guarded::Shape | Guarded::Mark | Guarded::Number
        );
        if cover.is_some() || (!is_launch && (kind != Guarded::Scene || run.info.count == 1)) {
            let (view, target, cover) = (run.in_view(play).view, play.hit.target, cover.unwrap_or(0.0));
            self.shown.push(Shown { play: play.root, effect, kind, view, target, cover });
        }
    }

    /// Notes which of this frame's effects the flash guard has weakened, and forgets the plays that have ended.
    pub(super) fn close_page(
        &mut self,
        totals: &Totals,
        guard: Option<&FlashGuard>,
        crowded_out: &[PlayId],
        is_playing: impl Fn(PlayId) -> bool,
    ) {
        for Shown { play, effect, kind, view, target, mut cover } in std::mem::take(&mut self.shown) {
            if kind == Guarded::Afterimage {
                // The guard has measured the afterimage since its tick.
                let copy = totals.afterimages.iter().find(|copy| Some(copy.target) == target);
                cover = copy.map_or(0.0, |copy| copy.cover);
            }
            let gain = guard.map_or(1.0, |guard| guard.gain_of(kind, view, target, cover));
            if gain < 0.99 && self.guarded.insert((play, effect)) {
                self.note(play, effect, Cause::FlashGuard, Some(gain));
            }
            if kind == Guarded::Number && crowded_out.contains(&play) {
                self.note(play, effect, Cause::Mixer, Some(0.0));
            }
        }
        self.followed.retain(|&play| is_playing(play));
        self.guarded.retain(|(play, _)| self.followed.contains(play));
    }

    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.entries)
    }
}

/// Facts about one tick that can't be read from the run afterwards.
pub(super) struct Tick {
    /// How many launches of the run's kind the totals held before the tick.
    pub launches: usize,
    /// Whether the mixer held anything back during the tick.
    pub was_mixed: bool,
}

/// How many launches of this kind the frame has, and the fraction of the view that the last one covers.
pub(super) fn launches(totals: &Totals, kind: Guarded) -> Option<(usize, f32)> {
    match kind {
        Guarded::Afterimage => Some((totals.afterimages.len(), totals.afterimages.last()?.cover)),
        Guarded::Sparks => Some((totals.sparks.len(), totals.sparks.last()?.launch.cover)),
        Guarded::Ring => Some((totals.rings.len(), totals.rings.last()?.launch.cover)),
        Guarded::Shape => Some((totals.shapes.len(), totals.shapes.last()?.launch.cover)),
        Guarded::Mark => Some((totals.marks.len(), totals.marks.last()?.launch.cover)),
        Guarded::Number => Some((totals.numbers.len(), totals.numbers.last()?.launch.cover)),
        _ => None,
    }
}

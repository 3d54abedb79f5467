//! Takes a new play, and gives it a run for each effect that can play.

use std::rc::Rc;

use super::journal::Cause;
use super::plays::Slot;
use super::run::Run;
use super::state::Runner;
use crate::effect::{Scope, Spec};
use crate::hit::{Hit, HitInView};
use crate::ids::{PlayId, ViewSet};
use crate::ink::Exposure;

/// How many effects can wait or run at once.
const MAX_RUNS: usize = 1 << 18;

impl Runner {
    /// Queues `specs` for the next frame. Returns `None` when a capacity is full.
    pub fn play<'a>(
        &mut self,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        in_views: &[HitInView],
    ) -> Option<PlayId> {
        let Some(key) = hit.options.key else { return self.queue(specs, hit, in_views, None) };
        let own_rng = std::mem::replace(&mut self.rng, fastrand::Rng::with_seed(key));
        let id = self.queue(specs, hit, in_views, None);
        self.rng = own_rng;
        id.inspect(|&id| self.keys.remember(key, id))
    }

    /// With a `root`, the new play is a child of that play.
    pub(super) fn queue<'a>(
        &mut self,
        specs: impl IntoIterator<Item = &'a Rc<Spec>>,
        hit: Hit,
        in_views: &[HitInView],
        root: Option<PlayId>,
    ) -> Option<PlayId> {
        if self.tally.run_count >= MAX_RUNS {
            return None;
        }
        let mut views = ViewSet::default();
        in_views.iter().for_each(|in_view| views.insert(in_view.view));
        let Slot { play, runs, .. } = self.plays.insert(hit, views, root)?;
        play.exposure = Exposure::new(in_views);
        play.in_views.extend_from_slice(in_views);
        play.in_views.extend(in_views.is_empty().then(HitInView::default));
        // A held play or a child play keeps its effects at strength 0, because the game may raise the strength later.
        let strength = if play.hit.is_held || root.is_some() { 1.0 } else { play.hit.strength };
        let mut shows_early = false;
        self.journal.iter_mut().for_each(|journal| journal.begin(play.id));
        for spec in specs {
            // All views of a play share the seed, so that they show the same thing.
            let (seed, scope) = (self.rng.u64(..), spec.facts.scope);

            let lack = match scope {
                _ if spec.facts.nearness(&play.hit) <= 0.0 => Some(Cause::Distance),
                _ if spec.common.strength * strength <= 0.0 => Some(Cause::NoStrength),
                Scope::Target if play.hit.target.is_none() => Some(Cause::NoTarget),
                Scope::Place if play.hit.place.is_none() => Some(Cause::NoPlace),
                Scope::View if in_views.is_empty() => Some(Cause::NoView),
                _ => None,
            };
            if let Some(cause) = lack {
                self.journal.iter_mut().for_each(|journal| journal.note(play.root, spec.key, cause, Some(0.0)));
                continue;
            }
            if scope == Scope::View {
                in_views
                    .iter()
                    .for_each(|in_view| *in_view.view.slot_in(&mut self.shared.brushes) = play.hit.styled.brush);
            }
            let run_count = if scope == Scope::View { in_views.len() } else { 1 };
            (0..run_count as u8).for_each(|view_index| runs.push(Run::new(spec, view_index, seed)));
            shows_early |= spec.facts.shows_early;
        }
        self.pending.entering.extend((shows_early && root.is_none()).then_some(play.id));
        self.pending.delayed.extend((play.hit.delay > 0.0).then_some((play.id, true)));
        self.tally.run_count += runs.len();
        Some(play.id)
    }
}

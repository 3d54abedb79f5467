//! The life cycle of a shattered target's pieces, in 2D and in 3D. Each piece is a whole copy of the target, whose
//! mask cuts away all else. So a piece has the target's own shaders and pose. `shards.rs` in `targets_2d` and in
//! `targets_3d` make and draw the copies.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use impact_core::glam::{Affine3A, Vec3};
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;
use impact_core::shards::{Burst, MAX_PIECES, Shard};
use impact_core::totals::{NodeTotals, Shattering};

use super::mask::Mask;
use crate::scene::Scene;

/// The most pieces at once, in 2D and separately in 3D. Past this, the oldest targets' pieces go.
const CAPACITY: usize = 256;

/// How many targets keep the copies from their call until the next pass: the strongest, as the limits will choose too.
/// A target that is still there at the pass is copied then.
const MOST_PREPARED: usize = 8;

/// The most targets that are copied between two passes, as stronger calls replace weaker ones.
const MOST_TAKEN: usize = 32;

/// Each piece draws all of the target's parts. A target with many parts gets fewer pieces, to stay within this many
/// items or instances, but no fewer than `FEWEST`.
const MOST_DRAWN: usize = 128;
const FEWEST: usize = 3;

/// How many of `wanted` pieces a target with this many `parts` gets.
pub fn affordable(wanted: usize, parts: usize) -> usize {
    wanted.min((MOST_DRAWN / parts.max(1)).max(FEWEST))
}

/// Hidden copies of one target, one for each piece.
pub trait Copies: Sized {
    const IS_3D: bool;
    type Materials;

    /// `None` for a target that is gone or hidden.
    fn take(target: NodeId, count: usize, scene: &mut Scene) -> Option<Self>;

    fn count(&self) -> usize;

    /// Where the target's origin was, and the length of a recipe's pixel there.
    fn origin(&self) -> (Vec3, f32);

    /// How far the floor is below `middle`. `half_height` is the body's.
    fn floor(&self, middle: Vec3, half_height: f32) -> f32;

    /// Shows one copy, moved by `motion` on the canvas or in the world.
    fn draw(&mut self, index: usize, motion: Affine3A, look: (Mask, &NodeTotals), materials: &mut Self::Materials);
}

struct Broken<C> {
    play: PlayId,
    target: NodeId,
    copies: C,
    /// For copies that were taken since the last pass, the play's strength.
    fresh: Option<f32>,
    /// Once the target has broken: the run's id, the pieces, and how far the floor is below the body's middle.
    cut: Option<(u64, ArrayVec<Shard, MAX_PIECES>, f32)>,
}

pub struct Shatters<C> {
    /// Oldest first.
    broken: VecDeque<Broken<C>>,
    /// How many targets have been copied since the last pass.
    taken: usize,
}

impl<C> Default for Shatters<C> {
    fn default() -> Self {
        Self { broken: VecDeque::new(), taken: 0 }
    }
}

impl<C: Copies> Shatters<C> {
    pub fn count(&self) -> usize {
        self.broken.iter().filter(|broken| broken.cut.is_some()).map(|broken| broken.copies.count()).sum()
    }

    /// Copies `target` now, because the game may free it before it breaks.
    pub fn prepare(&mut self, target: NodeId, play: PlayId, (count, strength): (u32, f32), scene: &mut Scene) {
        if count == 0 || self.taken == MOST_TAKEN {
            return;
        }
        let fresh = || self.broken.iter().enumerate().filter_map(|(index, broken)| Some((index, broken.fresh?)));
        if fresh().count() == MOST_PREPARED {
            let weakest = fresh().rev().min_by(|one, other| one.1.total_cmp(&other.1));
            let Some((index, _)) = weakest.filter(|&(_, weakest)| weakest < strength) else { return };
            self.broken.remove(index);
        }
        self.taken += 1;
        let copies = C::take(target, count as usize, scene);
        self.broken.extend(copies.map(|copies| Broken { play, target, copies, fresh: Some(strength), cut: None }));
    }

    /// Cuts the targets that break on this frame, and removes the pieces that have ended.
    pub fn advance(&mut self, runner: &Runner, scene: &mut Scene) {
        let orders = || runner.totals().shatterings.iter().filter(|order| order.burst.is_3d == C::IS_3D);
        orders().filter(|order| order.is_first).for_each(|order| _ = self.cut(order, scene));
        self.broken.retain_mut(|broken| {
            broken.fresh = None;
            broken.cut.as_ref().is_none_or(|(id, ..)| orders().any(|order| order.id == *id))
        });
        self.taken = 0;
        self.retain_plays(|play| runner.is_playing(play));
        while self.broken.iter().map(|broken| broken.copies.count()).sum::<usize>() > CAPACITY {
            self.broken.pop_front();
        }
    }

    fn cut(&mut self, order: &Shattering, scene: &mut Scene) -> Option<()> {
        let Shattering { play, target, burst, .. } = *order;
        let index = self.broken.iter().position(|own| own.play == play && own.target == target && own.cut.is_none());
        let prepared = index.and_then(|index| self.broken.remove(index));
        let is_current =
            prepared.as_ref().is_some_and(|own| own.fresh.is_some() && own.copies.count() <= burst.count as usize);
        let taken = if is_current { None } else { C::take(target, burst.count as usize, scene) };
        let copies = taken.or(prepared.map(|own| own.copies))?;
        let floor = copies.floor(copies.origin().0 + burst.contact.origin_to_middle, burst.contact.half_size.y);
        let shards = Burst { count: copies.count() as u32, ..burst }.cut();
        self.broken.push_back(Broken { play, target, copies, fresh: None, cut: Some((order.id, shards, floor)) });
        Some(())
    }

    pub fn retain_plays(&mut self, keep: impl Fn(PlayId) -> bool) {
        self.broken.retain(|broken| keep(broken.play));
    }

    pub fn draw(&mut self, runner: &Runner, materials: &mut C::Materials) {
        let totals = runner.totals();
        for Broken { copies, cut, target, .. } in &mut self.broken {
            let Some((id, shards, floor)) = cut else { continue };
            let Some(order) = totals.shatterings.iter().find(|order| order.id == *id) else { continue };
            let (origin, recipe_pixel) = copies.origin();
            let to_middle = Affine3A::from_translation(origin + order.burst.contact.origin_to_middle);
            let node = totals.nodes.get(*target).copied().unwrap_or_default();
            for (index, shard) in shards.iter().enumerate() {
                let motion = order.burst.motion(shard, (order.age, order.size), recipe_pixel, *floor);
                let mask = Mask::of_shard(shard, order, origin);
                copies.draw(index, to_middle * motion * to_middle.inverse(), (mask, &node), materials);
            }
        }
    }
}

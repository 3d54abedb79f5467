//! What the game changes in a play while it runs.

use glam::Vec3;

use super::Runner;
use super::plays::Play;
use crate::ids::PlayId;

/// The real seconds in which a loop fades after a release.
pub(super) const LOOP_FADE: f32 = 0.2;

/// The real seconds in which a new strength is two thirds reached.
const STRENGTH_LAG: f32 = 0.06;

impl Runner {
    /// Lets the effects run out. Loops fade, and endless groups end with their present round.
    pub fn release(&mut self, id: PlayId) {
        self.with_parts(id, &mut |play| {
            play.hit.is_held = false;
            play.is_released = true;
        });
    }

    pub fn set_strength(&mut self, id: PlayId, strength: f32) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        let play = &mut slot.play;
        play.wanted_strength = strength * play.factor;
        if !play.has_started {
            play.hit.strength = play.wanted_strength;
        }
        let wanted = play.wanted_strength;
        play.parts.clone().into_iter().for_each(|part| self.set_strength(part, wanted));
    }

    /// Moves the place at which its effects start from now on.
    pub fn move_play(&mut self, id: PlayId, by: Vec3) {
        let target = self.plays.get(id).and_then(|slot| slot.play.hit.target);
        self.with_parts(id, &mut |play| {
            play.hit.place.iter_mut().filter(|_| play.hit.target == target).for_each(|place| place.position += by);
        });
    }

    /// The play that the game knows, for one that may be a part of it.
    pub fn root_of(&self, id: PlayId) -> Option<PlayId> {
        self.plays.get(id).map(|slot| slot.play.root)
    }

    pub(super) fn with_parts(&mut self, id: PlayId, change: &mut impl FnMut(&mut Play)) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        change(&mut slot.play);
        slot.play.parts.clone().into_iter().for_each(|part| self.with_parts(part, change));
    }
}

impl Play {
    pub(super) fn follow_changes(&mut self, seconds: f32) {
        if self.is_released {
            self.released_for += seconds;
        }
        let gap = self.hit.strength - self.wanted_strength;
        if gap != 0.0 {
            let gap = gap * libm::expf(-seconds / STRENGTH_LAG);
            self.hit.strength = self.wanted_strength + if gap.abs() < 2e-3 { 0.0 } else { gap };
        }
    }
}

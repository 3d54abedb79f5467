//! What the game changes in a play while it runs.

use glam::Vec3;

use super::state::Runner;
use crate::ids::PlayId;
use crate::play::Play;

impl Runner {
    /// Lets the effects run out. Loops fade, and endless groups end with their present round.
    pub fn release(&mut self, id: PlayId) {
        self.with_children(id, &mut |play| {
            play.hit.is_held = false;
            play.is_released = true;
        });
    }

    /// Sets the strength of a play and its children. A play that has started eases toward the new value.
    pub fn set_strength(&mut self, id: PlayId, strength: f32) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        let play = &mut slot.play;
        play.wanted_strength = strength * play.factor;
        if !play.has_started {
            play.hit.strength = play.wanted_strength;
        }
        let wanted = play.wanted_strength;
        play.children.clone().into_iter().for_each(|child| self.set_strength(child, wanted));
    }

    /// Moves the play's place, for the effects that start from now on. Children on the same target move
    /// too.
    pub fn move_play(&mut self, id: PlayId, by: Vec3) {
        let target = self.plays.get(id).and_then(|slot| slot.play.hit.target);
        self.with_children(id, &mut |play| {
            play.hit.place.iter_mut().filter(|_| play.hit.target == target).for_each(|place| place.position += by);
        });
    }

    /// The id that the game has for a live play. For a child play, that is the id of its topmost parent.
    pub fn root_of(&self, id: PlayId) -> Option<PlayId> {
        self.plays.get(id).map(|slot| slot.play.root)
    }

    /// Calls `change` on a play and on all of its descendants.
    pub(super) fn with_children(&mut self, id: PlayId, change: &mut impl FnMut(&mut Play)) {
        let Some(slot) = self.plays.get_mut(id) else { return };
        change(&mut slot.play);
        slot.play.children.clone().into_iter().for_each(|child| self.with_children(child, change));
    }
}

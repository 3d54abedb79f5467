//! Weakens camera effects that repeat often. An effect keeps its full size if few recent ones were as large.

use super::history::{History, crowding};

#[derive(Clone, Copy)]
pub enum CameraKind {
    Trauma,
    Pattern,
    Zoom,
    Tilt,
    Fringes,
    Ripple,
    Lens,
}

/// The gain of a frequent camera effect under sustained hits.
const SUSTAINED: f32 = 0.3;
/// The gain of frequent trauma. Shake is trauma squared, so this weakens it as much as `SUSTAINED` would.
const SUSTAINED_TRAUMA: f32 = 0.55;

/// Small hits may always build up this much trauma.
const LOWEST_CEILING: f32 = 0.25;

/// One view's recent camera effects, with a history for each [`CameraKind`].
#[derive(Default)]
pub struct CameraShare([History; 7]);

impl CameraShare {
    pub(super) fn advance(&mut self, moments: usize) {
        self.0.iter_mut().for_each(|history| history.advance(moments));
    }

    /// Records a starting effect of size `claim`, and returns its gain. Overlapping effects may add up, so in a crowd a
    /// repeat within the same moment gets 0.
    pub(super) fn gain(&mut self, kind: CameraKind, claim: f32) -> f32 {
        let history = &mut self.0[kind as usize];
        let crowding = crowding(history.rivals(claim));
        let is_repeat = crowding > 0.0 && history.has_rival_now(claim);
        history.note(claim);
        if is_repeat { 0.0 } else { 1.0 + (SUSTAINED - 1.0) * crowding }
    }

    /// Records a starting shake, and returns the highest trauma that it may raise the view to. In a crowd the ceiling
    /// falls toward the shake's own size, so that shakes stop adding up.
    pub(super) fn trauma_ceiling(&mut self, amount: f32, claim: f32) -> f32 {
        let history = &mut self.0[CameraKind::Trauma as usize];
        let own = amount * (1.0 + (SUSTAINED_TRAUMA - 1.0) * crowding(history.rivals(claim)));
        let ceiling = 1.0 + (own.max(LOWEST_CEILING) - 1.0) * crowding(history.busy());
        history.note(claim);
        ceiling
    }
}

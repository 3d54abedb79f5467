//! Ducks the camera effects that keep coming, and leaves those that are rare for their size.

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

/// What is left of a common start under sustained hits. Shake is trauma squared, so it falls as far.
const SUSTAINED: f32 = 0.3;
const SUSTAINED_TRAUMA: f32 = 0.55;

/// Small hits may always build up this much trauma.
const LOWEST_CEILING: f32 = 0.25;

/// One view's.
#[derive(Default)]
pub struct CameraShare([History; 7]);

impl CameraShare {
    pub(super) fn advance(&mut self, moments: usize) {
        self.0.iter_mut().for_each(|history| history.advance(moments));
    }

    /// The factor on a start with this `claim`. Overlapping starts may add up, so a crowd gets one a moment.
    pub(super) fn gain(&mut self, kind: CameraKind, claim: f32) -> f32 {
        let history = &mut self.0[kind as usize];
        let crowding = crowding(history.rivals(claim));
        let is_repeat = crowding > 0.0 && history.has_rival_now(claim);
        history.note(claim);
        if is_repeat { 0.0 } else { 1.0 + (SUSTAINED - 1.0) * crowding }
    }

    /// The trauma up to which a start of `amount` may add. In a crowd, starts no longer pile up beyond their own size.
    pub(super) fn trauma_ceiling(&mut self, amount: f32, claim: f32) -> f32 {
        let history = &mut self.0[CameraKind::Trauma as usize];
        let own = amount * (1.0 + (SUSTAINED_TRAUMA - 1.0) * crowding(history.rivals(claim)));
        let ceiling = 1.0 + (own.max(LOWEST_CEILING) - 1.0) * crowding(history.busy());
        history.note(claim);
        ceiling
    }
}

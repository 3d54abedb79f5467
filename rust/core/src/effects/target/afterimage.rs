use crate::Rgba;
use crate::easing::Easing;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::settings::Obeys;
use crate::totals::{self, Totals};

/// Leaves a fading copy of the target every `interval` seconds.
pub struct Afterimage {
    pub color: Rgba,
    /// 0 keeps the target's colours, and 1 is a silhouette.
    pub solid: f32,
    pub interval: f32,
    pub lifetime: f32,
}

impl Effect for Afterimage {
    fn scope(&self) -> Scope {
        Scope::Target
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (Obeys::Motion, Guarded::Afterimage)
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(0.0))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let due = frame.age >= *frame.memory - 1e-5;
        // It adds nothing to the target's totals, and the runner watches only the targets that have any.
        frame.target(totals);
        if let Some(target) = frame.hit.target.filter(|_| due && !frame.has_lasted(frame.common.duration)) {
            *frame.memory = frame.age + self.interval;
            let size = frame.common.easing.left(frame.progress()) * frame.strength();
            totals.afterimages.push(totals::Afterimage {
                target,
                is_3d: frame.hit.is_3d(),
                play: frame.play,
                color: self.color.with_w((self.color.w * size).min(1.0)),
                solid: self.solid,
                lifetime: self.lifetime,
                clock: frame.clock(),
                cover: 0.0,
            });
        }
        if frame.has_lasted(frame.common.duration + self.lifetime) { Life::Over } else { Life::Running }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn leaves_copies_at_its_interval_and_waits_for_the_last() {
        let trail = Afterimage { color: Rgba::ONE, solid: 1.0, interval: 0.05, lifetime: 0.1 };
        let seen = track(trail, 0.15, |totals| !totals.afterimages.is_empty());
        assert_eq!((0..seen.len()).filter(|&i| seen[i]).collect::<Vec<_>>(), [0, 3, 6]);
        assert_eq!(seen.len(), 16);
    }
}

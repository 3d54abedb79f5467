use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::{self, Totals};

/// Leaves a fading copy of the target every `interval` seconds.
pub struct Afterimage {
    pub color: Rgba,
    /// 0 keeps the target's colours, and 1 is a silhouette.
    pub solid: f32,
    pub interval: f32,
    pub lifetime: f32,
}

#[derive(Default)]
pub struct AfterimageState {
    /// The run's age at which the next copy is made.
    next_copy_at: f32,
}

impl Effect for Afterimage {
    type State = AfterimageState;

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Motion, Guarded::Afterimage, HeldAt::Peak)
    }

    fn tick(&self, frame: &mut Frame, state: &mut AfterimageState, totals: &mut Totals) -> Life {
        let due = frame.run.age >= state.next_copy_at - 1e-5;
        // This creates an empty entry for the target, because the runner watches only targets that have totals.
        frame.target(totals);
        if let Some(target) = frame.hit.target.filter(|_| due && !frame.has_lasted(frame.common.duration)) {
            state.next_copy_at = frame.run.age + self.interval;
            let size = frame.common.easing.left(frame.progress()) * frame.strength();
            totals.afterimages.push(totals::Afterimage {
                target,
                is_3d: frame.hit.is_3d(),
                grid: frame.hit.styled.brush.grid,
                play: frame.play.id,
                color: frame.paint().without_option(self.color).with_w((self.color.w * size).min(1.0)),
                // A copy in pixels would be dithered twice: for its colour, and as it fades.
                solid: if frame.hit.styled.brush.grid > 0.0 { self.solid.round() } else { self.solid },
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

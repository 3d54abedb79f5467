use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::ink::Ink;
use crate::particles::Launch;
use crate::particles::trails::{Trail, TrailOrder};
use crate::totals::Totals;

impl Effect for Trail {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Target, Obeys::Motion, Guarded::Not, HeldAt::Progress(0.0))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let (hit, size) = (frame.hit, frame.strength() * frame.setting());
        let is_growing = !frame.has_lasted(frame.common.duration) && size > 0.0;
        if let Some(target) = hit.target.filter(|_| is_growing) {
            let (color, width) = (frame.paint().color(self.color), self.width * size.sqrt());
            let lifetime = self.lifetime * size.min(1.0);
            totals.trails.push(TrailOrder {
                // A trail belongs to its target's own motion, so a protected hero shows its own.
                launch: Launch { life: lifetime, tag: frame.id(), is_heros_blow: true, ..frame.launch(Ink::default()) },
                trail: Trail { color, width, lifetime, blade: self.blade.clone() },
                target,
                request: hit.request.clone(),
                seconds: frame.run.delta,
            });
        }
        // The target gets no totals, so the run outlives it, and what it has drawn fades in its own time.
        if frame.has_lasted(frame.common.duration + self.lifetime) { Life::Over } else { Life::Running }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rgba;
    use crate::testing::*;

    #[test]
    fn grows_for_its_duration_and_waits_for_its_last_piece() {
        let trail = Trail { color: Rgba::ONE, width: 10.0, lifetime: 0.1, blade: None };
        let seen = track(trail, 0.2, |totals| totals.trails.len());
        assert_eq!((seen.iter().sum::<usize>(), seen.len()), (12, 19));
    }
}

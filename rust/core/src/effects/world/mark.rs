use glam::Vec3;

use crate::contact::Anchor;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::ink::Ink;
use crate::particles::marks::{Mark, MarkKind, MarkSpawn};
use crate::totals::Totals;

/// A mark stays, so a hit on the move doesn't flicker. It counts for this share of its area.
const WEIGHT: f32 = 0.1;

impl Mark {
    fn ink_at(&self, strength: f32) -> Ink {
        Ink { area: self.size * self.size * strength * self.color.w * WEIGHT, reach: self.size * strength.sqrt() }
    }
}

impl Effect for Mark {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Place, Obeys::Nothing, Guarded::Mark, HeldAt::Never)
    }

    fn ink(&self, strength: f32, _: f32) -> Option<Ink> {
        Some(self.ink_at(strength))
    }

    /// The play doesn't wait for its mark: a game that awaits an explosion shouldn't wait until the scorch has faded.
    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        if frame.is_crowded_out() {
            return Life::Over;
        }
        let (hit, mut launch) = (frame.hit, frame.launch(self.ink_at(frame.strength())));
        launch.play = frame.play.root;
        let paint = frame.paint();
        // A bullet leaves a hole in anything that doesn't bleed.
        let is_wanted = |kind: &MarkKind| self.kind != MarkKind::Hole || *kind == MarkKind::Splat;
        let kind = paint.style().and_then(|style| style.mark).filter(is_wanted).unwrap_or(self.kind);
        // Only a splat is made of what was hit. Burns and holes are dark whatever the element.
        let color = if kind == MarkKind::Splat { paint.color(self.color) } else { paint.without_option(self.color) };
        totals.marks.push(MarkSpawn {
            mark: Mark { kind, color, size: self.size * frame.strength().sqrt(), ..*self },
            target: hit.target,
            direction: hit.direction,
            normal: if frame.common.anchor == Anchor::Hit { hit.contact.normal } else { Vec3::ZERO },
            height: hit.height_of(launch.place.position),
            launch,
        });
        Life::Over
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rgba;
    use crate::testing::*;

    #[test]
    fn launches_once_and_lets_the_play_end() {
        let mark = Mark { kind: MarkKind::Scorch, color: Rgba::W, size: 80.0, flatten: 0.4 };
        assert_eq!(track(mark, 5.0, |totals| totals.marks.first().map(|spawn| spawn.launch.life)), [Some(5.0)]);
    }
}

use std::f32::consts::TAU;

use glam::Vec3;

use crate::contact::Anchor;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::ink::Ink;
use crate::particles::rings::{Ring, RingSpawn};
use crate::totals::Totals;

impl Ring {
    fn scaled(&self, strength: f32) -> Self {
        let (radius, start_radius) = (self.radius * strength, self.start_radius * strength);
        Self { radius, start_radius, width: self.width * strength.sqrt(), ..*self }
    }

    /// Estimates the screen area that the ring covers.
    fn own_ink(&self) -> Ink {
        // The line is thickest while the ring is still small, so the estimate uses about half the final radius.
        let radius = self.start_radius.max(self.radius / 2.0).max(self.width / 4.0);
        Ink { area: TAU * radius * self.width * self.color.w, reach: self.radius.max(self.start_radius) + self.width }
    }
}

impl Effect for Ring {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::Place, Obeys::Nothing, Guarded::Ring, HeldAt::Never)
    }

    fn ink(&self, strength: f32, _: f32) -> Option<Ink> {
        Some(self.scaled(strength).own_ink())
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        if frame.is_crowded_out() {
            return Life::Launched;
        }
        let mut ring = Ring { color: frame.paint().color(self.color), ..self.scaled(frame.strength()) };
        ring.color.w *= frame.play.mix.room * ring.own_ink().dimming(ring.color, frame.inputs.settings.flashes);
        let mut launch = frame.launch(ring.own_ink());
        let (contact, is_at_hit) = (&frame.hit.contact, frame.common.anchor == Anchor::Hit);
        if self.flatten > 0.0 && is_at_hit && frame.hit.is_3d() && !contact.is_exact && contact.normal == Vec3::ZERO {
            launch.place = frame.hit.place_at(Anchor::Feet, 0);
        }
        totals.rings.push(RingSpawn { launch, ring, normal: contact.normal });
        Life::Launched
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rgba;
    use crate::testing::*;

    #[test]
    fn launches_once_and_keeps_the_play_alive() {
        let ring = Ring { color: Rgba::ONE, radius: 50.0, start_radius: 5.0, width: 4.0, flatten: 0.0 };
        assert_eq!(track(ring, 0.05, |totals| totals.rings.len()), [1, 0, 0, 0]);
    }
}

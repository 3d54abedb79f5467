use std::f32::consts::PI;

use crate::Rgba;
use crate::effect::{Effect, Facts, Follows, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::ink::Ink;
use crate::totals::{Glow, Totals};

/// A 3D light stands off the hit by this fraction of its radius. A light in a surface doesn't light that surface.
const STAND_OFF: f32 = 0.18;

/// A flash of real light on what is near the hit.
pub struct Light {
    pub color: Rgba,
    pub energy: f32,
    pub radius: f32,
    pub attack: f32,
}

impl Effect for Light {
    type State = ();

    fn facts(&self) -> Facts {
        let facts = Facts::new(Scope::Place, Obeys::Flashes, Guarded::Glow, HeldAt::PeakAfter(self.attack));
        Facts { follows: Follows::WhileHeld, ..facts }
    }

    fn rank(&self, strength: f32, _: f32, in_view: &HitInView) -> Rank {
        Rank(strength, -in_view.distance)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        // On a canvas, each item that a light touches is drawn by itself, and in colours that no palette has.
        let is_in_crowd = frame.is_first() && !frame.is_held() && frame.shared.mixer.is_pile_up();
        let brush = frame.hit.styled.brush;
        if !frame.hit.is_3d() && (is_in_crowd || (brush.is_pixel() && brush.palette != 0)) {
            frame.shared.mixer.held_back.particles += usize::from(is_in_crowd);
            return Life::Over;
        }
        frame.for_duration(|t| {
            let (hit, size, mut place) = (frame.hit, frame.strength().sqrt(), frame.place());
            let (color, mut radius) = (frame.paint().color(self.color), self.radius * size * hit.styled.size());
            let energy = self.energy * color.w * frame.common.easing.pulse(t, self.attack) * size * frame.setting();
            if let Some(world) = place.in_world {
                // Particles shrink near the camera, but a muzzle flash still lights the whole room.
                radius *= world.full_pixel / world.recipe_pixel;
                let away = hit.contact.normal.normalize_or(hit.up() * 0.7 - world.ahead * 0.7);
                let is_on_camera = world.recipe_pixel < world.full_pixel / 2.0;
                place.position += away * radius * world.recipe_pixel * if is_on_camera { 0.03 } else { STAND_OFF };
            }
            let cover = frame.play.exposure.cover(Ink { area: PI * radius * radius, reach: radius }).min(1.0);
            if energy > 0.0 && cover > 0.0 && !(frame.is_held() && frame.play.is_target_gone) {
                let (color, needs_lit_scene) = (color.with_w(1.0), hit.styled.brush.grid > 0.0);
                totals.glows.push(Glow { id: frame.id(), place, color, energy, radius, cover, needs_lit_scene });
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn is_brightest_at_once_and_dies_away() {
        let light = Light { color: Rgba::ONE, energy: 2.0, radius: 100.0, attack: 0.0 };
        let seen = track(light, 0.1, |totals| totals.glows.first().map(|glow| glow.energy));
        assert!(seen[0] == Some(2.0) && seen.is_sorted_by(|a, b| a > b) && seen[6].is_none());
    }
}

use glam::{Vec2, Vec3};

use crate::Rgba;
use crate::brush::{Drawing, INK};
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::roles::{deep, pale};
use crate::totals::{Burn, Totals};

/// A front that starts this many radii away is straight, as far as anyone can see.
const FAR: f32 = 12.0;

/// Burns the target away behind a bright edge, or brings it in that way.
pub struct Dissolve {
    pub is_entrance: bool,
    /// Whether the front is a line that moves along the blow, and not a circle about the hit.
    pub along_blow: bool,
    /// The way that the front moves where the play has no direction.
    pub direction: Vec2,
    pub color: Rgba,
    pub edge: f32,
    pub grain: f32,
}

impl Dissolve {
    /// Burns the target as it is when the fraction `done` of the effect has passed.
    fn show(&self, done: f32, frame: &Frame, totals: &mut Totals) {
        let (hit, contact) = (frame.hit, &frame.hit.contact);
        let radius = contact.radius();
        let half_size = (contact.half_size_or_guess() / radius).max(Vec3::splat(0.01));
        let way = if self.along_blow { hit.direction_or(self.direction) } else { Vec3::ZERO };
        let (start, mut reach) = if way == Vec3::ZERO {
            let start = (-contact.to_middle / radius).clamp(-half_size, half_size);
            (start, [0.0, (start.abs() + half_size * 0.8).length()])
        } else {
            let extent = (way * half_size).length();
            (-way * FAR, [FAR - extent, FAR + extent])
        };
        // An entrance is a burn played backward. What it shows first must burn last.
        if self.is_entrance {
            reach.reverse();
        }
        let held = if frame.is_held() { frame.hit.strength.min(1.0) } else { 1.0 };
        let (drawing, color) = (hit.styled.brush.drawing, frame.paint().color(self.color));
        let (white, black) = (color.lerp(Rgba::ONE, 0.85).max(color).with_w(color.w), INK.with_w(color.w));
        // The edge's colours, and the factors on its width and on the count of holes.
        let (bands, edge, grain) = match drawing {
            Drawing::Clean => ([white, color, deep(color) * Rgba::ONE.with_w(0.85)], 1.0, 1.0),
            Drawing::Pixel => ([white, color, deep(color)].map(|band| hit.styled.in_palette(band)), 1.2, 1.0),
            Drawing::Ink => ([black, color, black], 1.1, 0.6),
            Drawing::Neon => ([Rgba::ONE.with_w(color.w), color, color * Rgba::ONE.with_w(0.6)], 1.7, 0.8),
            Drawing::Soft => ([pale(color), color, black], 1.5, 2.0),
        };
        let burn = Burn {
            amount: (if self.is_entrance { 1.0 - done } else { done } * frame.fade() * held).clamp(0.0, 1.0),
            bands,
            is_soft: matches!(drawing, Drawing::Neon | Drawing::Soft),
            edge: self.edge * edge,
            grain: self.grain * grain,
            start,
            reach,
            origin_to_middle: contact.origin_to_middle,
            radius,
            seed: (frame.seed % 97) as f32,
            may_flash: !hit.lingers,
        };
        totals.burn(hit, burn);
    }
}

impl Effect for Dissolve {
    type State = ();

    fn facts(&self) -> Facts {
        let held_at = HeldAt::Progress(if self.is_entrance { 0.0 } else { 1.0 });
        Facts { shows_early: true, ..Facts::new(Scope::Target, Obeys::Nothing, Guarded::TargetLight, held_at) }
    }

    fn wait(&self, frame: &mut Frame, totals: &mut Totals) {
        self.show(0.0, frame, totals);
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        totals.revived.extend(frame.hit.target.filter(|_| self.is_entrance || frame.is_first()));
        match frame.for_duration(|t| self.show(frame.common.easing.done(t), frame, totals)) {
            // What has burnt away must not come back while the play's sparks still fly.
            Life::Over if !self.is_entrance => {
                self.show(1.0, frame, totals);
                Life::Resting
            }
            life => life,
        }
    }

    fn pause(&self, frame: &mut Frame, state: &mut (), totals: &mut Totals) {
        self.tick(frame, state, totals);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn an_exit_burns_from_nothing_and_an_entrance_from_all() {
        let [out, back] = [false, true].map(|is_entrance| {
            let (direction, color) = (Vec2::ZERO, Rgba::ONE);
            let dissolve = Dissolve { is_entrance, along_blow: true, direction, color, edge: 0.1, grain: 4.0 };
            track(dissolve, 0.5, |totals| totals.burns.get(TARGET).map(|burn| burn.amount))
        });
        assert_eq!([out[0], back[0], out[30], back[30]], [Some(0.0), Some(1.0), Some(1.0), None]);
        assert!(out[..30].is_sorted() && out[29] > Some(0.99) && back[29] < Some(0.01));
    }
}

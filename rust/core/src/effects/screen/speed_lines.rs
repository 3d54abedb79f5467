use glam::Vec2;

use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::totals::{LinesTotals, Totals};

/// Draws lines from the view's edges. Of several, the longest show.
pub struct SpeedLines {
    pub color: Rgba,
    pub count: u32,
    /// How far the lines reach in from the edges, from 0 to 1.
    pub reach: f32,
    /// Whether the lines run along the play's direction, if it has one, and don't point at the hit.
    pub along_direction: bool,
    pub attack: f32,
}

impl Effect for SpeedLines {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Motion, Guarded::Figures, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let (hit, in_view) = (frame.hit, frame.in_view());
            let reach = self.reach * frame.common.easing.pulse(t, self.attack) * frame.strength() * frame.setting();
            // Motion toward or away from the camera has no direction on the screen.
            let goes_across = hit.in_world().is_none_or(|world| hit.direction.dot(world.right).abs() > 0.7);
            // A held play's hit is where its target was long ago.
            let is_at_hit = !self.along_direction && frame.run.held_for == 0.0 && !hit.is_held;
            let color = frame.paint().color(self.color);
            let lines = &mut frame.view(totals).screen.lines;
            if reach > lines.reach {
                *lines = LinesTotals {
                    color,
                    reach: reach.min(1.0),
                    count: self.count as f32,
                    center: if is_at_hit {
                        in_view.focus.clamp(Vec2::splat(-0.4), Vec2::splat(0.4))
                    } else {
                        Vec2::ZERO
                    },
                    direction: if self.along_direction && goes_across { in_view.direction } else { Vec2::ZERO },
                    time: frame.run.age % 1000.0 + (frame.seed % 64) as f32,
                };
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn point_at_the_hit_or_run_along_the_blow_and_draw_back() {
        let seen = [false, true].map(|along_direction| {
            let lines = SpeedLines { color: Rgba::ONE, count: 40, reach: 0.5, along_direction, attack: 0.0 };
            track(lines, 0.2, |totals| totals.views[0].screen.lines)
        });
        assert_eq!((seen[0][0].center, seen[0][0].direction), (in_view().focus, Vec2::ZERO));
        assert_eq!((seen[1][0].direction, seen[1][0].reach, seen[1][12].reach), (Vec2::X, 0.5, 0.0));
    }
}

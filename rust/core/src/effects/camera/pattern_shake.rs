use glam::Vec2;

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Rank, Scope};
use crate::hit::HitInView;
use crate::mixer::CameraKind;
use crate::shake_layer::{Pattern, Wave, falloff};
use crate::totals::Totals;

/// Shakes the camera with one pattern of the shake layer: noise, a spring or a push. The config of the view's camera
/// scales and limits the shake.
pub struct PatternShake {
    pub pattern: Pattern,
    /// In view heights.
    pub amplitude: f32,
    pub frequency: f32,
    pub spring_damping: f32,
    /// Used where the play has no direction.
    pub direction: Vec2,
    /// Whether the camera is pushed against the direction, as in a recoil.
    pub reverse: bool,
    pub positional: bool,
    /// The distance at which a positional shake reaches zero, in view heights. 0 uses the config's default.
    pub falloff_distance: f32,
    pub looping: bool,
}

impl Effect for PatternShake {
    type State = ();

    fn facts(&self) -> Facts {
        Facts { loops: self.looping, ..Facts::new(Scope::View, Obeys::Shake, Guarded::Warp, HeldAt::Peak) }
    }

    fn rank(&self, strength: f32, _: f32, in_view: &HitInView) -> Rank {
        Rank(if self.positional { strength / (1.0 + in_view.distance) } else { strength }, 0.0)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let gain = if self.looping { 1.0 } else { frame.camera_gain(CameraKind::Pattern, self.amplitude) };
        let view = frame.view(totals);
        let config = frame.inputs.camera(frame.in_view().view).patterns;
        let duration = f64::from(frame.common.duration).max(config.min_duration).min(config.max_duration);
        if !self.looping && frame.has_lasted(duration as f32) {
            return Life::Over;
        }
        if config.allows(self.pattern) {
            let left = if self.looping { 1.0 } else { frame.common.easing.left(frame.used() / duration as f32) };
            let reach = config.falloff_distance(self.falloff_distance.into());
            let near = if self.positional { falloff(frame.in_view().distance.into(), reach) } else { 1.0 };
            let way = frame.in_view().direction.normalize_or(self.direction) * if self.reverse { -1.0 } else { 1.0 };
            let wave = Wave {
                seed: frame.seed,
                pattern: self.pattern,
                direction: way.extend(0.0).as_dvec3(),
                frequency: self.frequency.into(),
                spring_damping: if frame.is_held() || frame.run.held_for > 0.0 {
                    0.0
                } else {
                    self.spring_damping.into()
                },
                // A sine starts at zero, so the wave runs one frame ahead to show on the hit's first frame.
                elapsed: f64::from(frame.run.age) + 1.0 / 60.0,
                period: self.looping.then_some(duration),
            };
            view.pattern += wave.offsets(&config, f64::from(self.amplitude * frame.strength() * gain * left) * near);
        }
        Life::Running
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn a_recoil_pushes_against_the_blow_and_eases_back() {
        let recoil = PatternShake {
            pattern: Pattern::Directional,
            amplitude: 0.05,
            frequency: 10.0,
            spring_damping: 0.0,
            direction: Vec2::Y,
            reverse: true,
            positional: false,
            falloff_distance: 0.0,
            looping: false,
        };
        let seen = track(recoil, 0.2, |totals| totals.views[0].offset);
        assert_eq!((seen[0], seen[12]), (Vec2::new(-0.05, 0.0), Vec2::ZERO));
        assert!(seen.is_sorted_by(|a, b| a.x < b.x));
    }
}

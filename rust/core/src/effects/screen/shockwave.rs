use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::mixer::CameraKind;
use crate::totals::{self, Totals};

/// A ring of distortion that spreads from the hit. Lengths are in view heights, for a hit close by.
pub struct Shockwave {
    pub radius: f32,
    pub width: f32,
    pub amount: f32,
}

impl Effect for Shockwave {
    type State = ();

    fn facts(&self) -> Facts {
        Facts::new(Scope::View, Obeys::Motion, Guarded::Warp, HeldAt::Never)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let (scale, gain) = (frame.in_view().scale, frame.camera_gain(CameraKind::Ripple, self.amount));
        frame.for_duration(|t| {
            frame.view(totals).screen.ripple(totals::Shockwave {
                center: frame.in_view().focus,
                radius: (self.width / 2.0 + self.radius * frame.common.easing.done(t)) * scale,
                width: self.width * scale,
                push: (self.amount * (1.0 - t) * frame.strength()).min(0.25) * scale * gain * frame.setting(),
            });
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn spreads_from_the_hit_as_it_weakens() {
        let wave = Shockwave { radius: 0.5, width: 0.1, amount: 0.02 };
        let seen = track(wave, 0.2, |totals| totals.views[0].screen.shockwaves.first().copied());
        let waves: Vec<_> = seen.into_iter().flatten().collect();
        assert_eq!((waves.len(), waves[0].center), (12, in_view().focus));
        assert!(waves.is_sorted_by(|a, b| a.radius < b.radius && a.push > b.push));
    }
}

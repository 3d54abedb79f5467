use crate::Rgba;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::shards::Burst;
use crate::totals::{Burn, Shattering, Totals};

/// The seconds for which the broken edges glow.
const GLOW: f32 = 0.25;

/// Breaks the target into pieces of its own picture, which fly, fall and shrink away. The target is hidden meanwhile.
pub struct Shatter {
    pub pieces: u32,
    pub speed: f32,
    pub gravity: f32,
    pub spin: f32,
    pub bounce: f32,
    pub color: Rgba,
}

impl Effect for Shatter {
    type State = ();

    fn facts(&self) -> Facts {
        let facts = Facts::new(Scope::Target, Obeys::Motion, Guarded::TargetLight, HeldAt::Progress(1.0));
        Facts { shows_early: true, ..facts }
    }

    fn pieces(&self) -> u32 {
        self.pieces
    }

    fn wait(&self, frame: &mut Frame, totals: &mut Totals) {
        // A burn of nothing keeps a lingering copy in view until it breaks.
        if frame.setting() > 0.0 && frame.hit.lingers {
            totals.burn(frame.hit, Burn { amount: 0.0, ..Burn::all() });
        }
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let (hit, easing) = (frame.hit, &frame.common.easing);
        let Some(target) = hit.target.filter(|_| frame.setting() > 0.0) else { return Life::Over };
        totals.revived.extend(frame.is_first().then_some(target));
        totals.burn(hit, Burn { may_flash: !hit.lingers, ..Burn::all() });
        let life = frame.for_duration(|t| {
            let force = (frame.common.strength * hit.strength).sqrt() * frame.setting();
            let burst = Burst {
                count: self.pieces,
                seed: frame.seed,
                contact: hit.contact,
                direction: hit.direction,
                is_3d: hit.is_3d(),
                speed: self.speed * force,
                gravity: self.gravity,
                spin: self.spin * force,
                bounce: self.bounce,
            };
            let (age, color) = (frame.used(), frame.paint().color(self.color));
            let size = (easing.left(t * 3.0 - 2.0) * frame.fade()).max(1e-3);
            let edge = color.with_w(color.w * (1.0 - age / GLOW).max(0.0));
            totals.shatterings.push(Shattering {
                id: frame.id(),
                play: frame.play.root,
                target,
                burst,
                is_first: frame.is_first(),
                age,
                size,
                edge,
            });
        });
        // The target must not come back while the play's sparks still fly.
        if life == Life::Over { Life::Resting } else { life }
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
    fn hides_the_target_while_the_pieces_last_and_shrinks_them_at_the_end() {
        let shatter = Shatter { pieces: 8, speed: 300.0, gravity: 900.0, spin: 5.0, bounce: 0.3, color: Rgba::ONE };
        let seen = track(shatter, 1.0, |totals| {
            (totals.burns.get(TARGET).map(|burn| burn.amount), totals.shatterings.first().map(|one| one.size))
        });
        assert_eq!([seen[0], seen[25], seen[60]], [(Some(1.0), Some(1.0)), (Some(1.0), Some(1.0)), (Some(1.0), None)]);
        assert!(seen[59].1 < Some(0.05));
    }
}

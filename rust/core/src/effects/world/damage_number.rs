use glam::Vec2;

use crate::contact::Anchor;
use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::hit::Caption;
use crate::ink::Ink;
use crate::numbers::text::AMOUNT;
use crate::numbers::{DamageNumber, NumberSpawn};
use crate::roles::Role;
use crate::style::Paint;
use crate::totals::Totals;

impl DamageNumber {
    /// The amount or text to show, or `None` to show nothing. A format without `{amount}` shows even if the play has no
    /// amount.
    fn caption(&self, frame: &Frame) -> Option<Caption> {
        let is_fixed = || self.lettering.format.as_ref().is_some_and(|format| !format.contains(AMOUNT));
        frame.hit.options.caption.clone().or_else(|| is_fixed().then_some(Caption::Amount(0.0)))
    }

    /// Estimates the screen area that the number covers, from its size and its count of letters.
    fn ink_of(&self, caption: &Caption) -> Ink {
        let letters = match caption {
            Caption::Amount(_) => self.lettering.format.as_ref().map_or(3, String::len),
            Caption::Text(text) => text.len(),
        };
        let (size, width) = (self.size * (1.0 + self.pop / 2.0), 0.6 * letters as f32);
        Ink {
            area: 0.6 * width * size * size * self.color.w,
            reach: (width + 2.0) * size + self.rise.abs() + self.arc.abs(),
        }
    }
}

impl Effect for DamageNumber {
    type State = ();

    fn facts(&self) -> Facts {
        let obeys = if self.essential { Obeys::Nothing } else { Obeys::DamageNumbers };
        Facts::new(Scope::Place, obeys, Guarded::Number, HeldAt::Never)
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        let Some(caption) = self.caption(frame).filter(|_| frame.setting() > 0.0) else {
            return Life::Over;
        };
        let mut spawn = NumberSpawn {
            launch: frame.launch(Ink::default()),
            number: self.clone(),
            caption,
            target: frame.hit.target,
            is_protected: frame.play.mix.is_protected,
            slot: Vec2::ZERO,
            replaces: None,
            style: frame.hit.styled.style.clone(),
        };
        // In 3D a number starts over the middle of its target, whichever side the blow lands on.
        if frame.hit.is_3d() && frame.common.anchor == Anchor::Hit && !frame.hit.contact.is_exact {
            spawn.launch.place.position += frame.hit.contact.to_middle;
        }
        frame.shared.number_slots.seat(&mut spawn, frame.key);
        let number = &mut spawn.number;
        number.color = frame.paint().without_option(self.color);
        if let (Some(growth), Caption::Amount(amount)) = (self.growth, &spawn.caption) {
            let grown = (amount.abs() / growth.amount).min(1.0) as f32;
            number.size *= 1.0 + (growth.scale - 1.0) * grown;
            number.color = number.color.lerp(growth.color, grown);
        }
        number.size *= frame.strength().sqrt();
        // The option `color` replaces the colour of large amounts too.
        number.color = Paint { role: Role::Own, ..frame.paint() }.color(number.color);
        if self.arc != 0.0 {
            let across = frame.in_view().direction.x;
            number.arc *= if across.abs() > 0.1 { across.signum() } else { [-1.0, 1.0][frame.rng().usize(..2)] };
        }
        spawn.launch.cover = frame.play.exposure.cover(number.ink_of(&spawn.caption));
        totals.numbers.push(spawn);
        Life::Launched
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::Rgba;
    use crate::numbers::{Growth, Lettering};
    use crate::runner::Runner;
    use crate::testing::*;

    fn number() -> DamageNumber {
        DamageNumber { color: Rgba::ONE, size: 20.0, ..DamageNumber::default() }
    }

    fn ten_hits(number: DamageNumber) -> Vec<NumberSpawn> {
        let (mut runner, number) = (Runner::new(1), spec(number, lasting(0.8)));
        for _ in 0..10 {
            runner.play([&number], with_amount(7.0, hit()), &[]);
        }
        frame(&mut runner);
        runner.totals().numbers.clone()
    }

    #[test]
    fn shows_nothing_without_a_caption() {
        assert_eq!(track(number(), 0.5, |totals| totals.numbers.len()), [0]);
    }

    #[test]
    fn ten_on_one_target_get_ten_places() {
        let spawns = ten_hits(number());
        for (index, spawn) in spawns.iter().enumerate() {
            assert!(spawns[..index].iter().all(|other| other.slot.distance(spawn.slot) >= 1.0));
        }
    }

    #[test]
    fn merged_hits_add_up_in_one_place() {
        let spawns = ten_hits(DamageNumber { merge_time: 0.2, ..number() });
        assert_eq!((&spawns[9].caption, spawns[9].slot), (&Caption::Amount(70.0), Vec2::ZERO));
        assert_eq!(spawns[9].replaces, Some(spawns[8].launch.tag));
    }

    #[test]
    fn a_sum_grows_in_size_and_colour_up_to_the_big_amount() {
        let growth = Some(Growth { amount: 28.0, scale: 2.0, color: Rgba::W });
        let spawns = ten_hits(DamageNumber { merge_time: 0.2, growth, ..number() });
        assert_eq!([1, 3, 9].map(|index| spawns[index].number.size), [30.0, 40.0, 40.0]);
        assert_eq!([1, 9].map(|index| spawns[index].number.color.x), [0.5, 0.0]);
    }

    #[test]
    fn fixed_words_need_no_amount_and_essential_ones_no_setting() {
        let lettering = Rc::new(Lettering { format: Some("Level up".into()), ..Lettering::default() });
        let off = crate::settings::Settings { damage_numbers: false, ..Default::default() };
        let shown = [false, true].map(|essential| {
            let words = DamageNumber { essential, lettering: lettering.clone(), ..number() };
            track_with(off, words, 0.1, |totals| totals.numbers.len())[0]
        });
        assert_eq!(shown, [0, 1]);
    }
}

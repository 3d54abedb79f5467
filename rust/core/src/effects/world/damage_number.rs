use glam::Vec2;

use crate::Rgba;
use crate::effect::{Effect, Frame, Life, Scope};
use crate::particles::Launch;
use crate::play::Caption;
use crate::totals::Totals;

/// Shows the play's amount or text: it pops, drifts up and fades.
#[derive(Clone, Copy, Debug)]
pub struct DamageNumber {
    pub color: Rgba,
    pub size: f32,
    /// How much larger it is at first.
    pub pop: f32,
    pub rise: f32,
    /// Amounts that hit one target within this many seconds add up; 0 never merges.
    pub merge_time: f32,
}

#[derive(Clone)]
pub struct NumberSpawn {
    pub launch: Launch,
    pub number: DamageNumber,
    pub caption: Caption,
    /// Its place among the numbers on its target, in columns and rows.
    pub slot: Vec2,
    /// The tag of the number that this one has merged with.
    pub replaces: Option<u64>,
}

impl Effect for DamageNumber {
    fn scope(&self) -> Scope {
        Scope::Place
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        let Some(caption) = frame.hit.caption.clone().filter(|_| frame.settings.damage_numbers) else {
            return Life::Over;
        };
        let size = self.size * frame.strength().sqrt();
        let number = DamageNumber { color: frame.hit.tint(self.color), size, ..*self };
        let mut spawn = NumberSpawn { launch: Launch::new(frame), number, caption, slot: Vec2::ZERO, replaces: None };
        frame.lasting.number_slots.seat(&mut spawn, frame.hit.target, frame.key);
        totals.numbers.push(spawn);
        Life::Launched
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::Hit;
    use crate::runner::Runner;
    use crate::testing::*;

    const NUMBER: DamageNumber = DamageNumber { color: Rgba::ONE, size: 20.0, pop: 0.5, rise: 20.0, merge_time: 0.0 };

    fn ten_hits(number: DamageNumber) -> Vec<NumberSpawn> {
        let (mut runner, number) = (Runner::new(1), spec(number, lasting(0.8)));
        for _ in 0..10 {
            runner.play([&number], Hit { caption: Some(Caption::Amount(7.0)), ..hit() }, &[]);
        }
        frame(&mut runner);
        runner.totals().numbers.clone()
    }

    #[test]
    fn shows_nothing_without_a_caption() {
        assert_eq!(track(NUMBER, 0.5, |totals| totals.numbers.len()), [0]);
    }

    #[test]
    fn ten_on_one_target_get_ten_places() {
        let spawns = ten_hits(NUMBER);
        for (index, spawn) in spawns.iter().enumerate() {
            assert!(spawns[..index].iter().all(|other| other.slot.distance(spawn.slot) >= 1.0));
        }
    }

    #[test]
    fn merged_hits_add_up_in_one_place() {
        let spawns = ten_hits(DamageNumber { merge_time: 0.2, ..NUMBER });
        assert_eq!((&spawns[9].caption, spawns[9].slot), (&Caption::Amount(70.0), Vec2::ZERO));
        assert_eq!(spawns[9].replaces, Some(spawns[8].launch.tag));
    }
}

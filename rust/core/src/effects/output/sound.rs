use super::combo::Combo;
use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::totals::{SoundOrigin, Totals, Voice};

/// Plays a sound at a pitch that varies from play to play.
pub struct Sound {
    pub sound: Asset,
    /// Its seconds at pitch 1.
    pub length: f32,
    pub volume: f32,
    pub pitch: f32,
    /// The pitch is multiplied or divided by up to 1 + this.
    pub pitch_variation: f32,
    pub combo: Combo,
    pub positional: bool,
    pub looping: bool,
}

impl Sound {
    fn voice(&self, frame: &Frame, held: bool) -> Voice {
        Voice {
            id: frame.id(),
            sound: self.sound.clone(),
            starts: !held && (frame.is_first() || self.looping),
            held,
            volume: self.volume * frame.strength().min(2.0),
            pitch: self.pitch
                * frame.hit.pitch
                * *frame.granted
                * libm::powf(1.0 + self.pitch_variation, frame.rng().f32() * 2.0 - 1.0),
            origin: match frame.hit.place.filter(|_| self.positional) {
                None => SoundOrigin::Everywhere,
                Some(place) if place.in_world.is_some_and(|world| world.has_listener) => {
                    SoundOrigin::InWorld(place.position)
                }
                Some(_) => SoundOrigin::OnScreen(frame.in_view.focus),
            },
        }
    }
}

impl Effect for Sound {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn loops(&self) -> bool {
        self.looping
    }

    // The click of a menu button should be heard to its end.
    fn outlives_scene(&self) -> bool {
        !self.looping
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        if frame.is_first() {
            *frame.granted = frame.lasting.combos.climb(frame.key, self.combo);
        }
        let voice = self.voice(frame, false);
        // The seconds of the sound that have been heard. The engine starts it a little after it is asked to.
        *frame.memory += (frame.age - 0.03).clamp(0.0, frame.delta) * voice.pitch * frame.inputs.sound_speed;
        if !self.looping && *frame.memory >= self.length - 1e-4 {
            return Life::Over;
        }
        totals.voices.push(voice);
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, totals: &mut Totals) {
        totals.voices.push(self.voice(frame, true));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    fn sound() -> Sound {
        Sound {
            sound: std::rc::Rc::new(()),
            length: 0.54,
            volume: 1.0,
            pitch: 2.0,
            pitch_variation: 0.0,
            combo: Combo::default(),
            positional: false,
            looping: false,
        }
    }

    #[test]
    fn starts_once_and_lasts_its_length_at_its_pitch() {
        let seen = track(sound(), 0.0, |totals| totals.voices.iter().filter(|voice| voice.starts).count());
        assert_eq!((seen.len(), seen.iter().sum()), (19, 1));
    }

    #[test]
    fn quick_repeats_climb_to_the_cap_and_a_gap_starts_over() {
        let combo = Combo { step: 12.0, max_steps: 2, time: 0.5 };
        let (mut runner, coin) = (crate::runner::Runner::new(1), spec(Sound { combo, ..sound() }, lasting(0.0)));
        let pitches = [0.0, 0.4, 0.4, 0.4, 0.6].map(|gap| {
            runner.rest(gap);
            runner.play([&coin], hit(), &[]);
            frame(&mut runner);
            runner.totals().voices.last().unwrap().pitch
        });
        assert_eq!(pitches, [2.0, 4.0, 8.0, 8.0, 2.0]);
    }
}

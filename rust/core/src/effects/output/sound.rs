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
    pub positional: bool,
    pub looping: bool,
}

impl Sound {
    fn voice(&self, frame: &Frame, held: bool) -> Voice {
        Voice {
            id: frame.seed ^ frame.play.0 as u64,
            sound: self.sound.clone(),
            starts: !held && (frame.is_first() || self.looping),
            held,
            volume: self.volume * frame.strength().min(2.0),
            pitch: self.pitch * libm::powf(1.0 + self.pitch_variation, frame.rng().f32() * 2.0 - 1.0),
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
        let voice = self.voice(frame, false);
        // The seconds of the sound that have been heard. The engine starts it a little after it is asked to.
        *frame.memory += (frame.age - 0.03).clamp(0.0, frame.delta) * voice.pitch * frame.inputs.sound_speed;
        if !self.looping && *frame.memory >= self.length - 1e-4 {
            return Life::Over;
        }
        totals.voices.push(voice);
        Life::Running
    }

    fn hold(&self, frame: &mut Frame, totals: &mut Totals) {
        totals.voices.push(self.voice(frame, true));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn starts_once_and_lasts_its_length_at_its_pitch() {
        let sound = Sound {
            sound: std::rc::Rc::new(()),
            length: 0.54,
            volume: 1.0,
            pitch: 2.0,
            pitch_variation: 0.0,
            positional: false,
            looping: false,
        };
        let seen = track(sound, 0.0, |totals| totals.voices.iter().filter(|voice| voice.starts).count());
        assert_eq!((seen.len(), seen.iter().sum()), (19, 1));
    }
}

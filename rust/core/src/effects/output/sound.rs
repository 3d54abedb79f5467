use std::rc::Rc;

use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::shared::combos::Combo;
use crate::takes::Takes;
use crate::totals::{SoundOrigin, Totals, Voice};

/// The highest sample of any built-in sound.
const PEAK: f32 = 0.8;

/// Plays one take of a sound, at a pitch that varies from play to play.
pub struct Sound {
    pub sound: Handle<kind::Sound>,
    pub takes: Rc<Takes>,
    pub volume: f32,
    pub pitch: f32,
    /// The pitch is multiplied or divided by a random factor of up to `1 + pitch_variation`.
    pub pitch_variation: f32,
    pub combo: Combo,
    pub positional: bool,
    pub looping: bool,
}

#[derive(Default)]
pub struct SoundState {
    /// The playback position in seconds, measured at pitch 1.
    heard: f32,
    /// How many quick repeats have come before this one.
    repeats: u16,
    take: u16,
}

impl Sound {
    /// The effect's own takes, or those that the play's style has in their place.
    fn takes<'a>(&'a self, frame: &Frame<'a>) -> &'a Takes {
        frame.hit.styled.style.as_ref().and_then(|style| style.sounds.get(&self.takes.name)).unwrap_or(&self.takes)
    }

    /// Describes the sound for the audio applier on this frame. `held` is true while the game is paused.
    fn voice(&self, frame: &Frame, state: &SoundState, held: bool) -> Voice {
        let (takes, mut rng) = (self.takes(frame), frame.rng());
        let (take, mut spread) =
            (&takes.list[usize::from(state.take)], |most: f32| libm::expf(most * (rng.f32() * 2.0 - 1.0)));
        // The built-in sounds die away at least as fast as this.
        let left = if self.looping { 1.0 } else { (1.3 * (1.0 - state.heard / take.length)).clamp(0.01, 1.0) };
        Voice {
            stream: take.stream.clone(),
            level: if take.is_built_in { PEAK * left } else { 0.0 },
            id: frame.id(),
            sound: self.sound.clone(),
            starts: !held && (frame.is_first() || self.looping),
            held,
            pitch: self.pitch
                * frame.hit.options.pitch.unwrap_or(1.0)
                * self.combo.pitch(state.repeats.into())
                * spread(libm::log1pf(self.pitch_variation) + takes.pitch_spread),
            volume: self.volume * frame.strength().min(2.0) * spread(takes.volume_spread),
            origin: match frame.hit.place.filter(|_| self.positional) {
                None => SoundOrigin::Everywhere,
                Some(place) if place.in_world.is_some_and(|world| world.has_listener) => {
                    SoundOrigin::InWorld(place.position)
                }
                Some(_) => SoundOrigin::OnScreen(frame.in_view().focus),
            },
        }
    }
}

impl Effect for Sound {
    type State = SoundState;

    fn facts(&self) -> Facts {
        Facts {
            loops: self.looping,
            // The click of a menu button should be heard to its end.
            outlives_scene: !self.looping,
            ..Facts::new(Scope::Game, Obeys::Nothing, Guarded::Not, HeldAt::Never)
        }
    }

    fn tick(&self, frame: &mut Frame, state: &mut SoundState, totals: &mut Totals) -> Life {
        if frame.is_first() {
            state.repeats = frame.shared.combos.climb(frame.key, self.combo) as u16;
            let (takes, luck) = (self.takes(frame), frame.rng().fork().f32());
            if takes.list.len() > 1 {
                // Each peer has heard other plays before, so a play with a key chooses by its seed alone.
                let last = frame
                    .shared
                    .last_choices
                    .get(&frame.key)
                    .copied()
                    .filter(|&last| last < takes.list.len() && frame.hit.options.key.is_none());
                state.take = takes.choose(last, luck) as u16;
                frame.shared.last_choices.insert(frame.key, state.take.into());
            }
        }
        let voice = self.voice(frame, state, false);
        // The engine starts a sound a little late, so the first 0.03 seconds don't count.
        state.heard += (frame.run.age - 0.03).clamp(0.0, frame.run.delta) * voice.pitch * frame.inputs.sound_speed;
        if !self.looping && state.heard >= self.takes(frame).list[usize::from(state.take)].length - 1e-4 {
            return Life::Over;
        }
        totals.voices.push(voice);
        Life::Running
    }

    fn pause(&self, frame: &mut Frame, state: &mut SoundState, totals: &mut Totals) {
        totals.voices.push(self.voice(frame, state, true));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    fn sound() -> Sound {
        let take = crate::takes::Take { stream: Handle::new(()), length: 0.54, is_built_in: true, weight: 1.0 };
        Sound {
            sound: Handle::new(()),
            takes: Rc::new(Takes { list: vec![take], ..Takes::default() }),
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
    fn many_built_in_sounds_together_stay_under_full_scale() {
        let (mut runner, knock) = (crate::runner::Runner::new(1), spec(sound(), lasting(0.0)));
        let volumes = [1, 9].map(|count| {
            (0..count).for_each(|_| _ = runner.play([&knock], hit(), &[]));
            frame(&mut runner);
            runner.totals().voices.iter().map(|voice| voice.volume).sum::<f32>()
        });
        assert!(volumes[0] == 1.0 && (volumes[1] * PEAK - 1.0).abs() < 1e-3);
    }

    #[test]
    fn the_debugger_does_not_blame_the_mixer_for_a_falling_combo() {
        use crate::runner::journal::Cause;
        let combo = Combo { step: -2.0, max_steps: 4, time: 1.0 };
        let (mut runner, coin) = (crate::runner::Runner::new(1), spec(Sound { combo, ..sound() }, lasting(0.0)));
        for _ in 0..2 {
            runner.journal.get_or_insert_default().follows_next = true;
            runner.play([&coin], hit(), &[]);
            frame(&mut runner);
        }
        let entries = runner.journal.unwrap().take_entries();
        assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.cause)), [Cause::Started; 2]);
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

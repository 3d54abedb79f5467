//! The takes of one sound: several recordings, of which each play hears one.

use std::rc::Rc;

use crate::handle::{Handle, kind};

pub struct Take {
    pub stream: Handle<kind::Stream>,
    /// In seconds, at pitch 1.
    pub length: f32,
    pub is_built_in: bool,
    /// How likely the take is, against the others.
    pub weight: f32,
}

/// As the playback modes of an AudioStreamRandomizer.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Choice {
    #[default]
    NeverTwice,
    Any,
    InTurn,
}

#[derive(Default)]
pub struct Takes {
    /// The name by which a style replaces the sound: that of the first take's file.
    pub name: Rc<str>,
    /// Never empty.
    pub list: Vec<Take>,
    pub choice: Choice,
    /// The most that a play's pitch, and its volume, differ from the take's own, as the logarithm of a factor.
    pub pitch_spread: f32,
    pub volume_spread: f32,
}

impl Takes {
    /// The index of the take that follows `last`. `luck` is from 0 to 1.
    pub fn choose(&self, last: Option<usize>, luck: f32) -> usize {
        let next = last.map_or(0, |last| (last + 1) % self.list.len());
        let is_allowed = |index: usize| self.choice == Choice::Any || Some(index) != last;
        let allowed = || self.list.iter().enumerate().filter(|(index, take)| take.weight > 0.0 && is_allowed(*index));
        let mut left = luck * allowed().map(|(_, take)| take.weight).sum::<f32>();
        let by_weight = allowed().find(|(_, take)| {
            left -= take.weight;
            left <= 0.0
        });
        if self.choice == Choice::InTurn { next } else { by_weight.map_or(last.unwrap_or(0), |(index, _)| index) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_take_follows_itself_and_each_is_heard() {
        let list = [1.0, 1.0, 0.0, 3.0].map(|weight| Take {
            stream: Handle::new(()),
            length: 1.0,
            is_built_in: false,
            weight,
        });
        let (takes, mut rng) = (Takes { list: list.into(), ..Takes::default() }, fastrand::Rng::with_seed(1));
        let heard: Vec<_> =
            std::iter::successors(Some(0), |&last| Some(takes.choose(Some(last), rng.f32()))).take(100).collect();
        assert!(heard.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!([0, 1, 2, 3].map(|take| heard.contains(&take)), [true, true, false, true]);
    }
}

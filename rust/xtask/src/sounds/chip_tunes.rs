//! The chip version of each sound, for games with pixel art.
//!
//! The arguments of a note are its channel, its MIDI keys, its first and last volume, and its length in frames.

use super::chip::Channel::{Metal, Noise, Pulse, Triangle};
use super::chip::{Note, note};

#[rustfmt::skip]
pub const TUNES: &[(&str, &[Note])] = &[
    ("light_hit", &[
        note(Noise, &[84], [13, 2], 5).slide(-4.0),
        note(Pulse(2), &[69], [11, 2], 5).slide(-4.0),
    ]),
    ("heavy_hit", &[
        note(Noise, &[79], [15, 1], 11).slide(-3.0),
        note(Pulse(4), &[60], [10, 1], 9).slide(-3.0),
        note(Triangle, &[55], [15, 6], 9).slide(-2.5),
    ]),
    ("critical_hit", &[
        note(Noise, &[88], [15, 1], 15).slide(-2.5),
        note(Triangle, &[57], [15, 5], 12).slide(-2.0),
        note(Pulse(2), &[88, 95, 100], [10, 1], 15),
    ]),
    ("parry", &[
        note(Metal, &[96], [12, 2], 4),
        note(Pulse(1), &[91, 98], [12, 6], 4),
        note(Pulse(2), &[103, 98], [10, 1], 15).at(4),
    ]),
    ("player_hurt", &[
        note(Noise, &[76], [13, 2], 6).slide(-3.0),
        note(Pulse(2), &[71, 65], [14, 2], 14).slide(-1.3),
        note(Triangle, &[52], [13, 5], 8).slide(-2.0),
    ]),
    ("enemy_death", &[
        note(Noise, &[81], [13, 1], 15).slide(-2.0),
        note(Pulse(4), &[79, 72, 67], [11, 1], 15).slide(-1.5),
    ]),
    ("explosion", &[
        note(Noise, &[74, 67, 70], [15, 6], 14).slide(-1.0),
        note(Noise, &[58, 55], [8, 1], 24).slide(-0.6).at(12),
        note(Triangle, &[50], [15, 3], 20).slide(-1.2),
    ]),
    ("earthquake", &[
        note(Noise, &[48, 45, 50, 43, 47], [12, 12], 100).frames_per_key(4),
        note(Triangle, &[33, 36, 31, 35], [9, 9], 100).frames_per_key(5),
    ]),
    ("shoot", &[
        note(Noise, &[93], [11, 2], 3).slide(-5.0),
        note(Pulse(2), &[91], [13, 2], 8).slide(-4.5),
    ]),
    ("dash", &[
        note(Noise, &[69], [5, 13], 4).slide(4.0),
        note(Noise, &[85], [12, 1], 9).slide(1.0).at(4),
    ]),
    ("land", &[
        note(Noise, &[64], [12, 1], 6).slide(-3.0),
        note(Triangle, &[55], [15, 6], 5).slide(-4.0),
    ]),
    ("pickup", &[
        note(Pulse(4), &[83], [12, 11], 4),
        note(Pulse(4), &[90], [12, 1], 13).at(4),
    ]),
    ("heal", &[
        note(Pulse(4), &[72, 76, 79, 84], [9, 11], 16).frames_per_key(4),
        note(Pulse(4), &[84, 88, 91], [10, 1], 15).frames_per_key(2).at(16),
        note(Triangle, &[60], [8, 3], 24),
    ]),
    ("button_press", &[note(Pulse(2), &[76, 83], [12, 4], 4).frames_per_key(2)]),
    ("hover", &[note(Pulse(4), &[84], [9, 4], 2)]),
    ("appear", &[note(Pulse(2), &[64], [12, 4], 7).slide(3.0)]),
    ("disappear", &[note(Pulse(2), &[82], [12, 3], 8).slide(-3.0)]),
    ("deny", &[
        note(Pulse(4), &[62, 63], [13, 11], 5),
        note(Pulse(4), &[56, 57], [13, 3], 10).at(7),
    ]),
    ("level_up", &[
        note(Pulse(2), &[72, 76, 79], [11, 12], 15).frames_per_key(5),
        note(Pulse(2), &[84, 88, 91], [13, 1], 30).frames_per_key(2).at(17),
        note(Pulse(4), &[79], [6, 1], 24).at(17),
        note(Triangle, &[48, 55, 60], [11, 7], 39).frames_per_key(13),
    ]),
    ("slash", &[
        note(Noise, &[101], [14, 1], 9).slide(-2.5),
        note(Pulse(1), &[98], [10, 1], 6).slide(-5.0),
        note(Triangle, &[57], [12, 5], 5).slide(-3.0).at(1),
    ]),
    ("swing", &[
        note(Noise, &[70], [3, 12], 4).slide(4.0),
        note(Noise, &[84], [11, 1], 6).slide(-3.0).at(4),
    ]),
    ("punch", &[
        note(Noise, &[74], [15, 2], 6).slide(-5.0),
        note(Triangle, &[59], [15, 7], 7).slide(-3.5),
        note(Pulse(4), &[55], [9, 2], 3).slide(-5.0),
    ]),
    ("bullet_hit", &[
        note(Noise, &[96], [14, 1], 5).slide(-6.0),
        note(Pulse(1), &[96], [6, 1], 5).slide(-2.0).at(1),
    ]),
    ("block", &[
        note(Metal, &[79], [13, 1], 7),
        note(Pulse(4), &[67, 62], [11, 1], 7),
        note(Noise, &[86], [11, 3], 2),
    ]),
    ("shatter", &[
        note(Noise, &[98, 91], [14, 1], 13).slide(-0.7),
        note(Pulse(1), &[100, 93, 103, 96, 105, 91, 98], [10, 1], 21).frames_per_key(2),
    ]),
    ("dissolve", &[
        note(Noise, &[98, 93], [11, 1], 34).slide(-0.9),
        note(Pulse(1), &[84, 79, 75], [8, 1], 33).slide(-0.6).frames_per_key(2),
    ]),
    ("materialize", &[
        note(Noise, &[62], [1, 7], 23).slide(1.5),
        note(Pulse(1), &[60, 64, 67], [3, 11], 23).slide(0.8).frames_per_key(2),
        note(Pulse(4), &[84, 91], [12, 1], 13).frames_per_key(2).at(23),
    ]),
    ("bullet_time", &[note(Pulse(2), &[91, 86], [12, 2], 24).slide(-0.9).frames_per_key(2)]),
    ("finisher", &[
        note(Noise, &[91, 84], [15, 1], 34).slide(-1.3),
        note(Triangle, &[57], [15, 4], 24).slide(-1.2),
        note(Pulse(2), &[88, 83, 76], [11, 1], 36).slide(-0.35).frames_per_key(2),
    ]),
    ("select", &[note(Pulse(4), &[84, 89], [11, 4], 6).frames_per_key(3)]),
    ("low_health", &[
        note(Triangle, &[52], [15, 7], 6).slide(-2.5),
        note(Pulse(4), &[66], [11, 2], 5).slide(-2.0),
        note(Triangle, &[54], [11, 5], 6).slide(-2.5).at(12),
        note(Pulse(4), &[68], [7, 1], 5).slide(-2.0).at(12),
    ]),
];

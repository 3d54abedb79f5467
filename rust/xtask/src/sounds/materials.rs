//! The sound of each material. It is played together with a hit, which brings the bass.

use super::layer::{BOARD, PLATE, arc, bubbles, click, cracks, modes, noise, shards, whoosh};
use super::mix::{BOOTH, ROOM, Sound};

pub const SOUNDS: &[Sound] = &[
    Sound {
        name: "fire",
        takes: 3,
        drive: 1.3,
        room: BOOTH,
        layers: &[
            whoosh([220.0, 750.0], 0.9, 0.9, 0.36).attack(0.03).flutter(55.0),
            noise([3500.0, 1800.0], 0.8, 0.12, 0.3).attack(0.02).flutter(120.0),
            cracks(16, [1800.0, 8000.0], 0.5, 0.37),
        ],
    },
    Sound {
        name: "ice",
        takes: 3,
        drive: 1.4,
        room: BOOTH,
        layers: &[
            click(7500.0, 0.7),
            cracks(22, [1800.0, 9000.0], 0.9, 0.17),
            shards(16, [2600.0, 8000.0], 0.6, 0.32),
            noise([2800.0, 900.0], 6.0, 0.35, 0.1).flutter(400.0),
            noise([9000.0, 6500.0], 1.5, 0.14, 0.28).flutter(200.0),
        ],
    },
    Sound {
        name: "poison",
        takes: 3,
        drive: 1.0,
        room: BOOTH,
        layers: &[
            bubbles(11, [280.0, 800.0], 0.9, 0.34),
            bubbles(20, [800.0, 2200.0], 0.4, 0.34).at(0.01),
            noise([700.0, 1600.0], 3.0, 0.3, 0.08).flutter(150.0),
            noise([5000.0, 6500.0], 1.5, 0.1, 0.3).attack(0.03).flutter(300.0),
        ],
    },
    Sound {
        name: "electric",
        takes: 3,
        drive: 1.8,
        room: BOOTH,
        layers: &[
            click(6500.0, 0.8),
            arc(120.0, 0.9, 0.16).hold(0.13).flutter(35.0),
            arc(310.0, 0.5, 0.15).hold(0.05).flutter(50.0),
            cracks(14, [3000.0, 10000.0], 0.5, 0.28),
        ],
    },
    Sound {
        name: "flesh",
        takes: 3,
        drive: 1.6,
        room: BOOTH,
        layers: &[
            noise([1900.0, 600.0], 1.2, 0.8, 0.07).flutter(350.0),
            noise([500.0, 1700.0], 4.0, 0.7, 0.17).attack(0.012).flutter(130.0),
            noise([3400.0, 1400.0], 3.0, 0.35, 0.22).attack(0.02).flutter(160.0),
            bubbles(18, [600.0, 2600.0], 0.35, 0.28).at(0.015),
        ],
    },
    Sound {
        name: "metal",
        takes: 3,
        drive: 1.2,
        room: BOOTH,
        layers: &[
            click(6500.0, 0.8),
            modes(610.0, PLATE, 0.9, 0.4),
            modes(1730.0, PLATE, 0.5, 0.24),
            noise([5000.0, 3500.0], 1.0, 0.3, 0.05),
        ],
    },
    Sound {
        name: "wood",
        takes: 3,
        drive: 1.7,
        room: ROOM,
        layers: &[
            click(3000.0, 0.7),
            modes(390.0, BOARD, 1.0, 0.13),
            modes(710.0, BOARD, 0.55, 0.08),
            cracks(12, [900.0, 4000.0], 0.3, 0.23).at(0.012),
        ],
    },
    Sound {
        name: "stone",
        takes: 3,
        drive: 1.7,
        room: BOOTH,
        layers: &[
            click(4200.0, 0.9),
            modes(880.0, BOARD, 0.5, 0.035),
            noise([1400.0, 500.0], 0.9, 0.6, 0.1).flutter(300.0),
            cracks(26, [400.0, 2200.0], 0.7, 0.29),
            cracks(44, [2000.0, 7000.0], 0.28, 0.3),
        ],
    },
];

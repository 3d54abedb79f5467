//! The benchmark's recipe, with a hit-stop that has limits.

use std::rc::Rc;

use impact_core::Rgba;
use impact_core::effect::{Common, Spec};
use impact_core::effects::camera::shake::Shake;
use impact_core::effects::target::flash::Flash;
use impact_core::effects::target::squash::{Squash, SquashAxis};
use impact_core::effects::time::hit_stop::HitStop;
use impact_core::glam::Vec2;
use impact_core::hit::{Caption, EffectOptions, Hit, Place};
use impact_core::ids::NodeId;
use impact_core::numbers::DamageNumber;
use impact_core::particles::rings::Ring;
use impact_core::particles::sparks::{SparkShape, Sparks};

pub fn recipe() -> Vec<Rc<Spec>> {
    let color = Rgba::ONE;
    let sparks = Sparks {
        count: 12,
        shape: SparkShape::Streak,
        color,
        end_color: color,
        size: 5.0,
        speed: 800.0,
        spread: 1.0,
        direction: Vec2::ZERO,
        reverse: false,
        drag: 6.0,
        bounce: 0.0,
        gravity: 500.0,
        texture: None,
        frames: 1,
    };
    let lasting = |duration| Common { duration, ..Common::default() };
    let number = DamageNumber { color, size: 28.0, pop: 0.5, rise: 40.0, merge_time: 0.1, ..Default::default() };
    vec![
        Spec::new(
            0,
            Common { max_per_frame: 1, cooldown: 0.2, ..lasting(0.05) },
            HitStop { time_scale: 0.0, gameplay: false },
        ),
        Spec::new(1, lasting(0.0), Shake { trauma: 0.5, max_trauma: 1.0, falloff_distance: 0.0 }),
        Spec::new(2, lasting(0.15), Flash { color, hold: 0.3 }),
        Spec::new(3, lasting(0.25), Squash::new(0.3, SquashAxis::Hit, false, 2)),
        Spec::new(4, lasting(0.8), number),
        Spec::new(5, lasting(0.3), Ring { color, radius: 80.0, start_radius: 24.0, width: 10.0, flatten: 0.0 }),
        Spec::new(6, lasting(0.4), sparks),
    ]
}

pub fn hit(target: i64, strength: f32) -> Hit {
    let options = EffectOptions { caption: Some(Caption::Amount(123.0)), ..EffectOptions::default() };
    Hit { target: Some(NodeId(target)), place: Some(Place::default()), options, strength, ..Hit::default() }
}

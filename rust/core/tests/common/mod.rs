//! The benchmark's recipe, with a hit-stop that has limits.

use std::rc::Rc;

use impact_core::Rgba;
use impact_core::effect::{Common, Effect, Spec};
use impact_core::effects::camera::Shake;
use impact_core::effects::target::{Flash, Squash, SquashAxis};
use impact_core::effects::time::HitStop;
use impact_core::effects::world::{DamageNumber, Ring, SparkShape, Sparks};
use impact_core::glam::Vec2;
use impact_core::ids::NodeId;
use impact_core::play::{Caption, Hit, Place};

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
        gravity: 500.0,
        texture: None,
        frames: 1,
    };
    let effects: [(Box<dyn Effect>, f32); 7] = [
        (Box::new(HitStop { time_scale: 0.0, gameplay: false }), 0.05),
        (Box::new(Shake { trauma: 0.5, max_trauma: 1.0, falloff_distance: 0.0 }), 0.0),
        (Box::new(Flash { color, hold: 0.3 }), 0.15),
        (Box::new(Squash::new(0.3, SquashAxis::Hit, false, 2)), 0.25),
        (
            Box::new(DamageNumber { color, size: 28.0, pop: 0.5, rise: 40.0, merge_time: 0.1, ..Default::default() }),
            0.8,
        ),
        (Box::new(Ring { color, radius: 80.0, start_radius: 24.0, width: 10.0, flatten: 0.0 }), 0.3),
        (Box::new(sparks), 0.4),
    ];
    let spec = |(key, (effect, duration))| {
        let (max_per_frame, cooldown) = if key == 0 { (1, 0.2) } else { (0, 0.0) };
        Rc::new(Spec { key, effect, common: Common { duration, max_per_frame, cooldown, ..Common::default() } })
    };
    (0..).zip(effects).map(spec).collect()
}

pub fn hit(target: i64, strength: f32) -> Hit {
    let (place, caption) = (Some(Place::default()), Some(Caption::Amount(123.0)));
    Hit { target: Some(NodeId(target)), place, caption, strength, ..Hit::default() }
}

mod common;

use impact_core::particles::{Pool, Site};
use impact_core::play::Sight;
use impact_core::runner::Runner;
use impact_core::time::Step;

#[test]
fn a_warm_crowd_allocates_nothing() {
    let (mut runner, mut pool, recipe) = (Runner::new(1), Pool::default(), common::recipe());
    let (step, site) = (Step { real: 1.0 / 60.0, game: 1.0 / 60.0, paused: false }, Site::default());
    let mut rng = fastrand::Rng::with_seed(1);
    let mut frame = || {
        (0..50).for_each(|_| _ = runner.play(&recipe, common::hit(rng.i64(1..=1000), 1.0), &[Sight::default()]));
        runner.advance(step);
        runner.settle(step);
        runner.finished.clear();
        pool.advance(step);
        for spawn in &runner.totals.sparks {
            spawn.bodies(&site).for_each(|(body, count)| pool.push(&spawn.launch, &site, body, count));
        }
    };
    assert!(allocation_counter::measure(|| (0..300).for_each(|_| frame())).count_total > 0);
    assert_eq!(allocation_counter::measure(|| (0..600).for_each(|_| frame())).count_total, 0);
    assert_eq!(pool.live(), 14_400);
}

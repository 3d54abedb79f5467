mod common;

use impact_core::hit::HitInView;
use impact_core::particles::{Landing, Pool};
use impact_core::runner::Runner;
use impact_core::time::Step;

#[test]
fn a_warm_crowd_allocates_nothing() {
    assert_eq!(sparks_of_a_warm_crowd(false), 14_400);
    assert!((1..1000).contains(&sparks_of_a_warm_crowd(true)));
}

fn sparks_of_a_warm_crowd(is_mixed: bool) -> usize {
    let (mut runner, mut pool, recipe) = (Runner::new(1), Pool::default(), common::recipe());
    let (step, on_canvas) = (Step::even(1.0 / 60.0), Landing::default());
    runner.inputs.mix.enabled = is_mixed;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut frame = || {
        (0..50).for_each(|_| _ = runner.play(&recipe, common::hit(rng.i64(1..=1000), 1.0), &[HitInView::default()]));
        runner.advance(step);
        runner.settle(step, |_, _| Some(0.0));
        runner.take_finished().for_each(drop);
        pool.advance(step);
        for spawn in &runner.totals().sparks {
            spawn
                .bodies(&on_canvas, 0.0)
                .for_each(|(landing, body, count)| pool.push(&spawn.launch, &landing, body, count));
        }
    };
    assert!(allocation_counter::measure(|| (0..300).for_each(|_| frame())).count_total > 0);
    assert_eq!(allocation_counter::measure(|| (0..600).for_each(|_| frame())).count_total, 0);
    pool.live()
}

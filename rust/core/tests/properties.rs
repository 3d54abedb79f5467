mod common;

use impact_core::hit::HitInView;
use impact_core::ids::NodeId;
use impact_core::runner::Runner;
use impact_core::time::{MAX_STEP, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_calls_keep_totals_bounded_and_end_each_play_once(
        calls in prop::collection::vec((0..14, 1..5_i64, 0.0..1.0_f32), 1..200),
    ) {
        let (mut runner, recipe, mut started) = (Runner::new(1), common::recipe(), Vec::new());
        let settling = std::iter::repeat_n((13, 1, 1.0), 30);
        for (call, target, amount) in calls.into_iter().chain(settling) {
            match call {
                0..4 => started.extend(runner.play(&recipe, common::hit(target, amount * 100.0), &[HitInView::default()])),
                4 => started.iter().rev().nth(target as usize).into_iter().for_each(|&id| runner.stop(id, amount - 0.5)),
                5 => runner.stop_on(NodeId(target)),
                6 => runner.lose_targets(|id| id.0 == target, |_| Vec::new()),
                7 => runner.leave_scene(|hit| hit.target == Some(NodeId(target)), drop),
                8 => (runner.inputs.settings.motion, runner.inputs.settings.hit_stop) = (amount, amount),
                _ => {
                    let step = Step { paused: call == 9, ..Step::even(amount * MAX_STEP) };
                    runner.advance(step);
                    runner.settle(step, |_, _| Some(0.0));
                }
            }
            let totals = runner.totals();
            prop_assert!((0.0..=1.0).contains(&totals.time.scale));
            for view in &totals.views {
                prop_assert!((0.0..=1.0).contains(&runner.trauma(Default::default())) && view.offset.abs().max_element() <= 0.0601);
            }
            for (_, node) in totals.nodes.rows() {
                prop_assert!(node.own_stretch.matrix().x_axis.length() < 5.0 && node.flash.amount() <= 1.0);
            }
        }
        prop_assert!(runner.is_idle() && runner.totals().time.scale == 1.0 && runner.totals().nodes.rows().is_empty());
        let mut finished: Vec<_> = runner.take_finished().collect();
        finished.sort();
        prop_assert_eq!(finished, started);
    }

    /// With a journal, no play takes the runner's short way for steady plays.
    #[test]
    fn a_journal_changes_no_total_and_no_end(calls in prop::collection::vec((0..12, 1..5_i64, 0.0..1.0_f32), 1..200)) {
        let [plain, with_journal] = [false, true].map(|has_journal| {
            let (mut runner, recipe, mut started, mut seen) = (Runner::new(1), common::recipe(), Vec::new(), Vec::new());
            runner.journal = has_journal.then(Box::default);
            for &(call, target, amount) in &calls {
                match (call, started.iter().rev().nth(target as usize).copied()) {
                    (0..3, _) => started.extend(runner.play(&recipe, common::hit(target, amount), &[HitInView::default()])),
                    (3, Some(id)) => runner.stop(id, amount - 0.3),
                    (4, Some(id)) => runner.set_strength(id, amount),
                    _ => {
                        runner.advance(Step { game: amount * MAX_STEP / 2.0, paused: call == 5, ..Step::even(amount * MAX_STEP) });
                        let finished: Vec<_> = runner.take_finished().collect();
                        seen.push((runner.totals().nodes.rows().to_vec(), runner.trauma(Default::default()), finished));
                    }
                }
            }
            seen
        });
        prop_assert_eq!(plain, with_journal);
    }
}

use std::rc::Rc;

use crate::Rgba;
use crate::effect::{Common, Order, Plan, PlayOn, Spec};
use crate::effects::game::call::Call;
use crate::effects::group::Group;
use crate::effects::screen::screen_flash::ScreenFlash;
use crate::handle::Handle;
use crate::hit::Hit;
use crate::runner::Runner;
use crate::testing::*;

fn group(effects: Vec<Rc<Spec>>, order: Order, repeat: u32, interval: f32) -> Rc<Spec> {
    spec(
        Group(Rc::new(Plan { effects, order, repeat, interval, chance: 1.0, on: PlayOn::Target, style: None })),
        lasting(0.0),
    )
}

fn call(name: char) -> Rc<Spec> {
    spec(Call { method: Handle::new(name) }, lasting(0.0))
}

fn glow(seconds: f32) -> Rc<Spec> {
    spec(ScreenFlash { color: Rgba::ONE }, lasting(seconds))
}

/// The calls of each of `count` frames, with a "." after each frame on which a play is left.
fn calls(runner: &mut Runner, count: usize) -> String {
    let mut seen = String::new();
    for _ in 0..count {
        frame(runner);
        seen.extend(runner.totals().calls.iter().filter_map(|call| call.method.content().downcast_ref::<char>()));
        seen.extend((runner.play_count() > 0).then_some('.'));
    }
    seen
}

fn played(recipe: Rc<Spec>, hit: Hit) -> (Runner, crate::ids::PlayId) {
    let mut runner = Runner::new(1);
    runner.inputs.settings.flash_guard = false;
    let id = runner.play([&recipe], hit, &[in_view()]).unwrap();
    (runner, id)
}

#[test]
fn a_step_begins_as_the_one_before_ends_at_any_depth() {
    let inner = group(vec![call('b'), glow(0.05), call('c')], Order::Sequence, 1, 0.0);
    let (mut runner, id) = played(group(vec![call('a'), inner, call('d')], Order::Sequence, 2, 0.1), hit());
    assert_eq!(calls(&mut runner, 20), "ab...cd......ab...cd");
    assert_eq!(runner.take_finished().collect::<Vec<_>>(), [id]);
    assert!(runner.is_idle());
}

#[test]
fn endless_groups_of_no_length_take_a_frame_a_round() {
    let nested = (0..15).fold(call('a'), |inner, _| group(vec![inner], Order::Sequence, 0, 0.0));
    let (mut runner, id) = played(nested, hit());
    assert_eq!(calls(&mut runner, 3), "a.a.a.");
    runner.release(id);
    assert_eq!(calls(&mut runner, 3), "");
}

#[test]
fn a_random_group_never_repeats_a_choice_and_is_seeded() {
    let run = || calls(&mut played(group("abc".chars().map(call).collect(), Order::Random, 0, 0.0), hit()).0, 200);
    let chosen = run().replace('.', "");
    assert!(chosen.as_bytes().windows(2).all(|pair| pair[0] != pair[1]) && chosen.len() == 200 && run() == run());
    assert!("abc".chars().all(|name| chosen.matches(name).count() > 40));
}

#[test]
fn a_hold_repeats_a_repeating_group_and_holds_the_last_step_of_another() {
    let held = Hit { is_held: true, ..hit() };
    assert_eq!(calls(&mut played(group(vec![call('a')], Order::Together, 2, 0.0), held.clone()).0, 4), "a.a.a.a.");
    let (mut runner, id) = played(group(vec![glow(0.05), call('a'), glow(0.1)], Order::Sequence, 1, 0.0), held);
    assert_eq!(calls(&mut runner, 100).replace('.', ""), "a");
    let level = |runner: &Runner| runner.totals().views[0].screen.flash.amount();
    assert_eq!(level(&runner), 1.0);
    runner.set_strength(id, 0.0);
    calls(&mut runner, 1);
    assert!((0.6..0.9).contains(&level(&runner)));
    assert!(calls(&mut runner, 40).len() == 40 && level(&runner) == 0.0);
    runner.release(id);
    assert_eq!(calls(&mut runner, 20).len(), 5);
}

#[test]
fn a_stop_ends_all_parts_and_a_limit_counts_across_them() {
    let once = spec(Call { method: Handle::new('a') }, Common { max_per_frame: 1, ..lasting(0.0) });
    let (mut runner, id) = played(group(vec![once.clone(), once, glow(9.0)], Order::Sequence, 0, 0.0), hit());
    assert_eq!(calls(&mut runner, 2), "a..");
    runner.stop(id, 0.0);
    assert!(runner.is_idle() && runner.take_finished().eq([id]));
}

#[test]
fn a_play_waits_for_its_delay() {
    assert_eq!(calls(&mut played(call('a'), Hit { delay: 0.05, ..hit() }).0, 9), "...a");
}

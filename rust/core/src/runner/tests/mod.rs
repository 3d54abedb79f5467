mod groups;

use std::rc::Rc;

use super::*;
use crate::effect::{Common, Spec};
use crate::effects::camera::shake::Shake;
use crate::effects::time::hit_stop::HitStop;
use crate::hit::{Hit, HitInView};
use crate::ids::{NodeId, PlayId, ViewId};
use crate::particles::rings::Ring;
use crate::testing::*;
use crate::time::Step;

const RING: Ring = Ring { color: crate::Rgba::ONE, radius: 1.0, start_radius: 0.0, width: 1.0, flatten: 0.0 };
const SHAKE: Shake = Shake { trauma: 0.2, max_trauma: 1.0, falloff_distance: 0.0 };

fn play_at(runner: &mut Runner, spec: &Rc<Spec>, strength: f32) -> PlayId {
    runner.play([spec], Hit { strength, ..hit() }, &[in_view()]).unwrap()
}

fn radii(runner: &mut Runner) -> Vec<f32> {
    frame(runner);
    runner.totals().rings.iter().map(|ring| ring.ring.radius).collect()
}

#[test]
fn over_the_limit_the_strongest_start() {
    let (mut runner, ring) = (Runner::new(1), spec(RING, Common { max_per_frame: 2, ..lasting(0.1) }));
    for strength in [1.0, 4.0, 2.0, 3.0] {
        play_at(&mut runner, &ring, strength);
    }
    assert_eq!(radii(&mut runner), [4.0, 3.0]);
    assert_eq!(runner.take_finished().count(), 2);
}

#[test]
fn only_a_stronger_start_beats_a_cooldown() {
    let (mut runner, ring) = (Runner::new(1), spec(RING, Common { cooldown: 0.5, ..lasting(0.1) }));
    for (strength, started) in [(2.0, 1), (2.0, 0), (3.0, 1), (2.5, 0)] {
        play_at(&mut runner, &ring, strength);
        assert_eq!(radii(&mut runner).len(), started);
    }
    runner.rest(0.5);
    play_at(&mut runner, &ring, 1.0);
    assert_eq!(radii(&mut runner), [1.0]);
}

#[test]
fn camera_limits_count_per_view() {
    let (mut runner, shake) = (Runner::new(1), spec(SHAKE, Common { max_per_frame: 1, ..Common::default() }));
    for view in [0, 0, 1] {
        runner.play([&shake], hit(), &[HitInView { view: ViewId(view), ..in_view() }]);
    }
    frame(&mut runner);
    assert!([0, 1].into_iter().all(|view| runner.trauma(ViewId(view)) == 0.2));
}

#[test]
fn a_delay_counts_from_the_plays_first_frame() {
    let (mut runner, ring) = (Runner::new(1), spec(RING, Common { delay: 0.05, ..lasting(0.1) }));
    play_at(&mut runner, &ring, 1.0);
    let started: Vec<usize> = (0..5).map(|_| radii(&mut runner).len()).collect();
    assert_eq!(started, [0, 0, 0, 1, 0]);
}

#[test]
fn a_pause_holds_a_play_and_frees_time() {
    let mut runner = Runner::new(1);
    let id = play_at(&mut runner, &spec(HitStop { time_scale: 0.0, gameplay: false }, lasting(0.05)), 1.0);
    frame(&mut runner);
    for _ in 0..30 {
        runner.advance(Step { paused: true, ..STEP });
        assert_eq!(runner.totals().time.scale, 1.0);
    }
    frame(&mut runner);
    assert!(runner.is_playing(id) && runner.totals().time.hit_stopped);
}

#[test]
fn a_stopped_play_takes_back_its_trauma_and_finishes_once() {
    let (mut runner, shake) = (Runner::new(1), spec(SHAKE, Common::default()));
    let ids = [2.0, 1.0].map(|strength| play_at(&mut runner, &shake, strength));
    frame(&mut runner);
    frame(&mut runner);
    runner.stop(ids[0], 0.0);
    runner.stop(ids[0], 0.0);
    assert!((runner.trauma(ViewId(0)) - 0.575 / 3.0).abs() < 1e-5);
    runner.stop(ids[1], 0.05);
    (0..4).for_each(|_| frame(&mut runner));
    assert!(runner.is_idle());
    assert_eq!(runner.tally.finished, ids);
}

#[test]
fn stop_on_ends_what_is_left_on_its_target_in_order() {
    let (mut runner, ring) = (Runner::new(1), spec(RING, lasting(1.0)));
    let ids =
        [1, 2, 1, 1, 1].map(|target| runner.play([&ring], Hit { target: Some(NodeId(target)), ..hit() }, &[]).unwrap());
    runner.stop(ids[2], 0.0);
    runner.stop(ids[4], 0.0);
    runner.stop_on(NodeId(1));
    assert_eq!(runner.tally.finished, [2, 4, 0, 3].map(|index| ids[index]));
    assert!(runner.is_playing(ids[1]) && runner.play_count() == 1);
}

#[test]
fn a_full_table_refuses_until_there_is_room() {
    let mut runner = Runner::new(1);
    assert_eq!((0..MAX_PLAYS + 9).filter_map(|_| runner.play([], hit(), &[])).count(), MAX_PLAYS);
    frame(&mut runner);
    assert!(runner.play([], hit(), &[]).is_some());
}

#[test]
fn a_far_hit_fades_for_the_player_and_not_on_its_target() {
    use crate::effects::screen::screen_flash::ScreenFlash;
    use crate::effects::target::flash::Flash;

    let seen = |nearness, gameplay| {
        let (mut runner, color) = (Runner::new(1), crate::Rgba::ONE);
        let specs = [
            spec(HitStop { time_scale: 0.0, gameplay }, lasting(0.1)),
            spec(ScreenFlash { color }, lasting(0.1)),
            spec(Flash { color, hold: 0.0 }, lasting(0.1)),
        ];
        runner.set_trauma(in_view().view, 0.0, false);
        runner.play(&specs, Hit { nearness, ..hit() }, &[in_view()]);
        frame(&mut runner);
        let flashes = (runner.totals().views[0].screen.flash.amount(), node(runner.totals()).flash.amount());
        let mut stopped = 0;
        while runner.totals().time.hit_stopped {
            frame(&mut runner);
            stopped += 1;
        }
        (stopped, flashes)
    };
    assert_eq!([1.0, 0.5, 0.0].map(|near| seen(near, false)), [(6, (1.0, 1.0)), (3, (0.5, 1.0)), (0, (0.0, 1.0))]);
    assert_eq!(seen(0.0, true).0, 6);
}

#[test]
fn a_lingering_copy_shows_every_play_on_its_target_and_its_loops_end() {
    use crate::effects::output::rumble::Rumble;
    use crate::effects::target::flash::Flash;

    let flash = |duration| spec(Flash { color: crate::Rgba::ONE, hold: 1.0 }, lasting(duration));
    let rumble = spec(Rumble { weak_motor: 1.0, strong_motor: 1.0, looping: true }, lasting(0.1));
    let mut runner = Runner::new(1);
    runner.play([&flash(0.1), &rumble], Hit { lingers: true, ..hit() }, &[]);
    runner.play([&flash(0.2)], Hit { lingers: true, ..hit() }, &[]);
    let mut shown = 0;
    for _ in 0..30 {
        frame(&mut runner);
        shown += usize::from(runner.lingering(TARGET).is_some());
        runner.lose_targets(|_| true, <[_]>::to_vec);
    }
    assert!(shown == 12 && runner.is_idle(), "{shown}");
}

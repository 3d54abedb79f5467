use std::rc::Rc;

use glam::{Mat4, Vec2, Vec3};

use crate::Rgba;
use crate::effect::{Common, Spec};
use crate::effects::camera::shake::Shake;
use crate::effects::camera::zoom::Zoom;
use crate::effects::time::hit_stop::HitStop;
use crate::effects::time::slow_motion::{SlowMotion, Spare};
use crate::hit::{EffectOptions, Hit, HitInView};
use crate::ids::NodeId;
use crate::numbers::layout::{Area, Layout, Shape};
use crate::numbers::{DamageNumber, NumberSpawn};
use crate::particles::rings::Ring;
use crate::runner::Runner;
use crate::testing::*;

fn stop(seconds: f32) -> Vec<Rc<Spec>> {
    vec![spec(HitStop { time_scale: 0.0, gameplay: false }, lasting(seconds))]
}

fn parry() -> Vec<Rc<Spec>> {
    let slow = SlowMotion {
        time_scale: 0.35,
        attack: 0.0,
        release: 0.6,
        gameplay: false,
        spare: Spare::None,
        lower_pitch: 0.0,
    };
    [stop(0.09), vec![spec(slow, Common { delay: 0.08, ..lasting(0.45) })]].concat()
}

fn is_slowed(runner: &mut Runner) -> bool {
    frame(runner);
    runner.totals().time.scale < 1.0
}

/// The frames that `recipe` slows, played with nothing else.
fn length(runner: &mut Runner, recipe: &[Rc<Spec>], hit: Hit) -> usize {
    runner.play(recipe, hit, &[]);
    (0..600).take_while(|_| is_slowed(runner)).count()
}

#[test]
fn no_mix_at_any_rate_takes_over_its_share_of_any_ten_seconds() {
    let recipes = [stop(0.03), stop(0.045), stop(0.08), stop(0.1), stop(0.13), parry(), vec![]];
    let mut rng = fastrand::Rng::with_seed(1);
    for trial in 0..300 {
        let (mut runner, rate) = (Runner::new(1), [10.0, 14.0, 30.0, 100.0, 500.0][trial % 5]);
        let weights = recipes.each_ref().map(|_| rng.f32().powi(6));
        let mut due = 0.0;
        let mut step = || {
            due += rate / 60.0;
            while due >= 1.0 {
                let mut luck = rng.f32() * weights.iter().sum::<f32>();
                let chosen = weights.iter().position(|weight| {
                    luck -= weight;
                    luck <= 0.0
                });
                runner.play(&recipes[chosen.unwrap_or(0)], hit(), &[]);
                due -= 1.0;
            }
            runner.take_finished().for_each(drop);
            usize::from(is_slowed(&mut runner))
        };
        let slowed: Vec<usize> = (0..1200).map(|_| step()).collect();
        let worst = slowed.windows(600).step_by(5).map(|window| window.iter().sum::<usize>()).max().unwrap();
        assert!(worst <= 90, "{worst} frames at {rate} a second of {weights:?}");
    }
}

#[test]
fn a_crit_gets_its_stop_in_any_crowd_of_lesser_ones() {
    for (lesser, gap) in [(0.03, 1), (0.08, 1), (0.08, 6), (0.1, 20)] {
        let mut runner = Runner::new(1);
        for _ in 0..5 {
            for index in 0..130 {
                if index % gap == 0 {
                    runner.play(&stop(lesser), hit(), &[]);
                }
                frame(&mut runner);
            }
            assert_eq!(length(&mut runner, &stop(0.13), hit()), 8, "among {lesser} every {gap}");
        }
        assert!(runner.held_back().stops > 0);
    }
}

#[test]
fn a_stop_after_a_calm_is_whole_however_long_and_so_is_a_short_combo() {
    let mut runner = Runner::new(1);
    for (recipe, frames) in [(parry(), 32), (stop(3.0), 180), (parry(), 32), (parry(), 32)] {
        assert_eq!(length(&mut runner, &recipe, hit()), frames);
        runner.rest(1.1);
    }
    for (seconds, frames) in [(0.03, 2), (0.08, 5), (0.08, 5), (0.13, 8), (0.03, 2)] {
        assert_eq!(length(&mut runner, &stop(seconds), hit()), frames);
        runner.rest(0.3);
    }
    assert_eq!(runner.held_back().stops, 0);
}

#[test]
fn direct_calls_gameplay_and_a_share_of_one_are_exempt() {
    let gameplay = vec![spec(HitStop { time_scale: 0.0, gameplay: true }, lasting(0.5))];
    for (recipe, is_direct, max_share) in [(stop(0.5), true, 0.15), (gameplay, false, 0.15), (stop(0.5), false, 1.0)] {
        let mut runner = Runner::new(1);
        runner.inputs.mix.max_share = max_share;
        assert_eq!(
            [0; 9].map(|_| length(
                &mut runner,
                &recipe,
                Hit { options: EffectOptions { is_direct, ..Default::default() }, ..hit() }
            )),
            [30; 9]
        );
    }
}

#[test]
fn the_camera_settles_under_sustained_hits_and_a_big_one_stands_out() {
    let recipe = |trauma, amount| {
        let zoom = spec(Zoom { amount, attack: 0.0, toward_target: 0.0 }, lasting(0.3));
        [spec(Shake { trauma, max_trauma: 1.0, falloff_distance: 0.0 }, lasting(0.0)), zoom]
    };
    let mut runner = Runner::new(1);
    let mut seen = |recipe: [Rc<Spec>; 2]| {
        runner.play(&recipe, hit(), &[in_view()]);
        frame(&mut runner);
        (runner.trauma(in_view().view), runner.totals().views[0].zoom.exp_m1())
    };
    let crowd: Vec<_> = (0..300).map(|_| seen(recipe(0.6, 0.04))).collect();
    assert!(
        crowd[0].0 == 0.6 && crowd[90..].iter().all(|&(trauma, zoom)| (0.2..0.34).contains(&trauma) && zoom < 0.013)
    );
    let (trauma, zoom) = seen(recipe(0.75, 0.06));
    assert!((trauma - 0.75).abs() < 1e-5 && (zoom - 0.06).abs() < 1e-5);
}

#[test]
fn a_crowded_place_gets_fewer_and_another_place_or_a_protected_hit_all() {
    let ring =
        [spec(Ring { color: Rgba::ONE, radius: 100.0, start_radius: 40.0, width: 12.0, flatten: 0.0 }, lasting(0.3))];
    let mut runner = Runner::new(1);
    runner.inputs.protected.insert(NodeId(2));
    let mut opacity = |target, x| {
        let in_view = HitInView { focus: Vec2::new(x, 0.0), ..in_view() };
        runner.play(&ring, Hit { target: Some(NodeId(target)), ..hit() }, &[in_view]);
        frame(&mut runner);
        runner.totals().rings.first().map_or(0.0, |ring| ring.ring.color.w)
    };
    let crowd: Vec<f32> = (0..120).map(|_| opacity(1, 0.5)).collect();
    assert!(crowd[..3] == [1.0; 3] && crowd[60..].iter().sum::<f32>() < 12.0, "{crowd:?}");
    assert_eq!([opacity(1, -0.5), opacity(2, 0.5)], [1.0, 1.0]);
}

fn number(target: i64, size: f32) -> (NumberSpawn, Shape) {
    let (mut runner, number) = (Runner::new(target as u64), DamageNumber { size, ..DamageNumber::default() });
    let hit = with_amount(5.0, Hit { target: Some(NodeId(target)), ..hit() });
    runner.play([&spec(number, lasting(1.0))], hit, &[]);
    frame(&mut runner);
    let rest = Area { center: Vec2::new(0.0, -60.0), half: Vec2::new(size, size / 2.0) };
    (runner.totals().numbers[0].clone(), Shape { rest, path: rest.swept(Vec2::Y * 30.0), step: rest.half * 2.05 })
}

#[test]
fn numbers_keep_apart_and_off_the_hero_and_a_larger_one_always_gets_a_place() {
    let (mut layout, mut rng, mut placed) = (Layout::default(), fastrand::Rng::with_seed(1), Vec::new());
    let hero = Area { center: Vec2::new(100.0, 40.0), half: Vec2::splat(25.0) };
    layout.look(Mat4::IDENTITY, [hero].into_iter());
    for target in 1..=500 {
        let ((spawn, shape), point) =
            (number(target, if target == 500 { 50.0 } else { 20.0 }), Vec2::new(rng.f32(), rng.f32()) * 200.0);
        let placement =
            layout.place(&spawn, point.extend(0.0), &shape, |tag| placed.retain(|&(other, _)| other != tag));
        assert!(placement.is_some() || (5..500).contains(&target));
        let area =
            placement.map(|placement| Area { center: point + shape.rest.center + placement.shift, ..shape.rest });
        assert!(area.is_none_or(|area| !area.overlaps(&hero) && placed.iter().all(|(_, other)| !area.overlaps(other))));
        placed.extend(area.map(|area| (spawn.launch.tag, area)));
    }
    assert!((10..60).contains(&placed.len()), "{}", placed.len());
}

#[test]
fn ten_targets_at_one_point_each_show_a_number_and_the_first_is_as_if_alone() {
    let mut layout = Layout::default();
    let placements = std::array::from_fn::<_, 10, _>(|target| {
        let (spawn, shape) = number(target as i64 + 1, 20.0);
        layout.place(&spawn, Vec3::ZERO, &shape, |_| panic!("none should give way")).unwrap()
    });
    assert!(placements[0].is_free && placements[1..].iter().all(|placement| placement.shift != Vec2::ZERO));
}

use std::rc::Rc;

use crate::Rgba;
use crate::effect::Spec;
use crate::effects::screen::screen_flash::ScreenFlash;
use crate::effects::screen::vignette::Vignette;
use crate::effects::target::flash::Flash;
use crate::hit::Hit;
use crate::ids::NodeId;
use crate::particles::rings::Ring;
use crate::runner::Runner;
use crate::testing::*;
use crate::totals::Totals;

const RED: Rgba = Rgba::new(1.0, 0.0, 0.0, 1.0);

/// What `read` sees on each of 480 frames, with a play on every `gap`-th.
fn repeat<T>(gap: usize, specs: &[Rc<Spec>], guard: bool, read: impl Fn(&Totals) -> T) -> Vec<T> {
    let mut runner = Runner::new(1);
    (runner.inputs.settings.flash_guard, runner.inputs.mix.enabled) = (guard, false);
    runner.set_trauma(in_view().view, 0.0, false);
    let step = |index: usize| {
        if index.is_multiple_of(gap) {
            runner.play([&specs[index / gap % specs.len()]], hit(), &[in_view()]);
        }
        frame(&mut runner);
        read(runner.totals())
    };
    (0..480).map(step).collect()
}

fn flashes(gap: usize, colors: &[Rgba], guard: bool) -> Vec<Rgba> {
    let specs: Vec<_> = colors.iter().map(|&color| spec(ScreenFlash { color }, lasting(0.05))).collect();
    repeat(gap, &specs, guard, |totals| totals.views[0].screen.flash.color())
}

fn onsets(shown: &[Rgba]) -> usize {
    shown.windows(2).filter(|pair| pair[1].x * pair[1].w - pair[0].x * pair[0].w > 0.1).count()
}

fn swing(levels: impl Iterator<Item = f32> + Clone) -> f32 {
    levels.clone().fold(0.0, f32::max) - levels.fold(f32::INFINITY, f32::min)
}

#[test]
fn any_rate_gives_three_a_second_at_most_and_ends_soft() {
    for gap in 2..=20 {
        for colors in [&[Rgba::ONE][..], &[Rgba::ONE, Rgba::W], &[Rgba::new(4.0, 4.0, 4.0, 1.0)]] {
            let shown = flashes(gap, colors, true);
            assert_eq!(shown[0], colors[0]);
            assert!(shown.windows(61).all(|second| onsets(second) <= 3), "gap {gap}");
            assert!(onsets(&shown[..300]) < 7, "gap {gap}");
            assert!(swing(shown[300..].iter().map(|flash| flash.w * flash.x.max(1.0))) < 0.1, "gap {gap}");
            assert!(shown[300..].iter().any(|flash| flash.w > 0.0), "gap {gap}");
        }
    }
}

#[test]
fn rare_flashes_and_a_switched_off_guard_change_nothing() {
    assert_eq!(flashes(48, &[Rgba::ONE], true), flashes(48, &[Rgba::ONE], false));
    assert_eq!(onsets(&flashes(6, &[Rgba::ONE], false)), 79);
}

#[test]
fn a_vignette_pulses_whole_where_that_is_safe_and_is_steady_where_it_is_not() {
    let hurt = [spec(Vignette { color: RED.with_w(0.7), reach: 0.5, attack: 0.0, toward_source: false }, lasting(0.6))];
    let levels = |gap, guard| repeat(gap, &hurt, guard, |totals| totals.views[0].screen.vignette.amount());
    assert_eq!(levels(48, true), levels(48, false));
    for gap in [3, 12, 30] {
        let late = levels(gap, true).split_off(240);
        assert!(late[0] >= 0.4 && swing(late.into_iter()) < 0.05, "gap {gap}");
    }
}

#[test]
fn a_held_vignette_fades_after_the_last_hurt() {
    let hurt = spec(Vignette { color: RED, reach: 0.5, attack: 0.0, toward_source: false }, lasting(0.1));
    let (mut runner, mut levels) = (Runner::new(1), Vec::new());
    for index in 0..200 {
        if index < 60 && index % 10 == 0 {
            runner.play([&hurt], hit(), &[in_view()]);
        }
        frame(&mut runner);
        levels.push(runner.totals().views[0].screen.vignette.amount());
        assert!(!runner.is_idle() || levels[index] == 0.0);
    }
    assert!(runner.is_idle() && levels[50..].windows(2).all(|pair| (0.0..0.03).contains(&(pair[0] - pair[1]))));
}

#[test]
fn a_small_flash_beside_a_large_one_is_left_alone_and_an_unknown_area_is_large() {
    for large in [Some(0.6), None] {
        let mut runner = Runner::new(1);
        let flash = |color| spec(Flash { color, hold: 0.0 }, lasting(0.1));
        for index in 0..120 {
            if index % 12 == 0 {
                runner.play([&flash(Rgba::ONE)], hit(), &[]);
                runner.play([&flash(RED)], Hit { target: Some(NodeId(2)), ..hit() }, &[]);
            }
            runner.advance(STEP);
            runner.settle(STEP, |id, _| if id == TARGET { large } else { Some(0.01) });
            if index % 12 == 0 && index > 24 {
                let flashes = [1, 2].map(|id| runner.totals().nodes.get(NodeId(id)).unwrap().flash.color());
                assert!(
                    flashes[0].x == 1.0 && (0.02..0.08).contains(&flashes[0].w) && flashes[1] == RED,
                    "{flashes:?}"
                );
            }
        }
    }
}

#[test]
fn wide_rings_get_thin_and_usual_ones_stay() {
    let widths = |width| {
        let ring = Ring { color: Rgba::ONE, radius: 200.0, start_radius: 0.0, width, flatten: 0.0 };
        let seen =
            repeat(12, &[spec(ring, lasting(0.15))], true, |totals| totals.rings.first().map(|ring| ring.ring.width));
        seen.into_iter().flatten().collect::<Vec<f32>>()
    };
    assert_eq!(widths(12.0), [12.0; 40]);
    assert!((2..=12).contains(&widths(400.0).iter().filter(|&&width| width > 120.0).count()));
}

use super::*;

/// The engine's clock with its jitter fix off, steered by a [`TickClock`].
struct Game {
    clock: TickClock,
    speed: Speed,
    backlog: f64,
    /// The delta of each tick that the game got.
    ticks: Vec<f64>,
    hidden_ticks: u64,
    process_time: f64,
    /// Where an interpolated node is drawn on each frame, in ticks.
    drawn: Vec<f64>,
    is_picture_at_rest: bool,
}

impl Game {
    fn new(rate: i32, scale: f64, interpolates: bool, fraction: f64) -> Self {
        let (mut clock, speed) = (TickClock::default(), Speed { pace: 1.0, scale, rate, interpolates });
        clock.start(rate, fraction);
        let (ticks, hidden_ticks, process_time, drawn, is_picture_at_rest) = Default::default();
        let backlog = fraction / f64::from(rate);
        Self { clock, speed, backlog, ticks, hidden_ticks, process_time, drawn, is_picture_at_rest }
    }

    fn frame(&mut self, speed: Speed, guess: f64, seconds: f64) {
        let plan = self.clock.plan(speed, guess);
        let step = 1.0 / f64::from(plan.rate);
        let ticks = ((self.backlog + seconds) * f64::from(plan.rate)).floor();
        self.backlog = (self.backlog + seconds - ticks * step).max(0.0);
        let fraction = self.backlog / step;
        if plan.hides_ticks {
            assert!(ticks == 0.0 || self.clock.may_have_ticked(&plan, fraction, seconds));
            self.hidden_ticks += ticks as u64;
        } else {
            self.ticks.extend((0..ticks as u64).map(|_| step * plan.scale));
            self.is_picture_at_rest &= ticks == 0.0;
        }
        self.is_picture_at_rest |= plan.resets_interpolation;
        self.process_time += seconds * plan.scale;
        self.drawn.push(self.ticks.len() as f64 + if self.is_picture_at_rest { 1.0 } else { fraction });
        self.clock.finish_frame(speed, &plan, FrameOutcome { seconds, ticks: ticks as u64, fraction });
    }

    fn run(&mut self, fraction: f64, frames: u32, fps: f64) {
        (0..frames).for_each(|_| self.frame(self.speed.slowed(fraction, false), 1.0 / fps, 1.0 / fps));
    }

    fn usual_delta(&self) -> f64 {
        1.0 / f64::from(self.speed.rate) * self.speed.scale
    }
}

/// Calls `test` with a new game and a frame rate, for common rates of ticks and of frames.
fn each_game(interpolates: bool, test: impl Fn(Game, f64)) {
    for (rate, fps) in
        [20, 30, 50, 60, 120, 240].into_iter().flat_map(|rate| [30.0, 60.0, 144.0].map(|fps| (rate, fps)))
    {
        for (scale, fraction) in [(1.0, 0.0), (1.0, 0.9), (0.5, 0.4), (1.7, 0.2)] {
            test(Game::new(rate, scale, interpolates, fraction), fps);
        }
    }
}

#[test]
fn a_stop_of_any_length_has_no_tick_and_leaves_the_usual_delta() {
    for interpolates in [false, true] {
        each_game(interpolates, |mut game, fps| {
            for frames in [1, 2, 7, 29, 58, 59, 60, 143, 500] {
                let before = game.ticks.len();
                game.run(0.0, frames, fps);
                assert_eq!(game.ticks.len(), before);
                game.run(1.0, 100, fps);
                assert!(game.clock.is_idle(), "{:?} at {fps} fps", game.speed);
            }
            let usual = game.usual_delta();
            assert!(game.ticks.iter().all(|&delta| delta == usual), "{:?} at {fps} fps", game.speed);
        });
    }
}

#[test]
fn only_a_stop_of_about_a_second_needs_a_hidden_tick() {
    each_game(true, |mut game, fps| {
        game.run(0.0, (fps * 0.8) as u32, fps);
        game.run(1.0, 100, fps);
        assert_eq!(game.hidden_ticks, 0);
        game.run(0.0, (fps * 3.5) as u32, fps);
        assert_eq!(game.hidden_ticks, 3);
    });
}

#[test]
fn the_time_of_process_keeps_step_with_the_ticks_over_many_stops() {
    let keeps_step = |mut game: Game, fps| {
        let first_phase = game.clock.phase;
        for frames in 1..25 {
            game.run(0.0, frames, fps);
            game.run(1.0, 20 + frames, fps);
        }
        let gap = game.process_time / game.usual_delta() + first_phase - game.ticks.len() as f64;
        assert!(
            (gap - game.clock.phase).abs() < 0.1 && game.clock.lead.abs() < 1.0,
            "{gap} ticks apart: {:?} at {fps} fps",
            game.speed
        );
    };
    each_game(false, keeps_step);
    each_game(true, keeps_step);
}

#[test]
fn with_a_tick_on_each_frame_the_two_clocks_stay_equal() {
    let mut game = Game::new(60, 1.0, false, 0.0);
    for frames in 1..40 {
        game.run(0.0, frames, 60.0);
        game.run(1.0, 20, 60.0);
        assert!((game.process_time * 60.0 - game.ticks.len() as f64).abs() < 1e-2, "after a stop of {frames} frames");
    }
}

#[test]
fn an_interpolated_picture_never_goes_back_or_jumps() {
    each_game(true, |mut game, fps| {
        for (fraction, frames) in [(0.0, 6), (1.0, 31), (0.0, 1), (1.0, 40), (0.3, 50), (0.0, 20), (0.3, 9), (1.0, 40)]
        {
            game.run(fraction, frames, fps);
        }
        let usual = f64::from(game.speed.rate) / fps;
        // At an odd time scale, the rate that would be smoothest may not give an exact delta.
        let slack = if game.speed.scale == 1.7 { 0.7 } else { 0.35 };
        for step in game.drawn.windows(2).map(|pair| pair[1] - pair[0]) {
            assert!((-0.06..=usual * 1.3 + slack).contains(&step), "{step} ticks: {:?} at {fps} fps", game.speed);
        }
    });
}

#[test]
fn slow_motion_spaces_ticks_out_only_where_the_picture_is_interpolated() {
    let [spaced, scaled] = [true, false].map(|interpolates| {
        let mut game = Game::new(60, 1.0, interpolates, 0.0);
        game.run(0.25, 600, 60.0);
        assert!((game.process_time - 2.5).abs() < 0.02);
        (game.ticks.len(), game.ticks[0])
    });
    assert!((149..=151).contains(&spaced.0) && spaced.1 == 1.0 / 60.0);
    assert!((599..=600).contains(&scaled.0) && scaled.1 == 0.25 / 60.0);
}

#[test]
fn a_game_that_needs_its_ticks_crawls_at_a_scale_that_physics_survives() {
    let speed = |scale| Speed { pace: 1.0, scale, rate: 60, interpolates: true };
    let crawls =
        [(1.0, 0.0), (1.0, 0.3), (0.02, 0.0)].map(|(scale, fraction)| speed(scale).slowed_with_all_ticks(fraction));
    assert_eq!(crawls, [0.05, 0.3, 0.02].map(speed));
}

#[test]
fn frames_of_any_length_never_give_a_tick_another_delta() {
    for interpolates in [false, true] {
        each_game(interpolates, |mut game, fps| {
            let mut rng = fastrand::Rng::with_seed(fps as u64);
            for _ in 0..60 {
                let speed = game.speed.slowed([0.0, 1.0, 1.0, rng.f64()][rng.usize(..4)], true);
                for _ in 0..rng.u32(1..20) {
                    let hitch = if rng.u32(..40) == 0 { rng.f64() * 1.5 } else { 0.0 };
                    game.frame(speed, 1.0 / fps, (0.7 + rng.f64() * 0.6) / fps + hitch);
                }
            }
            game.run(1.0, 100, fps);
            let usual = game.usual_delta();
            assert!(game.clock.is_idle() && game.ticks.iter().all(|delta| (delta - usual).abs() < usual * 1e-15));
        });
    }
}

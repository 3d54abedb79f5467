//! Tests that compare or kill whole runs of a game. Their scenes are in `tests/process`.

use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::jobs::{Job, PASSED};
use super::suites;
use crate::engine::{Engine, Renderer};
use crate::files;
use crate::run::{Process, Run};

const JOLT: &str = "[physics]\n3d/physics_engine=\"Jolt Physics\"";
const GODOT_PHYSICS: &str = "[physics]\n3d/physics_engine=\"GodotPhysics3D\"";
const PHYSICS_THREADS: &str = "[physics]\n2d/run_on_separate_thread=true\n3d/run_on_separate_thread=true";

pub fn jobs(twin_steps: u32) -> Vec<Job> {
    let mut jobs = twins(Renderer::Compatibility, 1500);
    jobs.extend(twins(Renderer::Headless, twin_steps));
    jobs.extend([
        Job::single("Movie Maker", movies),
        Job::single("the first hit", |engine| first_hit(engine, std::env::consts::OS)),
        Job::single("stops in other set-ups", stops),
        Job::single("a duck at low mix rates", low_mix_rates),
        Job::single("a game that the editor suspends", suspended),
        Job::single("killed saves", killed_saves),
        Job::single("two games that save at once", rival_saves),
    ]);
    jobs
}

/// The twin test in 2D and with both 3D physics engines, compared by frames, and when headless by ticks too.
pub fn twins(renderer: Renderer, steps: u32) -> Vec<Job> {
    let games =
        [("2D", "twin", "", steps), ("3D", "twin_3d", GODOT_PHYSICS, steps / 2), ("Jolt", "twin_3d", JOLT, steps / 2)];
    let by_ticks = games.into_iter().zip(["60", "144", "60"]).filter(|_| renderer == Renderer::Headless);
    let pairs =
        games.map(|game| (game, "frames", "60")).into_iter().chain(by_ticks.map(|(game, fps)| (game, "ticks", fps)));
    let job = |((name, script, settings, steps), compared_by, fps): ((&str, &'static str, &'static str, u32), _, _)| {
        Job::new(format!("in {name}, by {compared_by}, {renderer:?}"), move |engine| {
            // The Windows test engine has no Jolt.
            if settings == JOLT && engine.wine.is_some() {
                return Ok(String::new());
            }
            let project = project_with(engine, settings)?;
            compare(["plain", "shaken"], |twin| {
                let mut run = engine.run(&project, renderer)?;
                run.limit += Duration::from_millis(steps.into()) * 15;
                run.args([
                    "--fixed-fps",
                    fps,
                    "--",
                    &format!("process/{script}.gd"),
                    twin,
                    &steps.to_string(),
                    compared_by,
                ]);
                Ok(run)
            })?;
            Ok(PASSED.into())
        })
    };
    pairs.map(job).collect()
}

/// Plays the README's first hit, and keeps a picture of it.
pub fn first_hit(engine: &Engine, system: &str) -> Result<()> {
    let mut run = game(engine, Renderer::Compatibility, &[], "first_hit")?;
    // Wine has this computer's files on drive Z.
    let (drive, picture) = (if engine.wine.is_some() { "Z:" } else { "" }, suites::pictures(system)?);
    run.args([format!("{drive}{}", picture.join("the first hit.png").display())]).finish("RUN DONE").map(drop)
}

fn game(engine: &Engine, renderer: Renderer, engine_arguments: &[&str], script: &str) -> Result<Run> {
    let mut run = engine.run(&suites::project(), renderer)?;
    run.args(["--fixed-fps", "60"]).args(engine_arguments).args(["--", &format!("process/{script}.gd")]);
    Ok(run)
}

/// The tests' project, as a private copy with `settings` in its `override.cfg` if there are any.
fn project_with(engine: &Engine, settings: &str) -> Result<PathBuf> {
    if settings.is_empty() {
        return Ok(suites::project());
    }
    let copy = engine.home.path().join("tests");
    files::mirror(&suites::project(), &copy)?;
    fs::write(copy.join("override.cfg"), format!("{settings}\n"))?;
    Ok(copy)
}

/// Runs the hit-stop tests of `tests/rates` with each physics set-up, and on the real clock.
///
/// The twin test can't check this: a physics thread moves a pile of bodies differently on each run.
fn stops(engine: &Engine) -> Result<()> {
    let runs = [
        (PHYSICS_THREADS, ["--fixed-fps", "60"], "test_hit_stop"),
        (JOLT, ["--fixed-fps", "144"], "test_hit_stop"),
        ("", ["--max-fps", "100"], "tick_for_tick"),
    ];
    runs.into_iter().try_for_each(|(settings, pace, only)| {
        let mut run = engine.run(&project_with(engine, settings)?, Renderer::Headless)?;
        run.args(pace).args(["--", "rates", only]).finish("TESTS PASSED").map(drop).context(settings)
    })
}

fn low_mix_rates(engine: &Engine) -> Result<()> {
    [22_050, 32_000].into_iter().try_for_each(|rate| {
        let mut run =
            engine.run(&project_with(engine, &format!("[audio]\ndriver/mix_rate={rate}"))?, Renderer::Headless)?;
        run.args(["--fixed-fps", "60", "--", "process/low_mix_rate.gd"]).finish("RUN DONE").map(drop)
    })
}

/// Checks that Movie Maker records the same frames, however long each frame takes.
fn movies(engine: &Engine) -> Result<()> {
    let movie = engine.home.path().join("movie.avi");
    compare(["0", "40"], |delay| {
        let mut run = game(engine, Renderer::Compatibility, &["--write-movie", &movie.to_string_lossy()], "movie")?;
        run.args([delay]);
        Ok(run)
    })
}

/// Checks a game that the editor suspends during a hit-stop and slow motion. A second Godot acts as the editor.
fn suspended(engine: &Engine) -> Result<()> {
    let mut editor = game(engine, Renderer::Headless, &[], "suspended")?;
    let (_editor, port) = start_until(editor.args(["editor"]), "LISTENING ")?;
    let debugger = ["--remote-debug", &format!("tcp://127.0.0.1:{port}")];
    let mut game = game(engine, Renderer::Compatibility, &debugger, "suspended")?;
    game.limit = Duration::from_secs(120);
    game.args(["game"]).finish("RUN DONE").map(drop)
}

/// Starts a game that saves over and over. Also returns the file's path.
fn start_saving(engine: &Engine) -> Result<(Run, Process, String)> {
    let mut run = game(engine, Renderer::Headless, &[], "save_forever")?;
    let (game, path) = start_until(&mut run, "SAVING ")?;
    Ok((run, game, path))
}

/// Kills a game at random moments while it saves its settings. The file must always be complete.
fn killed_saves(engine: &Engine) -> Result<()> {
    // Use a separate home folder, so that no other test starts with the saved settings.
    let (engine, mut rng) = (engine.fork()?, fastrand::Rng::with_seed(1));
    for _ in 0..100 {
        let (run, game, path) = start_saving(&engine)?;
        sleep(Duration::from_micros(rng.u64(..20_000)));
        drop(game);
        is_whole(&path)?;
        has_no_warning(&run)?;
    }
    Ok(())
}

/// Lets two games save their settings at the same time. The file must always be complete.
fn rival_saves(engine: &Engine) -> Result<()> {
    let engine = engine.fork()?;
    let games = [start_saving(&engine)?, start_saving(&engine)?];
    for _ in 0..2000 {
        is_whole(&games[0].2)?;
        sleep(Duration::from_micros(500));
    }
    games.iter().try_for_each(|(run, ..)| has_no_warning(run))
}

/// Starts a run, waits for it to print `opening`, and returns the rest of that line too.
fn start_until(run: &mut Run, opening: &str) -> Result<(Process, String)> {
    let (process, started) = (run.start()?, Instant::now());
    loop {
        let log = run.log()?;
        if let Some((rest, _)) = log.split_once(opening).and_then(|(_, rest)| rest.split_once('\n')) {
            return Ok((process, rest.trim().to_owned()));
        }
        ensure!(started.elapsed().as_secs() < 60, "Godot never printed \"{opening}\":\n{log}");
        sleep(Duration::from_millis(5));
    }
}

fn is_whole(path: &str) -> Result<()> {
    let file: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    ensure!(file["version"] == 1 && file["shake"].is_f64() && file["shake"] == file["motion"], "{file}");
    Ok(())
}

fn has_no_warning(run: &Run) -> Result<()> {
    let log = run.log()?;
    ensure!(!log.contains("WARNING"), "{log}");
    Ok(())
}

/// Runs `game` once for each variant, and checks that both runs print the same lines that begin with "=".
fn compare(variants: [&str; 2], game: impl Fn(&str) -> Result<Run>) -> Result<()> {
    let [first, second] = [game(variants[0])?.finish("RUN DONE")?, game(variants[1])?.finish("RUN DONE")?];
    let [first, second] =
        [&first, &second].map(|log| log.lines().filter(|line| line.starts_with('=')).collect::<Vec<_>>());
    let difference = first.iter().zip(&second).find(|(one, other)| one != other);
    ensure!(difference.is_none() && first.len() == second.len(), "the runs differ: {difference:?}");
    ensure!(!first.is_empty(), "the runs printed nothing to compare");
    Ok(())
}

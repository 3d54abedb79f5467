//! Tests that compare or kill whole runs of a game. Their scenes are in `tests/process`.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::suites;
use crate::engine::{Engine, Renderer};
use crate::run::{Process, Run};

struct Games<'a> {
    engine: &'a Engine,
    project: &'a Path,
}

pub fn run(engine: &Engine, project: &Path, twin_steps: u32) -> Result<usize> {
    let games = Games { engine, project };
    let results = [
        twins(engine, project, Renderer::Headless, twin_steps),
        twins(engine, project, Renderer::Compatibility, 1500),
        games.movies().context("Movie Maker"),
        first_hit(engine, project, std::env::consts::OS),
        games.stops().context("stops in other set-ups"),
        games.low_mix_rates().context("a duck at a low mix rate"),
        games.suspended().context("a game that the editor suspends"),
        games.killed_saves().context("killed saves"),
        games.rival_saves().context("two games that save at once"),
    ];
    results.into_iter().map(|result| result.map(|()| 1)).sum()
}

pub fn twins(engine: &Engine, project: &Path, renderer: Renderer, steps: u32) -> Result<()> {
    let games = Games { engine, project };
    // The Windows test engine has no Jolt.
    let jolt = engine.wine.is_none().then_some(("twin_3d", "3d/physics_engine=\"Jolt Physics\""));
    let kinds: Vec<_> =
        [("twin", ""), ("twin_3d", "3d/physics_engine=\"GodotPhysics3D\"")].into_iter().chain(jolt).collect();
    let by_frames = kinds.iter().map(|&(script, physics)| Twins { script, physics, compared_by: "frames", fps: "60" });
    let mut pairs: Vec<_> = by_frames.collect();
    if renderer == Renderer::Headless {
        let by_ticks = |(&(script, physics), fps)| Twins { script, physics, compared_by: "ticks", fps };
        pairs.extend(kinds.iter().zip(["60", "144"].into_iter().cycle()).map(by_ticks));
    }
    for pair in pairs {
        let steps = if pair.script == "twin" { steps } else { steps / 2 };
        let outcome =
            games.with_settings(&format!("[physics]\n{}", pair.physics), || games.twins(renderer, &pair, steps));
        outcome.with_context(|| format!("the twin test ({renderer:?}, {pair:?})"))?;
    }
    Ok(())
}

/// One pair of runs of the twin test.
#[derive(Debug)]
struct Twins {
    script: &'static str,
    /// A line of the project's physics settings.
    physics: &'static str,
    compared_by: &'static str,
    fps: &'static str,
}

/// Plays the README's first hit, and keeps a picture of it.
pub fn first_hit(engine: &Engine, project: &Path, system: &str) -> Result<()> {
    let mut run = Games { engine, project }.game(Renderer::Compatibility, &[], "first_hit")?;
    // Wine has this computer's files on drive Z.
    let (drive, picture) = (if engine.wine.is_some() { "Z:" } else { "" }, suites::pictures(system)?);
    run.args([format!("{drive}{}", picture.join("the first hit.png").display())]).finish("RUN DONE").map(drop)
}

impl Games<'_> {
    fn game(&self, renderer: Renderer, engine_arguments: &[&str], script: &str) -> Result<Run> {
        let mut run = self.engine.run(self.project, renderer)?;
        run.args(["--fixed-fps", "60"]).args(engine_arguments).args(["--", &format!("process/{script}.gd")]);
        Ok(run)
    }

    fn twins(&self, renderer: Renderer, pair: &Twins, steps: u32) -> Result<()> {
        compare(["plain", "shaken"], |twin| {
            let mut run = self.game(renderer, &["--fixed-fps", pair.fps], pair.script)?;
            run.limit += Duration::from_millis(steps.into()) * 15;
            run.args([twin, &steps.to_string(), pair.compared_by]);
            Ok(run)
        })
    }

    /// Runs `test` with these lines laid over the project's settings.
    fn with_settings(&self, lines: &str, test: impl FnOnce() -> Result<()>) -> Result<()> {
        let settings = self.project.join("override.cfg");
        fs::write(&settings, format!("{lines}\n"))?;
        let outcome = test();
        fs::remove_file(settings)?;
        outcome
    }

    /// The stops of `tests/rates` with each physics set-up, and on the real clock.
    ///
    /// The twin test can't serve here: a physics thread moves a pile of bodies differently on each run.
    fn stops(&self) -> Result<()> {
        let threads = "[physics]\n2d/run_on_separate_thread=true\n3d/run_on_separate_thread=true";
        let jolt = "[physics]\n3d/physics_engine=\"Jolt Physics\"";
        let runs = [
            (threads, ["--fixed-fps", "60"], "test_hit_stop"),
            (jolt, ["--fixed-fps", "144"], "test_hit_stop"),
            ("", ["--max-fps", "100"], "tick_for_tick"),
        ];
        runs.into_iter().try_for_each(|(settings, pace, only)| {
            let mut run = self.engine.run(self.project, Renderer::Headless)?;
            run.args(pace).args(["--", "rates", only]);
            self.with_settings(settings, || run.finish("TESTS PASSED").map(drop)).context(settings)
        })
    }

    fn low_mix_rates(&self) -> Result<()> {
        [22_050, 32_000].into_iter().try_for_each(|rate| {
            let duck = || self.game(Renderer::Headless, &[], "low_mix_rate")?.finish("RUN DONE").map(drop);
            self.with_settings(&format!("[audio]\ndriver/mix_rate={rate}"), duck)
        })
    }

    fn movies(&self) -> Result<()> {
        let movie = self.engine.home.path().join("movie.avi");
        compare(["0", "40"], |delay| {
            let mut run = self.game(Renderer::Compatibility, &["--write-movie", &movie.to_string_lossy()], "movie")?;
            run.args([delay]);
            Ok(run)
        })
    }

    fn suspended(&self) -> Result<()> {
        let mut editor = self.game(Renderer::Headless, &[], "suspended")?;
        let (_editor, port) = start_until(editor.args(["editor"]), "LISTENING ")?;
        let debugger = ["--remote-debug", &format!("tcp://127.0.0.1:{port}")];
        let mut game = self.game(Renderer::Compatibility, &debugger, "suspended")?;
        game.limit = Duration::from_secs(120);
        game.args(["game"]).finish("RUN DONE").map(drop)
    }

    /// Starts a game that saves over and over. Also returns the file's path.
    fn start_saving(&self) -> Result<(Run, Process, String)> {
        let mut run = self.game(Renderer::Headless, &[], "save_forever")?;
        let (game, path) = start_until(&mut run, "SAVING ")?;
        Ok((run, game, path))
    }

    fn killed_saves(&self) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (run, game, path) = self.start_saving()?;
            sleep(Duration::from_micros(rng.u64(..20_000)));
            drop(game);
            is_whole(&path)?;
            has_no_warning(&run)?;
        }
        Ok(())
    }

    fn rival_saves(&self) -> Result<()> {
        let games = [self.start_saving()?, self.start_saving()?];
        for _ in 0..2000 {
            is_whole(&games[0].2)?;
            sleep(Duration::from_micros(500));
        }
        games.iter().try_for_each(|(run, ..)| has_no_warning(run))
    }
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

/// Two runs must print the same lines that begin with "=".
fn compare(variants: [&str; 2], game: impl Fn(&str) -> Result<Run>) -> Result<()> {
    let [first, second] = [game(variants[0])?.finish("RUN DONE")?, game(variants[1])?.finish("RUN DONE")?];
    let [first, second] =
        [&first, &second].map(|log| log.lines().filter(|line| line.starts_with('=')).collect::<Vec<_>>());
    let difference = first.iter().zip(&second).find(|(one, other)| one != other);
    ensure!(difference.is_none() && first.len() == second.len(), "the runs differ: {difference:?}");
    ensure!(!first.is_empty(), "the runs printed nothing to compare");
    Ok(())
}

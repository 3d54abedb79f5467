//! Tests that compare or kill whole runs of a game. Their scenes are in `tests/process`.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::engine::{Engine, Renderer, Run};

struct Games<'a> {
    engine: &'a Engine,
    project: &'a Path,
}

pub fn run(engine: &Engine, project: &Path, twin_steps: u32) -> Result<usize> {
    let games = Games { engine, project };
    let results = [
        twins_headless(engine, project, twin_steps),
        games.twins(Renderer::Compatibility, 1500).context("the twin test, with pixels"),
        games.movies().context("Movie Maker"),
        games.shake_bits().context("the shake layer"),
        games.killed_saves().context("killed saves"),
    ];
    results.into_iter().map(|result| result.map(|()| 1)).sum()
}

pub fn twins_headless(engine: &Engine, project: &Path, steps: u32) -> Result<()> {
    Games { engine, project }.twins(Renderer::Headless, steps).context("the twin test")
}

impl Games<'_> {
    fn game(&self, renderer: Renderer, engine_arguments: &[&str], script: &str) -> Result<Run> {
        let mut run = self.engine.run(self.project, renderer)?;
        run.args(["--fixed-fps", "60"]).args(engine_arguments).args(["--", &format!("process/{script}.gd")]);
        Ok(run)
    }

    fn twins(&self, renderer: Renderer, steps: u32) -> Result<()> {
        compare(["plain", "shaken"], |twin| {
            let mut run = self.game(renderer, &[], "twin")?;
            run.limit += Duration::from_millis(steps.into()) * 5;
            run.args([twin, &steps.to_string()]);
            Ok(run)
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

    fn shake_bits(&self) -> Result<()> {
        compare(["", ""], |_| self.game(Renderer::Headless, &[], "shake_bits"))
    }

    fn killed_saves(&self) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut run = self.game(Renderer::Headless, &[], "save_forever")?;
            let (game, started) = (run.start()?, Instant::now());
            let path = loop {
                let log = run.log()?;
                if let Some((path, _)) = log.split_once("SAVING ").and_then(|(_, rest)| rest.split_once('\n')) {
                    break path.trim().to_owned();
                }
                ensure!(started.elapsed().as_secs() < 60, "the game never saved:\n{log}");
                sleep(Duration::from_millis(5));
            };
            sleep(Duration::from_micros(rng.u64(..20_000)));
            drop(game);
            let file: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
            ensure!(file["version"] == 1 && file["shake"].is_f64() && file["shake"] == file["motion"], "{file}");
            ensure!(!run.log()?.contains("WARNING"), "{}", run.log()?);
        }
        Ok(())
    }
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

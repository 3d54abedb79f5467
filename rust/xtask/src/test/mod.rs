//! Runs every check, and counts the results.

mod lint;
mod process;
mod shipping;

use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::cmd;

use crate::engine::{Engine, Renderer};
use crate::{addon, files};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Part {
    Lint,
    Rust,
    /// Behaviour, without a window.
    Engine,
    /// What is drawn, in Compatibility.
    Pixels,
    /// What is drawn, in Forward+.
    ForwardPlus,
    /// What needs several runs of a game: saves, Movie Maker and the twin test.
    Process,
    /// The engine tests and the twin test again, on a debug build: it checks each object before each call.
    Safeguards,
    Editor,
    Demo,
    /// The zip, install and export.
    Shipping,
}

pub fn run(parts: &[Part], only: &str, twin_steps: u32) -> Result<()> {
    let (engine, tests) = Engine::with_project("tests")?;
    let (mut passed, mut failed) = (0, 0);
    for &part in if parts.is_empty() { Part::value_variants() } else { parts } {
        let suite = |folder, renderer, fps| suite(&engine, &tests, renderer, fps, [folder, only]);
        let outcome = match part {
            Part::Lint => lint::run(&engine),
            Part::Rust => rust(),
            Part::Engine => behaviour(&engine, &tests, only),
            Part::Pixels | Part::ForwardPlus => {
                let renderer = if part == Part::Pixels { Renderer::Compatibility } else { Renderer::ForwardPlus };
                [("pixels", "60"), ("interpolation", "144")]
                    .into_iter()
                    .chain((part == Part::ForwardPlus).then_some(("warm_up", "60")))
                    .map(|(folder, fps)| suite(folder, renderer, fps))
                    .sum()
            }
            Part::Process => process::run(&engine, &tests, twin_steps),
            Part::Safeguards => safeguards(&engine, &tests, only, twin_steps),
            Part::Editor => shipping::editor(&engine),
            Part::Demo => {
                engine.ready("demo").and_then(|demo| shipping::tour(&mut engine.run(&demo, Renderer::Compatibility)?))
            }
            Part::Shipping => shipping::run(&engine),
        };
        match outcome {
            Ok(count) => {
                println!("{part:?}: {count} ok");
                passed += count;
            }
            Err(error) => {
                println!("{part:?} FAILED: {error:#}");
                failed += 1;
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    ensure!(failed == 0, "some tests failed");
    Ok(())
}

fn rust() -> Result<usize> {
    let shell = files::shell()?;
    let output = cmd!(shell, "cargo test --locked --package impact-core --package xtask").ignore_status().output()?;
    let [report, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{errors}{report}");
    Ok(report.lines().filter(|line| line.ends_with("... ok")).count())
}

fn behaviour(engine: &Engine, project: &Path, only: &str) -> Result<usize> {
    let runs = [("engine", "60"), ("rates", "30"), ("rates", "60"), ("rates", "144")];
    runs.into_iter().map(|(folder, fps)| suite(engine, project, Renderer::Headless, fps, [folder, only])).sum()
}

fn safeguards(engine: &Engine, project: &Path, only: &str, twin_steps: u32) -> Result<usize> {
    addon::build_debug_into(project)?;
    let outcome = process::twins_headless(engine, project, twin_steps).and_then(|()| behaviour(engine, project, only));
    addon::copy_into(project)?;
    Ok(outcome? + 1)
}

fn suite(engine: &Engine, project: &Path, renderer: Renderer, fps: &str, selection: [&str; 2]) -> Result<usize> {
    let mut run = engine.run(project, renderer)?;
    // The tests check Impact's warnings themselves, and one makes an error in a custom effect.
    run.expect(&["WARNING: Impact: ", "deliberate_error"]);
    Ok(count(&run.args(["--fixed-fps", fps, "--"]).args(selection).finish("TESTS PASSED")?))
}

fn count(log: &str) -> usize {
    log.lines().filter(|line| line.starts_with("ok ")).count()
}

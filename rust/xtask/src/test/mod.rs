//! Runs every check, and counts the results.

mod flashes;
mod lint;
mod process;
mod shipping;
mod suites;
mod web;
mod windows;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use xshell::cmd;

use crate::engine::{Engine, Renderer};
use crate::platform::{Cpu, Platform, System};
use crate::{addon, files, package};
pub use shipping::picture_the_editor;
use suites::Suites;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Part {
    Lint,
    Rust,
    /// Behaviour, without a window.
    Engine,
    /// What is drawn, in Compatibility.
    Pixels,
    /// What is drawn, in Compatibility on OpenGL ES.
    Gles,
    /// What is drawn, in the Mobile renderer.
    Mobile,
    /// What is drawn, in Forward+.
    ForwardPlus,
    /// Recordings of abuse, judged by a photosensitivity analyser.
    Flashes,
    /// What needs several runs of a game: saves, Movie Maker and the twin test.
    Process,
    /// The engine tests and the twin test again, on a debug build with gdext's strictest checks.
    Safeguards,
    Editor,
    Demo,
    /// The zip, install and export.
    Shipping,
    /// The zip's DLL in a Windows Godot under Wine. Only when it is named.
    Windows,
    /// The zip's web modules in Chromium. Only when it is named.
    Web,
}

impl Part {
    /// Whether it builds an engine, which takes too long for every run.
    fn is_foreign(self) -> bool {
        matches!(self, Self::Windows | Self::Web)
    }

    /// Whether it runs tests that `--only` chooses among.
    fn has_suites(self) -> bool {
        !matches!(self, Self::Lint | Self::Rust | Self::Process | Self::Editor | Self::Demo | Self::Shipping)
    }
}

#[derive(Args)]
pub struct Options {
    /// The parts to run. The default is all but windows and web.
    parts: Vec<Part>,
    /// Runs only the engine tests whose file or name holds this.
    #[arg(long, default_value = "")]
    only: String,
    /// How many frames the twin test runs for.
    #[arg(long, default_value_t = 4000)]
    twin_steps: u32,
    /// Tests the addon in this zip, instead of building it.
    #[arg(long)]
    zip: Option<PathBuf>,
}

pub fn run(mut options: Options) -> Result<()> {
    if options.parts.is_empty() {
        let usual = |part: &Part| !part.is_foreign() && (options.only.is_empty() || part.has_suites());
        options.parts = Part::value_variants().iter().copied().filter(usual).collect();
    }
    if options.zip.is_none() && options.parts.iter().any(|part| part.is_foreign()) {
        options.zip = Some(zip_for(&options.parts)?);
    }
    let engine = Engine::new(options.zip.as_deref())?;
    let project = engine.ready("tests")?;
    let suites = Suites { engine: &engine, project: &project, only: &options.only };
    let (mut passed, mut failed, mut chosen) = (0, 0, 0);
    for &part in &options.parts {
        match run_part(part, &suites, options.twin_steps) {
            Ok(count) => {
                println!("{part:?}: {count} ok");
                passed += count;
                chosen += if part.has_suites() { count } else { 0 };
            }
            Err(error) => {
                println!("{part:?} FAILED: {error:#}");
                failed += 1;
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    ensure!(failed == 0, "some tests failed");
    let only = &options.only;
    ensure!(only.is_empty() || chosen > 0, "no test in these parts has \"{only}\" in its file or name");
    Ok(())
}

fn run_part(part: Part, suites: &Suites, twin_steps: u32) -> Result<usize> {
    let engine = suites.engine;
    match part {
        Part::Lint => lint::run(engine),
        Part::Rust => rust(),
        Part::Engine => suites.behaviour(),
        Part::Pixels => suites.pixels(Renderer::Compatibility),
        Part::Gles => suites.pixels(Renderer::Gles),
        Part::Mobile => suites.pixels(Renderer::Mobile),
        Part::ForwardPlus => suites.pixels(Renderer::ForwardPlus),
        Part::Flashes => flashes::run(suites),
        Part::Process => process::run(engine, suites.project, twin_steps),
        Part::Safeguards => safeguards(suites, twin_steps),
        Part::Editor => shipping::editor(engine),
        Part::Demo => shipping::tour(&mut engine.run(&engine.ready("demo")?, Renderer::Compatibility)?),
        Part::Shipping => shipping::run(engine),
        Part::Windows => windows::run(suites, twin_steps),
        Part::Web => web::run(suites),
    }
}

/// What `package --all` writes, without the libraries that no part needs. The Linux editor imports for all.
fn zip_for(parts: &[Part]) -> Result<PathBuf> {
    let is_needed = |platform: Platform| match platform.system {
        System::Linux => platform.cpu == Cpu::X86_64,
        System::Windows => parts.contains(&Part::Windows),
        System::Web { .. } => parts.contains(&Part::Web),
        _ => false,
    };
    let path = files::target().join("cross/to_test.zip");
    package::write_for(is_needed, None, &path).map(|()| path)
}

fn rust() -> Result<usize> {
    let shell = files::shell()?;
    let output = cmd!(shell, "cargo test --locked --workspace --exclude impact").ignore_status().output()?;
    let [report, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{errors}{report}");
    Ok(report.lines().filter(|line| line.ends_with("... ok")).count())
}

fn safeguards(suites: &Suites, twin_steps: u32) -> Result<usize> {
    addon::build_debug_into(suites.project)?;
    let outcome = suites.twins(Renderer::Headless, twin_steps).and_then(|twins| Ok(twins + suites.behaviour()?));
    addon::copy(&suites.engine.addon, suites.project)?;
    outcome
}

fn count(log: &str) -> usize {
    log.lines().filter(|line| line.starts_with("ok ")).count()
}

//! The command `test`: which parts there are, and which jobs each part has.

mod csharp;
mod flashes;
mod jobs;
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

use crate::engine::{Build, Engine, Renderer};
use crate::platform::{Cpu, Platform, System};
use crate::{addon, files, package};
use jobs::{Job, Outcome, PASSED};
pub use shipping::picture_the_editor;

/// How many frames the twin test runs for in the test part `twin`.
const SHORT_TWIN_STEPS: u32 = 600;

/// Jobs start in this order, so the longest of the quick parts comes first.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum TestPart {
    /// What is drawn, in Compatibility.
    Pixels,
    /// Behaviour, without a window.
    Engine,
    Lint,
    Rust,
    /// A short twin test.
    Twin,
    /// A first hit in a new project, from the zip.
    Zip,
    /// What is drawn, in Forward+.
    ForwardPlus,
    /// What is drawn, in the Mobile renderer.
    Mobile,
    /// What is drawn, in Compatibility on OpenGL ES.
    Gles,
    /// ImpactProperty on every property of the common node classes.
    Sweep,
    /// What needs several runs of a game: saves, Movie Maker and the whole twin test.
    Process,
    Editor,
    Demo,
    /// Recordings of abuse, judged by a photosensitivity analyser.
    Flashes,
    /// The engine tests and the twin test with gdext's other level of checks, and in another order.
    Safeguards,
    /// Install, export and broken libraries, with the build that ships.
    Shipping,
    /// The zip's DLL in a Windows Godot under Wine. Only when it is named.
    Windows,
    /// The zip's web modules in Chromium. Only when it is named.
    Web,
    /// The typed C# class, in a Godot with C#. Only when it is named.
    Csharp,
}

#[derive(Args)]
pub struct Options {
    /// The parts to run. The default is the quick ones: pixels, engine, lint, rust, twin and zip.
    parts: Vec<TestPart>,
    /// Runs every part but windows, web and csharp.
    #[arg(long, conflicts_with = "parts")]
    all: bool,
    /// Runs what --all adds to the quick parts.
    #[arg(long, conflicts_with_all = ["parts", "all"])]
    rest: bool,
    /// Runs only the engine tests whose file or name holds this.
    #[arg(long, default_value = "")]
    only: String,
    /// How many frames the whole twin test runs for.
    #[arg(long, default_value_t = 4000)]
    twin_steps: u32,
    /// Tests the addon in this zip, instead of building it.
    #[arg(long)]
    zip: Option<PathBuf>,
}

impl TestPart {
    fn is_quick(self) -> bool {
        matches!(self, Self::Pixels | Self::Engine | Self::Lint | Self::Rust | Self::Twin | Self::Zip)
    }

    /// Whether the part builds a Godot of its own, which takes too long for every run.
    fn builds_an_engine(self) -> bool {
        matches!(self, Self::Windows | Self::Web | Self::Csharp)
    }

    /// Whether the part has tests that `--only` chooses among.
    fn has_named_tests(self) -> bool {
        use TestPart::*;
        !matches!(self, Lint | Rust | Twin | Zip | Process | Editor | Demo | Shipping | Csharp)
    }

    /// The build that this test part uses.
    /// A debug build has gdext's strictest checks, and a release build or a zip has the balanced checks.
    fn build(self, zip: Option<PathBuf>) -> Build {
        match (self, zip) {
            (Self::Safeguards | Self::Shipping, None) => Build::Release,
            (Self::Safeguards, Some(_)) | (_, None) => Build::Debug,
            (_, Some(zip)) => Build::Zip(zip),
        }
    }

    fn jobs(self, engine: &Engine, options: &Options) -> Result<Vec<Job>> {
        let (only, twin_steps) = (options.only.clone(), options.twin_steps);
        Ok(match self {
            Self::Pixels => suites::pixels(Renderer::Compatibility, &only),
            Self::Engine => suites::behaviour(&only, suites::AS_WRITTEN),
            Self::Lint => lint::jobs(),
            Self::Rust => vec![Job::new("", |_| rust_tests())],
            Self::Twin => process::twins(Renderer::Headless, SHORT_TWIN_STEPS),
            Self::Zip => vec![Job::new("", shipping::from_zip)],
            Self::ForwardPlus => suites::pixels(Renderer::ForwardPlus, &only),
            Self::Mobile => suites::pixels(Renderer::Mobile, &only),
            Self::Gles => suites::pixels(Renderer::Gles, &only),
            Self::Sweep => vec![suites::sweep(&only)],
            Self::Process => process::jobs(twin_steps),
            Self::Editor => vec![
                Job::new("timeline and debugger", shipping::editor),
                Job::new("library and names", shipping::library),
            ],
            Self::Demo => vec![Job::new("", shipping::demo)],
            Self::Flashes => flashes::jobs(engine, &only)?,
            Self::Safeguards => {
                let twins = process::twins(Renderer::Headless, twin_steps).into_iter().filter(|_| only.is_empty());
                suites::behaviour(&only, suites::SHUFFLED).into_iter().chain(twins).collect()
            }
            Self::Shipping => shipping::jobs(),
            Self::Windows => vec![Job::new("", move |engine| windows::run(engine, &only, twin_steps))],
            Self::Web => vec![Job::new("", move |engine| web::run(engine, &only))],
            Self::Csharp => vec![Job::new("", csharp::run)],
        })
    }
}

impl Options {
    fn chosen_parts(&self) -> Vec<TestPart> {
        let is_chosen = |part: &TestPart| {
            if !self.parts.is_empty() {
                return self.parts.contains(part);
            }
            let is_usual = if part.is_quick() { !self.rest } else { self.all || self.rest };
            is_usual && !part.builds_an_engine() && (self.only.is_empty() || part.has_named_tests())
        };
        TestPart::value_variants().iter().copied().filter(is_chosen).collect()
    }
}

pub fn run(mut options: Options) -> Result<()> {
    let parts = options.chosen_parts();
    if options.zip.is_none() && parts.iter().any(|part| matches!(part, TestPart::Windows | TestPart::Web)) {
        options.zip = Some(zip_for(&parts)?);
    }
    // A project holds one library at a time, so the parts of one build end before those of the next begin.
    let build_of = |part: &TestPart| part.build(options.zip.clone());
    let needs_release = parts.iter().any(|part| build_of(part) == Build::Release);
    let mut outcomes = Vec::new();
    for parts in parts.chunk_by(|one, next| build_of(one) == build_of(next)) {
        let (engine, mut jobs) = (Engine::new(build_of(&parts[0]))?, Vec::new());
        engine.ready("tests")?;
        if parts.iter().any(|part| matches!(part, TestPart::Lint | TestPart::Demo | TestPart::Shipping)) {
            engine.ready("demo")?;
        }
        if needs_release && engine.build != Build::Release {
            // Start the release build early: its link uses one core for minutes, while tests can use the others.
            jobs.push((TestPart::Shipping, Job::single("build", |_| addon::build(None))));
        }
        for &part in parts {
            jobs.extend(part.jobs(&engine, &options)?.into_iter().map(|job| (part, job)));
        }
        outcomes.extend(jobs::run_all(&engine, jobs)?);
    }
    jobs::summarize(&outcomes);
    ensure!(!outcomes.iter().any(Outcome::has_failed), "some tests failed");
    let (only, mut named) = (&options.only, outcomes.iter().filter(|outcome| outcome.part.has_named_tests()));
    ensure!(
        only.is_empty() || named.any(|outcome| outcome.count() > 0),
        "no test in these parts has \"{only}\" in its file or name"
    );
    Ok(())
}

/// Writes a zip like that of `package --all`, with only the libraries that `parts` need.
/// The Linux library is always included, because the Linux editor imports every project.
fn zip_for(parts: &[TestPart]) -> Result<PathBuf> {
    let is_needed = |platform: Platform| match platform.system {
        System::Linux => platform.cpu == Cpu::X86_64,
        System::Windows => parts.contains(&TestPart::Windows),
        System::Web { .. } => parts.contains(&TestPart::Web),
        _ => false,
    };
    let path = files::target().join("cross/to_test.zip");
    package::write_for(is_needed, None, &path).map(|()| path)
}

fn rust_tests() -> Result<String> {
    let shell = files::shell()?;
    let output = cmd!(shell, "cargo test --locked --workspace --exclude impact").ignore_status().output()?;
    let [report, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let (passed, others): (Vec<_>, Vec<_>) = report.lines().partition(|line| line.ends_with("... ok"));
    ensure!(output.status.success(), "{errors}{}", others.join("\n"));
    Ok(PASSED.repeat(passed.len()))
}

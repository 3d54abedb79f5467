//! The project's commands. Each does its own set-up.

mod addon;
mod cross;
mod engine;
mod files;
mod inspect;
mod install;
mod media;
mod notices;
mod package;
mod platform;
mod provision;
mod run;
mod sounds;
mod test;
mod test_engines;
mod wine;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use engine::{Build, Engine, Renderer};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the addon in addons/impact.
    Build {
        /// A Rust target to build for instead of this computer.
        #[arg(long)]
        target: Option<String>,
    },
    /// Builds and opens the demo.
    Demo {
        /// Arguments for Godot, such as --editor.
        #[arg(last = true)]
        godot: Vec<String>,
    },
    /// Runs the quick tests, or with --all the whole matrix.
    Test(test::Options),
    /// Measures a crowd against the same work in GDScript.
    Bench {
        /// Also watches the memory for 100,000 frames.
        #[arg(long)]
        soak: bool,
        /// Measures the addon in this zip, instead of building it.
        #[arg(long)]
        zip: Option<PathBuf>,
    },
    /// Builds the addon, copies it into a Godot project and enables it.
    Install { project: PathBuf },
    /// Writes dist/impact-<version>.zip.
    Package {
        /// Takes the libraries that are in addons/impact/bin, and builds none.
        #[arg(long)]
        no_build: bool,
        /// Builds and checks a library for every platform. It needs Linux and micromamba.
        #[arg(long, conflicts_with = "no_build")]
        all: bool,
        /// With --all, a folder of libraries that were built elsewhere, to take instead or as well.
        #[arg(long, requires = "all")]
        prebuilt: Option<PathBuf>,
    },
    /// Renders each recipe as a strip of frames, into target/strips.
    Strips {
        recipes: Vec<String>,
        #[arg(long, default_value = "compatibility")]
        renderer: Renderer,
    },
    /// Records the README's animation.
    Record,
    /// Makes the manual's pictures of each recipe and effect, and of the editor.
    Pictures,
    /// Writes the built-in sounds.
    Sounds,
    /// Adds new public names, and a saved copy of each new class, to tests/fixtures.
    Snapshot,
}

fn main() -> ExitCode {
    run(Task::parse())
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build { target } => addon::build(target.as_deref()),
        Task::Demo { godot } => {
            let (engine, project) = Engine::with_project("demo")?;
            engine.open(&project, &godot)
        }
        Task::Test(options) => test::run(options),
        Task::Bench { soak, zip } => bench(zip.map_or(Build::Release, Build::Zip), soak),
        Task::Install { project } => {
            install::run(&project).and_then(|()| package::tell_what_can_ship(&addon::folder()))
        }
        Task::Package { all: true, prebuilt, .. } => {
            package::write_for(|_| true, prebuilt.as_deref(), &package::default_path())
        }
        Task::Package { no_build, .. } => {
            if !no_build {
                addon::build(None)?;
            }
            package::write(&addon::folder(), &package::default_path())?;
            package::tell_what_can_ship(&addon::folder())
        }
        Task::Strips { recipes, renderer } => media::strips(&recipes, renderer),
        Task::Record => media::record(),
        Task::Pictures => media::pictures(),
        Task::Sounds => sounds::write(),
        Task::Snapshot => {
            let (engine, project) = Engine::with_project("tests")?;
            let mut run = engine.run(&project, Renderer::Headless)?;
            run.args(["--fixed-fps", "60", "--", "support/snapshot.gd"]).finish("RUN DONE").map(drop)
        }
    }
}

fn bench(build: Build, soak: bool) -> Result<()> {
    let engine = Engine::new(build)?;
    let project = engine.ready("tests")?;
    for renderer in [Renderer::Headless, Renderer::Compatibility] {
        for scene in ["res://bench/bench.tscn", "res://bench/bench_3d.tscn"] {
            let mut run = engine.run(&project, renderer)?;
            run.args(["--fixed-fps", "60", scene, "--"]).args(soak.then_some("soak"));
            print!("{}", run.finish("BENCH DONE")?);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_released_commands_are_understood() {
        let commands = "build --target t,demo -- --editor,test engine --only a --twin-steps 1,bench --soak --zip a.zip,\
            install game,package --no-build,package --all --prebuilt bin,test web --zip a.zip,test --all,test --rest,strips land,record,pictures,sounds,snapshot";
        for command in commands.split(',') {
            assert!(Task::try_parse_from(["xtask"].into_iter().chain(command.split(' '))).is_ok(), "{command}");
        }
    }
}

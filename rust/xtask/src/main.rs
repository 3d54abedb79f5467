//! The project's commands. Each does its own set-up.

mod addon;
mod engine;
mod files;
mod install;
mod media;
mod package;
mod provision;
mod sounds;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use engine::{Engine, Renderer};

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
    /// Runs the linters, the Rust tests and the engine tests.
    Test {
        /// The parts to run. The default is all.
        parts: Vec<test::Part>,
        /// Runs only the engine tests whose file or name holds this.
        #[arg(long, default_value = "")]
        only: String,
        /// How many frames the twin test runs for.
        #[arg(long, default_value_t = 4000)]
        twin_steps: u32,
    },
    /// Measures a crowd against the same work in GDScript.
    Bench {
        /// Also watches the memory for 100,000 frames.
        #[arg(long)]
        soak: bool,
    },
    /// Builds the addon, copies it into a Godot project and enables it.
    Install { project: PathBuf },
    /// Writes dist/impact-<version>.zip.
    Package {
        /// Takes the libraries that are in addons/impact/bin, and builds none.
        #[arg(long)]
        no_build: bool,
    },
    /// Renders each recipe as a strip of frames, into target/strips.
    Strips { recipes: Vec<String> },
    /// Records the README's animation.
    Record,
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
        Task::Test { parts, only, twin_steps } => test::run(&parts, &only, twin_steps),
        Task::Bench { soak } => bench(soak),
        Task::Install { project } => install::run(&project),
        Task::Package { no_build } => {
            if !no_build {
                addon::build(None)?;
            }
            package::run().map(drop)
        }
        Task::Strips { recipes } => media::strips(&recipes),
        Task::Record => media::record(),
        Task::Sounds => sounds::write(),
        Task::Snapshot => {
            let (engine, project) = Engine::with_project("tests")?;
            engine.run(&project, Renderer::Headless)?.args(["--", "support/snapshot.gd"]).finish("RUN DONE").map(drop)
        }
    }
}

fn bench(soak: bool) -> Result<()> {
    let (engine, project) = Engine::with_project("tests")?;
    for renderer in [Renderer::Headless, Renderer::Compatibility] {
        let mut run = engine.run(&project, renderer)?;
        run.args(["--fixed-fps", "60", "res://bench/bench.tscn", "--"]).args(soak.then_some("soak"));
        print!("{}", run.finish("BENCH DONE")?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_released_commands_are_understood() {
        let commands = "build --target t,demo -- --editor,test engine --only a --twin-steps 1,bench --soak,\
            install game,package --no-build,strips land,record,sounds,snapshot";
        for command in commands.split(',') {
            assert!(Task::try_parse_from(["xtask"].into_iter().chain(command.split(' '))).is_ok(), "{command}");
        }
    }
}

//! Checks recordings of `tests/process/abuses.gd` with an independent photosensitivity analyser, a port of EA's IRIS.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::jobs::Job;
use super::suites;
use crate::engine::{Engine, Renderer};
use crate::{files, provision};

/// A job for each abuse, which must pass with the guard on, and fail with the guard off.
pub fn jobs(engine: &Engine, only: &str) -> Result<Vec<Job>> {
    let analyser = analyser()?;
    let mut listing = engine.run(&suites::project(), Renderer::Headless)?;
    let listing = listing.args(["--fixed-fps", "60", "--", "process/abuses.gd"]).finish("RUN DONE")?;
    let job = |abuse: &str| {
        let (analyser, abuse) = (analyser.clone(), abuse.to_owned());
        Job::single(abuse.clone(), move |engine| {
            ensure!(!fails(engine, &analyser, &[&abuse])?, "the recording fails the analyser");
            ensure!(
                fails(engine, &analyser, &[&abuse, "unguarded"])?,
                "it passes with the guard off, so it shows nothing"
            );
            Ok(())
        })
    };
    Ok(listing.lines().filter_map(|line| line.strip_prefix("= ")).filter(|name| name.contains(only)).map(job).collect())
}

fn analyser() -> Result<PathBuf> {
    let program = provision::python("iris-1.1.2", &["iris-pse-detection==1.1.2"])?.join("iris");
    let shell = files::shell()?;
    // The analyser's OpenCV needs these libraries, although it opens no window.
    if cmd!(shell, "{program} --help").quiet().ignore_stderr().read().is_err() {
        ["libgl1", "libglib2.0-0"].into_iter().try_for_each(provision::debian::install)?;
    }
    Ok(program)
}

/// Records one abuse as a movie. Returns whether the analyser rejects the movie.
fn fails(engine: &Engine, analyser: &Path, arguments: &[&str]) -> Result<bool> {
    let (shell, home) = (files::shell()?, engine.home.path());
    let movie = home.join("abuse.avi");
    let mut run = engine.run(&suites::project(), Renderer::Compatibility)?;
    run.args(["--fixed-fps", "60", "--write-movie"]).args([&movie]);
    run.args(["--", "process/abuses.gd"]).args(arguments).finish("RUN DONE")?;
    // The analyser makes a folder with the movie's name inside `output`.
    let output = shell.create_dir(home.join("analyses"))?;
    let report = cmd!(shell, "{analyser} --resize 0.25 --output {output} {movie}").quiet().ignore_status().read()?;
    let verdict = report.lines().find_map(|line| line.strip_prefix("Overall Result: "));
    Ok(!verdict.with_context(|| format!("the analyser gave no verdict: {report}"))?.starts_with("Pass"))
}

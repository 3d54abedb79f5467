//! Has an independent photosensitivity analyser, a port of EA's IRIS, judge recordings of `tests/process/abuses.gd`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::suites::Suites;
use crate::engine::Renderer;
use crate::{files, provision};

/// Each must pass with the guard on, and fail with it off.
pub fn run(suites: &Suites) -> Result<usize> {
    let analyser = analyser()?;
    let mut listing = suites.engine.run(suites.project, Renderer::Headless)?;
    let listing = listing.args(["--fixed-fps", "60", "--", "process/abuses.gd"]).finish("RUN DONE")?;
    let abuses = listing.lines().filter_map(|line| line.strip_prefix("= ")).filter(|name| name.contains(suites.only));
    let (mut count, mut faults) = (0, Vec::new());
    for abuse in abuses {
        if fails(suites, &analyser, &[abuse])? {
            faults.push(format!("{abuse} fails the analyser"));
        }
        if !fails(suites, &analyser, &[abuse, "unguarded"])? {
            faults.push(format!("{abuse} passes with the guard off, so it shows nothing"));
        }
        count += 1;
    }
    ensure!(faults.is_empty(), faults.join("; "));
    Ok(count)
}

fn analyser() -> Result<PathBuf> {
    let program = provision::python("iris-1.1.2", &["iris-pse-detection==1.1.2"])?.join("iris");
    let shell = files::shell()?;
    // Its OpenCV loads these, although it opens no window.
    if cmd!(shell, "{program} --help").quiet().ignore_stderr().read().is_err() {
        ["libgl1", "libglib2.0-0"].into_iter().try_for_each(provision::debian::install)?;
    }
    Ok(program)
}

fn fails(suites: &Suites, analyser: &Path, arguments: &[&str]) -> Result<bool> {
    let (shell, home) = (files::shell()?, suites.engine.home.path());
    let movie = home.join("abuse.avi");
    let mut run = suites.engine.run(suites.project, Renderer::Compatibility)?;
    run.args(["--fixed-fps", "60", "--write-movie"]).args([&movie]);
    run.args(["--", "process/abuses.gd"]).args(arguments).finish("RUN DONE")?;
    // It makes a folder with the movie's name in this one.
    let output = shell.create_dir(home.join("analyses"))?;
    let report = cmd!(shell, "{analyser} --resize 0.25 --output {output} {movie}").quiet().ignore_status().read()?;
    let verdict = report.lines().find_map(|line| line.strip_prefix("Overall Result: "));
    Ok(!verdict.with_context(|| format!("the analyser gave no verdict: {report}"))?.starts_with("Pass"))
}

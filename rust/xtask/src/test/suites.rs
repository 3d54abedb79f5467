//! The folders of tests in the Godot project `tests`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::process;
use crate::engine::{Engine, Renderer};
use crate::{files, provision};

/// The tests check Impact's warnings themselves, and some make an error or a panic on purpose.
pub const EXPECTED: [&str; 3] = ["WARNING: Impact: ", "deliberate_error", "guard.rs:"];

#[derive(Clone, Copy)]
pub struct Suites<'a> {
    pub engine: &'a Engine,
    pub project: &'a Path,
    /// A part of the file or name of the tests to run. Empty is all.
    pub only: &'a str,
}

impl Suites<'_> {
    pub fn behaviour(&self) -> Result<usize> {
        let runs = [("engine", "60"), ("portable", "60"), ("rates", "30"), ("rates", "60"), ("rates", "144")];
        runs.into_iter().map(|(folder, fps)| self.run(folder, Renderer::Headless, fps)).sum()
    }

    pub fn pixels(&self, renderer: Renderer) -> Result<usize> {
        let warm_up = (renderer == Renderer::ForwardPlus).then_some(("warm_up", "60"));
        let sweep = (renderer == Renderer::Compatibility).then_some(("sweep", "60"));
        let runs = [("pixels", "60"), ("interpolation", "144")].into_iter().chain(warm_up).chain(sweep);
        runs.map(|(folder, fps)| self.run(folder, renderer, fps)).sum()
    }

    /// The twin test, unless some tests were chosen by name.
    pub fn twins(&self, renderer: Renderer, steps: u32) -> Result<usize> {
        if self.only.is_empty() {
            process::twins(self.engine, self.project, renderer, steps).map(|()| 1)
        } else {
            Ok(0)
        }
    }

    fn run(&self, folder: &str, renderer: Renderer, fps: &str) -> Result<usize> {
        let mut run = self.engine.run(self.project, renderer)?;
        run.expect(&EXPECTED).args(["--fixed-fps", fps, "--", folder, self.only]);
        Ok(super::count(&run.finish("TESTS PASSED")?))
    }
}

/// Gives `project` a font with many scripts, for the platforms whose system has none to fall back on.
pub fn add_font(project: &Path) -> Result<()> {
    let font = Path::new("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    if !font.exists() {
        provision::debian::install("fonts-dejavu-core")?;
    }
    files::replace(&project.join("fonts/DejaVuSans.ttf"), &std::fs::read(font)?)
}

/// A folder under `target/pictures`, for a person to look at.
pub fn pictures(name: &str) -> Result<PathBuf> {
    Ok(files::shell()?.create_dir(files::target().join("pictures").join(name))?)
}

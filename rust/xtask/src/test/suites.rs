//! The folders of tests in the Godot project `tests`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::jobs::Job;
use crate::engine::Renderer;
use crate::{files, provision};

/// The tests check Impact's warnings themselves, and some make an error or a panic on purpose.
pub const EXPECTED: [&str; 3] = ["WARNING: Impact: ", "deliberate_error", "guard.rs:"];

/// Seeds for the order of the tests in a folder.
pub const AS_WRITTEN: u32 = 0;
pub const SHUFFLED: u32 = 1;

pub fn project() -> PathBuf {
    files::root().join("tests")
}

/// The jobs for the headless tests. Here and below, only tests whose file or name contains `only` are run.
pub fn behaviour(only: &str, order: u32) -> Vec<Job> {
    let runs = [("engine", 60), ("portable", 60), ("rates", 30), ("rates", 60), ("rates", 144)];
    runs.into_iter().map(|(name, fps)| folder(name, Renderer::Headless, fps, only, order)).collect()
}

pub fn pixels(renderer: Renderer, only: &str) -> Vec<Job> {
    let warm_up = (renderer == Renderer::ForwardPlus).then_some(("warm_up", 60));
    let order = if renderer == Renderer::Gles { SHUFFLED } else { AS_WRITTEN };
    let runs = [("pixels", 60), ("interpolation", 144)].into_iter().chain(warm_up);
    runs.map(|(name, fps)| folder(name, renderer, fps, only, order)).collect()
}

pub fn sweep(only: &str) -> Job {
    folder("sweep", Renderer::Compatibility, 60, only, AS_WRITTEN)
}

fn folder(name: &str, renderer: Renderer, fps: u32, only: &str, order: u32) -> Job {
    let arguments = ["--fixed-fps", &fps.to_string(), "--", name, &format!("--order={order}"), only].map(String::from);
    Job::new(format!("tests/{name} at {fps} fps"), move |engine| {
        engine.run(&project(), renderer)?.expect(&EXPECTED).args(arguments).finish("TESTS PASSED")
    })
}

/// Gives `project` a font with many writing systems, for the platforms that have no system font to fall back on.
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

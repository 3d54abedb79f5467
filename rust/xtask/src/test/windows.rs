//! The zip's DLL, in a Windows Godot under Wine.

use anyhow::Result;

use super::process;
use super::suites::{self, Suites};
use crate::engine::{Engine, Renderer};
use crate::files;
use crate::wine::Wine;

pub fn run(linux: &Suites, twin_steps: u32) -> Result<usize> {
    let mut engine = Engine::new(linux.engine.zip.as_deref())?;
    engine.wine = Some(Wine::new()?);
    suites::add_font(linux.project)?;
    let outcome =
        engine.import(linux.project).and_then(|()| run_all(&Suites { engine: &engine, ..*linux }, twin_steps));
    files::shell()?.remove_path(linux.project.join("fonts"))?;
    outcome
}

fn run_all(suites: &Suites, twin_steps: u32) -> Result<usize> {
    let mut count = suites.behaviour()? + suites.pixels(Renderer::Compatibility)?;
    count += suites.twins(Renderer::Headless, twin_steps)?;
    if suites.only.is_empty() {
        process::first_hit(suites.engine, suites.project, "windows")?;
        count += 1;
    }
    Ok(count)
}

//! The zip's DLL, in a Windows Godot under Wine.

use anyhow::Result;

use super::jobs::Job;
use super::{process, suites};
use crate::engine::{Engine, Renderer};
use crate::files;
use crate::wine::Wine;

pub fn run(linux: &Engine, only: &str, twin_steps: u32) -> Result<String> {
    let (mut engine, project) = (linux.fork()?, suites::project());
    engine.wine = Some(Wine::new()?);
    let mut jobs = suites::behaviour(only, suites::AS_WRITTEN);
    jobs.extend(suites::pixels(Renderer::Compatibility, only));
    jobs.push(suites::sweep(only));
    if only.is_empty() {
        jobs.extend(process::twins(Renderer::Headless, twin_steps));
        jobs.push(Job::single("", |engine| process::first_hit(engine, "windows")));
    }
    suites::add_font(&project)?;
    let outcome = engine.import(&project).and_then(|()| jobs.into_iter().map(|job| job.run(&engine)).collect());
    files::shell()?.remove_path(project.join("fonts"))?;
    outcome
}

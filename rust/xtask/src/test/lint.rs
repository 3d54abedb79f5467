//! Formatters, linters and the type check.

use anyhow::Result;
use xshell::{Cmd, cmd};

use super::jobs::{Job, PASSED};
use crate::engine::{Engine, Renderer};
use crate::{files, provision};

pub fn jobs() -> Vec<Job> {
    vec![Job::new("of Rust", |_| rust()), Job::new("of GDScript", gdscript)]
}

fn rust() -> Result<String> {
    let shell = files::shell()?;
    // Clippy runs twice, so that each run has the same features as its build, and reuses that build's script outputs.
    run_all([
        cmd!(shell, "cargo fmt --all --check"),
        cmd!(shell, "cargo clippy --quiet --locked --package impact -- -D warnings"),
        cmd!(shell, "cargo clippy --quiet --locked --all-targets --workspace --exclude impact -- -D warnings"),
    ])
}

fn gdscript(engine: &Engine) -> Result<String> {
    let (shell, tools) = (files::shell()?, provision::python("gdtoolkit-4.5.0", &["gdtoolkit==4.5.0"])?);
    let mut scripts = Vec::new();
    for folder in ["addons", "demo", "tests", "rust/godot/scripts"].map(|name| files::root().join(name)) {
        let own = files::list(&folder).into_iter().filter(|file| !file.starts_with("addons/impact"));
        scripts
            .extend(own.filter(|file| file.extension().is_some_and(|kind| kind == "gd")).map(|file| folder.join(file)));
    }
    let scripts = &scripts;
    let log =
        run_all([cmd!(shell, "{tools}/gdformat --check {scripts...}"), cmd!(shell, "{tools}/gdlint {scripts...}")])?;
    // The demo's project makes an untyped declaration an error, in the addon too.
    let mut types = engine.run(&files::root().join("demo"), Renderer::Headless)?;
    types.args(["res://tools/type_check.tscn"]).finish("TYPES CHECKED")?;
    Ok(log + PASSED)
}

fn run_all<'a>(checks: impl IntoIterator<Item = Cmd<'a>>) -> Result<String> {
    checks.into_iter().map(|check| Ok(check.quiet().run().map(|()| PASSED)?)).collect()
}

//! Formatters, linters and the type check.

use anyhow::Result;
use xshell::cmd;

use crate::engine::{Engine, Renderer};
use crate::{files, provision};

pub fn run(engine: &Engine) -> Result<usize> {
    let (shell, tools) = (files::shell()?, provision::python("gdtoolkit-4.5.0", &["gdtoolkit==4.5.0"])?);
    let mut scripts = Vec::new();
    for folder in ["addons", "demo", "tests", "rust/godot/scripts"].map(|name| files::root().join(name)) {
        let own = files::list(&folder).into_iter().filter(|file| !file.starts_with("addons/impact"));
        scripts
            .extend(own.filter(|file| file.extension().is_some_and(|kind| kind == "gd")).map(|file| folder.join(file)));
    }
    let scripts = &scripts;
    let checks = [
        cmd!(shell, "cargo fmt --all --check"),
        cmd!(shell, "cargo clippy --locked --release --package impact -- -D warnings"),
        cmd!(shell, "cargo clippy --locked --all-targets --workspace --exclude impact -- -D warnings"),
        cmd!(shell, "{tools}/gdformat --check {scripts...}"),
        cmd!(shell, "{tools}/gdlint {scripts...}"),
    ];
    let count = checks.len();
    checks.into_iter().try_for_each(|check| check.quiet().run())?;
    // The demo's project makes an untyped declaration an error, in the addon too.
    let mut types = engine.run(&engine.ready("demo")?, Renderer::Headless)?;
    types.args(["res://tools/type_check.tscn"]).finish("TYPES CHECKED")?;
    Ok(count + 1)
}

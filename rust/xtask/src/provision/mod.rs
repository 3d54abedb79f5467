//! Gets the tools that are missing, each once, into the cache.

pub mod debian;
pub mod godot;
mod official;

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::files;

/// Returns the cache's folder `name`. Calls `fill` to make it, unless an earlier run has finished that.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let (shell, home) = (files::shell()?, files::cache().join(name));
    // Another command may be filling the folder.
    let _lock = lock(name)?;
    if !home.join("ready").exists() {
        eprintln!("Setting up {}", home.display());
        shell.remove_path(&home)?;
        fill(&home)?;
        shell.write_file(home.join("ready"), "")?;
    }
    Ok(home)
}

/// Waits until no other thread or command holds the lock of this name. Dropping the file releases the lock.
fn lock(name: &str) -> Result<File> {
    let file = File::create(files::shell()?.create_dir(files::cache())?.join(format!("{name}.lock")))?;
    file.lock()?;
    Ok(file)
}

/// Finds a program on the PATH. Installs the system's `package` first if the program is missing.
pub fn program(name: &str, package: &str) -> Result<PathBuf> {
    which::which(name).or_else(|_| debian::install(package).and_then(|()| Ok(which::which(name)?)))
}

/// The folder with the programs of a Python environment that holds `packages`.
pub fn python(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let shell = files::shell()?;
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let home = cached(name, |home| {
        // Python's installer for Windows puts only its launcher on the PATH.
        let python = if cfg!(windows) && which::which("py").is_ok() { "py" } else { python };
        let create = || cmd!(shell, "{python} -m venv --clear {home}").run();
        create()
            .or_else(|_| debian::install("python3-venv").and_then(|()| Ok(create()?)))
            .context("this needs Python 3, with its module venv")?;
        Ok(cmd!(shell, "{home}/{programs}/python -m pip install --quiet {packages...}").run()?)
    })?;
    Ok(home.join(programs))
}

/// A folder with these packages of conda-forge. `arguments` may also hold micromamba's options.
pub fn conda(name: &str, arguments: &[&str]) -> Result<PathBuf> {
    cached(name, |home| {
        let micromamba = which::which("micromamba").context(
            "these tools come from conda-forge, by micromamba: install it as https://mamba.readthedocs.io \
            says, and try again",
        )?;
        let shell = files::shell()?;
        let create = cmd!(shell, "{micromamba} create --quiet --yes --prefix {home}");
        Ok(create.args(["--override-channels", "--channel", "conda-forge"]).args(arguments).run()?)
    })
}

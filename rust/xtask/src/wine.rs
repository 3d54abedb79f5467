//! A Windows Godot under Wine.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::cross::tools;
use crate::{files, provision, test_engines};

/// Debian keeps these programs off the PATH.
const WINE: &str = "/usr/lib/wine/wine64";
const SERVER: &str = "/usr/lib/wine/wineserver";

pub struct Wine {
    prefix: PathBuf,
    godot: PathBuf,
}

impl Wine {
    pub fn new() -> Result<Self> {
        if !Path::new(WINE).exists() {
            provision::debian::install("wine wine64 libgl1 libgl1-mesa-dri")?;
        }
        let wine = Self { prefix: provision::cached("wine", make_prefix)?, godot: test_engines::windows()? };
        // A run starts with no saved settings, as on Linux.
        let shell = files::shell()?;
        for user in shell.read_dir(wine.prefix.join("drive_c/users"))? {
            shell.remove_path(user.join("AppData/Roaming/Godot"))?;
        }
        Ok(wine)
    }

    pub fn godot(&self) -> Result<Command> {
        // Wait for the last run's wineserver to exit: if a headless run started it, it has no display.
        wait_for_server(&self.prefix)?;
        let mut command = wine(&self.prefix);
        command.arg(&self.godot);
        Ok(command)
    }
}

fn wine(prefix: &Path) -> Command {
    let mut command = Command::new(WINE);
    command.env("WINEPREFIX", prefix).env("WINEDEBUG", "-all").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    command
}

fn wait_for_server(prefix: &Path) -> Result<()> {
    Command::new(SERVER).arg("--wait").env("WINEPREFIX", prefix).status().context("can't run Wine")?;
    Ok(())
}

/// Creates the Wine prefix. Adds a DLL that Rust's standard library needs for random numbers, if Wine lacks it.
fn make_prefix(prefix: &Path) -> Result<()> {
    wine(prefix).args(["wineboot", "--init"]).output().context("can't run Wine")?;
    wait_for_server(prefix)?;
    let (shell, library) = (files::shell()?, prefix.join("drive_c/windows/system32/bcryptprimitives.dll"));
    if !library.exists() {
        let (compiler, source) = (tools::mingw()?, files::asset("wine/bcryptprimitives.c"));
        cmd!(shell, "{compiler} -x c -shared -static {source} -o {library}").quiet().run()?;
    }
    Ok(())
}

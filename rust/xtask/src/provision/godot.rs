//! Finds Godot, or fetches it into a private folder: Debian's build on Debian, and the official one elsewhere.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::debian::{self, Apt};
use super::{cached, official};
use crate::files;

const WHERE_TO_GET_GODOT: &str = "Godot 4 was not found, and could not be fetched. \
    Get it from https://godotengine.org/download, and put it on the PATH or set $GODOT to it";

/// The editor, the export templates, and OpenGL and Vulkan in software.
const PACKAGES: &str = "godot godot-template-debug godot-template-release patchelf \
    libgl1 libegl1 libgles2 libgl1-mesa-dri libglx-mesa0 libvulkan1 mesa-vulkan-drivers";

pub fn editor() -> Result<PathBuf> {
    let shell = files::shell()?;
    if let Some(given) = env::var_os("GODOT").filter(|given| !given.is_empty()) {
        let program =
            which::which(official::inside_app(Path::new(&given))).ok().filter(|program| is_recent(&shell, program));
        return program.with_context(|| format!("$GODOT is {given:?}, which is not Godot 4.4 or later"));
    }
    let on_path = ["godot", "godot4"].into_iter().filter_map(|name| which::which(name).ok());
    let folders =
        Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()).chain(["/Applications".into()]));
    let mut installed = on_path.chain(folders.iter().flat_map(|folder| official::programs_in(folder)));
    match installed.find(|program| is_recent(&shell, program)) {
        Some(program) => Ok(program),
        None if debian::is_the_system() => private_program("godot"),
        None => official::editor().context(WHERE_TO_GET_GODOT),
    }
}

fn is_recent(shell: &Shell, program: &Path) -> bool {
    let version = cmd!(shell, "{program} --headless --version").ignore_stderr().read().unwrap_or_default();
    let minor = version.lines().find_map(|line| line.strip_prefix("4.")?.split('.').next()?.parse::<u32>().ok());
    minor.is_some_and(|minor| minor >= 4)
}

/// A program of Debian testing, in a private folder. The host's own packages stay as they are.
pub fn private_program(name: &str) -> Result<PathBuf> {
    let shell = files::shell()?;
    let fetch = |home: &Path| unpack(&shell, home).and_then(|()| relocate(&shell, home)).context(WHERE_TO_GET_GODOT);
    Ok(cached("debian", fetch)?.join("usr/bin").join(name))
}

/// The environment variables for a program from the private folder.
/// With the host's Vulkan drivers, such a program crashes with a bus error.
pub fn environment(program: &Path) -> Vec<(&'static str, PathBuf)> {
    let home = files::cache().join("debian");
    let driver = home.join("usr/share/vulkan/icd.d/lvp_icd.json");
    let variables = [("VK_DRIVER_FILES", driver), ("VK_LOADER_LAYERS_DISABLE", "~implicit~".into())];
    variables.into_iter().filter(|_| program.starts_with(&home)).collect()
}

fn unpack(shell: &Shell, home: &Path) -> Result<()> {
    let apt = Apt::new(&[("deb", debian::TESTING)])?;
    for package in apt.download(PACKAGES)? {
        cmd!(shell, "dpkg-deb --extract {package} {home}").quiet().run()?;
    }
    Ok(())
}

/// Points the programs at the private libraries, the C library among them.
fn relocate(shell: &Shell, home: &Path) -> Result<()> {
    let libraries = home.join(format!("usr/lib/{}-linux-gnu", env::consts::ARCH));
    let named = |prefix: &str| -> Result<Vec<PathBuf>> {
        let fits = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix));
        Ok(shell.read_dir(&libraries)?.into_iter().filter(|path| fits(path) && !path.is_symlink()).collect())
    };
    let loader = named("ld-linux")?.pop().context("the packages hold no loader")?;
    let patchelf = || cmd!(shell, "{loader} --library-path {libraries} {home}/usr/bin/patchelf").quiet();
    // A library's own rpath would override the program's.
    for library in [named("libpulse")?, named("libLLVM")?].concat() {
        patchelf().arg("--remove-rpath").arg(library).run()?;
    }
    let search = format!("{0}:{0}/pulseaudio", libraries.display());
    for program in ["godot", "godot-template-debug", "godot-template-release"] {
        let patch = patchelf().arg("--set-interpreter").arg(&loader).args(["--force-rpath", "--set-rpath", &search]);
        patch.arg(home.join("usr/bin").join(program)).run()?;
    }
    Ok(())
}

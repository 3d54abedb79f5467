//! Gets the tools that are missing: Godot, Xvfb and gdtoolkit.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::files;

const WHERE_TO_GET_GODOT: &str = "Godot 4 was not found, and could not be fetched from Debian's packages. \
    Get it from https://godotengine.org/download, and put it on the PATH or set $GODOT to it";

/// The editor, the export templates, and OpenGL and Vulkan in software.
const PACKAGES: &str = "godot godot-template-debug godot-template-release patchelf \
    libgl1 libegl1 libgles2 libgl1-mesa-dri libglx-mesa0 libvulkan1 mesa-vulkan-drivers";

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";

pub fn godot() -> Result<PathBuf> {
    let shell = files::shell()?;
    if let Some(given) = env::var_os("GODOT").filter(|given| !given.is_empty()) {
        let program = which::which(&given).ok().filter(|program| is_recent(&shell, program));
        return program.with_context(|| format!("$GODOT is {given:?}, which is not Godot 4.4 or later"));
    }
    let mut on_path = ["godot", "godot4"].into_iter().filter_map(|name| which::which(name).ok());
    on_path.find(|program| is_recent(&shell, program)).map_or_else(|| private_program("godot"), Ok)
}

fn is_recent(shell: &Shell, program: &Path) -> bool {
    let version = cmd!(shell, "{program} --headless --version").ignore_stderr().read().unwrap_or_default();
    let minor = version.lines().find_map(|line| line.strip_prefix("4.")?.split('.').next()?.parse::<u32>().ok());
    minor.is_some_and(|minor| minor >= 4)
}

/// A program of Debian testing, in a private folder. The host's own packages stay as they are.
pub fn private_program(name: &str) -> Result<PathBuf> {
    let (shell, home) = (files::shell()?, files::cache().join("debian"));
    if !home.join("ready").exists() {
        eprintln!("Fetching Godot into {}", home.display());
        shell.remove_path(&home)?;
        unpack(&shell, &home).and_then(|()| relocate(&shell, &home)).context(WHERE_TO_GET_GODOT)?;
        shell.write_file(home.join("ready"), "")?;
    }
    Ok(home.join("usr/bin").join(name))
}

/// What the private programs need set. They die of a bus error beside the host's Vulkan drivers.
pub fn environment(program: &Path) -> Vec<(&'static str, PathBuf)> {
    let home = files::cache().join("debian");
    let driver = home.join("usr/share/vulkan/icd.d/lvp_icd.json");
    let variables = [("VK_DRIVER_FILES", driver), ("VK_LOADER_LAYERS_DISABLE", "~implicit~".into())];
    variables.into_iter().filter(|_| program.starts_with(&home)).collect()
}

fn unpack(shell: &Shell, home: &Path) -> Result<()> {
    let sources = cmd!(shell, "apt-get indextargets --no-release-info --format '$(REPO_URI)'").read()?;
    let mirror = sources.lines().find(|uri| uri.contains("debian") && !uri.contains("security"));
    let (mirror, apt) = (mirror.context("apt knows no Debian mirror")?, home.join("apt"));
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    shell.write_file(apt.join("sources.list"), format!("deb [signed-by={keyring}] {mirror} forky main\n"))?;
    // With nothing marked as installed, every dependency comes along.
    shell.write_file(apt.join("status"), "")?;
    shell.create_dir(apt.join("lists/partial"))?;
    shell.create_dir(apt.join("archives/partial"))?;
    let places = [
        ("Etc::sourcelist", "sources.list"),
        ("Etc::sourceparts", "lists/partial"),
        ("State::Lists", "lists"),
        ("State::status", "status"),
        ("Cache", ""),
    ];
    let mut options = places.map(|(key, place)| format!("-oDir::{key}={}", apt.join(place).display())).to_vec();
    options.push(format!("-oAPT::Sandbox::User={}", cmd!(shell, "id -un").read()?));
    let (options, packages) = (&options, PACKAGES.split_whitespace());
    cmd!(shell, "apt-get {options...} -qq update").quiet().run()?;
    cmd!(shell, "apt-get {options...} -qq install --download-only --no-install-recommends {packages...}")
        .quiet()
        .run()?;
    for package in shell.read_dir(apt.join("archives"))? {
        if package.extension().is_some_and(|kind| kind == "deb") {
            cmd!(shell, "dpkg-deb --extract {package} {home}").quiet().run()?;
        }
    }
    Ok(shell.remove_path(apt)?)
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
    // A library's own search path would hide that of the program.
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

pub fn xvfb() -> Result<PathBuf> {
    which::which("Xvfb").or_else(|_| system_package("xvfb").and_then(|()| Ok(which::which("Xvfb")?)))
}

/// The folder that holds gdformat and gdlint.
pub fn gdtoolkit() -> Result<PathBuf> {
    let (shell, home) = (files::shell()?, files::cache().join(GDTOOLKIT.replace("==", "-")));
    let programs = home.join(if cfg!(windows) { "Scripts" } else { "bin" });
    if !home.join("ready").exists() {
        let python = if cfg!(windows) { "python" } else { "python3" };
        let create = || cmd!(shell, "{python} -m venv --clear {home}").run();
        create().or_else(|_| system_package("python3-venv").and_then(|()| Ok(create()?)))?;
        cmd!(shell, "{programs}/python -m pip install --quiet {GDTOOLKIT}").run()?;
        fs::write(home.join("ready"), "")?;
    }
    Ok(programs)
}

fn system_package(name: &str) -> Result<()> {
    let shell = files::shell()?;
    let advice = format!("the package {name} is missing: install it, and try again");
    ensure!(which::which("apt-get").is_ok(), advice);
    let elevate = if cmd!(shell, "id -u").read()? == "0" { "env" } else { "sudo" };
    let apt = || cmd!(shell, "{elevate} DEBIAN_FRONTEND=noninteractive apt-get -qq -y").ignore_stdout();
    apt().arg("update").run().and_then(|()| apt().args(["install", name]).run()).context(advice)
}

//! Builds the library into the addon, and writes the manifest for the libraries that are there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::files;
use crate::platform::{PLATFORMS, Platform, System};

const MANIFEST: &str = "res://addons/impact/impact.gdextension";

pub const ENTRY_SYMBOL: &str = "impact_init";

pub fn folder() -> PathBuf {
    files::root().join("addons/impact")
}

/// Builds the library that ships into `addons/impact`.
pub fn build(target: Option<&str>) -> Result<()> {
    compile(target, true, &folder())?;
    write_manifest(&folder())
}

/// Makes a copy of the addon with a debug build, which compiles several times faster. Returns the copy's folder.
///
/// The copy is in `target`, so that `package --no-build` never ships a debug build.
pub fn build_debug() -> Result<PathBuf> {
    let copy = files::target().join("debug/addon");
    files::mirror(&folder(), &copy)?;
    files::shell()?.remove_path(copy.join("bin"))?;
    compile(None, false, &copy)?;
    write_manifest(&copy).map(|()| copy)
}

fn compile(target: Option<&str>, release: bool, addon: &Path) -> Result<()> {
    let shell = files::shell()?;
    let triple = target.map_or_else(|| cmd!(shell, "rustc --print host-tuple").read(), |target| Ok(target.into()))?;
    let platform = Platform::of_rust_target(&triple)
        .with_context(|| format!("{triple} has no row in PLATFORMS, in rust/xtask/src/platform.rs"))?;
    let cross = target.map(|target| format!("--target={target}"));
    let (flag, profile) = if release { (Some("--release"), "release") } else { (None, "debug") };
    cmd!(shell, "cargo build --locked {flag...} --package impact {cross...}").run()?;
    let built = files::target().join(target.unwrap_or("")).join(profile).join(platform.cargo_file());
    files::replace(&addon.join("bin").join(platform.file), &fs::read(built)?)
}

/// The platforms that `addon` holds a library for.
pub fn platforms(addon: &Path) -> impl Iterator<Item = Platform> {
    PLATFORMS.into_iter().filter(move |platform| addon.join("bin").join(platform.file).exists())
}

pub fn write_manifest(addon: &Path) -> Result<()> {
    let mut text = format!("[configuration]\n\nentry_symbol = \"{ENTRY_SYMBOL}\"\ncompatibility_minimum = 4.4\n");
    text += "\n[libraries]\n\n";
    for platform in platforms(addon) {
        let (tags, file) = (platform.tags, platform.entry());
        if platform.system == System::Ios {
            complete_framework(&addon.join("bin").join(file))?;
        }
        // A double-precision Godot would load the library too, and crash.
        text += &format!("{tags}.single = \"res://addons/impact/bin/{file}\"\n");
    }
    text += "\n[icons]\n\n";
    for icon in files::list(&addon.join("icons")) {
        if let Some(class) = icon.to_string_lossy().strip_suffix(".svg") {
            text += &format!("{class} = \"res://addons/impact/icons/{class}.svg\"\n");
        }
    }
    files::replace(&addon.join("impact.gdextension"), text.as_bytes())
}

/// Writes the files that an iOS framework has beside its library.
fn complete_framework(framework: &Path) -> Result<()> {
    ["Info.plist", "PrivacyInfo.xcprivacy"].into_iter().try_for_each(|name| {
        let text = fs::read_to_string(files::asset("ios").join(name))?;
        files::replace(&framework.join(name), text.replace("{version}", env!("CARGO_PKG_VERSION")).as_bytes())
    })
}

/// Makes `project` hold a copy of `addon`.
pub fn copy(addon: &Path, project: &Path) -> Result<()> {
    files::mirror(addon, &project.join("addons/impact"))?;
    register_extension(project)
}

/// Adds Impact to the project's extension list.
/// Without that list, a game run loads no extension, and a first import from the command line aborts at its exit.
fn register_extension(project: &Path) -> Result<()> {
    let path = project.join(".godot/extension_list.cfg");
    let listed = fs::read_to_string(&path).unwrap_or_default();
    let others = listed.lines().filter(|&line| line != MANIFEST);
    files::replace(&path, others.chain([MANIFEST, ""]).collect::<Vec<_>>().join("\n").as_bytes())
}

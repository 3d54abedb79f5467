//! Builds the library into the addon, and writes the manifest for the libraries that are there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::files;

const MANIFEST: &str = "res://addons/impact/impact.gdextension";

/// What a Rust target begins with and holds, Godot's feature tags for it, and the library's name in `bin`.
/// Godot takes the first line that fits, so the narrower come first.
const PLATFORMS: [(&str, &str, &str, &str); 11] = [
    ("x86_64", "android", "android.x86_64", "libimpact.android.x86_64.so"),
    ("aarch64", "android", "android.arm64", "libimpact.android.arm64.so"),
    ("x86_64", "linux", "linux.x86_64", "libimpact.linux.x86_64.so"),
    ("aarch64", "linux", "linux.arm64", "libimpact.linux.arm64.so"),
    ("x86_64", "windows", "windows.x86_64", "impact.windows.x86_64.dll"),
    ("universal", "darwin", "macos", "libimpact.macos.dylib"),
    ("x86_64", "darwin", "macos.x86_64", "libimpact.macos.x86_64.dylib"),
    ("aarch64", "darwin", "macos.arm64", "libimpact.macos.arm64.dylib"),
    ("aarch64", "ios", "ios.arm64", "libimpact.ios.arm64.dylib"),
    ("wasm32", "threads", "web.threads.wasm32", "impact.threads.wasm"),
    ("wasm32", "emscripten", "web.nothreads.wasm32", "impact.wasm"),
];

pub fn folder() -> PathBuf {
    files::root().join("addons/impact")
}

pub fn build(target: Option<&str>) -> Result<()> {
    compile(target, true, &folder())?;
    write_manifest()
}

/// Replaces the library in `project`'s copy of the addon with a debug build.
pub fn build_debug_into(project: &Path) -> Result<()> {
    compile(None, false, &project.join("addons/impact"))
}

fn compile(target: Option<&str>, release: bool, addon: &Path) -> Result<()> {
    let shell = files::shell()?;
    let triple = target.map_or_else(|| cmd!(shell, "rustc --print host-tuple").read(), |target| Ok(target.into()))?;
    let platform = PLATFORMS.iter().find(|(arch, system, ..)| triple.starts_with(arch) && triple.contains(system));
    let (.., name) = platform.with_context(|| format!("{triple} has no row in PLATFORMS, in {}", file!()))?;
    let cross = target.map(|target| format!("--target={target}"));
    let (flag, profile) = if release { (Some("--release"), "release") } else { (None, "debug") };
    cmd!(shell, "cargo build --locked {flag...} --package impact {cross...}").run()?;
    let (stem, kind) = (name.split('.').next().unwrap_or(name), name.rsplit('.').next().unwrap_or(name));
    let built = files::target().join(target.unwrap_or("")).join(format!("{profile}/{stem}.{kind}"));
    files::replace(&addon.join("bin").join(name), &fs::read(built)?)
}

pub fn write_manifest() -> Result<()> {
    let mut text = String::from("[configuration]\n\nentry_symbol = \"impact_init\"\ncompatibility_minimum = 4.4\n");
    text += "\n[libraries]\n\n";
    for (.., tags, name) in PLATFORMS.iter().filter(|(.., name)| folder().join("bin").join(name).exists()) {
        text += &format!("{tags} = \"res://addons/impact/bin/{name}\"\n");
    }
    text += "\n[icons]\n\n";
    for icon in files::list(&folder().join("icons")) {
        if let Some(class) = icon.to_string_lossy().strip_suffix(".svg") {
            text += &format!("{class} = \"res://addons/impact/icons/{class}.svg\"\n");
        }
    }
    files::replace(&folder().join("impact.gdextension"), text.as_bytes())
}

pub fn copy_into(project: &Path) -> Result<()> {
    files::mirror(&folder(), &project.join("addons/impact"))?;
    announce(project)
}

/// Without this list a game run loads no extension, and a first import from the command line aborts at its exit.
pub fn announce(project: &Path) -> Result<()> {
    let path = project.join(".godot/extension_list.cfg");
    let listed = fs::read_to_string(&path).unwrap_or_default();
    let others = listed.lines().filter(|&line| line != MANIFEST);
    files::replace(&path, others.chain([MANIFEST, ""]).collect::<Vec<_>>().join("\n").as_bytes())
}

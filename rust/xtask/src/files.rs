//! The repository's paths, and helpers that copy files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xshell::Shell;

pub fn root() -> PathBuf {
    // Read at run time, because a checkout may have moved since this was compiled.
    let crate_folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&crate_folder).ancestors().nth(2).unwrap_or(Path::new(".")).into()
}

/// A file in `rust/xtask/assets`.
pub fn asset(name: &str) -> PathBuf {
    root().join("rust/xtask/assets").join(name)
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The folder for downloaded tools, which all checkouts share.
pub fn cache() -> PathBuf {
    let home = || env::home_dir().map_or_else(target, |home| home.join(".cache"));
    env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("impact")
}

pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// The files in and below `folder`, relative to it.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.into())).collect()
}

/// Writes a file if its content differs.
/// Uses a rename, because a running Godot crashes when its library is overwritten in place.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let draft = path.with_added_extension("new");
    let write = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(&draft, bytes)?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// Makes `to` hold the same files as `from`. Godot's `.import` and `.uid` files stay as long as their source file does.
pub fn mirror(from: &Path, to: &Path) -> Result<()> {
    for file in list(from) {
        replace(&to.join(&file), &fs::read(from.join(&file))?)?;
    }
    for file in list(to) {
        let is_sidecar = file.extension().is_some_and(|kind| kind == "import" || kind == "uid");
        if !from.join(if is_sidecar { file.with_extension("") } else { file.clone() }).exists() {
            fs::remove_file(to.join(file))?;
        }
    }
    Ok(())
}

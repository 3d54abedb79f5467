//! Writes the zip that users get.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::platform::{Cpu, PLATFORMS, Platform, System};
use crate::{addon, cross, files, inspect, notices};

const TOP: &str = concat!("impact-", env!("CARGO_PKG_VERSION"));

const MAX_BYTES: u64 = 36_000_000;

pub fn default_path() -> PathBuf {
    files::root().join(format!("dist/{TOP}.zip"))
}

/// Zips the addon with the libraries that are in it.
pub fn write(addon: &Path, path: &Path) -> Result<()> {
    ensure!(addon::platforms(addon).next().is_some(), "there is no library: run cargo xtask build");
    addon::write_manifest(addon)?;
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut zip = ZipWriter::new(File::create(path)?);
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        let options = SimpleFileOptions::default().compression_level(Some(9));
        zip.start_file(format!("{TOP}/addons/impact/{}", name.replace('\\', "/")), options)?;
        Ok(zip.write_all(bytes)?)
    };
    for file in files::list(addon) {
        add(&file.to_string_lossy(), &fs::read(addon.join(&file))?)?;
    }
    add("LICENSE", &fs::read(files::root().join("LICENSE"))?)?;
    add("THIRD_PARTY.md", notices::text()?.as_bytes())?;
    let size = zip.finish()?.metadata()?.len();
    println!("{}: {:.2} MB", path.display(), size as f64 / 1e6);
    ensure!(size < MAX_BYTES, "the zip is over {} MB", MAX_BYTES / 1_000_000);
    Ok(())
}

/// Says for each library in `addon` whether a game can ship with it. One that is built for this computer often can't.
pub fn tell_what_can_ship(addon: &Path) -> Result<()> {
    for platform in addon::platforms(addon) {
        let is_half = platform.system == System::MacOs && platform.cpu != Cpu::Universal;
        let checked = if is_half {
            Err(anyhow!("it is for only one of the Mac's two processors"))
        } else {
            inspect::check(platform, &fs::read(addon.join("bin").join(platform.file))?)
        };
        match checked {
            Ok(found) => println!("{} can be shipped: it {found}.", platform.file),
            Err(fault) => println!(
                "{} works on this computer, but don't ship a game with it: {fault:#}. \
                To ship, take the zip of a release, or run cargo xtask package --all on Linux.",
                platform.file
            ),
        }
    }
    Ok(())
}

/// Zips the addon with a new, checked library for each platform that is `wanted`.
///
/// A library in the folder `prebuilt` is taken as it is, and checked like the others.
pub fn write_for(wanted: impl Fn(Platform) -> bool, prebuilt: Option<&Path>, path: &Path) -> Result<()> {
    let staging = TempDir::new()?;
    let bin = staging.path().join("bin");
    files::mirror(&addon::folder(), staging.path())?;
    files::shell()?.remove_path(&bin)?;
    if let Some(folder) = prebuilt {
        let names = files::list(folder);
        ensure!(!names.is_empty(), "{} holds no library", folder.display());
        let stranger = names.iter().find(|name| PLATFORMS.iter().all(|platform| !name.starts_with(platform.entry())));
        ensure!(stranger.is_none(), "{stranger:?} is no library's name: take the one that cargo xtask build gives");
        files::mirror(folder, &bin)?;
    }
    let is_due =
        |platform: &Platform| platform.is_cross_linked() && wanted(*platform) && !bin.join(platform.file).exists();
    cross::build(&PLATFORMS.into_iter().filter(is_due).collect::<Vec<_>>(), &bin)?;
    for platform in addon::platforms(staging.path()) {
        let bytes = fs::read(bin.join(platform.file))?;
        let found = inspect::check(platform, &bytes).with_context(|| format!("{} can't be shipped", platform.file))?;
        println!("{}: {:.2} MB, {found}", platform.file, bytes.len() as f64 / 1e6);
    }
    write(staging.path(), path)
}

/// Unpacks `zip` into `folder`, and returns the addon's folder there.
pub fn unpack(zip: &Path, folder: &Path) -> Result<PathBuf> {
    let open = || -> Result<_> { Ok(ZipArchive::new(File::open(zip)?)?) };
    let mut archive = open().with_context(|| format!("can't read {} as a zip", zip.display()))?;
    archive.extract_unwrapped_root_dir(folder, zip::read::root_dir_common_filter)?;
    let addon = folder.join("addons/impact");
    ensure!(addon.join("plugin.cfg").exists(), "{} is not a zip from cargo xtask package", zip.display());
    Ok(addon)
}

//! Writes the zip that users get.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{addon, files};

pub const TOP: &str = concat!("impact-", env!("CARGO_PKG_VERSION"));

pub fn run() -> Result<PathBuf> {
    ensure!(!files::list(&addon::folder().join("bin")).is_empty(), "there is no library: run cargo xtask build");
    addon::write_manifest()?;
    let path = files::shell()?.create_dir("dist")?.join(format!("{TOP}.zip"));
    let mut zip = ZipWriter::new(File::create(&path)?);
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        let options = SimpleFileOptions::default().compression_level(Some(9));
        zip.start_file(format!("{TOP}/addons/impact/{}", name.replace('\\', "/")), options)?;
        Ok(zip.write_all(bytes)?)
    };
    for file in files::list(&addon::folder()) {
        add(&file.to_string_lossy(), &fs::read(addon::folder().join(&file))?)?;
    }
    add("LICENSE", &fs::read(files::root().join("LICENSE"))?)?;
    add("THIRD_PARTY.md", notices()?.as_bytes())?;
    zip.finish()?;
    println!("{}: {:.2} MB", path.display(), fs::metadata(&path)?.len() as f64 / 1e6);
    Ok(path)
}

/// The crates that are linked into the library, and each distinct licence text once.
fn notices() -> Result<String> {
    let shell = files::shell()?;
    let linked = cmd!(shell, "cargo tree --locked -p impact -e normal,no-proc-macro --prefix none").read()?;
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let metadata = cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform {host}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut text = String::from(
        "# Third-party notices\n\nImpact's library holds Rust's standard library (MIT OR Apache-2.0) and these \
        crates, unchanged. Each one's source is at its address.\n\n",
    );
    let mut licences = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.lines().any(|line| line.starts_with(&name)) {
            continue;
        }
        text += &format!("- {name}: {}, {}\n", field("license"), field("repository"));
        for file in shell.read_dir(Path::new(field("manifest_path")).with_file_name(""))? {
            if file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("LICENSE")) {
                licences.entry(fs::read_to_string(file)?).or_default().push(name.clone());
            }
        }
    }
    text += "\nThe Mozilla Public License 2.0 is at https://mozilla.org/MPL/2.0/.\n";
    for (licence, users) in licences {
        text += &format!("\n## {}\n\n```\n{}\n```\n", users.join(", "), licence.trim_end());
    }
    Ok(text)
}

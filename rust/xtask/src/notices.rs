//! Writes the third-party notices for the code that is linked into the libraries.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::cmd;

use crate::files;

/// The crates that are linked into the library, and each distinct licence text once.
pub fn text() -> Result<String> {
    let shell = files::shell()?;
    let linked = cmd!(shell, "cargo tree --locked -p impact -e normal,no-proc-macro --prefix none").read()?;
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let metadata = cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform {host}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut text = String::from(
        "# Third-party notices\n\nImpact's library holds Rust's standard library (MIT OR Apache-2.0) and these \
        crates, unchanged. Each one's source is at its address. The Linux and Android libraries also hold LLVM's \
        libunwind (Apache-2.0 WITH LLVM-exception), and the Windows library parts of the runtimes of MinGW-w64 \
        (ZPL-2.1, public domain) and GCC (GPL-3.0 WITH GCC-exception-3.1).\n\n",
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

//! The cross-compilers, each at a fixed version.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use crate::{files, provision};

/// conda-forge has Apple's standard libraries for this version, and not for the next.
const RUST: &str = "1.94.0";

pub fn rust() -> Result<PathBuf> {
    let packages = [
        "rust",
        "rust-src",
        "rust-std-x86_64-unknown-linux-gnu",
        "rust-std-aarch64-unknown-linux-gnu",
        "rust-std-x86_64-apple-darwin",
        "rust-std-aarch64-apple-darwin",
        "rust-std-aarch64-apple-ios",
    ]
    .map(|package| format!("{package}={RUST}"));
    // Skip their dependency, a C compiler, which a machine with Rust already has.
    let arguments: Vec<&str> = packages.iter().map(String::as_str).chain(["--no-deps"]).collect();
    provision::conda(&format!("rust-{RUST}"), &arguments)
}

pub fn cargo() -> Result<PathBuf> {
    Ok(rust()?.join("bin/cargo"))
}

/// The folder of emscripten's programs, among them clang, lld and LLVM's tools.
///
/// A module also runs under a later emscripten than the one that linked it.
/// So this is the oldest version that can link Impact.
pub fn llvm() -> Result<PathBuf> {
    Ok(provision::conda("emscripten-4.0.9", &["emscripten=4.0.9"])?.join("bin"))
}

/// The value for `EM_BINARYEN_ROOT`. The Binaryen that comes with the emscripten package is too old.
pub fn binaryen() -> Result<PathBuf> {
    provision::conda("binaryen-121", &["binaryen=121"])
}

pub fn zig_programs() -> Result<PathBuf> {
    provision::python("zig-0.15.2", &["ziglang==0.15.2", "cargo-zigbuild==0.24.1"])
}

/// The folder of zig itself, with the headers and library lists of other systems in `lib`.
pub fn zig() -> Result<PathBuf> {
    let (shell, programs) = (files::shell()?, zig_programs()?);
    Ok(cmd!(shell, "{programs}/python -c 'import ziglang; print(ziglang.__path__[0])'").read()?.into())
}

pub fn mingw() -> Result<PathBuf> {
    provision::program("x86_64-w64-mingw32-g++-posix", "g++-mingw-w64-x86-64-posix")
}

/// The PATH with folders before and after it.
pub fn path(first: &[PathBuf], last: &[PathBuf]) -> Result<OsString> {
    let present = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(first.iter().cloned().chain(env::split_paths(&present)).chain(last.iter().cloned()))?)
}

//! Links each platform's library on Linux. `docs/platforms.md` explains the method for each platform.

mod android;
mod apple;
pub mod tools;
mod web;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::files;
use crate::platform::{Cpu, Platform, System};

/// The oldest glibc that Rust supports.
const GLIBC: &str = "2.17";

/// Builds the standard library from source, for the targets for which conda-forge has none.
const BUILD_STD: &str = "-Zbuild-std=std,panic_unwind";

/// Turns off inlining in `godot-ffi`. Inlined, gdext's lookups of 15,000 methods become one function, which LLVM can't
/// compile to WebAssembly in any useful time.
const KEEP_LOADERS_APART: &str = r#"profile.release.package.godot-ffi.rustflags=["-Zinline-llvm=no"]"#;

/// Writes the library of each of `platforms` into `bin`.
///
/// A build mostly uses one core, so two run in parallel. Cargo locks its target folder, so each build has its own.
pub fn build(platforms: &[Platform], bin: &Path) -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "the libraries for other platforms are linked on Linux x86-64. Here, cargo xtask package makes a zip for this computer"
    );
    tools::rust().and_then(|_| tools::llvm()).and_then(|_| tools::zig_programs())?;
    let is_desktop = |platform: &Platform| matches!(platform.system, System::Linux | System::MacOs | System::Windows);
    let (desktop, others) = platforms.iter().copied().partition(is_desktop);
    let build_each = |platforms: Vec<Platform>, folder: &str| {
        platforms.into_iter().try_for_each(|platform| {
            let library = link(platform, folder).with_context(|| format!("can't build {}", platform.file))?;
            files::replace(&bin.join(platform.file), &fs::read(library)?)
        })
    };
    thread::scope(|scope| {
        let beside = scope.spawn(|| build_each(desktop, "cross-desktop"));
        build_each(others, "cross").and(beside.join().expect("a build doesn't panic"))
    })
}

fn link(platform: Platform, folder: &str) -> Result<PathBuf> {
    eprintln!("Building {}", platform.file);
    // The two web builds have the same target and different flags, so in one folder each would force a rebuild of the
    // other.
    let folder = if platform.system == (System::Web { threads: true }) { "cross-web-threads" } else { folder };
    let linker = Linker { shell: files::shell()?, folder: files::target().join(folder), platform };
    match platform.system {
        System::Android => android::build(&linker),
        System::Ios | System::MacOs => apple::build(&linker),
        System::Linux => linux(&linker),
        System::Web { threads } => web::build(&linker, threads),
        System::Windows => windows(&linker),
    }
}

/// The context for building one platform's library.
struct Linker {
    shell: Shell,
    /// Cargo's target folder. It is not the usual one, because these builds use a different compiler.
    folder: PathBuf,
    platform: Platform,
}

impl Linker {
    /// The `cargo rustc` command for the library.
    /// `flags` apply to every crate, and arguments after "--" only to the library's own crate.
    fn cargo(&self, program: &Path, target: &str, flags: &[&str]) -> Result<Cmd<'_>> {
        let rust = tools::rust()?;
        // Panic messages then name no folder of the machine that built the library.
        let home = std::env::home_dir().unwrap_or_else(files::cache);
        let remap = format!("--remap-path-prefix={}=~", home.display());
        let command = cmd!(self.shell, "{program} rustc --locked --release --package impact --target {target}");
        Ok(command
            .quiet()
            .args(["-Zprofile-rustflags", "--config", KEEP_LOADERS_APART])
            .env("PATH", tools::path(&[rust.join("bin"), tools::zig_programs()?], &[tools::llvm()?])?)
            .env("CARGO", rust.join("bin/cargo"))
            .env("RUSTC", rust.join("bin/rustc"))
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_TARGET_DIR", &self.folder)
            .env("CARGO_ENCODED_RUSTFLAGS", [&[remap.as_str()], flags].concat().join("\x1f"))
            // `cargo run` points this at the libraries of the compiler that built this program.
            .env_remove("LD_LIBRARY_PATH"))
    }

    fn built(&self, target: &str) -> PathBuf {
        self.folder.join(target).join("release").join(self.platform.cargo_file())
    }

    /// Creates a folder for the extra files of a link, such as stub libraries.
    fn scratch(&self, name: &str) -> Result<PathBuf> {
        Ok(self.shell.create_dir(self.folder.join("support").join(name))?)
    }
}

fn link_arguments<T: std::fmt::Display>(arguments: impl IntoIterator<Item = T>) -> impl Iterator<Item = String> {
    arguments.into_iter().map(|argument| format!("-Clink-arg={argument}"))
}

fn linux(linker: &Linker) -> Result<PathBuf> {
    let target =
        if linker.platform.cpu == Cpu::Arm64 { "aarch64-unknown-linux-gnu" } else { "x86_64-unknown-linux-gnu" };
    linker.cargo(&tools::zig_programs()?.join("cargo-zigbuild"), &format!("{target}.{GLIBC}"), &[])?.run()?;
    Ok(linker.built(target))
}

fn windows(linker: &Linker) -> Result<PathBuf> {
    const TARGET: &str = "x86_64-pc-windows-gnu";
    tools::mingw()?;
    linker.cargo(&tools::cargo()?, TARGET, &[])?.arg(BUILD_STD).run()?;
    Ok(linker.built(TARGET))
}

//! Checks from a library's bytes that it can load on its platform.
//! Most of the libraries can't be run where they are built.

mod elf;
mod mach;
mod pe;
mod wasm;

use anyhow::{Result, ensure};

pub use elf::bionic_symbols;
pub use wasm::runtime_symbols as web_runtime_symbols;

use crate::addon::ENTRY_SYMBOL;
use crate::platform::{Platform, System};

/// Checks a library. Returns a short description, such as what it needs from its system.
pub fn check(platform: Platform, bytes: &[u8]) -> Result<String> {
    match platform.system {
        System::Android => elf::check_android(platform.cpu, bytes),
        System::Linux => elf::check_linux(platform.cpu, bytes),
        System::Ios | System::MacOs => mach::check(platform, bytes),
        System::Web { threads } => wasm::check(threads, bytes),
        System::Windows => pe::check(bytes),
    }
}

fn has_entry<'a>(mut exports: impl Iterator<Item = &'a str>) -> Result<()> {
    ensure!(exports.any(|name| name == ENTRY_SYMBOL), "it doesn't export {ENTRY_SYMBOL}");
    Ok(())
}

/// Fails with `complaint` and the names, if there are any.
fn none_of<'a>(complaint: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let names: Vec<&str> = names.collect();
    ensure!(names.is_empty(), "{complaint}: {}", names.join(", "));
    Ok(())
}

/// The lines of a list in `assets`, without its comments.
fn entries(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::PLATFORMS;

    #[test]
    fn no_platform_takes_a_text_file_or_another_program() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        for bytes in [&b""[..], b"version https://git-lfs.github.com/spec/v1\n", &program, &program[..200]] {
            assert!(PLATFORMS.into_iter().all(|platform| check(platform, bytes).is_err()));
        }
    }
}

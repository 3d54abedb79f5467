//! Checks ELF libraries, for Linux and Android.

use anyhow::{Context, Result, ensure};
use goblin::elf::header::{EM_AARCH64, EM_ARM, EM_X86_64, ET_DYN};
use goblin::elf::program_header::{PT_GNU_EH_FRAME, PT_LOAD};
use goblin::elf::sym::STB_WEAK;
use goblin::elf::{Elf, Sym};

use super::{entries, has_entry, none_of};
use crate::platform::Cpu;

/// The newest glibc version that the library may need: the one that Godot's own Linux builds need.
const NEWEST_GLIBC: [u32; 2] = [2, 28];
const GLIBC_PARTS: [&str; 5] = ["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "ld-linux"];

const BIONIC_PARTS: [&str; 4] = ["libc.so", "libm.so", "libdl.so", "liblog.so"];
const ANDROID_PAGE: u64 = 16 * 1024;

/// Each symbol that Android is known to have, as a pair of its library and its name.
pub fn bionic_symbols() -> impl Iterator<Item = (&'static str, &'static str)> {
    entries(include_str!("../../assets/android/bionic.txt")).filter_map(|line| line.split_once(' '))
}

pub fn check_linux(cpu: Cpu, bytes: &[u8]) -> Result<String> {
    let elf = open(cpu, bytes)?;
    let is_glibc = |name: &str| GLIBC_PARTS.iter().any(|part| name.starts_with(part));
    none_of("it needs more than glibc", elf.libraries.iter().copied().filter(|name| !is_glibc(name)))?;
    none_of("it imports what no library was known to have", unversioned_imports(&elf))?;
    let mut newest = Vec::new();
    for library in elf.verneed.iter().flat_map(|needs| needs.iter()) {
        for name in library.iter().filter_map(|version| elf.dynstrtab.get_at(version.vna_name)) {
            let version = name.strip_prefix("GLIBC_").and_then(parse_version);
            let version = version.filter(|version| version[..] <= NEWEST_GLIBC[..]);
            newest = newest.max(version.with_context(|| format!("it needs {name}, which old systems lack"))?);
        }
    }
    Ok(format!("needs glibc {}", newest.iter().map(u32::to_string).collect::<Vec<_>>().join(".")))
}

pub fn check_android(cpu: Cpu, bytes: &[u8]) -> Result<String> {
    let elf = open(cpu, bytes)?;
    none_of("it needs more than bionic", elf.libraries.iter().copied().filter(|name| !BIONIC_PARTS.contains(name)))?;
    // An import with a version was found in the NDK's own libraries.
    let is_known =
        |name: &str| bionic_symbols().any(|(library, known)| known == name && elf.libraries.contains(&library));
    none_of(
        "it imports what assets/android/bionic.txt doesn't list",
        unversioned_imports(&elf).filter(|name| !is_known(name)),
    )?;
    let is_32_bit = cpu == Cpu::Arm32;
    let mut segments = elf.program_headers.iter().filter(|header| header.p_type == PT_LOAD);
    ensure!(is_32_bit || segments.all(|segment| segment.p_align >= ANDROID_PAGE), "it isn't aligned to 16 KB pages");
    let unwinds = elf.program_headers.iter().any(|header| header.p_type == PT_GNU_EH_FRAME);
    ensure!(is_32_bit || unwinds, "it has no table for unwinding, so a panic would end the game");
    Ok(format!("needs {}", elf.libraries.join(", ")))
}

fn open(cpu: Cpu, bytes: &[u8]) -> Result<Elf<'_>> {
    let elf = Elf::parse(bytes).context("it is no ELF file")?;
    let machine = match cpu {
        Cpu::Arm32 => EM_ARM,
        Cpu::Arm64 => EM_AARCH64,
        _ => EM_X86_64,
    };
    ensure!(elf.header.e_type == ET_DYN && elf.header.e_machine == machine, "it is no shared library for {cpu:?}");
    let defined = elf.dynsyms.iter().filter(|symbol| !is_undefined(symbol));
    has_entry(defined.filter_map(|symbol| elf.dynstrtab.get_at(symbol.st_name)))?;
    Ok(elf)
}

fn is_undefined(symbol: &Sym) -> bool {
    symbol.st_shndx == 0 && symbol.st_name != 0
}

/// The imported symbols that have no version. Weak imports are left out, because they are allowed to be missing.
fn unversioned_imports<'a>(elf: &'a Elf) -> impl Iterator<Item = &'a str> {
    let has_version =
        |index| elf.versym.as_ref().and_then(|table| table.get_at(index)).is_some_and(|of| of.version() > 1);
    let symbols = elf.dynsyms.iter().enumerate();
    symbols
        .filter(move |(index, symbol)| is_undefined(symbol) && symbol.st_bind() != STB_WEAK && !has_version(*index))
        .filter_map(|(_, symbol)| elf.dynstrtab.get_at(symbol.st_name))
}

fn parse_version(text: &str) -> Option<Vec<u32>> {
    text.split('.').map(|part| part.parse().ok()).collect()
}

//! Checks Mach-O libraries, for macOS and iOS.

use anyhow::{Context, Result, bail, ensure};
use goblin::mach::constants::cputype::{CPU_TYPE_ARM64, CPU_TYPE_X86_64};
use goblin::mach::header::{MH_DYLIB, MH_NOUNDEFS, MH_TWOLEVEL};
use goblin::mach::load_command::{CommandVariant, LC_VERSION_MIN_IPHONEOS, LC_VERSION_MIN_MACOSX};
use goblin::mach::load_command::{PLATFORM_IOS, PLATFORM_MACOS};
use goblin::mach::{Mach, MachO};
use sha2::{Digest, Sha256};

use super::{has_entry, none_of};
use crate::platform::{Cpu, Platform, System};

pub fn check(platform: Platform, bytes: &[u8]) -> Result<String> {
    let slices = match Mach::parse(bytes).context("it is no Mach-O file")? {
        Mach::Binary(_) => vec![bytes],
        Mach::Fat(fat) => fat.arches()?.iter().map(|arch| arch.slice(bytes)).collect(),
    };
    let mut cpus = slices.into_iter().map(|slice| check_slice(platform, slice)).collect::<Result<Vec<_>>>()?;
    cpus.sort_unstable();
    let wanted: &[u32] = match platform.cpu {
        Cpu::Universal => &[CPU_TYPE_X86_64, CPU_TYPE_ARM64],
        Cpu::X86_64 => &[CPU_TYPE_X86_64],
        _ => &[CPU_TYPE_ARM64],
    };
    ensure!(cpus == wanted, "it isn't {:?}", platform.cpu);
    Ok("needs system libraries only, and its signature holds".into())
}

/// Checks the library for one processor, and returns its CPU type.
fn check_slice(platform: Platform, bytes: &[u8]) -> Result<u32> {
    let (file, system, own_path) = (MachO::parse(bytes, 0)?, platform.system, format!("@rpath/{}", platform.file));
    ensure!(system != System::Ios || file.name == Some(&own_path), "its install name isn't {own_path}");
    ensure!(file.header.filetype == MH_DYLIB, "it is no dynamic library");
    let resolved = MH_NOUNDEFS | MH_TWOLEVEL;
    ensure!(file.header.flags & resolved == resolved, "it imports what no library was known to have");
    has_entry(file.exports()?.iter().filter_map(|export| export.name.strip_prefix('_')))?;
    // The first entry is the library itself.
    let needed = file.libs.iter().skip(1).copied();
    none_of("it needs what the system doesn't come with", needed.filter(|path| !path.starts_with("/usr/lib/")))?;
    let (version_command, number) = match system {
        System::Ios => (LC_VERSION_MIN_IPHONEOS, PLATFORM_IOS),
        _ => (LC_VERSION_MIN_MACOSX, PLATFORM_MACOS),
    };
    let is_for_system = file.load_commands.iter().any(|load| match &load.command {
        CommandVariant::BuildVersion(version) => version.platform == number,
        other => other.cmd() == version_command,
    });
    ensure!(is_for_system, "it isn't for {system:?}");
    let signature = file.load_commands.iter().find_map(|load| match load.command {
        CommandVariant::CodeSignature(place) => Some(place.dataoff as usize),
        _ => None,
    });
    check_signature(bytes, signature.context("it isn't signed, and Apple's systems load nothing unsigned")?)?;
    Ok(file.header.cputype)
}

/// Checks that the signature at `start` holds the hash of each page before it. The signature's fields are big-endian.
fn check_signature(bytes: &[u8], start: usize) -> Result<()> {
    const CODE_DIRECTORY: usize = 0xFADE_0C02;
    const SHA_256: usize = 2;
    let field = |at: usize| -> Result<usize> {
        let four = bytes.get(at..).and_then(|rest| rest.first_chunk()).context("its signature is cut short")?;
        Ok(u32::from_be_bytes(*four) as usize)
    };
    for index in 0..field(start + 8)? {
        let blob = start + field(start + 16 + index * 8)?;
        // The four bytes at offset 36 are the hash's size and type, a platform, and the page size as a power of two.
        if field(blob)? != CODE_DIRECTORY || field(blob + 36)? >> 16 & 0xFF != SHA_256 {
            continue;
        }
        ensure!(field(blob + 32)? == start, "its signature doesn't cover the whole file");
        let hashes = bytes.get(blob + field(blob + 16)?..).unwrap_or_default().chunks(32);
        let pages = bytes[..start].chunks(1 << (field(blob + 36)? & 0x1F));
        let count = pages.len();
        let intact = pages.zip(hashes).filter(|(page, hash)| Sha256::digest(page)[..] == **hash).count();
        ensure!(intact == count, "it was changed after it was signed");
        return Ok(());
    }
    bail!("its signature has no SHA-256 hashes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_byte_breaks_the_signature() {
        let mut file = vec![7; 5000];
        let hashes: Vec<u8> = file.chunks(4096).flat_map(Sha256::digest).collect();
        let header = [0xFADE_0CC0_u32, 0, 1, 0, 20];
        let directory = [0xFADE_0C02_u32, 0, 0, 0, 40, 0, 0, 2, 5000, 0x2002_000C];
        file.extend(header.into_iter().chain(directory).flat_map(u32::to_be_bytes).chain(hashes));
        assert!(check_signature(&file, 5000).is_ok());
        assert!(check_signature(&file[..file.len() - 32], 5000).is_err());
        file[4999] = 8;
        assert!(check_signature(&file, 5000).is_err());
    }
}

//! Checks DLLs, for Windows.

use anyhow::{Context, Result, ensure};
use goblin::pe::PE;
use goblin::pe::header::COFF_MACHINE_X86_64;

use super::{has_entry, none_of};

/// The DLLs that every Windows 10 has. The runtimes of Visual C++ and MinGW are not among them.
const SYSTEM: [&str; 8] = [
    "advapi32.dll",
    "api-ms-win-core-",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
];

pub fn check(bytes: &[u8]) -> Result<String> {
    let pe = PE::parse(bytes).context("it is no Windows library")?;
    ensure!(pe.is_lib && pe.header.coff_header.machine == COFF_MACHINE_X86_64, "it is no DLL for x86-64");
    has_entry(pe.exports.iter().filter_map(|export| export.name))?;
    let is_system = |name: &str| SYSTEM.iter().any(|known| name.to_lowercase().starts_with(known));
    none_of("it needs what Windows doesn't come with", pe.libraries.iter().copied().filter(|name| !is_system(name)))?;
    Ok("needs system DLLs only".into())
}

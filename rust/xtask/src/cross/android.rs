//! Links for Android without the NDK, with stubs of the system's libraries and an unwinder from Rust's sources.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use super::{BUILD_STD, Linker, link_arguments, tools};
use crate::inspect;

const TARGET: &str = "aarch64-linux-android";

pub fn build(linker: &Linker) -> Result<PathBuf> {
    let support = linker.scratch("android")?;
    stand_ins(linker, &support)?;
    unwinder(linker, &support)?;
    let arguments = ["-zmax-page-size=16384", "--eh-frame-hdr", "--hash-style=both", "-soname", linker.platform.file];
    linker
        .cargo(&tools::cargo()?, TARGET, &[])?
        .args([BUILD_STD, "--", "-Clinker=rust-lld", "-Clinker-flavor=ld.lld", "-L"])
        .arg(&support)
        .args(link_arguments(arguments))
        .run()?;
    Ok(linker.built(TARGET))
}

/// Builds a stub of each bionic library, with the symbols it is known to hold.
/// The link then records which libraries are needed.
fn stand_ins(linker: &Linker, folder: &Path) -> Result<()> {
    let llvm = tools::llvm()?;
    for library in ["libc.so", "libm.so", "libdl.so", "liblog.so"] {
        let symbols = inspect::bionic_symbols().filter(|&(owner, _)| owner == library);
        let source: String = symbols.map(|(_, name)| format!(".globl {name}\n{name}:\n")).collect();
        cmd!(linker.shell, "{llvm}/clang --target={TARGET} -fuse-ld=lld -shared -nostdlib -Wl,-soname,{library}")
            .args(["-x", "assembler", "-", "-o"])
            .arg(folder.join(library))
            .stdin(source)
            .quiet()
            .run()?;
    }
    Ok(())
}

/// Builds libunwind, which panics need.
/// bionic's headers aren't packaged, so this uses musl's, which agree with them in all that libunwind uses.
fn unwinder(linker: &Linker, folder: &Path) -> Result<()> {
    let (llvm, headers) = (tools::llvm()?, tools::zig()?.join("lib/libc/include"));
    let source = tools::rust()?.join("lib/rustlib/src/rust/src/llvm-project/libunwind");
    let flags = "-c -O2 -fPIC -w -nostdlibinc -funwind-tables -fvisibility=hidden -fno-exceptions -fno-rtti \
        -fno-stack-protector -mno-outline-atomics -DNDEBUG -D_GNU_SOURCE -D_LIBUNWIND_IS_NATIVE_ONLY \
        -D_LIBUNWIND_HIDE_SYMBOLS -D__errno_location=__errno";
    let files = ["libunwind.cpp", "UnwindLevel1.c", "UnwindLevel1-gcc-ext.c"];
    let mut objects = Vec::new();
    for file in files.into_iter().chain(["UnwindRegistersSave.S", "UnwindRegistersRestore.S"]) {
        let object = folder.join(file).with_extension("o");
        let includes = ["aarch64-linux-musl", "generic-musl", "aarch64-linux-any", "any-linux-any"];
        cmd!(linker.shell, "{llvm}/clang --target={TARGET}24 -I{source}/include {source}/src/{file} -o {object}")
            .args(flags.split_whitespace())
            .args(includes.map(|name| format!("-idirafter{}", headers.join(name).display())))
            .quiet()
            .run()?;
        objects.push(object);
    }
    Ok(cmd!(linker.shell, "{llvm}/llvm-ar crs {folder}/libunwind.a {objects...}").quiet().run()?)
}

//! Links for the web: an emscripten side module that catches its own panics and hides its symbols.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use wasmparser::{Parser, Payload};
use xshell::cmd;

use super::{BUILD_STD, Linker, link_arguments, tools};
use crate::files;

const TARGET: &str = "wasm32-unknown-emscripten";

pub fn build(linker: &Linker, threads: bool) -> Result<PathBuf> {
    let mut flags = vec!["-Zdefault-visibility=hidden", "-Zlink-native-libraries=no"];
    flags.extend(threads.then_some("-Ctarget-feature=+atomics"));
    // Lazy function tables make the module smaller, but gdext can't share them among threads.
    let features = if threads { "threads" } else { "godot/experimental-wasm-nothreads,godot/lazy-function-tables" };
    let exceptions = exceptions(linker, threads)?;
    linker
        .cargo(&tools::cargo()?, TARGET, &flags)?
        .env("EM_BINARYEN_ROOT", tools::binaryen()?)
        .args([BUILD_STD, "--no-default-features", "--features", "godot/experimental-wasm", "--features", features])
        .arg("--")
        .args(link_arguments(["-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_impact_init", &exceptions.to_string_lossy()]))
        .args(link_arguments(threads.then_some("-pthread")))
        .run()?;
    let (mut module, renamed) = (fs::read(linker.built(TARGET))?, linker.scratch("web")?.join(linker.platform.file));
    rename_registry(&mut module)?;
    linker.shell.write_file(&renamed, module)?;
    Ok(renamed)
}

/// Renames gdext's exported class registry. Every extension exports it under the same name, and a game with two would
/// abort at its start. The new name is as long as the old, so nothing else in the module moves.
fn rename_registry(module: &mut [u8]) -> Result<()> {
    const PREFIX: &[u8] = b"impact_";
    let mut places = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::ExportSection(section) = payload? {
            for export in section {
                let name = export?.name;
                let place = name.as_ptr().addr() - module.as_ptr().addr();
                places.extend(name.contains("__GODOT_SHARD_REGISTRY").then_some(place));
            }
        }
    }
    places.into_iter().for_each(|place| module[place..][..PREFIX.len()].copy_from_slice(PREFIX));
    Ok(())
}

/// Compiles the exception support that panics need and that Godot's module lacks. Returns the object file.
fn exceptions(linker: &Linker, threads: bool) -> Result<PathBuf> {
    let (llvm, source) = (tools::llvm()?, files::asset("web/exceptions.c"));
    let object = linker.scratch("web")?.join(if threads { "exceptions.threads.o" } else { "exceptions.o" });
    cmd!(linker.shell, "{llvm}/clang --target={TARGET} -c -O2 -fPIC -fwasm-exceptions -fvisibility=hidden")
        .args(["-mexception-handling", "-o"])
        .args([&object, &source])
        .args(threads.then_some("-matomics"))
        .quiet()
        .run()?;
    Ok(object)
}

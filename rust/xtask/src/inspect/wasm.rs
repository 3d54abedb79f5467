//! Checks WebAssembly modules, for the web.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasmparser::{Parser, Payload, TypeRef};

use super::{entries, has_entry, none_of};

/// The limit on the download size of the module without threads, in bytes.
const MAX_GZIPPED: usize = 2_100_000;

/// The exports that emscripten's loader calls in each module. These names don't clash between modules.
const LOADER_HOOKS: [&str; 3] = ["__wasm_call_ctors", "__wasm_apply_data_relocs", "_emscripten_tls_init"];

/// The imports that emscripten's loader provides for each module.
const LOADER_IMPORTS: [&str; 5] =
    ["memory", "__indirect_function_table", "__stack_pointer", "__memory_base", "__table_base"];

/// Each symbol that the module may import from Godot's main module.
pub fn runtime_symbols(threads: bool) -> impl Iterator<Item = &'static str> {
    let symbols = entries(include_str!("../../assets/web/runtime.txt"));
    symbols.filter_map(move |line| line.strip_suffix(" threads").map_or(Some(line), |name| threads.then_some(name)))
}

pub fn check(threads: bool, bytes: &[u8]) -> Result<String> {
    let (mut imports, mut exports, mut is_side_module, mut shares_memory) = (Vec::new(), Vec::new(), false, false);
    for payload in Parser::new(0).parse_all(bytes) {
        match payload.context("it is no WebAssembly module")? {
            Payload::CustomSection(section) => is_side_module |= section.name() == "dylink.0",
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    let import = import?;
                    shares_memory |= matches!(import.ty, TypeRef::Memory(memory) if memory.shared);
                    imports.push(import.name);
                }
            }
            Payload::ExportSection(section) => {
                exports = section.into_iter().map(|export| Ok(export?.name)).collect::<Result<_>>()?;
            }
            _ => {}
        }
    }
    ensure!(is_side_module, "it is no side module");
    ensure!(shares_memory == threads, "it was built {} threads", if threads { "without" } else { "with" });
    has_entry(exports.iter().copied())?;
    // All modules share one namespace, so a symbol of Rust or gdext would clash with another extension's.
    let is_own = |name: &str| name.starts_with("impact_") || LOADER_HOOKS.contains(&name);
    none_of("it exports what another extension may too", exports.into_iter().filter(|name| !is_own(name)))?;
    let is_given = |name: &str| LOADER_IMPORTS.contains(&name) || runtime_symbols(threads).any(|known| known == name);
    none_of("it imports what assets/web/runtime.txt doesn't list", imports.into_iter().filter(|name| !is_given(name)))?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    let size = gzip.finish()?.len();
    ensure!(threads || size < MAX_GZIPPED, "it is {size} bytes gzipped, over the {MAX_GZIPPED} allowed");
    Ok(format!("{:.2} MB gzipped", size as f64 / 1e6))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A side module that imports and exports functions of these names.
    fn module(import: &str, exports: &[&str]) -> Vec<u8> {
        let text = |name: &str| [&[name.len() as u8], name.as_bytes()].concat();
        let section = |id: u8, body: Vec<u8>| [vec![id, body.len() as u8], body].concat();
        let listed: Vec<u8> = exports.iter().flat_map(|name| [text(name), vec![0, 0]].concat()).collect();
        [
            b"\0asm\x01\0\0\0".to_vec(),
            section(0, text("dylink.0")),
            section(2, [vec![1], text("env"), text(import), vec![0, 0]].concat()),
            section(7, [vec![exports.len() as u8], listed].concat()),
        ]
        .concat()
    }

    #[test]
    fn each_fault_is_named() {
        let fault = |threads, import, exports| check(threads, &module(import, exports)).unwrap_err().to_string();
        assert!(check(false, &module("malloc", &["impact_init"])).is_ok());
        assert!(fault(true, "malloc", &["impact_init"]).contains("without threads"));
        assert!(fault(false, "malloc", &["gdext_rust_init"]).contains("impact_init"));
        assert!(fault(false, "invoke_vi", &["impact_init"]).contains("invoke_vi"));
        assert!(fault(false, "malloc", &["impact_init", "REGISTRY"]).contains("REGISTRY"));
    }
}

//! Builds Godot for Windows, for the web and with C# from Debian's source, each once. Debian packages none of those.
//!
//! These are builds with few modules and no optimisation, so that they build in minutes.
//! They also test Impact on a template from which a game has removed modules.

pub mod dotnet;
mod source;

use std::path::{Path, PathBuf};
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::cross::tools;
use crate::{files, provision};

const OPTIONS: &str = "target=template_debug scu_build=yes scu_limit=64 optimize=none lto=none debug_symbols=no \
    builtin_certs=no builtin_pcre2_with_jit=no disable_path_overrides=no modules_enabled_by_default=no";

const MODULES: &str = "gdscript godot_physics_2d godot_physics_3d freetype text_server_fb regex webp svg";

/// Builds the Windows program, which runs a project that the Linux editor has imported.
pub fn windows() -> Result<PathBuf> {
    build("godot.windows.template_debug.x86_64.llvm.exe", || {
        mingw_clang()?;
        Ok("platform=windows arch=x86_64 use_mingw=yes use_llvm=yes vulkan=no d3d12=no accesskit=no sdl=no \
            windows_subsystem=console")
    })
}

/// Builds the web export template.
pub fn web(threads: bool) -> Result<PathBuf> {
    if threads {
        build("godot.web.template_debug.wasm32.dlink.zip", || Ok("platform=web dlink_enabled=yes threads=yes"))
    } else {
        let options = "platform=web dlink_enabled=yes threads=no";
        build("godot.web.template_debug.wasm32.nothreads.dlink.zip", || Ok(options))
    }
}

/// Builds the file `product` with SCons, unless it is cached.
/// `prepare` installs the tools that only this build needs, and returns its SCons options.
fn build(product: &str, prepare: impl FnOnce() -> Result<&'static str>) -> Result<PathBuf> {
    let home = provision::cached(product.trim_end_matches(".exe").trim_end_matches(".zip"), |home| {
        let (shell, source) = (files::shell()?, source::prepare()?);
        let (scons, options) = (provision::python("scons-4.10.1", &["scons==4.10.1"])?, prepare()?);
        shell.change_dir(&source);
        cmd!(shell, "{scons}/scons --silent")
            .arg(format!("--jobs={}", available_parallelism()?))
            .args(OPTIONS.split_whitespace().chain(options.split_whitespace()))
            .args(MODULES.split_whitespace().map(|name| format!("module_{name}_enabled=yes")))
            .env("PATH", tools::path(&[wrappers()], &[tools::llvm()?])?)
            .env("EM_BINARYEN_ROOT", tools::binaryen()?)
            .run()?;
        Ok(shell.copy_file(source.join("bin").join(product), shell.create_dir(home)?)?)
    })?;
    Ok(home.join(product))
}

fn wrappers() -> PathBuf {
    files::cache().join("engine-source/mingw")
}

/// Writes wrapper scripts with the MinGW names that Godot's build looks for.
/// They run LLVM with MinGW's headers, which is much faster than MinGW's own compiler.
fn mingw_clang() -> Result<()> {
    let (shell, gcc, llvm) = (files::shell()?, tools::mingw()?, tools::llvm()?);
    let libgcc = cmd!(shell, "{gcc} -print-libgcc-file-name").read()?;
    let own = Path::new(&libgcc).parent().context("MinGW has no libgcc")?.display();
    let headers =
        ["", "/x86_64-w64-mingw32", "/backward"].map(|part| format!("-stdlib++-isystem {own}/include/c++{part}"));
    let compile = format!(
        "--target=x86_64-w64-mingw32 --sysroot=/usr/x86_64-w64-mingw32 -femulated-tls -fuse-ld=lld -Qunused-arguments \
        -w -L{own} -B{own} {} \"$@\" -lpthread",
        headers.join(" ")
    );
    let as_given = "\"$@\"";
    let programs = [("clang", &*compile), ("clang++", &compile), ("llvm-ar", as_given), ("llvm-ranlib", as_given)];
    for (program, arguments) in programs {
        let path = wrappers().join(format!("x86_64-w64-mingw32-{}", program.trim_start_matches("llvm-")));
        shell.write_file(&path, format!("#!/bin/sh\nexec '{}' {arguments}\n", llvm.join(program).display()))?;
        cmd!(shell, "chmod +x {path}").quiet().run()?;
    }
    Ok(())
}

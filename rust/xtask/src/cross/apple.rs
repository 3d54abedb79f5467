//! Links for macOS and iOS against zig's list of libSystem's symbols. No Apple SDK is needed.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::{Linker, link_arguments, tools};
use crate::platform::System;

pub fn build(linker: &Linker) -> Result<PathBuf> {
    if linker.platform.system == System::Ios {
        return link(linker, "aarch64-apple-ios");
    }
    let slices = [link(linker, "x86_64-apple-darwin")?, link(linker, "aarch64-apple-darwin")?];
    let (llvm, universal) = (tools::llvm()?, linker.scratch("macos")?.join(linker.platform.file));
    cmd!(linker.shell, "{llvm}/llvm-lipo -create {slices...} -output {universal}").quiet().run()?;
    Ok(universal)
}

fn link(linker: &Linker, target: &str) -> Result<PathBuf> {
    let install_name = format!("@rpath/{}", linker.platform.file);
    linker
        .cargo(&tools::cargo()?, target, &[])?
        .env("SDKROOT", sdk(linker)?)
        // The oldest system versions that Godot 4.4 runs on.
        .env("MACOSX_DEPLOYMENT_TARGET", "10.13")
        .env("IPHONEOS_DEPLOYMENT_TARGET", "12.0")
        .args(["--", "-Clinker=rust-lld"])
        // An exporter may lengthen the install name, which needs room in the header.
        .args(link_arguments(["-adhoc_codesign", "-headerpad_max_install_names", "-install_name", &install_name]))
        .run()?;
    Ok(linker.built(target))
}

/// Writes a minimal SDK that holds only stubs of libSystem. Returns its folder.
fn sdk(linker: &Linker) -> Result<PathBuf> {
    let mut symbols = linker.shell.read_file(tools::zig()?.join("lib/libc/darwin/libSystem.tbd"))?;
    let is_ios = linker.platform.system == System::Ios;
    if is_ios {
        symbols = symbols.replace("arm64-macos", "arm64-ios");
    }
    let sdk = linker.scratch(if is_ios { "iPhoneOS.sdk" } else { "MacOSX.sdk" })?;
    for name in ["System", "c", "m"] {
        linker.shell.write_file(sdk.join(format!("usr/lib/lib{name}.tbd")), &symbols)?;
    }
    Ok(sdk)
}

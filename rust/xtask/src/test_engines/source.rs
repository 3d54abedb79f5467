//! Godot's source, with the third-party code that Debian strips from it put back.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::provision::debian::{self, Apt};
use crate::{files, provision};

/// The libraries come from a released Debian suite, whose versions don't change.
const LIBRARY_SUITE: &str = "bookworm";

/// A source package, the folder in it that Godot takes, and that folder's name in `thirdparty`.
const LIBRARIES: [(&str, &str, &str); 8] = [
    ("brotli", "c", "brotli"),
    ("freetype", "", "freetype"),
    ("libpng1.6", "", "libpng"),
    ("libwebp", "", "libwebp"),
    ("libzstd", "lib", "zstd"),
    ("mbedtls", "", "mbedtls"),
    ("pcre2", "", "pcre2"),
    ("zlib", "", "zlib"),
];

/// Each file that a library's own build would generate, and the ready-made copy that the library ships.
const GENERATED: [(&str, &str); 4] = [
    ("libpng/pnglibconf.h", "libpng/scripts/pnglibconf.h.prebuilt"),
    ("pcre2/src/config.h", "pcre2/src/config.h.generic"),
    ("pcre2/src/pcre2.h", "pcre2/src/pcre2.h.generic"),
    ("pcre2/src/pcre2_chartables.c", "pcre2/src/pcre2_chartables.c.dist"),
];

/// Files that Godot's build lists, but that only later versions of the libraries have or need. They are created empty.
const EMPTY: &str = "certs/ca-bundle.crt \
    brotli/common/shared_dictionary.c brotli/dec/prefix.c brotli/dec/static_init.c \
    libwebp/sharpyuv/sharpyuv_cpu.c libwebp/src/dsp/lossless_avx2.c libwebp/src/dsp/lossless_enc_avx2.c \
    libwebp/src/utils/palette.c pcre2/src/pcre2_chkdint.c pcre2/src/pcre2_compile_cgroup.c \
    pcre2/src/pcre2_compile_class.c pcre2/src/pcre2_match_next.c zstd/compress/zstd_preSplit.c";

/// Fetches and completes Godot's source, once. Returns the folder with the SConstruct.
pub fn prepare() -> Result<PathBuf> {
    let home = provision::cached("engine-source", |home| {
        let (shell, apt) = (files::shell()?, Apt::new(&[("deb-src", debian::TESTING), ("deb-src", LIBRARY_SUITE)])?);
        shell.create_dir(home)?;
        apt.source("godot", debian::TESTING, &home.join("godot"))?;
        let thirdparty = home.join("godot/thirdparty");
        for (package, part, name) in LIBRARIES {
            let unpacked = home.join(package);
            apt.source(package, LIBRARY_SUITE, &unpacked)?;
            cmd!(shell, "mv {unpacked}/{part} {thirdparty}/{name}").quiet().run()?;
        }
        complete(&shell, &thirdparty)
    })?;
    Ok(home.join("godot"))
}

/// Adds the files that Godot's build expects and that Debian's library sources lack.
fn complete(shell: &Shell, thirdparty: &Path) -> Result<()> {
    for (wanted, ready) in GENERATED {
        shell.copy_file(thirdparty.join(ready), thirdparty.join(wanted))?;
    }
    for file in EMPTY.split_whitespace() {
        shell.write_file(thirdparty.join(file), "")?;
    }
    // Later versions of `zstd.h` include `zstd_errors.h`, and Godot relies on that.
    let zstd = thirdparty.join("zstd/zstd.h");
    shell.write_file(&zstd, shell.read_file(&zstd)? + "#include \"zstd_errors.h\"\n")?;
    shell.copy_file(files::asset("engine/godot_core_mbedtls_config.h"), thirdparty.join("mbedtls/include"))?;
    Ok(shell.copy_file(files::asset("engine/godot_core_mbedtls_platform.c"), thirdparty.join("mbedtls/library"))?)
}

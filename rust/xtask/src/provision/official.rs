//! Godot's official builds: downloading one, and knowing one by its file name.

use std::env;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha512};
use tempfile::TempDir;
use xshell::cmd;
use zip::ZipArchive;

use crate::files;

const VERSION: &str = "4.6.3-stable";
const DOWNLOADS: &str = "https://github.com/godotengine/godot/releases/download";

/// The program inside a macOS application.
const IN_APP: &str = "Contents/MacOS/Godot";

struct Build<'a> {
    /// The end of the zip's name.
    zip: &'a str,
    /// The program's path in the zip. `{}` stands for the version.
    program: &'a str,
    /// From the release's `SHA512-SUMS.txt`.
    sha512: &'a str,
}

fn build_for(os: &str, arch: &str) -> Option<Build<'static>> {
    let (zip, program, sha512) = match (os, arch) {
        ("linux", "x86_64") => (
            "linux.x86_64",
            "Godot_v{}_linux.x86_64",
            "a035258da32b77f966a5376f9fa29c30a6adde826a85ba918e1605bd1fc9823e\
            ba7d85f1dd5e748956bd2ba72827c0025ffa11bb82aec91128c407a2e723c99c",
        ),
        ("linux", "aarch64") => (
            "linux.arm64",
            "Godot_v{}_linux.arm64",
            "447381de9ccc68aa02f37e279322289f7ddf88ce9b839ed88a97c73e01cdcda4\
            6e026897e5d88722e08491f71b3d74f72dfeb22ec7e3add6fd3e9bfbbdad6751",
        ),
        ("macos", _) => (
            "macos.universal",
            "Godot.app/Contents/MacOS/Godot",
            "0155bbc8dcf179edab4ef08e3dbbd4480d7434ab1990cb3fb25517d453b1b657\
            87c7fe6dfc8824b15ff25e1fdcec59e8584f765054106894fee00311868c3964",
        ),
        // Only the console program writes a log that can be read.
        ("windows", "x86_64") => (
            "win64.exe",
            "Godot_v{}_win64_console.exe",
            "d44ea7ef5bab754cacd49d581b6062836b2eea12a82e1d183aebfad9cd8c7db2\
            bd82513337bd657d6d2d5c04d46239c0570b029faf1343e81e8a2fa7b85dd83b",
        ),
        _ => return None,
    };
    Some(Build { zip, program, sha512 })
}

/// Downloads the editor for this computer, once. `$GODOT_DOWNLOADS` names a mirror.
pub fn editor() -> Result<PathBuf> {
    let build = build_for(OS, ARCH).with_context(|| format!("no build is known for {OS} on {ARCH}"))?;
    let server = env::var("GODOT_DOWNLOADS").unwrap_or(DOWNLOADS.into());
    let home = super::cached(&format!("godot-{VERSION}"), |home| download(&server, &build, home))?;
    Ok(home.join(build.program.replace("{}", VERSION)))
}

/// Fetches `build` from `server`, checks its hash, and unpacks it into `home`.
fn download(server: &str, build: &Build, home: &Path) -> Result<()> {
    let (shell, folder, curl) = (files::shell()?, TempDir::new()?, super::program("curl", "curl")?);
    let (url, zip) =
        (format!("{server}/{VERSION}/Godot_v{VERSION}_{}.zip", build.zip), folder.path().join("godot.zip"));
    let fetch = cmd!(shell, "{curl} --fail --location --silent --show-error --retry 3 --output {zip} {url}");
    fetch.quiet().run().with_context(|| format!("can't download {url}"))?;
    ensure!(sha512(&fs::read(&zip)?) == build.sha512, "{url} has the wrong hash, so it was not unpacked");
    Ok(ZipArchive::new(File::open(&zip)?)?.extract(home)?)
}

fn sha512(bytes: &[u8]) -> String {
    Sha512::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The programs in `folder` that have an official build's name. Later versions and console programs come first.
pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let program = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let is_program = [".exe", ".x86_64", ".arm64"].iter().any(|end| name.ends_with(end));
        let is_official =
            name.starts_with("Godot_v4") && is_program || name.starts_with("Godot") && name.ends_with(".app");
        is_official.then(|| inside_app(&path))
    };
    let mut found =
        Vec::from_iter(fs::read_dir(folder).into_iter().flatten().filter_map(|entry| program(entry.ok()?.path())));
    found.sort_by(|one, other| other.cmp(one));
    found
}

/// The program of a macOS application. Any other path stays as it is.
pub fn inside_app(path: &Path) -> PathBuf {
    if path.extension().is_some_and(|kind| kind == "app") { path.join(IN_APP) } else { path.into() }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Cursor, Write};
    use std::net::TcpListener;
    use std::thread;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// Serves `zip` as the download of one build, and nothing else. Returns the server's address.
    fn serve(name: &str, zip: Vec<u8>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let wanted = format!("GET /4.6.3-stable/Godot_v4.6.3-stable_{name}.zip ");
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let request: Vec<_> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                let (status, body) = if request[0].starts_with(&wanted) { (200, &zip[..]) } else { (404, &[][..]) };
                write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())
                    .unwrap();
                stream.write_all(body).unwrap();
            }
        });
        address
    }

    #[test]
    fn each_desktops_build_is_unpacked_only_if_its_hash_is_right() {
        for (os, arch) in [("linux", "x86_64"), ("linux", "aarch64"), ("macos", "aarch64"), ("windows", "x86_64")] {
            let (real, home) = (build_for(os, arch).unwrap(), TempDir::new().unwrap());
            let (program, mut zip) = (real.program.replace("{}", VERSION), ZipWriter::new(Cursor::new(Vec::new())));
            zip.start_file(&program, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
            let zip = zip.finish().unwrap().into_inner();
            let (hash, server) = (sha512(&zip), serve(real.zip, zip));
            let fault = |build| download(&server, &build, home.path()).unwrap_err().to_string();
            assert!(fault(Build { zip: "missing", ..real }).contains("can't download"));
            assert!(real.sha512.len() == 128 && fault(Build { ..real }).contains("wrong hash"));
            assert!(files::list(home.path()).is_empty());
            download(&server, &Build { sha512: &hash, ..real }, home.path()).unwrap();
            assert_eq!(programs_in(home.path()), [home.path().join(&program)]);
            assert!(cfg!(windows) || which::which(home.path().join(&program)).is_ok());
        }
    }

    #[test]
    fn the_latest_console_program_comes_first_and_a_zip_is_no_program() {
        let folder = TempDir::new().unwrap();
        let names =
            ["Godot_v4.5-stable_win64_console.exe", "Godot_v4.5-stable_win64.exe", "Godot_v4.4-stable_win64.exe"];
        for name in names.iter().chain(&["Godot_v4.5-stable_win64.exe.zip", "Godot_v3.6-stable_win64.exe"]) {
            File::create(folder.path().join(name)).unwrap();
        }
        assert_eq!(programs_in(folder.path()), names.map(|name| folder.path().join(name)));
    }
}

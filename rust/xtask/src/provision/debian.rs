//! Debian's packages: installed on the system, or fetched from another suite without touching it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xshell::{Shell, cmd};

use crate::files;

/// The suite that has Godot 4.
pub const TESTING: &str = "forky";

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// Whether this computer runs Debian itself. Ubuntu and others have apt too, but not Debian's mirrors and keys.
pub fn is_the_system() -> bool {
    std::fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// Installs packages of the system's own distribution. Their names are separated by spaces.
pub fn install(packages: &str) -> Result<()> {
    let shell = files::shell()?;
    let advice = format!("install {packages}, and try again");
    ensure!(which::which("apt-get").is_ok(), advice);
    // apt gives up where another apt is running, and tests run side by side.
    let _lock = super::lock("apt")?;
    let elevate = if cmd!(shell, "id -u").read()? == "0" { "env" } else { "sudo" };
    let apt = || cmd!(shell, "{elevate} DEBIAN_FRONTEND=noninteractive apt-get -qq -y").ignore_stdout();
    let install = apt().args(["install", "--no-install-recommends"]).args(packages.split_whitespace());
    apt().arg("update").run().and_then(|()| install.run()).context(advice)
}

/// A private apt, with its own package lists and nothing marked as installed.
pub struct Apt {
    shell: Shell,
    folder: TempDir,
    options: Vec<String>,
}

impl Apt {
    /// Each source is a kind, "deb" or "deb-src", and a suite.
    pub fn new(sources: &[(&str, &str)]) -> Result<Self> {
        let (shell, folder) = (files::shell()?, TempDir::new()?);
        let known = cmd!(shell, "apt-get indextargets --no-release-info --format '$(REPO_URI)'").read()?;
        let mirror = known.lines().find(|uri| uri.contains("debian") && !uri.contains("security"));
        let (mirror, home) = (mirror.context("apt knows no Debian mirror")?, folder.path());
        let line = |(kind, suite): &(&str, &str)| format!("{kind} [signed-by={KEYRING}] {mirror} {suite} main\n");
        shell.write_file(home.join("sources.list"), sources.iter().map(line).collect::<String>())?;
        shell.write_file(home.join("status"), "")?;
        shell.create_dir(home.join("lists/partial"))?;
        shell.create_dir(home.join("archives/partial"))?;
        let places = [
            ("Etc::sourcelist", "sources.list"),
            ("Etc::sourceparts", "lists/partial"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", ""),
        ];
        let mut options = places.map(|(key, place)| format!("-oDir::{key}={}", home.join(place).display())).to_vec();
        options.push(format!("-oAPT::Sandbox::User={}", cmd!(shell, "id -un").read()?));
        let apt = Self { shell, folder, options };
        apt.get().arg("update").run()?;
        Ok(apt)
    }

    fn get(&self) -> xshell::Cmd<'_> {
        cmd!(self.shell, "apt-get -qq").args(&self.options).quiet()
    }

    /// Downloads `packages` and all their dependencies. Returns the `.deb` files.
    pub fn download(&self, packages: &str) -> Result<Vec<PathBuf>> {
        let install = self.get().args(["install", "--download-only", "--no-install-recommends"]);
        install.args(packages.split_whitespace()).run()?;
        let mut found = self.shell.read_dir(self.folder.path().join("archives"))?;
        found.retain(|file| file.extension().is_some_and(|kind| kind == "deb"));
        Ok(found)
    }

    /// Unpacks a source package as the new folder `to`.
    pub fn source(&self, package: &str, suite: &str, to: &Path) -> Result<()> {
        let dpkg_source = super::program("dpkg-source", "dpkg-dev")?;
        let download = self.shell.create_dir(self.folder.path().join(package))?;
        let _inside = self.shell.push_dir(&download);
        let source = self.get().args(["source", "--download-only", "--only-source"]);
        source.arg(format!("{package}/{suite}")).ignore_stdout().run()?;
        let files = self.shell.read_dir(&download)?;
        let description = files.iter().find(|file| file.extension().is_some_and(|kind| kind == "dsc"));
        let description = description.with_context(|| format!("apt fetched no source of {package}"))?;
        // apt has checked the files against the signed index.
        Ok(cmd!(self.shell, "{dpkg_source} -q --no-check --no-copy --extract {description} {to}").quiet().run()?)
    }
}

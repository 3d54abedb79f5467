//! Runs Godot, and judges a run by its log: Godot exits with 0 after a script error.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, TempDir};
use wait_timeout::ChildExt;

use crate::{addon, files, provision};

const FAULTS: [&str; 6] = ["ERROR", "WARNING", "panic", "leaked", "handle_crash", "not supported yet"];

/// A virtual display has no V-Sync.
const HARMLESS: [&str; 1] = ["Could not set V-Sync"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Renderer {
    Headless,
    Compatibility,
    ForwardPlus,
}

/// A process that ends when this is dropped.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Engine {
    program: PathBuf,
    /// Stands in for the user's folders, so that no run reads or changes real settings.
    pub home: TempDir,
    virtual_display: OnceCell<(String, Process)>,
}

impl Engine {
    pub fn new() -> Result<Self> {
        Ok(Self { program: provision::godot()?, home: TempDir::new()?, virtual_display: OnceCell::new() })
    }

    /// Builds the addon, and readies one of the repository's Godot projects.
    pub fn with_project(name: &str) -> Result<(Self, PathBuf)> {
        let engine = Self::new()?;
        addon::build(None)?;
        let project = engine.ready(name)?;
        Ok((engine, project))
    }

    pub fn ready(&self, name: &str) -> Result<PathBuf> {
        let project = files::root().join(name);
        addon::copy_into(&project)?;
        self.import(&project).map(|()| project)
    }

    pub fn import(&self, project: &Path) -> Result<()> {
        self.run(project, Renderer::Headless)?.args(["--import"]).finish("").map(drop)
    }

    /// Runs `project` for a person, until they close it.
    pub fn open(&self, project: &Path, arguments: &[String]) -> Result<()> {
        let mut command = self.command(&self.program, true)?;
        if self.virtual_display.get().is_some() {
            eprintln!("There is no display, so the demo runs on a virtual one. End it with Ctrl+C.");
            command.args(["--audio-driver", "Dummy"]);
        }
        let status = command.arg("--path").arg(project).args(arguments).status()?;
        ensure!(status.success(), "Godot ended with {status}");
        Ok(())
    }

    pub fn run(&self, project: &Path, renderer: Renderer) -> Result<Run> {
        let mut run = self.run_program(&self.program, renderer)?;
        run.command.arg("--path").arg(project);
        Ok(run)
    }

    pub fn run_program(&self, program: &Path, renderer: Renderer) -> Result<Run> {
        let mut command = self.command(program, renderer != Renderer::Headless)?;
        for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"] {
            command.env(name, self.home.path());
        }
        command.envs(cfg!(target_os = "macos").then_some(("HOME", self.home.path())));
        command.args(["--audio-driver", "Dummy"]).args(match renderer {
            Renderer::Headless => ["--headless", "--no-header"],
            Renderer::Compatibility => ["--rendering-method", "gl_compatibility"],
            Renderer::ForwardPlus => ["--rendering-method", "forward_plus"],
        });
        Ok(Run { command, log: NamedTempFile::new()?, limit: Duration::from_secs(900), expected: &[] })
    }

    fn command(&self, program: &Path, needs_display: bool) -> Result<Command> {
        let mut command = Command::new(program);
        command.envs(provision::environment(&self.program));
        let has_display =
            ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var(name).is_ok_and(|at| !at.is_empty()));
        if needs_display && cfg!(target_os = "linux") && !has_display {
            if self.virtual_display.get().is_none() {
                let _ = self.virtual_display.set(start_xvfb()?);
            }
            command.envs(self.virtual_display.get().map(|(name, _)| ("DISPLAY", name)));
        }
        Ok(command)
    }
}

fn start_xvfb() -> Result<(String, Process)> {
    let mut command = Command::new(provision::xvfb()?);
    command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1920x1080x24".split(' '));
    let mut server = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let number = server.0.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    Ok((format!(":{}", number.context("Xvfb did not start")??), server))
}

pub struct Run {
    command: Command,
    log: NamedTempFile,
    pub limit: Duration,
    /// Faults that this run is meant to log.
    expected: &'static [&'static str],
}

impl Run {
    pub fn args(&mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Self {
        self.command.args(arguments);
        self
    }

    pub fn expect(&mut self, faults: &'static [&'static str]) -> &mut Self {
        self.expected = faults;
        self
    }

    pub fn start(&mut self) -> Result<Process> {
        let log = self.log.as_file();
        Ok(Process(self.command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn()?))
    }

    pub fn log(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.log.path())?).into())
    }

    /// Returns the log of a run that ends in time, logs no fault and prints `closing`.
    pub fn finish(&mut self, closing: &str) -> Result<String> {
        let status = self.start()?.0.wait_timeout(self.limit)?;
        let log = self.log()?;
        let is_expected = |line: &str| HARMLESS.iter().chain(self.expected).any(|text| line.contains(text));
        let fault = log.lines().find(|line| FAULTS.iter().any(|text| line.contains(text)) && !is_expected(line));
        let cause = match (status, fault) {
            (None, _) => format!("Godot did not end within {:?}", self.limit),
            (_, Some(line)) => format!("Godot logged: {line}"),
            (Some(status), _) if !status.success() => format!("Godot ended with {status}"),
            _ if !log.contains(closing) => format!("Godot never printed \"{closing}\""),
            _ => return Ok(log),
        };
        // An expected message is left out with its indented backtrace.
        let mut shown = true;
        for line in log.lines() {
            shown = if line.starts_with(' ') { shown } else { !is_expected(line) };
            if shown {
                eprintln!("{line}");
            }
        }
        bail!(cause)
    }
}

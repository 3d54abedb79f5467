//! Runs Godot on a project, isolated from the user's own settings.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;

use crate::run::{Process, Run};
use crate::wine::Wine;
use crate::{addon, files, package, provision};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Renderer {
    #[value(skip)]
    Headless,
    Compatibility,
    /// Compatibility on OpenGL ES, without the filtering of float textures that many phones lack.
    Gles,
    Mobile,
    ForwardPlus,
}

/// Where the addon comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Build {
    Debug,
    /// The build that ships, with link-time optimization.
    Release,
    Zip(PathBuf),
}

pub struct Engine {
    program: PathBuf,
    pub build: Build,
    /// The addon folder that is copied into projects.
    pub addon: PathBuf,
    /// If set, games run under Wine. `program` still imports the projects.
    pub wine: Option<Wine>,
    /// Stands in for the user's folders, so that no run reads or changes real settings.
    pub home: TempDir,
    virtual_display: OnceLock<(String, Process)>,
}

impl Engine {
    /// Builds or unpacks the addon, and meanwhile finds or fetches Godot.
    pub fn new(build: Build) -> Result<Self> {
        let (program, home) = (thread::spawn(provision::godot::editor), TempDir::new()?);
        let addon = match &build {
            Build::Debug => addon::build_debug(),
            Build::Release => addon::build(None).map(|()| addon::folder()),
            Build::Zip(zip) => package::unpack(zip, &home.path().join("zip")),
        };
        let program = program.join().map_err(|_| anyhow!("the search for Godot panicked"))??;
        Ok(Self { program, build, addon: addon?, wine: None, home, virtual_display: OnceLock::new() })
    }

    /// Returns the same Godot and addon with their own home folder and display, so that both can run at the same time.
    pub fn fork(&self) -> Result<Self> {
        let (program, build, addon) = (self.program.clone(), self.build.clone(), self.addon.clone());
        Ok(Self { program, build, addon, wine: None, home: TempDir::new()?, virtual_display: OnceLock::new() })
    }

    /// Makes a debug build, and readies one of the repository's Godot projects.
    pub fn with_project(name: &str) -> Result<(Self, PathBuf)> {
        let engine = Self::new(Build::Debug)?;
        let project = engine.ready(name)?;
        Ok((engine, project))
    }

    /// Copies the addon into the repository's project `name`, and imports that project. Returns its folder.
    pub fn ready(&self, name: &str) -> Result<PathBuf> {
        let project = files::root().join(name);
        addon::copy(&self.addon, &project)?;
        self.import(&project).map(|()| project)
    }

    pub fn import(&self, project: &Path) -> Result<()> {
        let mut run = self.run_program(&self.program, Renderer::Headless)?;
        run.args(["--import", "--path"]).args([project]).finish("").map(drop)
    }

    /// Exports `project` as `game`. `mode` is "debug" or "release", and `options` are lines of an export preset.
    pub fn export(&self, project: &Path, platform: &str, mode: &str, options: &str, game: &Path) -> Result<()> {
        let preset = format!(
            "[preset.0]\nname=\"Test\"\nplatform=\"{platform}\"\nrunnable=true\nexport_filter=\"all_resources\"\n\
            include_filter=\"*.txt\"\nexclude_filter=\"\"\n[preset.0.options]\n{options}\n"
        );
        files::replace(&project.join("export_presets.cfg"), preset.as_bytes())?;
        files::shell()?.create_dir(game.with_file_name(""))?;
        let mut run = self.run(project, Renderer::Headless)?;
        run.args([&format!("--export-{mode}"), "Test"]).args([game]).finish("").map(drop)
    }

    /// Runs `project` interactively, until the user closes it.
    pub fn open(&self, project: &Path, arguments: &[String]) -> Result<()> {
        let mut command = Command::new(&self.program);
        self.prepare(&mut command, true)?;
        if self.virtual_display.get().is_some() {
            eprintln!("There is no display, so the demo runs on a virtual one. End it with Ctrl+C.");
            command.args(["--audio-driver", "Dummy"]);
        }
        let status = command.arg("--path").arg(project).args(arguments).status()?;
        ensure!(status.success(), "Godot ended with {status}");
        Ok(())
    }

    pub fn run(&self, project: &Path, renderer: Renderer) -> Result<Run> {
        let command = self.wine.as_ref().map_or_else(|| Ok(Command::new(&self.program)), Wine::godot)?;
        let mut run = self.run_command(command, renderer)?;
        run.args(["--path"]).args([project]);
        Ok(run)
    }

    pub fn run_program(&self, program: &Path, renderer: Renderer) -> Result<Run> {
        self.run_command(Command::new(program), renderer)
    }

    pub fn run_command(&self, mut command: Command, renderer: Renderer) -> Result<Run> {
        self.prepare(&mut command, renderer != Renderer::Headless)?;
        for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"] {
            command.env(name, self.home.path());
        }
        command.envs(cfg!(target_os = "macos").then_some(("HOME", self.home.path())));
        command
            .envs((renderer == Renderer::Gles).then_some(("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear")));
        let arguments = match renderer {
            Renderer::Headless => "--headless --no-header",
            Renderer::Compatibility => "--rendering-method gl_compatibility",
            Renderer::Gles => "--rendering-method gl_compatibility --rendering-driver opengl3_es",
            Renderer::Mobile => "--rendering-method mobile",
            Renderer::ForwardPlus => "--rendering-method forward_plus",
        };
        command.args(["--audio-driver", "Dummy"]).args(arguments.split(' '));
        // gdext would log a backtrace after each panic that a test asks for.
        command.env("RUST_BACKTRACE", "0");
        Run::new(command)
    }

    /// Sets the environment of `command`. Starts a virtual display if one is needed and there is no real one.
    fn prepare(&self, command: &mut Command, needs_display: bool) -> Result<()> {
        command.envs(provision::godot::environment(&self.program));
        let has_display =
            ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var(name).is_ok_and(|at| !at.is_empty()));
        if needs_display && cfg!(target_os = "linux") && !has_display {
            if self.virtual_display.get().is_none() {
                let _ = self.virtual_display.set(start_xvfb()?);
            }
            command.envs(self.virtual_display.get().map(|(name, _)| ("DISPLAY", name)));
        }
        Ok(())
    }
}

fn start_xvfb() -> Result<(String, Process)> {
    let mut command = Command::new(provision::program("Xvfb", "xvfb")?);
    command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1920x1080x24".split(' '));
    let mut server = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let number = server.0.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    Ok((format!(":{}", number.context("Xvfb did not start")??), server))
}

//! A Godot with C#, and a C# compiler.
//!
//! The assemblies are compiled by calling the compiler itself, because Godot's project files need NuGet packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xshell::cmd;

use super::source;
use crate::{files, provision};

const PROGRAM: &str = "godot.linuxbsd.editor.x86_64.llvm.mono";

/// Only an editor can write the sources of the C# API. This one has no window, sound or input. The compiler is from
/// conda-forge, whose `iconv.h` needs its own library.
const OPTIONS: &str = "target=editor module_mono_enabled=yes platform=linuxbsd use_llvm=yes linker=lld \
    use_static_cpp=no warnings=no linkflags=-liconv x11=no wayland=no vulkan=no opengl3=no alsa=no pulseaudio=no \
    dbus=no speechd=no fontconfig=no udev=no sdl=no accesskit=no";

/// Where the engine looks for its assemblies, beside its program.
const API: &str = "GodotSharp/Api/Debug";

const RUNTIME_CONFIG: &str =
    r#"{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}"#;

/// A source file that Godot's own build would generate.
const DOCS_URL: &str =
    r#"namespace Godot.SourceGenerators { partial class Common { public const string VersionDocsUrl = ""; } }"#;

/// This analyser needs a package that the SDK lacks. It only offers fixes in an IDE.
const LEFT_OUT: &str = "ClassPartialModifierAnalyzer.cs";

pub struct DotNet {
    /// The SDK's folder.
    root: PathBuf,
    /// The folder with the engine and its assemblies.
    home: PathBuf,
}

impl DotNet {
    /// Builds the engine and its assemblies, unless they are cached.
    pub fn new() -> Result<Self> {
        let root = provision::conda("dotnet-sdk-8", &["dotnet-sdk=8"])?.join("lib/dotnet");
        let program = super::build(PROGRAM, || Ok(OPTIONS))?;
        let home = provision::cached("godot-dotnet", |home| {
            let shell = files::shell()?;
            shell.copy_file(&program, shell.create_dir(home)?)?;
            Self { root: root.clone(), home: home.into() }.build_api()
        })?;
        Ok(Self { root, home })
    }

    /// The command that starts the engine.
    pub fn godot(&self) -> Command {
        let mut command = Command::new(self.home.join(PROGRAM));
        command.env("DOTNET_ROOT", &self.root).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        command
    }

    /// Compiles every C# file in `project`, as Godot's SDK does. `options` go to the compiler.
    pub fn build_game(&self, project: &Path, options: &[&str]) -> Result<()> {
        let config = self.home.join("game.globalconfig");
        fs::write(&config, format!("is_global = true\nbuild_property.GodotProjectDir = {}/\n", project.display()))?;
        let mut arguments = vec![
            argument("r", &self.home.join(API).join("GodotSharp.dll")),
            argument("analyzer", &self.home.join("Generators.dll")),
            argument("analyzerconfig", &config),
        ];
        arguments.extend(options.iter().map(ToString::to_string));
        self.compile(project, &project.join(".godot/mono/temp/bin/Debug/Game.dll"), &arguments)
    }

    fn build_api(&self) -> Result<()> {
        let (shell, mono, api) = (files::shell()?, self.home.join("mono"), self.home.join(API));
        files::mirror(&source::prepare()?.join("modules/mono"), &mono)?;
        let (program, glue) = (self.home.join(PROGRAM), mono.join("glue"));
        let generate = cmd!(shell, "{program} --headless --generate-mono-glue {glue}");
        generate.env("HOME", &self.home).quiet().ignore_stdout().ignore_stderr().run()?;
        let generators = mono.join("editor/Godot.NET.Sdk/Godot.SourceGenerators");
        shell.write_file(generators.join("DocsUrl.cs"), DOCS_URL)?;
        shell.remove_path(generators.join(LEFT_OUT))?;
        let roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
        let compiler = self.compiler()?;
        let roslyn = roslyn.map(|name| argument("r", &compiler.with_file_name(name)));
        let (projects, internal) = (glue.join("GodotSharp"), self.home.join("Internal.dll"));
        self.compile(&generators, &self.home.join("Generators.dll"), &roslyn)?;
        self.compile(&projects.join("Godot.SourceGenerators.Internal"), &internal, &roslyn)?;
        let sharp = api.join("GodotSharp.dll");
        self.compile(
            &projects.join("GodotSharp"),
            &sharp,
            &[argument("analyzer", &internal), "-define:GODOT;DEBUG".into()],
        )?;
        self.compile(&projects.join("GodotPlugins"), &api.join("GodotPlugins.dll"), &[argument("r", &sharp)])?;
        Ok(shell.write_file(api.join("GodotPlugins.runtimeconfig.json"), RUNTIME_CONFIG)?)
    }

    /// Compiles the C# files in and below `folder` into `library`. Warnings are off, unless `arguments` turn them on.
    fn compile(&self, folder: &Path, library: &Path, arguments: &[String]) -> Result<()> {
        let shell = files::shell()?;
        shell.create_dir(library.with_file_name(""))?;
        let framework = only_folder_in(&self.root.join("packs/Microsoft.NETCore.App.Ref"))?.join("ref/net8.0");
        let references =
            files::list(&framework).into_iter().filter(|file| file.extension().is_some_and(|kind| kind == "dll"));
        let (root, compiler) = (&self.root, self.compiler()?);
        let compile = cmd!(shell, "{root}/dotnet {compiler} -nologo -target:library -unsafe -warn:0 {arguments...}");
        Ok(compile
            .args([argument("out", library), argument("recurse", &folder.join("*.cs"))])
            .args(references.map(|file| argument("r", &framework.join(file))))
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .quiet()
            .run()?)
    }

    fn compiler(&self) -> Result<PathBuf> {
        Ok(only_folder_in(&self.root.join("sdk"))?.join("Roslyn/bincore/csc.dll"))
    }
}

fn argument(name: &str, path: &Path) -> String {
    format!("-{name}:{}", path.display())
}

/// The SDK keeps each of its parts in a folder that is named by its version.
fn only_folder_in(parent: &Path) -> Result<PathBuf> {
    files::shell()?.read_dir(parent)?.pop().with_context(|| format!("{} is empty", parent.display()))
}

//! The typed C# class, compiled against GodotSharp and run in a Godot with C#.

use std::fs;

use anyhow::{Context, Result};

use crate::engine::{Engine, Renderer};
use crate::test_engines::dotnet::DotNet;
use crate::{addon, files};

/// The strictest settings that a game may have, with the oldest language version of Godot 4.
const STRICT: [&str; 4] = ["-warn:9999", "-warnaserror", "-langversion:10", "-nullable:enable"];

/// A game may have a class of its own with the addon's name.
const OWN_IMPACT: &str = "public partial class Impact : Godot.Node3D { long Hit() => ImpactAddon.Impact.Shake(); }";

pub fn run(engine: &Engine) -> Result<String> {
    let (dotnet, project) = (DotNet::new()?, engine.home.path().join("csharp"));
    addon::copy(&engine.addon, &project)?;
    let manual = fs::read_to_string(files::root().join("docs/csharp.md"))?;
    let sample = manual.split("```").find_map(|block| block.strip_prefix("csharp"));
    files::replace(&project.join("Sample.cs"), sample.context("docs/csharp.md has no sample")?.as_bytes())?;
    dotnet.build_game(&project, &STRICT)?;
    fs::remove_file(project.join("Sample.cs"))?;
    files::replace(&project.join("Impact.cs"), OWN_IMPACT.as_bytes())?;
    dotnet.build_game(&project, &STRICT)?;
    files::mirror(&files::root().join("tests/games/csharp"), &project)?;
    addon::copy(&engine.addon, &project)?;
    engine.import(&project)?;
    dotnet.build_game(&project, &[])?;
    let mut run = engine.run_command(dotnet.godot(), Renderer::Headless)?;
    run.args(["--fixed-fps", "60", "-s", "start.gd", "--path"]).args([&project]).finish("CSHARP DONE")
}

//! Uses Impact as a newcomer does, in projects outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::jobs::{Job, PASSED};
use super::suites;
use crate::engine::{Build, Engine, Renderer};
use crate::run::Run;
use crate::{addon, files, install, package, provision};

/// Debian's release template can't disconnect the engine's own signals when a Container or a BoneAttachment3D is freed.
const TEMPLATE_FAULTS: [&str; 3] = [
    "Signal: 'skeleton_updated', callable: ''",
    "Signal: 'size_flags_changed', callable: ''",
    "Signal: 'visibility_changed', callable: ''",
];

pub fn jobs() -> Vec<Job> {
    vec![
        Job::new("export", exported),
        Job::new("broken libraries", broken_libraries),
        Job::single("install", installed),
    ]
}

/// A copy of `tests/games/newcomer`: a game that doesn't have Impact yet.
fn new_game(engine: &Engine, name: &str) -> Result<PathBuf> {
    let project = engine.home.path().join(name);
    files::mirror(&files::root().join("tests/games/newcomer"), &project)?;
    Ok(project)
}

/// Runs one step of the newcomer's own editor plugin, which acts as a user would.
fn edit(engine: &Engine, project: &Path, step: &str) -> Result<String> {
    let mut run = engine.run(project, Renderer::Compatibility)?;
    run.args(["--editor", "--", step]).finish("EDITOR DONE")
}

fn play(engine: &Engine, project: &Path) -> Result<String> {
    engine.run(project, Renderer::Compatibility)?.args(["--fixed-fps", "60", "-s", "hit.gd"]).finish("HIT LANDED")
}

pub fn editor(engine: &Engine) -> Result<String> {
    let project = new_game(engine, "edited")?;
    addon::copy(&engine.addon, &project)?;
    let log = edit(engine, &project, "enable")? + &edit(engine, &project, "tune")?;
    ensure!(play(engine, &project)?.contains("res://impact_recipes/heavy_hit.tres"), "the copy was not played");
    let of_tools = tools(engine, &project, &["arrange", "debug"], &suites::pictures("editor")?)?;
    Ok(log + &of_tools + &edit(engine, &project, "reopen")?)
}

pub fn library(engine: &Engine) -> Result<String> {
    let (project, log) = unzipped(engine, "picked")?;
    add_rival_classes(&project)?;
    Ok(log + &tools(engine, &project, &["pick", "mend"], &suites::pictures("editor")?)?)
}

/// Runs steps that use the panel and the debugger's tab. The steps save pictures in `folder`.
fn tools(engine: &Engine, project: &Path, steps: &[&str], folder: &Path) -> Result<String> {
    let use_tool = |&step: &&str| {
        let mut run = engine.run(project, Renderer::Compatibility)?;
        run.args(["--editor", "--resolution", "1600x900", "--", step]).args([folder]);
        run.finish("EDITOR DONE")
    };
    steps.iter().map(use_tool).collect()
}

pub fn picture_the_editor(engine: &Engine, folder: &Path) -> Result<()> {
    let project = new_game(engine, "pictured")?;
    addon::copy(&engine.addon, &project)?;
    edit(engine, &project, "enable")
        .and_then(|_| tools(engine, &project, &["pick", "arrange", "debug"], folder))
        .map(drop)
}

/// A new game with the addon from the zip, and the log of enabling the plugin there.
fn unzipped(engine: &Engine, name: &str) -> Result<(PathBuf, String)> {
    let (project, mut zip) = (new_game(engine, name)?, engine.home.path().join("impact.zip"));
    match &engine.build {
        Build::Zip(given) => zip.clone_from(given),
        _ => package::write(&engine.addon, &zip)?,
    }
    package::unpack(&zip, &project)?;
    edit(engine, &project, "enable").map(|log| (project, log))
}

/// What most users do: unzip, enable the plugin, and play a hit.
pub fn from_zip(engine: &Engine) -> Result<String> {
    let (project, log) = unzipped(engine, "unzipped")?;
    play(engine, &project).map(|_| log + PASSED)
}

/// Breaks the addon's library in several ways. For each, the plugin must print its explanation exactly once.
fn broken_libraries(engine: &Engine) -> Result<String> {
    let project = &unzipped(engine, "broken")?.0;
    play(engine, project)?;
    let addon = project.join("addons/impact");
    let explains = |cause: &str| -> Result<()> {
        let mut run = engine.run(project, Renderer::Headless)?;
        let log = run.args(["--import"]).expect(&["ERROR", "WARNING"]).finish(cause)?;
        ensure!(log.matches(cause).count() == 1, "\"{cause}\" was said more than once");
        Ok(())
    };
    let config = addon.join("plugin.cfg");
    fs::write(&config, fs::read_to_string(&config)?.replace(env!("CARGO_PKG_VERSION"), "9.0.0"))?;
    explains("and its scripts 9.0.0")?;
    let other_processor = [&b"\x7fELF"[..], &[0; 14], &[243, 0], &[0; 44]].concat();
    let contents = [
        (&other_processor[..], "is no library for"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ];
    for (bytes, cause) in contents {
        addon::platforms(&addon)
            .try_for_each(|platform| files::replace(&addon.join("bin").join(platform.file), bytes))?;
        explains(cause)?;
    }
    fs::remove_dir_all(addon.join("bin"))?;
    explains("Version control or a virus scanner")?;
    Ok(PASSED.repeat(contents.len() + 2))
}

fn installed(engine: &Engine) -> Result<()> {
    let project = new_game(engine, "installed")?;
    ensure!(install::run(&project.join("addons")).is_err(), "a folder that is no project was accepted");
    install::run(&project)?;
    let (recipe, stale) = (project.join("impact_recipes/mine.tres"), project.join("addons/impact/old.gd"));
    files::replace(&recipe, &fs::read(addon::folder().join("recipes/land.tres"))?)?;
    fs::write(&stale, "")?;
    let before = fs::read(project.join("project.godot"))?;
    install::run(&project)?;
    ensure!(recipe.exists() && !stale.exists() && before == fs::read(project.join("project.godot"))?, "a bad upgrade");
    engine.import(&project)?;
    play(engine, &project).map(drop)
}

fn exported(engine: &Engine) -> Result<String> {
    let template = match std::env::var_os("GODOT_TEMPLATE") {
        Some(given) => given.into(),
        None => provision::godot::private_program("godot-template-release")
            .context("set $GODOT_TEMPLATE to a release template")?,
    };
    let (project, game) = (engine.home.path().join("to_export"), engine.home.path().join("export/demo.x86_64"));
    files::mirror(&files::root().join("demo"), &project)?;
    engine.export(&project, "Linux", "release", &format!("custom_template/release={template:?}"), &game)?;
    fs::remove_dir_all(project)?;
    let log = tour(engine.run_program(&game, Renderer::Compatibility)?.expect(&TEMPLATE_FAULTS))?;
    let mut again = engine.run_program(&game, Renderer::Headless)?;
    again.expect(&TEMPLATE_FAULTS).args(["--", "recall"]).finish("SETTING RECALLED")?;
    Ok(log + PASSED)
}

pub fn demo(engine: &Engine) -> Result<String> {
    tour(&mut engine.run(&files::root().join("demo"), Renderer::Compatibility)?)
}

/// Plays every scene of the demo by script.
fn tour(run: &mut Run) -> Result<String> {
    run.args(["--fixed-fps", "60", "--", "tour"]).finish("TOUR DONE")
}

/// Gives the game a class of its own for each plain name that the addon's scripts declare, such as `Files`.
fn add_rival_classes(project: &Path) -> Result<()> {
    let addon = project.join("addons/impact");
    for file in files::list(&addon).iter().filter(|file| file.extension().is_some_and(|kind| kind == "gd")) {
        for line in fs::read_to_string(addon.join(file))?.lines() {
            let declared = line.strip_prefix("const ").filter(|_| line.contains("preload("));
            let name = declared.or(line.strip_prefix("class ")).and_then(|rest| rest.split([' ', ':']).next());
            if let Some(name) = name.filter(|name| !name.starts_with("Impact")) {
                let path = project.join("rivals").join(name).with_extension("gd");
                files::replace(&path, format!("class_name {name}\nextends Node\n").as_bytes())?;
            }
        }
    }
    Ok(())
}

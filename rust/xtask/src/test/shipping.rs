//! Uses Impact as a newcomer does, in projects outside the checkout.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::engine::{Engine, Renderer, Run};
use crate::{addon, files, install, package, provision};

/// Debian's release template logs these whenever a Container is freed, also in a project without Impact.
const TEMPLATE_FAULTS: [&str; 2] =
    ["Signal: 'size_flags_changed', callable: ''", "Signal: 'visibility_changed', callable: ''"];

pub fn run(engine: &Engine) -> Result<usize> {
    let results = [
        from_zip(engine).context("the zip"),
        installed(engine).context("install"),
        exported(engine).context("the exported demo"),
    ];
    results.into_iter().sum()
}

/// A copy of `tests/games/newcomer`: a game that doesn't have Impact yet.
fn new_game(engine: &Engine, name: &str) -> Result<PathBuf> {
    let project = engine.home.path().join(name);
    files::mirror(&files::root().join("tests/games/newcomer"), &project)?;
    Ok(project)
}

/// Runs one step of the newcomer's own editor plugin, which acts as a user would.
fn edit(engine: &Engine, project: &Path, step: &str) -> Result<usize> {
    let mut run = engine.run(project, Renderer::Compatibility)?;
    Ok(super::count(&run.args(["--editor", "--", step]).finish("EDITOR DONE")?))
}

fn play(engine: &Engine, project: &Path) -> Result<String> {
    engine.run(project, Renderer::Compatibility)?.args(["--fixed-fps", "60", "-s", "hit.gd"]).finish("HIT LANDED")
}

pub fn editor(engine: &Engine) -> Result<usize> {
    let project = new_game(engine, "edited")?;
    addon::copy_into(&project)?;
    let count = edit(engine, &project, "enable")? + edit(engine, &project, "tune")?;
    ensure!(play(engine, &project)?.contains("res://impact_recipes/heavy_hit.tres"), "the copy was not played");
    Ok(count + edit(engine, &project, "reopen")?)
}

fn from_zip(engine: &Engine) -> Result<usize> {
    let project = new_game(engine, "unzipped")?;
    ZipArchive::new(File::open(package::run()?)?)?.extract(engine.home.path())?;
    files::mirror(&engine.home.path().join(package::TOP).join("addons/impact"), &project.join("addons/impact"))?;
    let count = edit(engine, &project, "enable")?;
    play(engine, &project)?;
    fs::remove_dir_all(project.join("addons/impact/bin"))?;
    let mut run = engine.run(&project, Renderer::Headless)?;
    run.args(["--script", "res://missing_library.gd"]).expect(&["ERROR"]).finish("has no library for")?;
    Ok(count + 2)
}

fn installed(engine: &Engine) -> Result<usize> {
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
    play(engine, &project).map(|_| 1)
}

fn exported(engine: &Engine) -> Result<usize> {
    let template = match std::env::var_os("GODOT_TEMPLATE") {
        Some(given) => given.into(),
        None => {
            provision::private_program("godot-template-release").context("set $GODOT_TEMPLATE to a release template")?
        }
    };
    let (project, game) = (engine.home.path().join("to_export"), engine.home.path().join("export/demo.x86_64"));
    files::mirror(&engine.ready("demo")?, &project)?;
    let preset = format!(
        "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\n\
        exclude_filter=\"\"\n[preset.0.options]\ncustom_template/release={template:?}\n"
    );
    fs::write(project.join("export_presets.cfg"), preset)?;
    fs::create_dir_all(game.with_file_name(""))?;
    engine.run(&project, Renderer::Headless)?.args(["--export-release", "Linux"]).args([&game]).finish("")?;
    fs::remove_dir_all(project)?;
    let count = tour(engine.run_program(&game, Renderer::Compatibility)?.expect(&TEMPLATE_FAULTS))?;
    let mut again = engine.run_program(&game, Renderer::Headless)?;
    again.expect(&TEMPLATE_FAULTS).args(["--", "recall"]).finish("SETTING RECALLED")?;
    Ok(count + 1)
}

/// Plays every scene of the demo by script.
pub fn tour(run: &mut Run) -> Result<usize> {
    Ok(super::count(&run.args(["--fixed-fps", "60", "--", "tour"]).finish("TOUR DONE")?))
}

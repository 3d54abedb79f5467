//! Exports the demo and the tests with the zip's web modules, and plays them in headless Chromium.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::cmd;
use zip::ZipArchive;

use super::jobs::PASSED;
use super::suites::{self, EXPECTED};
use crate::cross::tools;
use crate::engine::Engine;
use crate::run::Run;
use crate::{files, inspect, provision, test_engines};

const PLAYWRIGHT: &str = "playwright-core@1.64.1";

/// The file by which EGL finds Mesa, which Chromium draws with.
const MESA_FOR_EGL: &str = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";

/// One of the two kinds of web export.
struct Variant<'a> {
    engine: &'a Engine,
    threads: bool,
    template: PathBuf,
}

pub fn run(engine: &Engine, only: &str) -> Result<String> {
    if !Path::new(MESA_FOR_EGL).exists() {
        provision::debian::install("libegl1 libegl-mesa0 libgl1-mesa-dri libgles2")?;
    }
    let run_variant = |threads| {
        let variant = Variant { engine, threads, template: template(threads)? };
        variant.run(only).with_context(|| variant.name())
    };
    [false, true].into_iter().map(run_variant).collect()
}

/// The web export template: Godot's own from the folder `$GODOT_WEB_TEMPLATES`, or else one built from source.
fn template(threads: bool) -> Result<PathBuf> {
    let name = if threads { "web_dlink_debug.zip" } else { "web_dlink_nothreads_debug.zip" };
    let given = std::env::var_os("GODOT_WEB_TEMPLATES").map(|folder| Path::new(&folder).join(name));
    given.map_or_else(|| test_engines::web(threads), Ok)
}

impl Variant<'_> {
    fn name(&self) -> &'static str {
        if self.threads { "web-threads" } else { "web" }
    }

    fn run(&self, only: &str) -> Result<String> {
        self.has_runtime_symbols()?;
        let tests = self.export("tests")?;
        let run_suite = |(folder, fps)| {
            let mut arguments = vec!["--fixed-fps", fps, "--", folder, only];
            // These tests look at no picture. At full size, their frames would take minutes to draw.
            if folder == "rates" {
                arguments.splice(..0, ["--resolution", "64x64"]);
            }
            self.play(&tests, json!({ "visits": [visit(&arguments, "TESTS PASSED")] }))
        };
        let folders =
            [("portable", "60"), ("rates", "30"), ("rates", "144"), ("pixels", "60"), ("interpolation", "144")];
        let passed: String = folders.into_iter().map(run_suite).collect::<Result<_>>()?;
        if !only.is_empty() {
            return Ok(passed);
        }
        let pictures = suites::pictures(self.name())?;
        let hit = visit(&["--fixed-fps", "60", "--", "process/first_hit.gd"], "ok the first hit");
        self.play(&tests, json!({ "visits": [hit], "pictures": pictures }))?;
        let second_uv = visit(&["--fixed-fps", "60", "--", "process/second_uv.gd"], "RUN DONE");
        self.play(&tests, json!({ "visits": [second_uv] }))?;
        let calm = visit(&["--", "process/reduced_motion.gd"], "RUN DONE");
        let log = self.play(&tests, json!({ "visits": [calm], "reducedMotion": true }))?;
        ensure!(log.contains("shake by default: 0.0"), "the browser's wish for reduced motion was ignored");
        // The tour changes a setting, and the second visit looks for it.
        let visits = [visit(&["--fixed-fps", "60", "--", "tour"], "TOUR DONE"), visit(&["--", "recall"], "RECALLED")];
        let plan = json!({ "visits": visits, "pictures": pictures, "size": { "width": 640, "height": 360 } });
        Ok(passed + &PASSED.repeat(3) + &self.play(&self.export("demo")?, plan)?)
    }

    /// Exports the project `name`, and returns the folder to serve.
    fn export(&self, name: &str) -> Result<PathBuf> {
        let folder = self.engine.home.path().join(self.name()).join(name);
        let (project, game) = (folder.join("project"), folder.join("game"));
        files::mirror(&self.engine.ready(name)?, &project)?;
        if name == "tests" {
            suites::add_font(&project)?;
        }
        // The tests need the project's window size. The demo resizes to a small window, which is drawn faster.
        let resize_policy = if name == "tests" { 1 } else { 2 };
        let options = format!(
            "custom_template/debug={:?}\nvariant/extensions_support=true\nvariant/thread_support={}\n\
            html/canvas_resize_policy={resize_policy}",
            self.template, self.threads
        );
        self.engine.export(&project, "Web", "debug", &options, &game.join("index.html"))?;
        Ok(game)
    }

    /// Opens `game` in Chromium, and returns the console's output. `tests/web/play.mjs` describes the format of `plan`.
    fn play(&self, game: &Path, mut plan: Value) -> Result<String> {
        plan["game"] = json!(game);
        plan["chromium"] =
            json!(which::which("google-chrome").or_else(|_| provision::program("chromium", "chromium"))?);
        plan["isolated"] = json!(self.threads);
        let mut command = Command::new(tools::llvm()?.join("node"));
        command.arg(files::root().join("tests/web/play.mjs")).arg(plan.to_string()).env("NODE_PATH", playwright()?);
        let mut run = Run::new(command)?;
        run.limit = Duration::from_secs(3600);
        run.expect(&EXPECTED).finish("VISITS DONE")
    }

    /// Checks that the template has every symbol that the module may import.
    /// The loader resolves a function only when it is called, so a test could miss one in a rare branch.
    fn has_runtime_symbols(&self) -> Result<()> {
        let mut script = String::new();
        ZipArchive::new(File::open(&self.template)?)?.by_name("godot.js")?.read_to_string(&mut script)?;
        let lacks = |name: &&str| !script.contains(&format!("_{name}"));
        let missing: Vec<&str> = inspect::web_runtime_symbols(self.threads).filter(lacks).collect();
        ensure!(missing.is_empty(), "assets/web/runtime.txt lists what Godot lacks: {missing:?}");
        Ok(())
    }
}

fn visit(arguments: &[&str], closing: &str) -> Value {
    json!({ "args": arguments, "closing": closing })
}

/// Installs Playwright, and returns the folder for NODE_PATH.
fn playwright() -> Result<PathBuf> {
    let home = provision::cached(&PLAYWRIGHT.replace('@', "-"), |home| {
        let (shell, programs) = (files::shell()?, tools::llvm()?);
        let install = cmd!(shell, "{programs}/npm install --silent --no-audit --no-fund --prefix {home} {PLAYWRIGHT}");
        Ok(install.env("PATH", tools::path(&[programs], &[])?).run()?)
    })?;
    Ok(home.join("node_modules"))
}

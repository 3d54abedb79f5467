//! Pictures of the effects: strips of frames to tune by, and the README's animation.

use std::fs::{self, File};

use anyhow::{Result, ensure};

use crate::engine::{Engine, Renderer};
use crate::files;

/// The frames that `demo/tools/record.gd` writes, and how long each is shown in hundredths of a second.
const SIZE: (u16, u16) = (800, 300);
const DELAY: u16 = 4;

pub fn strips(recipes: &[String]) -> Result<()> {
    let (engine, project) = Engine::with_project("demo")?;
    let folder = files::shell()?.create_dir(files::target().join("strips"))?;
    let mut run = engine.run(&project, Renderer::Compatibility)?;
    run.args(["--fixed-fps", "60", "res://tools/strips.tscn", "--"]).args([&folder]).args(recipes);
    run.finish("STRIPS DONE")?;
    println!("The strips are in {}", folder.display());
    Ok(())
}

pub fn record() -> Result<()> {
    let (engine, project) = Engine::with_project("demo")?;
    let (raw, path) = (engine.home.path().join("frames"), files::root().join("docs/demo.gif"));
    let mut run = engine.run(&project, Renderer::Compatibility)?;
    run.args(["--fixed-fps", "50", "res://tools/record.tscn", "--"]).args([&raw]).finish("RECORD DONE")?;
    let mut gif = gif::Encoder::new(File::create(&path)?, SIZE.0, SIZE.1, &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    for pixels in fs::read(raw)?.chunks_exact(usize::from(SIZE.0) * usize::from(SIZE.1) * 3) {
        gif.write_frame(&gif::Frame { delay: DELAY, ..gif::Frame::from_rgb_speed(SIZE.0, SIZE.1, pixels, 10) })?;
    }
    let megabytes = gif.into_inner()?.metadata()?.len() as f64 / 1e6;
    println!("{}: {megabytes:.2} MB", path.display());
    ensure!(megabytes < 3.0, "the animation is over 3 MB: record fewer frames");
    Ok(())
}

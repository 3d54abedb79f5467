//! Pictures of the effects: strips of frames to tune by, and the README's animation.

use std::fs::{self, File};

use anyhow::{Result, ensure};

use crate::engine::{Engine, Renderer};
use crate::files;

/// The frames that `demo/tools/record.gd` writes, and how long each is shown in hundredths of a second.
const SIZE: (u16, u16) = (800, 300);
const DELAY: u16 = 4;

pub fn strips(recipes: &[String], renderer: Renderer) -> Result<()> {
    let (engine, project) = Engine::with_project("demo")?;
    let folder = files::shell()?.create_dir(files::target().join("strips"))?;
    let mut run = engine.run(&project, renderer)?;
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
    let mut shown = vec![[255; 3]; usize::from(SIZE.0) * usize::from(SIZE.1)];
    for pixels in fs::read(raw)?.as_chunks().0.chunks_exact(shown.len()) {
        gif.write_frame(&changes(pixels, &mut shown))?;
    }
    let megabytes = gif.into_inner()?.metadata()?.len() as f64 / 1e6;
    println!("{}: {megabytes:.2} MB", path.display());
    ensure!(megabytes < 3.0, "the animation is over 3 MB: record fewer frames");
    Ok(())
}

/// A frame that is clear wherever `shown` is near enough to `pixels` already, which takes almost no room.
fn changes(pixels: &[[u8; 3]], shown: &mut [[u8; 3]]) -> gif::Frame<'static> {
    let change = |(&[red, green, blue], old): (&[u8; 3], &[u8; 3])| {
        let is_near = [red, green, blue].iter().zip(old).all(|(new, old)| new.abs_diff(*old) < 3);
        if is_near { [0; 4] } else { [red, green, blue, 255] }
    };
    let mut changes: Vec<u8> = pixels.iter().zip(&*shown).flat_map(change).collect();
    let frame = gif::Frame::from_rgba_speed(SIZE.0, SIZE.1, &mut changes, 5);
    let palette = frame.palette.as_deref().unwrap_or_default().as_chunks().0;
    for (&index, old) in frame.buffer.iter().zip(shown).filter(|(index, _)| Some(**index) != frame.transparent) {
        *old = palette[usize::from(index)];
    }
    gif::Frame { delay: DELAY, dispose: gif::DisposalMethod::Keep, ..frame }
}

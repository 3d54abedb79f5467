//! Pictures of the effects: strips of frames to tune by, and those of the README and the manual.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::engine::{Engine, Renderer};
use crate::{files, test};

/// How long a GIF frame is shown, in hundredths of a second. The demo's tools record every second frame at 50 fps.
const DELAY: u16 = 4;

/// The limit on the total size of the pictures in `docs`.
const MAX_BYTES: u64 = 8_000_000;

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
    let raw = engine.home.path().join("frames");
    let mut run = engine.run(&project, Renderer::Compatibility)?;
    run.args(["--fixed-fps", "50", "res://tools/record.tscn", "--"]).args([&raw]).finish("RECORD DONE")?;
    write_gif(&raw, &files::root().join("docs/demo.gif"))?;
    check_size()
}

pub fn pictures() -> Result<()> {
    let ((engine, project), shell) = (Engine::with_project("demo")?, files::shell()?);
    let (raw, folder) = (shell.create_dir(engine.home.path().join("frames"))?, files::root().join("docs/pictures"));
    let mut run = engine.run(&project, Renderer::Compatibility)?;
    run.args(["--fixed-fps", "50", "res://tools/pictures.tscn", "--"]).args([&raw]).finish("PICTURES DONE")?;
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    for name in files::list(&raw) {
        write_gif(&raw.join(&name), &folder.join(name).with_extension("gif"))?;
    }
    test::picture_the_editor(&engine, &folder)?;
    check_size()
}

fn check_size() -> Result<()> {
    let docs = files::root().join("docs");
    let pictures = files::list(&docs).into_iter().filter(|file| file.extension().is_some_and(|kind| kind != "md"));
    let bytes = pictures.map(|file| Ok(docs.join(file).metadata()?.len())).sum::<Result<u64>>()?;
    println!("The pictures in {} take {:.2} MB", docs.display(), bytes as f64 / 1e6);
    ensure!(bytes < MAX_BYTES, "that is over {} MB: record fewer or smaller frames", MAX_BYTES / 1_000_000);
    Ok(())
}

/// `raw` holds a width and a height of 16 bits each, and then the frames in RGB.
fn write_gif(raw: &Path, path: &Path) -> Result<()> {
    let bytes = fs::read(raw)?;
    let (&[a, b, c, d], frames) = bytes.split_first_chunk().context("a recording is empty")?;
    let size = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
    let mut gif = gif::Encoder::new(File::create(path)?, size.0, size.1, &[])?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![[255; 3]; usize::from(size.0) * usize::from(size.1)];
    for (index, pixels) in frames.as_chunks().0.chunks_exact(shown.len()).enumerate() {
        gif.write_frame(&changes(pixels, &mut shown, size, index == 0))?;
    }
    Ok(())
}

/// Makes a GIF frame that is transparent wherever `shown` already matches `pixels` closely, which keeps the file small.
/// Updates `shown`.
fn changes(pixels: &[[u8; 3]], shown: &mut [[u8; 3]], size: (u16, u16), is_first: bool) -> gif::Frame<'static> {
    let change = |(&[red, green, blue], old): (&[u8; 3], &[u8; 3])| {
        let is_near = [red, green, blue].iter().zip(old).all(|(new, old)| new.abs_diff(*old) < 3);
        if is_near && !is_first { [0; 4] } else { [red, green, blue, 255] }
    };
    let mut changes: Vec<u8> = pixels.iter().zip(&*shown).flat_map(change).collect();
    let frame = gif::Frame::from_rgba_speed(size.0, size.1, &mut changes, 5);
    let palette = frame.palette.as_deref().unwrap_or_default().as_chunks().0;
    for (&index, old) in frame.buffer.iter().zip(shown).filter(|(index, _)| Some(**index) != frame.transparent) {
        *old = palette[usize::from(index)];
    }
    gif::Frame { delay: DELAY, dispose: gif::DisposalMethod::Keep, ..frame }
}

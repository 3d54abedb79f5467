//! Puts the addon into a user's project, and enables it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::{addon, files};

const PLUGIN: &str = "\"res://addons/impact/plugin.cfg\"";
const AUTOLOAD: &str = "Impact=\"*res://addons/impact/impact.gd\"";

pub fn run(project: &Path) -> Result<()> {
    let project = if project.ends_with("project.godot") { &project.with_file_name("") } else { project };
    let path = project.join("project.godot");
    ensure!(path.is_file(), "{} is no Godot project: name the folder that holds project.godot", project.display());
    let text = fs::read_to_string(&path).with_context(|| format!("can't read {} as UTF-8 text", path.display()))?;
    // The editor names an autoload by its script's UID.
    let uid = fs::read_to_string(addon::folder().join("impact.gd.uid"))?;
    let enabled = enable(&text, uid.trim())?;
    addon::build(None)?;
    addon::copy(&addon::folder(), project)?;
    files::replace(&path, enabled.as_bytes())?;
    println!("Impact is in {}. Open it in Godot, and call Impact.play(\"heavy_hit\").", project.display());
    Ok(())
}

/// Returns the `text` of a project.godot with the plugin and its autoload added. Every other line stays as it is.
fn enable(text: &str, uid: &str) -> Result<String> {
    ensure!(
        text.lines().all(|line| !line.contains('\r')),
        "project.godot has lines that end in CR alone: save it with LF"
    );
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut file = Config { lines: text.split_inclusive('\n').map(String::from).collect(), end };
    let version = text.lines().find_map(|line| value_of(line, "config_version")?.parse::<u32>().ok());
    ensure!(version.is_none_or(|version| version >= 5), "this is a Godot 3 project: convert it in Godot 4.4 or later");
    match file.find("autoload", "Impact") {
        Some(line) if line.contains("addons/impact/impact.gd") || line.contains(uid) => {}
        Some(_) => bail!("the project has another autoload named Impact: rename it, and try again"),
        None => file.add("autoload", AUTOLOAD),
    }
    match file.find("editor_plugins", "enabled") {
        _ if text.lines().any(|line| line.contains(PLUGIN) && !line.trim_start().starts_with(';')) => {}
        Some(line) => {
            let (head, rest) = line
                .split_once('(')
                .context("[editor_plugins] enabled is no PackedStringArray(…): correct or remove that line")?;
            let comma = if rest.trim_start().starts_with(')') { "" } else { ", " };
            *line = format!("{head}({PLUGIN}{comma}{rest}");
        }
        None => file.add("editor_plugins", &format!("enabled=PackedStringArray({PLUGIN})")),
    }
    Ok(file.lines.concat())
}

fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once('=').filter(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
}

struct Config {
    lines: Vec<String>,
    /// The file's line ending.
    end: &'static str,
}

impl Config {
    /// The index of the section's first line after its header.
    fn start(&self, section: &str) -> Option<usize> {
        let header = format!("[{section}]");
        self.lines.iter().position(|line| line.trim_start().starts_with(&header)).map(|index| index + 1)
    }

    fn find(&mut self, section: &str, key: &str) -> Option<&mut String> {
        let start = self.start(section)?;
        let mut own = self.lines[start..].iter_mut().take_while(|line| !line.trim_start().starts_with('['));
        own.find(|line| value_of(line, key).is_some())
    }

    /// Adds `entry` first in its section: the game's own autoloads can then use Impact in `_ready`.
    fn add(&mut self, section: &str, entry: &str) {
        let end = self.end;
        self.lines.last_mut().filter(|last| !last.ends_with('\n')).into_iter().for_each(|last| *last += end);
        if let Some(start) = self.start(section) {
            let blank = self.lines.get(start).is_some_and(|line| line.trim().is_empty());
            self.lines.insert(start + usize::from(blank), format!("{entry}{end}"));
        } else {
            self.lines.extend(["", &format!("[{section}]"), "", entry].map(|line| format!("{line}{end}")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "; Mine\nconfig_version=5\n\n[autoload]\n\nMusic=\"*res://m.gd\"\n\n[editor_plugins]\n\n\
        enabled=PackedStringArray(\"res://addons/a/plugin.cfg\")\n\n[input]\n\njump={\n\"events\": []\n}";

    #[test]
    fn every_other_line_is_kept_and_a_second_run_changes_nothing() {
        for text in [GAME.into(), GAME.replace('\n', "\r\n"), format!("\u{feff}{GAME}"), "config_version=5".into()] {
            let once = enable(&text, "uid://x").unwrap();
            assert!(text.lines().all(|line| line.starts_with("enabled") || once.lines().any(|kept| kept == line)));
            assert_eq!([once.matches(PLUGIN).count(), once.matches(AUTOLOAD).count()], [1, 1]);
            assert_eq!(once.contains("addons/a/"), text.contains("addons/a/"));
            assert!(!text.contains('\r') || once.matches('\n').count() == once.matches("\r\n").count());
            assert_eq!(enable(&once, "uid://x").unwrap(), once);
        }
    }

    #[test]
    fn a_rival_autoload_and_an_old_project_are_refused() {
        assert!(enable("[autoload]\nImpact=\"*res://mine.gd\"\n", "uid://x").is_err());
        assert!(enable("[autoload]\nImpact=\"*uid://x\"\n", "uid://x").is_ok());
        assert!(enable(&GAME.replace('\n', "\r"), "uid://x").is_err());
        assert!(enable("config_version=4\n", "uid://x").is_err());
    }
}

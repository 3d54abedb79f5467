//! Reads and writes the player's settings file, and warns when it can't be used.
//!
//! All file access goes through the engine, because only then does a web export keep the file.

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, ProjectSettings, Time};
use godot::global::{Error, error_string};
use godot::prelude::*;
use impact_core::settings::Choices;
use impact_formats::settings_file::{Document, MAX_BYTES};

use crate::report::warn;

const FILE: &str = "user://impact_settings.json";

/// A draft is the temporary file of a save. One older than these seconds was left by a game that was killed.
const DRAFT_LIFE: f64 = 60.0;

pub struct Store {
    document: Document,
    /// Whether the file is broken and couldn't be renamed. Such a file is never overwritten.
    is_blocked: bool,
}

impl Store {
    pub fn open(defaults: Choices) -> (Self, Choices) {
        remove_old_drafts();
        let store = match read() {
            Ok(document) => Self { document, is_blocked: false },
            Err(cause) => Self { document: Document::default(), is_blocked: !set_aside(&cause) },
        };
        let (choices, complaints) = store.document.choices(defaults);
        for complaint in complaints {
            warn!("in {FILE}, {complaint}");
        }
        (store, choices)
    }

    pub fn write(&mut self, choices: &Choices) -> Error {
        if self.is_blocked {
            return Error::ERR_FILE_CANT_WRITE;
        }
        // Each running game has its own draft, so two never write into one file.
        let draft = format!("{FILE}.{}.tmp", std::process::id());
        if write_whole(&draft, &self.document.write(choices)) && replace_with(&draft) {
            return Error::OK;
        }
        if FileAccess::file_exists(&draft) {
            DirAccess::remove_absolute(&draft);
        }
        warn!("{FILE} can't be saved. The old file is kept. Check the folder's rights and the free space.");
        Error::ERR_FILE_CANT_WRITE
    }
}

/// Reads the settings file. A missing file is an empty document. The error is the cause, worded for a warning.
fn read() -> Result<Document, String> {
    if !FileAccess::file_exists(FILE) {
        return Ok(Document::default());
    }
    let cause = || format!("it can't be opened ({})", error_string(FileAccess::get_open_error().ord().into()));
    let mut file = FileAccess::open(FILE, ModeFlags::READ).ok_or_else(cause)?;
    let length = file.get_length().min(MAX_BYTES as u64 + 1);
    Document::parse(file.get_buffer(length as i64).as_slice())
}

/// Renames the broken file to an unused name, and warns. Returns whether the rename worked.
fn set_aside(cause: &str) -> bool {
    let name = |number| if number == 1 { "broken".into() } else { format!("broken-{number}") };
    let mut names = (1..).map(|number| format!("user://impact_settings.{}.json", name(number)));
    let aside = names.find(|path| !FileAccess::file_exists(path)).unwrap_or_default();
    let is_moved = DirAccess::rename_absolute(FILE, &aside) == Error::OK;
    let remedy = if is_moved {
        format!("To use it, correct {} and rename it back", ProjectSettings::singleton().globalize_path(&aside))
    } else {
        "It can't be moved aside, so nothing is saved until it is corrected".into()
    };
    warn!("{FILE} can't be used, because {cause}. The defaults apply. {remedy}.");
    is_moved
}

fn write_whole(path: &str, text: &str) -> bool {
    let Some(mut file) = FileAccess::open(path, ModeFlags::WRITE) else { return false };
    file.store_string(text);
    file.close();
    // A full disk shows only as the file closes, which the engine doesn't report.
    FileAccess::get_file_as_bytes(path).as_slice() == text.as_bytes()
}

/// Replaces the settings file with `draft` atomically, so that a crash leaves the old file or the new one.
fn replace_with(draft: &str) -> bool {
    if cfg!(windows) {
        // On Windows the engine removes the old file first, and a crash after that would lose the settings.
        let [from, to] = [draft, FILE].map(|path| ProjectSettings::singleton().globalize_path(path).to_string());
        return std::fs::rename(from, to).is_ok();
    }
    DirAccess::rename_absolute(draft, FILE) == Error::OK
}

fn remove_old_drafts() {
    let Some(folder) = DirAccess::open("user://") else { return };
    let now = Time::singleton().get_unix_time_from_system();
    for path in folder.get_files().as_slice().iter().map(|name| format!("user://{name}")) {
        if path.starts_with(FILE)
            && path.ends_with(".tmp")
            && now - FileAccess::get_modified_time(&path) as f64 > DRAFT_LIFE
        {
            DirAccess::remove_absolute(&path);
        }
    }
}

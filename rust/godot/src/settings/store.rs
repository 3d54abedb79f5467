//! The player's settings file, and what is said when it can't be used.

use std::path::PathBuf;

use godot::classes::ProjectSettings;
use godot::global::Error;
use godot::prelude::*;
use impact_core::settings::Choices;
use impact_core::settings::file::{Document, set_aside};

use crate::report::warn;

const FILE: &str = "user://impact_settings.json";

pub struct Store {
    /// `None` where a broken file is in the way and can't be moved.
    path: Option<PathBuf>,
    document: Document,
}

impl Store {
    pub fn open(defaults: Choices) -> (Self, Choices) {
        let path = PathBuf::from(ProjectSettings::singleton().globalize_path(FILE).to_string());
        let read = Document::read(&path).map(Option::unwrap_or_default);
        let cause = match read.and_then(|document| Ok((document.choices(defaults)?, document))) {
            Ok((choices, document)) => {
                for (key, name) in document.near_misses() {
                    warn!("{FILE} has the key \"{key}\", which is no setting. Did you mean \"{name}\"?");
                }
                return (Self { path: Some(path), document }, choices);
            }
            Err(cause) => cause,
        };
        let aside = set_aside(&path);
        match &aside {
            Ok(aside) => warn!(
                "{FILE} can't be used, because {cause}. The defaults apply. To use it, correct {} and rename it back.",
                aside.display()
            ),
            Err(error) => warn!(
                "{FILE} can't be used, because {cause}, nor moved aside: {error}. The defaults apply, and nothing is saved until it is corrected."
            ),
        }
        (Self { path: aside.is_ok().then_some(path), document: Document::default() }, defaults)
    }

    pub fn write(&mut self, choices: &Choices) -> Error {
        let Some(path) = &self.path else { return Error::ERR_FILE_CANT_WRITE };
        let written = self.document.write(choices, path);
        written.map_or_else(
            |error| {
                warn!("{FILE} can't be saved: {error}. The old file is kept. Check the folder's rights and the free space.");
                Error::ERR_FILE_CANT_WRITE
            },
            |()| Error::OK,
        )
    }
}

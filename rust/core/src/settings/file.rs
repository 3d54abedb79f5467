//! The settings file: JSON with a format version. Keys from other releases are carried along.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{Choices, Refusal, Value, names};

pub const VERSION: u64 = 1;
pub const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(expecting = "an object such as {\"shake\": 0.5}")]
pub struct Document {
    #[serde(default = "first_version")]
    version: serde_json::Number,
    #[serde(flatten)]
    keys: Map<String, Json>,
}

fn first_version() -> serde_json::Number {
    1.into()
}

impl Default for Document {
    fn default() -> Self {
        Self { version: VERSION.into(), keys: Map::new() }
    }
}

impl Document {
    /// `Ok(None)` where there is no file. An error is the cause, in words.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error.to_string()),
            Ok(size) if size as u64 > MAX_BYTES => return Err("it is over 1 MB".into()),
            Ok(_) => {}
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed || text.contains('\0') {
            return Err(format!("it is not {} text", encoding.name()));
        }
        serde_json::from_str(&text).map(Some).map_err(|error| format!("it is not the JSON expected: {error}"))
    }

    /// The document's settings over `defaults`, or the first one that has the wrong type.
    pub fn choices(&self, defaults: Choices) -> Result<Choices, String> {
        let mut choices = defaults;
        for (name, json) in &self.keys {
            let value = json.as_f64().map(Value::Level).or(json.as_bool().map(Value::Switch));
            match choices.set(name, value) {
                Ok(()) | Err(Refusal::UnknownName) => {}
                Err(refusal) => return Err(refusal.explain(name).trim_end_matches('.').into()),
            }
        }
        Ok(choices)
    }

    /// Keys that differ from a setting's name only by case or spaces, each with that name.
    pub fn near_misses(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.keys.keys().filter_map(|key| {
            let plain = key.trim().to_lowercase().replace([' ', '-'], "_");
            names().find(|&name| name == plain && name != key).map(|name| (key.as_str(), name))
        })
    }

    /// Replaces the file in one step: a crash leaves the old file or the new one, never a part.
    pub fn write(&mut self, choices: &Choices, path: &Path) -> io::Result<()> {
        for name in names() {
            match choices.get(name) {
                Some(Value::Level(level)) => self.keys.insert(name.into(), level.into()),
                Some(Value::Switch(on)) => self.keys.insert(name.into(), on.into()),
                None => None,
            };
        }
        let draft = path.with_added_extension("tmp");
        let mut file = File::create(&draft)?;
        file.write_all((serde_json::to_string_pretty(self)? + "\n").as_bytes())?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    }
}

/// Moves a broken file to a name that is free, and returns it.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.with_extension("broken.json");
    for number in 2.. {
        if !aside.try_exists()? {
            break;
        }
        aside = path.with_extension(format!("broken-{number}.json"));
    }
    fs::rename(path, &aside).map(|()| aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        fs::write(&path, bytes).unwrap();
        (folder, path)
    }

    fn shake(bytes: &[u8]) -> Result<Option<Value>, String> {
        let (_folder, path) = saved(bytes);
        Ok(Document::read(&path)?.unwrap().choices(Choices::default())?.get("shake"))
    }

    #[test]
    fn a_file_from_any_editor_reads_the_same() {
        let utf16: Vec<u8> = "\u{feff}{\"shake\": 0.5}".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&b"{\"shake\":0.5}"[..], b"\xEF\xBB\xBF{\r\n\t\"shake\" :  0.50\r\n}\r\n", &utf16] {
            assert_eq!(shake(bytes), Ok(Some(Value::Level(0.5))));
        }
        assert_eq!(shake(br#"{"shake": 7}"#), Ok(Some(Value::Level(1.0))));
    }

    #[test]
    fn a_broken_file_names_its_cause() {
        let cause = |bytes: &[u8]| shake(bytes).unwrap_err();
        assert!(cause(b"{\"shake\": 0,5}").contains("line 1 column 13"));
        assert!(cause(br#"{"shake": "low"}"#).contains("\"shake\" must be a number"));
        assert!(cause(b"[1]").contains("an object"));
        assert!(cause(b"{\"caf\xE9\": 1}").contains("UTF-8"));
        assert!(cause(&vec![b' '; (1 << 20) + 1]).contains("1 MB"));
    }

    #[test]
    fn a_later_version_and_its_keys_survive_a_save() {
        let (_folder, path) = saved(br#"{"version": 3, "blur": {"on": true}}"#);
        Document::read(&path).unwrap().unwrap().write(&Choices::default(), &path).unwrap();
        let json: Json = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!((&json["version"], &json["blur"]["on"], &json["shake"]), (&3.into(), &true.into(), &1.0.into()));
    }

    #[test]
    fn setting_aside_overwrites_nothing() {
        let (_folder, path) = saved(b"first");
        let first = set_aside(&path).unwrap();
        fs::write(&path, "second").unwrap();
        let second = set_aside(&path).unwrap();
        assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["first", "second"]);
    }
}

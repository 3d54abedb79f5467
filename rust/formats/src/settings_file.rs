//! The settings file: JSON with a format version. Unknown keys, such as those of other releases, survive a save.

use impact_core::names::is_near;
use impact_core::settings::{Choices, Refusal, Value, names};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

pub const VERSION: u64 = 1;
pub const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(expecting = "an object such as {\"shake\": 0.5}")]
pub struct Document {
    #[serde(default = "first_version")]
    version: Json,
    #[serde(flatten)]
    keys: Map<String, Json>,
}

fn first_version() -> Json {
    1.into()
}

impl Default for Document {
    fn default() -> Self {
        Self { version: VERSION.into(), keys: Map::new() }
    }
}

impl Document {
    /// Parses the file's bytes. The error is the cause, worded for a warning.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err("it is over 1 MB".into());
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed || text.contains('\0') {
            return Err(format!("it is not {} text", encoding.name()));
        }
        serde_json::from_str(&text).map_err(|error| format!("it is not the JSON expected: {error}"))
    }

    /// Applies the document's settings over `defaults`. Also returns a warning for each invalid or misspelt key.
    pub fn choices(&self, defaults: Choices) -> (Choices, Vec<String>) {
        let (mut choices, mut complaints) = (defaults, Vec::new());
        for (key, json) in &self.keys {
            let value = json.as_f64().map(Value::Level).or(json.as_bool().map(Value::Switch));
            complaints.extend(match choices.set(key, value) {
                Ok(()) => value.and_then(|value| value.explain_clamp(key)),
                Err(Refusal::UnknownName) => self.misspelling(key),
                Err(refusal) => Some(format!("{} It is {json}, so its default applies.", refusal.explain(key))),
            });
        }
        (choices, complaints)
    }

    /// A warning if the unknown `key` looks like a typo. A file from a later release gets none, because that release
    /// may have a setting with a similar name.
    fn misspelling(&self, key: &str) -> Option<String> {
        let is_later = self.version.as_u64().is_some_and(|version| version > VERSION);
        let name = names().find(|name| !is_later && is_near(key, name))?;
        Some(format!("\"{key}\" is no setting, and is ignored. Did you mean \"{name}\"?"))
    }

    /// Stores `choices` in the document, and returns the text of the whole file.
    pub fn write(&mut self, choices: &Choices) -> String {
        for name in names() {
            match choices.get(name) {
                Some(Value::Level(level)) => self.keys.insert(name.into(), level.into()),
                Some(Value::Switch(on)) => self.keys.insert(name.into(), on.into()),
                None => None,
            };
        }
        serde_json::to_string_pretty(self).expect("JSON values always have a text") + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Choices, Vec<String>) {
        Document::parse(text.as_bytes()).unwrap().choices(Choices::default())
    }

    #[test]
    fn a_file_from_any_editor_reads_the_same() {
        let utf16: Vec<u8> = "\u{feff}{\"shake\": 0.5}".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&b"{\"shake\":0.5}"[..], b"\xEF\xBB\xBF{\r\n\t\"shake\" :  0.50\r\n}\r\n", &utf16] {
            let (choices, complaints) = Document::parse(bytes).unwrap().choices(Choices::default());
            assert_eq!((choices.get("shake"), complaints.len()), (Some(Value::Level(0.5)), 0));
        }
    }

    #[test]
    fn a_broken_file_names_its_cause() {
        let cause = |bytes: &[u8]| Document::parse(bytes).unwrap_err();
        assert!(cause(b"{\"shake\": 0,5}").contains("line 1 column 13"));
        assert!(cause(b"[1]").contains("an object"));
        assert!(cause(b"{\"caf\xE9\": 1}").contains("UTF-8"));
        assert!(cause(&vec![b' '; (1 << 20) + 1]).contains("1 MB"));
    }

    #[test]
    fn a_bad_key_is_named_and_spares_the_others() {
        for (bad, named) in [
            (r#""shake": "low""#, r#""shake" must be a number"#),
            (r#""shake": 10"#, "for 10% write 0.1"),
            (r#""Hit Stop": 0"#, r#"mean "hit_stop""#),
            (r#""screen_shake": 0"#, r#"mean "shake""#),
        ] {
            let (choices, complaints) = read(&format!(r#"{{"version": "1", {bad}, "flashes": 0}}"#));
            assert_eq!(
                [choices.get("shake"), choices.get("flashes")],
                [1.0, 0.0].map(|level| Some(Value::Level(level)))
            );
            assert!(complaints.len() == 1 && complaints[0].contains(named), "{complaints:?}");
        }
    }

    #[test]
    fn a_later_version_and_its_keys_survive_a_save() {
        let text = r#"{"version": 3, "motion_blur": {"on": true}}"#;
        assert!(read(text).1.is_empty());
        let json: Json = Document::parse(text.as_bytes()).unwrap().write(&Choices::default()).parse().unwrap();
        assert_eq!(
            (&json["version"], &json["motion_blur"]["on"], &json["shake"]),
            (&3.into(), &true.into(), &1.0.into())
        );
    }
}

//! Searches the code of the game's scripts for names, in source or in exported form.

use godot::classes::file_access::CompressionMode;
use godot::classes::{FileAccess, Script};
use godot::prelude::*;

/// Whether the code of `script`, or of a script that it extends, contains any of `words`.
/// `None` if the code can't be read, as for C# or an inner class.
pub fn mentions(script: &Gd<Script>, words: &[&str]) -> Option<bool> {
    let with_bases = std::iter::successors(Some(script.clone()), |script| script.get_base_script());
    with_bases.map(|script| has_words(&script, words)).find(|found| *found != Some(false)).unwrap_or(Some(false))
}

fn has_words(script: &Gd<Script>, words: &[&str]) -> Option<bool> {
    if !script.is_class("GDScript") {
        return None;
    }
    if script.has_source_code() {
        let code = script.get_source_code();
        return Some(words.iter().any(|&word| code.contains(word)));
    }
    let tokens = exported_tokens(&script.get_path())?;
    Some(words.iter().any(|word| {
        // The names among the tokens are UTF-32, with each byte XORed.
        let name: Vec<u8> = word.bytes().flat_map(|letter| [letter, 0, 0, 0]).map(|byte| byte ^ 0xb6).collect();
        tokens.as_slice().windows(name.len()).any(|bytes| bytes == name)
    }))
}

/// Reads the tokens of an exported script from its `.gdc` file.
/// The file holds "GDSC", a version, the tokens' full size (0 if they are not compressed), and the tokens.
fn exported_tokens(path: &GString) -> Option<PackedByteArray> {
    let path = format!("{}.gdc", path.get_basename());
    let file = FileAccess::file_exists(&path).then(|| FileAccess::get_file_as_bytes(&path))?;
    let size = u32::from_le_bytes(file.as_slice().get(8..12)?.try_into().ok()?);
    if size == 0 { Some(file) } else { file.subarray(12..).decompress(size as usize, CompressionMode::ZSTD).ok() }
}

//! Finds the name that a user probably meant.

/// A name that is further from another than this is no slip of it.
const MAX_EDITS: usize = 2;

fn edits(name: &str, known: &str) -> usize {
    // The distance is quadratic in the length, and no real name is this long.
    let name: String = name.trim().chars().take(64).flat_map(char::to_lowercase).collect();
    strsim::damerau_levenshtein(&name, &known.to_lowercase())
}

/// The candidate that is the fewest edits from `name`, ignoring case, if it is near.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = candidates.into_iter().map(|known| (edits(name, known), known)).filter(|&(edits, _)| edits <= MAX_EDITS);
    near.min_by_key(|&(edits, _)| edits).map(|(_, known)| known)
}

/// A sentence that offers [`nearest`], after a space. It is empty where no name is near.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates).map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default()
}

/// Whether `name` holds `known`, or is near it, ignoring case.
pub fn is_near(name: &str, known: &str) -> bool {
    name.to_lowercase().contains(known) || edits(name, known) <= MAX_EDITS
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_slips_and_nothing_else() {
        let names = ["light_hit", "heavy_hit", "text"];
        assert_eq!(["haevy_hit", "HeavyHit"].map(|name| nearest(name, names)), [Some("heavy_hit"); 2]);
        assert_eq!(["delay", "heavy", ""].map(|name| nearest(name, names)), [None; 3]);
    }
}

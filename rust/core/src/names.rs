//! Finds the name that a user probably meant.

/// A name that needs more edits than this to match another doesn't count as a typo of it.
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

/// A "Did you mean" sentence for [`nearest`], with a leading space. It is empty if no name is near.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates).map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default()
}

/// Whether `name` contains `known` or is a typo of it, ignoring the case of `name`.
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

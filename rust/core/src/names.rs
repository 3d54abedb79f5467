//! Finds the name that a user probably meant.

/// The candidate that is the fewest edits from `name`, ignoring case.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance is quadratic in the length, and no real name is this long.
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = candidate.to_lowercase();
        let related = candidate.contains(&name) || name.contains(&candidate);
        (!related, strsim::damerau_levenshtein(&name, &candidate))
    })
}

/// Whether `name` holds `known`, or is within two edits of it, ignoring case.
pub fn is_near(name: &str, known: &str) -> bool {
    let name: String = name.trim().chars().take(64).flat_map(char::to_lowercase).collect();
    name.contains(known) || strsim::damerau_levenshtein(&name, known) <= 2
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_typos_and_parts_of_names() {
        let names = ["light_hit", "heavy_hit", "heal"];
        assert_eq!(nearest("haevy_hit", names), Some("heavy_hit"));
        assert_eq!(nearest("Heavy", names), Some("heavy_hit"));
        assert_eq!(nearest("heavy", []), None);
    }
}

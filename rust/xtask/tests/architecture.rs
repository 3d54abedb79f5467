//! Holds the core and the binding to their tables of modules in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn a_module_of_the_core_uses_only_those_in_the_rows_above_it() {
    check("### Modules of the core", "rust/core/src");
}

#[test]
fn a_module_of_the_binding_uses_only_those_in_the_rows_above_it() {
    check("### Modules of the binding", "rust/godot/src");
}

fn check(heading: &str, folder: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let section = page.split_once(heading).unwrap().1.split("\n#").next().unwrap();
    let rows: Vec<&str> = section.lines().filter_map(|line| line.split('|').nth(1)).collect();
    let row_of = |module: &str| rows.iter().position(|row| row.contains(&format!("`{module}`")));
    let (source, mut uses) = (root.join(folder), 0);
    for file in WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(&source).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "testing"].contains(&module) || path.iter().any(|name| name == "tests") {
            continue;
        }
        let own = row_of(module).unwrap_or_else(|| panic!("the table lacks {module}"));
        let code = fs::read_to_string(file.path()).unwrap();
        for used in modules_used(code.split("#[cfg(test)]\nmod tests {").next().unwrap()) {
            assert!(used == module || row_of(used).is_none_or(|row| row < own), "{} uses {used}", path.display());
            uses += 1;
        }
    }
    assert!(uses > 100, "only {uses} uses were found");
}

/// The first name of each path that begins with `crate::`, also in a list.
fn modules_used(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(str::trim).collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
}

//! For the editor: the names of recipes and styles, and what is wrong with a name.

use std::collections::BTreeSet;

use godot::classes::{DirAccess, FileAccess};
use godot::prelude::*;
use impact_core::names::suggestion;

use crate::files::{Files, Kind};
use crate::project::{ADDON_FOLDER, Project};

/// The calls that give a recipe a name while the game runs, in GDScript and in C#.
const REGISTER_CALLS: [&str; 2] = ["register_recipe(", "RegisterRecipe("];

/// The built-in names, and those of the project's files.
pub fn of_files(kind: Kind) -> BTreeSet<String> {
    let mut files = Files::new(kind, Project::read().recipes_folder);
    files.scan();
    files.paths.into_keys().collect()
}

/// The names of all files, and for recipes also those that the project's scripts register.
pub fn all(kind: Kind) -> BTreeSet<String> {
    let mut names = of_files(kind);
    if kind == Kind::Recipe {
        add_registered(&"res://".into(), &mut names);
    }
    names
}

/// A sentence that names the nearest right name, if `name` is unknown. An empty name means none, and is right.
pub fn fault(kind: Kind, name: &str) -> Option<String> {
    // Reading every script is slow, so that is done only for a name that no file has.
    let names = (!name.is_empty() && !of_files(kind).contains(name)).then(|| all(kind))?;
    let what = if kind == Kind::Style { "style" } else { "recipe" };
    let near = suggestion(name, names.iter().map(String::as_str));
    (!names.contains(name)).then(|| format!("There is no {what} \"{name}\".{near}"))
}

/// [`fault`] for a property `style`, which may hold a resource in place of a name.
pub fn fault_of_style(style: &Variant) -> Option<String> {
    let is_name = matches!(style.get_type(), VariantType::STRING | VariantType::STRING_NAME);
    is_name.then(|| fault(Kind::Style, &style.to_string()))?
}

fn add_registered(folder: &GString, names: &mut BTreeSet<String>) {
    if FileAccess::file_exists(&folder.path_join(".gdignore")) || folder.path_join("") == ADDON_FOLDER {
        return;
    }
    for file in DirAccess::get_files_at(folder).as_slice() {
        if file.ends_with(".gd") || file.ends_with(".cs") {
            let code =
                String::from_utf8_lossy(FileAccess::get_file_as_bytes(&folder.path_join(file)).as_slice()).into_owned();
            let arguments = REGISTER_CALLS.iter().flat_map(|call| code.split(call).skip(1));
            names.extend(arguments.filter_map(quoted_start).map(String::from));
        }
    }
    for child in DirAccess::get_directories_at(folder).as_slice().iter().filter(|name| !name.begins_with(".")) {
        add_registered(&folder.path_join(child), names);
    }
}

/// The text of the string literal that `code` begins with.
fn quoted_start(code: &str) -> Option<&str> {
    const QUOTES: [char; 2] = ['"', '\''];
    code.trim_start().trim_start_matches('&').strip_prefix(QUOTES)?.split(QUOTES).next()
}

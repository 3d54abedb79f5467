//! Finds the files of recipes and styles by name, and notices when one is saved again.

use std::collections::BTreeMap;
use std::time::SystemTime;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, Engine, Os, ProjectSettings, ResourceLoader};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use impact_core::names::suggestion;
use rustc_hash::FxHashMap;

use crate::project::ADDON_FOLDER;
use crate::report::warn;

/// Files are checked for changes at most once in this many frames, and only when something plays.
const LOOK_EVERY: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Recipe,
    Style,
}

/// The built-in files of one kind, and those in the project's folder.
pub struct Files {
    kind: Kind,
    pub folder: GString,
    /// The path of each file, by its name.
    pub paths: BTreeMap<String, String>,
    /// The kind of each file in the project's folder, where recipes and styles lie side by side.
    kinds: FxHashMap<String, Kind>,
    /// The frame on which the folder was last checked, and its modification time then.
    scanned: Option<(u64, Option<SystemTime>)>,
    /// Only a game run from the editor's binary has files that a designer can change.
    is_watching: bool,
}

/// Watches the file of one resource.
pub struct Watch {
    /// The file's modification time. `None` if the file isn't watched.
    saved: Option<SystemTime>,
    /// The frame on which that time was last checked.
    checked: u64,
}

impl Files {
    pub fn new(kind: Kind, folder: GString) -> Self {
        let is_watching = Os::singleton().has_feature("editor") && !Engine::singleton().is_editor_hint();
        Self { kind, folder, paths: BTreeMap::new(), kinds: FxHashMap::default(), scanned: None, is_watching }
    }

    pub fn set_folder(&mut self, folder: &GString) {
        if self.folder != *folder {
            (self.folder, self.scanned) = (folder.clone(), None);
        }
    }

    /// Scans the files if they were never scanned, or if their folder has changed. Returns whether `paths` has changed.
    pub fn notice_new(&mut self, frame: u64) -> bool {
        match &mut self.scanned {
            Some((checked, _)) if !self.is_watching || frame.abs_diff(*checked) < LOOK_EVERY => {}
            Some((checked, saved)) if *saved == modified(&self.folder) => *checked = frame,
            _ => return self.scan(),
        }
        false
    }

    /// Lists the files. A game's file replaces a built-in one of the same name. Returns whether `paths` has changed.
    pub fn scan(&mut self) -> bool {
        let frame = Engine::singleton().get_process_frames();
        let saved = self.is_watching.then(|| modified(&self.folder)).flatten();
        if self.scanned.replace((frame, saved)) == Some((frame, saved)) {
            return false;
        }
        let mut own = BTreeMap::<String, String>::new();
        for (name, path) in list(&self.folder) {
            let kind = *self.kinds.entry(path.clone()).or_insert_with(|| kind_of(&path));
            match own.get(&name) {
                _ if kind != self.kind => {}
                Some(first) => warn!("{first} and {path} have the same name, so the first is used. Rename one."),
                None => _ = own.insert(name, path),
            }
        }
        let paths = built_in(self.kind).into_iter().chain(own).collect();
        std::mem::replace(&mut self.paths, paths) != self.paths
    }

    /// Says why `name` gave no resource. `other_names` have no file, but may be what the caller meant.
    pub fn warn_not_loaded<'a>(&'a self, name: &str, other_names: impl IntoIterator<Item = &'a String>) {
        let kind = match self.kind {
            Kind::Recipe => "recipe",
            Kind::Style => "style",
        };
        if let Some(path) = self.paths.get(name) {
            warn!("the {kind} \"{name}\" can't be loaded from {path}. The error above has the cause.");
        } else {
            let near = suggestion(name, self.paths.keys().chain(other_names).map(String::as_str));
            warn!("there is no {kind} \"{name}\" among the built-in ones, nor in {}.{near}", self.folder);
        }
    }

    pub fn watch(&self, resource: &Gd<Resource>) -> Watch {
        Watch { saved: self.is_watching.then(|| modified(&resource.get_path())).flatten(), checked: u64::MAX }
    }
}

impl Watch {
    /// Hot reload: if the resource's file has been saved again, copies its new contents into the loaded resource.
    #[inline]
    pub fn reload_if_saved(&mut self, resource: &mut Gd<Resource>, frame: u64) {
        if self.saved.is_some() && frame.abs_diff(self.checked) >= LOOK_EVERY {
            self.checked = frame;
            let saved = modified(&resource.get_path());
            if saved.is_some() && saved != std::mem::replace(&mut self.saved, saved) {
                reload(resource);
            }
        }
    }
}

fn reload(resource: &mut Gd<Resource>) -> Option<()> {
    let fresh = ResourceLoader::singleton().load_ex(&resource.get_path()).cache_mode(CacheMode::IGNORE).done();
    let fresh = fresh.filter(|fresh| fresh.get_class() == resource.get_class())?;
    for property in fresh.get_property_list().iter_shared() {
        let (name, usage) = (property.get("name")?.to_string(), property.get("usage")?.try_to::<i64>().ok()?);
        if usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0 && name != "script" {
            resource.set(&name, &fresh.get(&name));
        }
    }
    Some(())
}

fn kind_of(path: &str) -> Kind {
    let is_style = ResourceLoader::singleton().load(path).is_some_and(|resource| resource.is_class("ImpactStyle"));
    if is_style { Kind::Style } else { Kind::Recipe }
}

fn modified(path: &GString) -> Option<SystemTime> {
    std::fs::metadata(ProjectSettings::singleton().globalize_path(path).to_string()).ok()?.modified().ok()
}

/// The name and the path of each built-in file.
fn built_in(kind: Kind) -> Vec<(String, String)> {
    list(&GString::from(ADDON_FOLDER).path_join(if kind == Kind::Style { "styles" } else { "recipes" }))
}

/// The name and the path of each resource in `folder` and below it.
fn list(folder: &GString) -> Vec<(String, String)> {
    let mut files = Vec::new();
    if folder.is_empty() || !DirAccess::dir_exists_absolute(folder) {
        return files;
    }
    // Unlike DirAccess, this gives a resource's own name in an exported game too.
    for entry in ResourceLoader::singleton().list_directory(folder).as_slice() {
        let path = folder.path_join(entry);
        if entry.ends_with("/") {
            files.extend(list(&path));
        } else if matches!(entry.get_extension().to_lower().to_string().as_str(), "tres" | "res") {
            files.push((entry.get_basename().to_string(), path.to_string()));
        }
    }
    files
}

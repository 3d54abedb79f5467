//! Finds recipes by name, and keeps their compiled forms.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::SystemTime;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{DirAccess, Engine, Os, ProjectSettings, ResourceLoader};
use godot::prelude::*;
use impact_core::names::suggestion;
use rustc_hash::FxHashMap;

use super::compiler::compile;
use super::{Compiled, ImpactRecipe};
use crate::convert::object_in;
use crate::project::ADDON_FOLDER;
use crate::report::{describe, warn};

/// After this many new entries, the cache drops the resources that weren't played by name.
const TIDY_ABOVE: usize = 256;

/// Files are checked for changes at most once in this many frames, and only when something plays.
const LOOK_EVERY: u64 = 12;

struct Entry {
    resource: Gd<Resource>,
    compiled: Option<Rc<Compiled>>,
    /// The modification time of the resource's file.
    saved: Option<SystemTime>,
    /// The frame on which that time was last checked.
    checked: u64,
}

pub struct Library {
    folder: GString,
    /// The path of each recipe file, by recipe name.
    files: BTreeMap<String, String>,
    /// The frame on which the folder was last checked, and its modification time then.
    scanned: Option<(u64, Option<SystemTime>)>,
    registered: BTreeMap<String, Gd<Resource>>,
    by_name: FxHashMap<StringName, InstanceId>,
    /// Caches the latest name that was played, as the caller gave it, with its entry's id.
    last_played: Option<(Variant, InstanceId)>,
    entries: FxHashMap<InstanceId, Entry>,
    /// The number of entries at which the cache is next cleaned.
    tidy_at: usize,
    /// Only a game run from the editor's binary has files that a designer can change.
    watches_files: bool,
}

impl Library {
    pub fn new(folder: GString) -> Self {
        Self {
            folder,
            files: BTreeMap::new(),
            scanned: None,
            registered: BTreeMap::new(),
            by_name: FxHashMap::default(),
            last_played: None,
            entries: FxHashMap::default(),
            tidy_at: TIDY_ABOVE,
            watches_files: Os::singleton().has_feature("editor") && !Engine::singleton().is_editor_hint(),
        }
    }

    pub fn set_folder(&mut self, folder: &GString) {
        if self.folder != *folder {
            (self.folder, self.scanned) = (folder.clone(), None);
        }
    }

    pub fn register(&mut self, name: &StringName, recipe: Option<Gd<Resource>>) {
        self.by_name.remove(name);
        self.last_played = None;
        match recipe {
            Some(recipe) => self.registered.insert(name.to_string(), recipe),
            None => self.registered.remove(&name.to_string()),
        };
    }

    pub fn names(&mut self) -> Vec<String> {
        self.scan();
        let mut names: Vec<String> = self.files.keys().chain(self.registered.keys()).cloned().collect();
        names.sort();
        names.dedup();
        names
    }

    /// Loads every recipe now, so that no first hit waits for the disk.
    pub fn preload(&mut self) {
        for name in self.names() {
            self.find(&StringName::from(&name));
        }
    }

    pub fn find(&mut self, name: &StringName) -> Option<Gd<Resource>> {
        if let Some(entry) = self.by_name.get(name).and_then(|id| self.entries.get(id)) {
            return Some(entry.resource.clone());
        }
        let text = name.to_string();
        if !self.files.contains_key(&text) {
            self.scan();
        }
        let loaded = || ResourceLoader::singleton().load(self.files.get(&text)?);
        let resource = self.registered.get(&text).cloned().or_else(loaded)?;
        let id = self.remember(resource.clone());
        self.by_name.insert(name.clone(), id);
        Some(resource)
    }

    /// Returns the compiled form of a recipe's name, a recipe or an effect, and compiles it again after an edit. Any
    /// other value gives a warning.
    pub fn resolve(&mut self, recipe: &Variant, frame: u64) -> Option<Rc<Compiled>> {
        self.notice_new_files(frame);
        let id = match recipe.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => self.id_by_text(recipe)?,
            _ => match recipe.object_id_unchecked().filter(|id| self.entries.contains_key(id)) {
                Some(id) => id,
                None => match object_in(recipe) {
                    Some(resource) => self.remember(resource),
                    None => {
                        refuse(recipe);
                        return None;
                    }
                },
            },
        };
        let entry = self.entries.get_mut(&id)?;
        if self.watches_files && frame.abs_diff(entry.checked) >= LOOK_EVERY {
            entry.checked = frame;
            entry.reload_if_saved();
        }
        if !entry.compiled.as_ref().is_some_and(|compiled| compiled.is_current()) {
            let updated = entry.compiled.as_ref().and_then(|compiled| compiled.updated());
            entry.compiled = updated.or_else(|| compile(&entry.resource)).map(Rc::new);
        }
        if entry.compiled.is_none() {
            refuse(&entry.resource.to_variant());
        }
        entry.compiled.clone()
    }

    pub fn find_or_warn(&mut self, name: &StringName) -> Option<Gd<Resource>> {
        self.id_by_name(name).and_then(|_| self.find(name))
    }

    /// Looks up a name, and caches the latest. A crowd plays one name many times, and converting a String to a
    /// StringName takes the engine's lock.
    fn id_by_text(&mut self, text: &Variant) -> Option<InstanceId> {
        if let Some((_, id)) = self.last_played.as_ref().filter(|(last, _)| last == text) {
            return Some(*id);
        }
        let id = self.id_by_name(&text.try_to_relaxed().ok()?)?;
        self.last_played = Some((text.clone(), id));
        Some(id)
    }

    fn id_by_name(&mut self, name: &StringName) -> Option<InstanceId> {
        if let Some(&id) = self.by_name.get(name) {
            return Some(id);
        }
        let found = self.find(name).map(|resource| resource.instance_id());
        let text = name.to_string();
        match self.files.get(&text) {
            _ if found.is_some() => {}
            Some(path) => warn!("the recipe \"{text}\" can't be loaded from {path}. The error above has the cause."),
            None if self.files.is_empty() => {
                warn!("there is no recipe \"{text}\", nor any other. Is {ADDON_FOLDER}recipes in the export?")
            }
            None => {
                let near = suggestion(&text, self.files.keys().chain(self.registered.keys()).map(String::as_str));
                warn!("there is no recipe \"{text}\" among the built-in ones, nor in {}.{near}", self.folder);
            }
        }
        found
    }

    /// Adds `resource` to the cache, and returns its key.
    fn remember(&mut self, resource: Gd<Resource>) -> InstanceId {
        if self.entries.len() >= self.tidy_at {
            // A dropped resource is compiled again the next time it is played.
            let named: Vec<InstanceId> = self.by_name.values().copied().collect();
            self.entries.retain(|id, _| named.contains(id));
            self.tidy_at = self.entries.len() + TIDY_ABOVE;
        }
        let id = resource.instance_id();
        let saved = self.watches_files.then(|| modified(&resource.get_path())).flatten();
        self.entries.entry(id).or_insert(Entry { resource, compiled: None, saved, checked: u64::MAX });
        id
    }

    /// Scans the recipes if they were never scanned, or if their folder has changed.
    fn notice_new_files(&mut self, frame: u64) {
        match &mut self.scanned {
            Some((checked, _)) if !self.watches_files || frame.abs_diff(*checked) < LOOK_EVERY => {}
            Some((checked, saved)) if *saved == modified(&self.folder) => *checked = frame,
            _ => self.scan(),
        }
    }

    /// Lists the recipe files. A game's recipe replaces a built-in one of the same name.
    fn scan(&mut self) {
        let frame = Engine::singleton().get_process_frames();
        let saved = self.watches_files.then(|| modified(&self.folder)).flatten();
        if self.scanned.replace((frame, saved)) == Some((frame, saved)) {
            return;
        }
        let mut files = BTreeMap::new();
        list(&GString::from(ADDON_FOLDER).path_join("recipes"), &mut files);
        let mut own = BTreeMap::new();
        list(&self.folder, &mut own);
        files.append(&mut own);
        if files != self.files {
            self.by_name.clear();
            (self.files, self.last_played) = (files, None);
        }
    }
}

impl Entry {
    /// Hot reload: if the recipe's file has been saved again, copies its new contents into the loaded resource.
    fn reload_if_saved(&mut self) {
        if self.saved.is_none() {
            return;
        }
        let path = self.resource.get_path();
        let saved = modified(&path);
        if saved.is_none() || saved == std::mem::replace(&mut self.saved, saved) {
            return;
        }
        let fresh = ResourceLoader::singleton().load_ex(&path).cache_mode(CacheMode::IGNORE).done();
        if let (Some(fresh), Ok(mut recipe)) = (
            fresh.and_then(|fresh| fresh.try_cast::<ImpactRecipe>().ok()),
            self.resource.clone().try_cast::<ImpactRecipe>(),
        ) {
            let (fresh, mut recipe) = (fresh.bind(), recipe.bind_mut());
            (recipe.effects, recipe.linger) = (fresh.effects.clone(), fresh.linger);
            self.compiled = None;
        }
    }
}

fn refuse(recipe: &Variant) {
    warn!("play() takes a recipe's name, an ImpactRecipe or an effect, not {}.", describe(recipe));
}

fn modified(path: &GString) -> Option<SystemTime> {
    std::fs::metadata(ProjectSettings::singleton().globalize_path(path).to_string()).ok()?.modified().ok()
}

/// Adds the resources in `folder` and below it, by file name.
fn list(folder: &GString, files: &mut BTreeMap<String, String>) {
    if folder.is_empty() || !DirAccess::dir_exists_absolute(folder) {
        return;
    }
    // Unlike DirAccess, this gives a resource's own name in an exported game too.
    for entry in ResourceLoader::singleton().list_directory(folder).as_slice() {
        let path = folder.path_join(entry);
        if entry.ends_with("/") {
            list(&path, files);
        } else if matches!(entry.get_extension().to_lower().to_string().as_str(), "tres" | "res") {
            let name = entry.get_basename().to_string();
            match files.get(&name) {
                Some(first) => warn!("{first} and {path} have the same name, so the first is used. Rename one."),
                None => _ = files.insert(name, path.to_string()),
            }
        }
    }
}

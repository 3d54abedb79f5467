//! Finds recipes by name, and keeps their compiled forms.

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::ResourceLoader;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::Compiled;
use super::compiler::compile_following;
use crate::convert::object_in;
use crate::files::{Files, Kind, Watch};
use crate::project::ADDON_FOLDER;
use crate::report::{describe, warn};

/// After this many new entries, the cache drops the resources that weren't played by name.
const TIDY_ABOVE: usize = 256;

struct Entry {
    resource: Gd<Resource>,
    compiled: Option<Rc<Compiled>>,
    watch: Watch,
}

pub struct Library {
    files: Files,
    registered: BTreeMap<String, Gd<Resource>>,
    by_name: FxHashMap<StringName, InstanceId>,
    /// Caches the latest name that was played, as the caller gave it, with its entry's id.
    last_played: Option<(Variant, InstanceId)>,
    entries: FxHashMap<InstanceId, Entry>,
    /// The number of entries at which the cache is next cleaned.
    tidy_at: usize,
}

impl Library {
    pub fn new(folder: GString) -> Self {
        Self {
            files: Files::new(Kind::Recipe, folder),
            registered: BTreeMap::new(),
            by_name: FxHashMap::default(),
            last_played: None,
            entries: FxHashMap::default(),
            tidy_at: TIDY_ABOVE,
        }
    }

    pub fn set_folder(&mut self, folder: &GString) {
        self.files.set_folder(folder);
    }

    pub fn register(&mut self, name: &StringName, recipe: Option<Gd<Resource>>) {
        self.by_name.remove(name);
        self.forget_uses_of_names();
        match recipe {
            Some(recipe) => self.registered.insert(name.to_string(), recipe),
            None => self.registered.remove(&name.to_string()),
        };
    }

    pub fn names(&mut self) -> Vec<String> {
        self.scan();
        let mut names: Vec<String> = self.files.paths.keys().chain(self.registered.keys()).cloned().collect();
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
        if !self.files.paths.contains_key(&text) {
            self.scan();
        }
        let loaded = || ResourceLoader::singleton().load(self.files.paths.get(&text)?);
        let resource = self.registered.get(&text).cloned().or_else(loaded)?;
        let id = self.remember(resource.clone());
        self.by_name.insert(name.clone(), id);
        Some(resource)
    }

    /// Returns the compiled form of a recipe's name, a recipe or an effect, and compiles it again after an edit. Any
    /// other value gives a warning.
    pub fn resolve(&mut self, recipe: &Variant, frame: u64) -> Option<Rc<Compiled>> {
        if self.files.notice_new(frame) {
            self.forget_names();
        }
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
        entry.watch.reload_if_saved(&mut entry.resource, frame);
        let old = entry.compiled.clone();
        for followed in old.iter().flat_map(|old| &old.followed) {
            if let Some(entry) = self.entries.get_mut(followed) {
                entry.watch.reload_if_saved(&mut entry.resource, frame);
            }
        }
        if old.as_ref().is_some_and(|old| old.is_current()) { old } else { self.compile_again(id, old) }
    }

    fn compile_again(&mut self, id: InstanceId, old: Option<Rc<Compiled>>) -> Option<Rc<Compiled>> {
        let resource = self.entries.get(&id)?.resource.clone();
        let updated = old.and_then(|old| old.updated());
        let compiled = updated.or_else(|| compile_following(&resource, Some(&mut |name| self.find(name)))).map(Rc::new);
        if compiled.is_none() {
            refuse(&resource.to_variant());
        }
        // A lookup may have tidied the cache.
        if let Some(entry) = self.entries.get_mut(&id) {
            entry.compiled.clone_from(&compiled);
        }
        compiled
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
        if found.is_none() && self.files.paths.is_empty() {
            warn!("there is no recipe \"{name}\", nor any other. Is {ADDON_FOLDER}recipes in the export?");
        } else if found.is_none() {
            self.files.warn_not_loaded(&name.to_string(), self.registered.keys());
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
        self.entries.entry(id).or_insert_with(|| Entry {
            watch: self.files.watch(&resource),
            resource,
            compiled: None,
        });
        id
    }

    fn scan(&mut self) {
        if self.files.scan() {
            self.forget_names();
        }
    }

    fn forget_names(&mut self) {
        self.by_name.clear();
        self.forget_uses_of_names();
    }

    fn forget_uses_of_names(&mut self) {
        self.last_played = None;
        for entry in self.entries.values_mut() {
            entry.compiled.take_if(|compiled| !compiled.followed.is_empty());
        }
    }
}

fn refuse(recipe: &Variant) {
    warn!("play() takes a recipe's name, an ImpactRecipe or an effect, not {}.", describe(recipe));
}

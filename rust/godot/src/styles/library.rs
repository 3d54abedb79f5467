//! Finds styles by name, and keeps their compiled and merged forms.

use std::rc::Rc;

use godot::classes::ResourceLoader;
use godot::prelude::*;
use impact_core::style::Style;
use rustc_hash::FxHashMap;

use super::layer::Layer;
use super::palettes::Palettes;
use super::stack::Stack;
use super::style::ImpactStyle;
use crate::convert::{node_of, object_in};
use crate::effects::Revision;
use crate::files::{Files, Kind, Watch};
use crate::project::Project;
use crate::report::{describe, warn};
use crate::{direct, handles};

/// The size of each cache. A full one starts again.
const KEPT: usize = 256;

struct Entry {
    resource: Gd<Resource>,
    watch: Watch,
    /// The compiled style, and the hash that its `sounds` had. A dictionary can be changed without its setter.
    layer: Option<(Rc<Layer>, u32)>,
    /// The frame and the global edit count at which `layer` was last known to be up to date.
    checked: (u64, u64),
}

pub struct Styles {
    files: Files,
    /// The project setting `impact/style`, and `Impact.style` if that is set.
    of_project: Option<Variant>,
    of_game: Option<Variant>,
    /// The name `pixel`, in a project that is set up for pixel art.
    found: Option<Variant>,
    /// The names that have been used, as their callers gave them. Comparing these is quicker than converting one.
    by_name: Vec<(Variant, InstanceId)>,
    entries: FxHashMap<InstanceId, Entry>,
    merged: Vec<Rc<Style>>,
    palettes: Palettes,
    metadata: StringName,
}

impl Styles {
    pub fn new() -> Self {
        let (of_project, of_game, found, by_name, entries, merged, palettes) = Default::default();
        let (files, metadata) = (Files::new(Kind::Style, GString::new()), "impact_style".into());
        Self { files, of_project, of_game, found, by_name, entries, merged, palettes, metadata }
    }

    pub fn read_project(&mut self, project: &Project) {
        self.files.set_folder(&project.recipes_folder);
        self.of_project = (!project.style.is_empty()).then(|| project.style.to_variant());
        self.found = project.is_pixel_art.then(|| "pixel".to_variant());
    }

    /// The project's style, as it was given.
    pub fn current(&self) -> Variant {
        self.of_game.clone().or(self.of_project.clone()).unwrap_or_else(|| "".to_variant())
    }

    /// Replaces the project's style. Null or "" brings back that of the project settings.
    pub fn set_current(&mut self, style: &Variant) {
        if is_unset(style) {
            self.of_game = None;
        } else if self.layer("Impact.style", style, direct::process_frames()).is_some() {
            self.of_game = Some(style.clone());
        }
    }

    pub fn names(&mut self) -> Vec<String> {
        self.scan();
        self.files.paths.keys().cloned().collect()
    }

    /// Loads and compiles every style now, so that no first use has to.
    pub fn preload(&mut self) {
        for name in self.names() {
            self.id_by_name(&name).and_then(|id| self.compiled(id, 0));
        }
    }

    pub fn find_or_warn(&mut self, name: &str) -> Option<Gd<Resource>> {
        self.id_by_name(name).map(|id| self.entries[&id].resource.clone())
    }

    /// The styles of a play on `target`, with the option `style`.
    #[inline]
    pub fn stack(&mut self, target: Option<&Gd<Node>>, option: Option<&Variant>, frame: u64) -> Stack {
        if self.files.notice_new(frame) {
            self.by_name.clear();
        }
        let (found, project) = (self.found.clone(), self.of_game.clone().or_else(|| self.of_project.clone()));
        Stack {
            found: found.and_then(|name| self.layer("", &name, frame)),
            project: project.and_then(|style| self.layer("the project's style", &style, frame)),
            target: target.and_then(|target| self.of_node(target, frame)),
            groups: Vec::new(),
            play: option.and_then(|style| self.over_project("the option style", style, frame)),
        }
    }

    /// The style of `node`, or of its nearest ancestor that has one.
    #[inline]
    pub fn of_node(&mut self, node: &Gd<Node>, frame: u64) -> Option<Rc<Layer>> {
        let style = node_of::<Node>(direct::nearest_with_meta(node, &self.metadata)?)?.get_meta(&self.metadata);
        self.over_project("the metadata impact_style", &style, frame)
    }

    /// [`Self::layer`] for any style but the project's. With a bad palette, the play goes on in the project's style.
    pub fn over_project(&mut self, what: &str, style: &Variant, frame: u64) -> Option<Rc<Layer>> {
        self.layer(what, style, frame).filter(|layer| !layer.has_bad_palette)
    }

    /// The stack as one style. `None` if the stack is empty.
    #[inline]
    pub fn merge(&mut self, stack: Stack) -> Option<Rc<Style>> {
        if stack.is_empty() {
            return None;
        }
        let is_wanted = |style: &&Rc<Style>| style.stack.as_ref().is_some_and(|own| handles::open(own).is_same(&stack));
        if let Some(known) = self.merged.iter().find(is_wanted) {
            return Some(known.clone());
        }
        self.merged.truncate(KEPT);
        self.merged.insert(0, Rc::new(stack.merged()));
        self.merged.first().cloned()
    }

    /// The compiled form of a style's name or resource. Anything else gets a warning, which calls the value `what`.
    fn layer(&mut self, what: &str, style: &Variant, frame: u64) -> Option<Rc<Layer>> {
        let id = match style.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => self.id_by_text(style)?,
            _ if is_unset(style) => return None,
            _ => match style.object_id_unchecked().filter(|id| self.entries.contains_key(id)) {
                Some(id) => id,
                None => {
                    let resource = object_in::<ImpactStyle>(style);
                    if resource.is_none() {
                        warn!(
                            "{what} must be a style's name or an ImpactStyle, not {}. It is left out.",
                            describe(style)
                        );
                    }
                    self.remember(resource?)
                }
            },
        };
        self.compiled(id, frame)
    }

    fn compiled(&mut self, id: InstanceId, frame: u64) -> Option<Rc<Layer>> {
        let entry = self.entries.get_mut(&id)?;
        if entry.checked != (frame, Revision::now()) {
            entry.watch.reload_if_saved(&mut entry.resource, frame);
            entry.checked = (frame, Revision::now());
            let style = entry.resource.clone().cast::<ImpactStyle>();
            let hash = style.bind().sounds.hash_u32();
            // The list of effects has the style's own revision, so it notices any edit of the style.
            if !entry.layer.as_ref().is_some_and(|(layer, then)| *then == hash && layer.effects.is_current()) {
                entry.layer = Some((Rc::new(Layer::of(&style, &mut self.palettes)), hash));
            }
        }
        entry.layer.as_ref().map(|(layer, _)| layer.clone())
    }

    fn id_by_text(&mut self, text: &Variant) -> Option<InstanceId> {
        if let Some((_, id)) = self.by_name.iter().find(|(known, _)| known == text) {
            return Some(*id);
        }
        let id = self.id_by_name(Some(text.to_string()).filter(|name| !name.is_empty())?.as_str())?;
        self.by_name.push((text.clone(), id));
        Some(id)
    }

    /// Loads the style of this name, or at this path. Warns if there is none.
    fn id_by_name(&mut self, name: &str) -> Option<InstanceId> {
        if !self.files.paths.contains_key(name) {
            self.scan();
        }
        let mut loader = ResourceLoader::singleton();
        let path = self.files.paths.get(name).map(String::as_str).or(name.contains("://").then_some(name));
        let style = path.filter(|&path| loader.exists(path)).and_then(|path| loader.load(path)?.try_cast().ok());
        if style.is_none() {
            self.files.warn_not_loaded(name, []);
        }
        Some(self.remember(style?))
    }

    fn remember(&mut self, style: Gd<ImpactStyle>) -> InstanceId {
        if self.entries.len() >= KEPT + self.files.paths.len() {
            (self.entries, self.by_name) = Default::default();
        }
        let (id, resource) = (style.instance_id(), style.upcast());
        let new = || Entry { watch: self.files.watch(&resource), resource, layer: None, checked: (u64::MAX, 0) };
        self.entries.entry(id).or_insert_with(new);
        id
    }

    fn scan(&mut self) {
        if self.files.scan() {
            self.by_name.clear();
        }
    }
}

/// Whether `style` is null or an empty name.
fn is_unset(style: &Variant) -> bool {
    let is_name = matches!(style.get_type(), VariantType::STRING | VariantType::STRING_NAME);
    crate::convert::is_null(style) || (is_name && !style.booleanize())
}

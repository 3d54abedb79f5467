//! A node that plays a recipe.

use std::collections::BTreeSet;

use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use impact_core::ids::PlayId;

use crate::convert::{is_null, object_in};
use crate::effects::field::offer_styles;
use crate::files::Kind;
use crate::names;
use crate::project::{Project, configuration_warnings};
use crate::recipes::{ImpactRecipe, Library, faults};
use crate::report::{self, describe, warn};
use crate::server::{Runtime, guarded, plays, stops};

#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ImpactPlayer {
    #[export]
    #[var(set)]
    recipe: Option<Gd<ImpactRecipe>>,
    #[export]
    #[var(set)]
    recipe_name: StringName,
    /// The target may be freed at any time, so only its id is stored, in `target_id`.
    #[export]
    #[var(get, set = _set_live_target)]
    target: PhantomVar<Option<Gd<Node>>>,
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    strength: f64,
    #[export]
    #[init(val = "".to_variant())]
    style: Variant,
    #[export]
    autoplay: bool,
    target_id: Option<InstanceId>,
    plays: BTreeSet<PlayId>,
    held: Option<PlayId>,
    base: Base<Node>,
}

#[godot_api]
impl ImpactPlayer {
    #[signal]
    fn finished();

    #[func(gd_self)]
    fn play(this: Gd<Self>) -> i64 {
        Self::play_with(this, VarDictionary::new().upcast_any_dictionary())
    }

    #[func(gd_self)]
    fn play_with(this: Gd<Self>, options: AnyDictionary) -> i64 {
        Self::start(this, options, false)
    }

    #[func(gd_self)]
    fn hold(this: Gd<Self>) -> i64 {
        let held =
            this.bind().held.filter(|&id| Runtime::main().is_some_and(|runtime| plays::is_playing(&runtime, id)));
        held.map_or_else(|| Self::start(this, VarDictionary::new().upcast_any_dictionary(), true), |id| id.0)
    }

    #[func]
    fn release(&mut self) {
        if let Some((id, runtime)) = self.held.take().zip(Runtime::main()) {
            report::with_warnings_deferred(|| guarded(&runtime, || plays::release(&runtime, id)));
        }
    }

    #[func]
    fn set_strength(&mut self, strength: f64) {
        self.strength = strength;
        if let Some((id, runtime)) = self.held.zip(Runtime::main()) {
            report::with_warnings_deferred(|| guarded(&runtime, || plays::set_strength(&runtime, id, strength)));
        }
    }

    fn start(mut this: Gd<Self>, options: AnyDictionary, is_held: bool) -> i64 {
        let Some(runtime) = Runtime::main_for("ImpactPlayer") else { return 0 };
        let chosen = this.bind().chosen();
        let Some(recipe) = chosen else {
            warn!("the ImpactPlayer {} has nothing to play. Set its recipe or recipe_name.", this.get_name());
            return 0;
        };
        let mut all = vdict! { "strength" => this.bind().strength, "style" => &this.bind().style };
        options.iter_shared().for_each(|(key, value)| all.set(&key, &value));
        let target = this.bind().target_in_use().to_variant();
        // A warning may run a Logger that frees this node, so warnings wait until the node is no longer needed.
        report::with_warnings_after(|| {
            let id = guarded(&runtime, || {
                plays::play_or_hold(&runtime, &recipe, &target, &all.upcast_any_dictionary(), is_held)
            });
            let Some(id) = id else { return 0 };
            this.bind_mut().plays.insert(id);
            if is_held {
                this.bind_mut().held = Some(id);
            }
            plays::notify_at_end(&runtime, id, this.callable("_play_ended"));
            id.0
        })
    }

    #[func(gd_self)]
    fn _play_ended(mut this: Gd<Self>, id: i64) {
        this.bind_mut().plays.remove(&PlayId(id));
        this.upcast::<Object>().emit_signal("finished", &[]);
    }

    #[func(gd_self)]
    fn stop(this: Gd<Self>, #[opt(default = 0.0)] fade: f64) {
        let ids = this.bind().plays.clone();
        if let Some(runtime) = Runtime::main() {
            guarded(&runtime, || ids.into_iter().for_each(|id| stops::stop(&runtime, id, stops::checked_fade(fade))));
        }
    }

    #[func]
    fn is_playing(&self) -> bool {
        let is_any_playing =
            |runtime: std::rc::Rc<Runtime>| self.plays.iter().any(|&id| plays::is_playing(&runtime, id));
        report::with_warnings_deferred(|| Runtime::main().is_some_and(is_any_playing))
    }

    #[func]
    fn set_recipe(&mut self, recipe: Option<Gd<ImpactRecipe>>) {
        self.recipe = recipe;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_recipe_name(&mut self, name: StringName) {
        self.recipe_name = name;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.target_id?).ok()
    }

    /// Takes a Variant, because gdext can't accept a freed node as a node argument.
    #[func(gd_self)]
    fn set_target(mut this: Gd<Self>, target: Variant) {
        let node = object_in::<Node>(&target);
        if node.is_none() && !is_null(&target) {
            return warn!("an ImpactPlayer's target must be a node, not {}. It stays as it was.", describe(&target));
        }
        this.bind_mut()._set_live_target(node);
    }

    #[func]
    fn _set_live_target(&mut self, target: Option<Gd<Node>>) {
        self.target_id = target.map(|target| target.instance_id());
        self.base_mut().update_configuration_warnings();
    }
}

impl ImpactPlayer {
    /// The recipe to play: the resource if one is set, or else the name.
    fn chosen(&self) -> Option<Variant> {
        let name = (!self.recipe_name.is_empty()).then(|| self.recipe_name.to_variant());
        self.recipe.as_ref().map(|recipe| recipe.to_variant()).or(name)
    }

    /// The mistakes in the recipe, for this target.
    /// The editor has no server that knows recipe names, so this looks for the recipe's file.
    fn faults(&self) -> Vec<String> {
        let named = || Library::new(Project::read().recipes_folder).find(&self.recipe_name);
        let recipe = self.recipe.clone().map(Gd::upcast).or_else(|| (!self.recipe_name.is_empty()).then(named)?);
        recipe.map(|recipe| faults(&recipe, self.target_in_use().as_ref())).unwrap_or_default()
    }

    /// The `target` property if it is set, or else the parent if that can be a target.
    fn target_in_use(&self) -> Option<Gd<Node>> {
        if self.target_id.is_some() { self.get_target() } else { self.base().get_parent().filter(can_be_target) }
    }
}

fn can_be_target(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CanvasItem>().is_ok() || node.clone().try_cast::<Node3D>().is_ok()
}

#[godot_api]
impl INode for ImpactPlayer {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::READY && self.autoplay && !Engine::singleton().is_editor_hint() {
            // Deferred, because code that adds an effect scene often sets its position on the next line.
            self.base_mut().call_deferred("play", &[]);
        }
        // Stop the loops, because no other code has their ids.
        // The other effects go on, so that an enemy's death effect can outlive the enemy.
        if let Some(runtime) = Runtime::main().filter(|_| what == NodeNotification::EXIT_TREE) {
            report::with_warnings_deferred(|| self.plays.iter().for_each(|&id| stops::stop_loops(&runtime, id)));
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer_styles(property, &self.style);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let empty = self.chosen().is_none().then_some("Set a recipe, or a recipe name such as heavy_hit.");
        let odd = self
            .get_target()
            .filter(|target| !can_be_target(target))
            .map(|_| "The target must be a CanvasItem or a Node3D.");
        let name = self.recipe.is_none().then(|| names::fault(Kind::Recipe, &self.recipe_name.to_string())).flatten();
        let of_names = name.into_iter().chain(names::fault_of_style(&self.style));
        configuration_warnings(empty.into_iter().chain(odd).map(String::from).chain(of_names).chain(self.faults()))
    }
}

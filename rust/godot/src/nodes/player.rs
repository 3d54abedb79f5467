use godot::classes::notify::NodeNotification;
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;
use impact_core::ids::PlayId;

use crate::effects::field::checked;
use crate::recipes::ImpactRecipe;
use crate::report::warn;
use crate::server::Rig;

#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ImpactPlayer {
    #[export]
    #[var(set)]
    recipe: Option<Gd<ImpactRecipe>>,
    #[export]
    #[var(set)]
    recipe_name: StringName,
    /// A node can be freed while this holds it, so it is kept by its id.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node>>>,
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    strength: f64,
    #[export]
    autoplay: bool,
    target_id: Option<InstanceId>,
    plays: Vec<PlayId>,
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
    fn play_with(mut this: Gd<Self>, options: AnyDictionary) -> i64 {
        let Some(rig) = Rig::main_for("ImpactPlayer") else { return 0 };
        let Some(recipe) = this.bind().chosen() else {
            warn!("the ImpactPlayer {} has nothing to play. Set its recipe or recipe_name.", this.get_name());
            return 0;
        };
        let mut all = vdict! { "strength" => this.bind().strength };
        options.iter_shared().for_each(|(key, value)| all.set(&key, &value));
        let target = this.bind().target_in_use().to_variant();
        let Some(id) = rig.play(&recipe, &target, &all.upcast_any_dictionary()) else { return 0 };
        this.bind_mut().plays.push(id);
        rig.notify_at_end(id, this.callable("_play_ended"));
        id.0
    }

    #[func(gd_self)]
    fn _play_ended(mut this: Gd<Self>, id: i64) {
        this.bind_mut().plays.retain(|play| play.0 != id);
        this.upcast::<Object>().emit_signal("finished", &[]);
    }

    #[func(gd_self)]
    fn stop(this: Gd<Self>, #[opt(default = 0.0)] fade: f64) {
        let fade = checked("stop's fade", fade, "0,60,or_greater").unwrap_or(0.0);
        let plays = this.bind().plays.clone();
        Rig::main().inspect(|rig| plays.into_iter().for_each(|id| rig.stop(id, fade as f32)));
    }

    #[func]
    fn is_playing(&self) -> bool {
        Rig::main().is_some_and(|rig| self.plays.iter().any(|&id| rig.is_playing(id)))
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

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.target_id = target.map(|target| target.instance_id());
        self.base_mut().update_configuration_warnings();
    }
}

impl ImpactPlayer {
    fn chosen(&self) -> Option<Variant> {
        let name = (!self.recipe_name.is_empty()).then(|| self.recipe_name.to_variant());
        self.recipe.as_ref().map(|recipe| recipe.to_variant()).or(name)
    }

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
            // Whoever adds an effect scene often places it on the next line.
            self.base_mut().call_deferred("play", &[]);
        }
        // No one else has these ids. The rest of each play goes on, so that an enemy's death can outlive it.
        if let Some(rig) = Rig::main().filter(|_| what == NodeNotification::EXIT_TREE) {
            self.plays.iter().for_each(|&id| rig.stop_loops(id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let empty = self.chosen().is_none().then_some("Set a recipe, or a recipe name such as heavy_hit.");
        let odd = self
            .get_target()
            .filter(|target| !can_be_target(target))
            .map(|_| "The target must be a CanvasItem or a Node3D.");
        super::warnings(empty.into_iter().chain(odd).map(String::from))
    }
}

//! Plays recipes on the buttons of a menu.

use godot::classes::notify::NodeNotification;
use godot::classes::{BaseButton, Control, Engine, InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};
use rustc_hash::FxHashMap;

use crate::convert::{id_of, node_of};
use crate::files::Kind;
use crate::names;
use crate::project::configuration_warnings;
use crate::scene::parts::IGNORE_GROUP;
use crate::server::{Runtime, guarded, plays};

/// A Control in this group is treated as a button.
const GROUP: &str = "impact_button";

/// The group of all `ImpactButtons` nodes.
const OWN_GROUP: &str = "_impact_buttons";

/// The state of one control that gets the recipes.
#[derive(Default)]
struct Watched {
    /// The connected signals, each with its listener.
    links: Vec<(&'static str, Callable)>,
    is_hovered: bool,
    /// Whether the keyboard or a gamepad gave the focus. Focus from a click must not keep the hover recipe on.
    has_focus_by_key: bool,
    /// The held play of the hover recipe.
    held: Option<PlayId>,
}

#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ImpactButtons {
    #[export]
    #[init(val = "hover".into())]
    hover_recipe: StringName,
    #[export]
    #[init(val = "button_press".into())]
    press_recipe: StringName,
    #[export]
    #[init(val = "deny".into())]
    deny_recipe: StringName,
    watched: FxHashMap<NodeId, Watched>,
    base: Base<Node>,
}

#[godot_api]
impl ImpactButtons {
    /// Called for each node that enters the tree.
    /// The check is deferred, because a script may still add the node to a group on this frame.
    #[func(gd_self)]
    fn _note_node(this: Gd<Self>, node: Gd<Node>) {
        if node.is_class("Control") && this.get_parent().is_some_and(|parent| parent.is_ancestor_of(&node)) {
            this.callable("_watch").call_deferred(&[id_of(&node).0.to_variant()]);
        }
    }

    #[func(gd_self)]
    fn _watch_all(this: Gd<Self>) {
        let Some(parent) = this.get_parent().filter(|_| this.is_inside_tree()) else { return };
        let below = parent.find_children_ex("*").type_("Control").owned(false).done();
        below.iter_shared().chain([parent]).for_each(|node| Self::_watch(this.clone(), id_of(&node).0));
    }

    /// Connects to the signals of the control `id`, if this node serves it and doesn't watch it yet.
    #[func(gd_self)]
    fn _watch(mut this: Gd<Self>, id: i64) {
        let is_new = this.is_inside_tree() && !this.bind().watched.contains_key(&NodeId(id));
        let Some(mut control) = node_of::<Control>(NodeId(id)).filter(|control| is_new && this.bind().serves(control))
        else {
            return;
        };
        // A button has no signal for being disabled, but it redraws then. So `draw` is connected too.
        let mut signals = vec![
            "mouse_entered",
            "mouse_exited",
            "focus_entered",
            "focus_exited",
            "visibility_changed",
            "tree_exiting",
        ];
        signals.extend(control.is_class("BaseButton").then_some(["draw", "pressed"]).into_iter().flatten());
        let link = |signal: &'static str| {
            (signal, this.callable("_note_signal").bind(&[id.to_variant(), signal.to_variant()]))
        };
        let mut links: Vec<_> = signals.into_iter().map(link).collect();
        links.push(("gui_input", this.callable("_note_input").bind(&[id.to_variant()])));
        links.iter().for_each(|(signal, listener)| _ = control.connect(*signal, listener));
        this.bind_mut()
            .watched
            .insert(NodeId(id), Watched { links, has_focus_by_key: control.has_focus(), ..Watched::default() });
        Self::follow(this, NodeId(id));
    }

    #[func(gd_self)]
    fn _note_signal(mut this: Gd<Self>, id: i64, signal: GString) {
        let (id, signal) = (NodeId(id), signal.to_string());
        if let Some(watched) = this.bind_mut().watched.get_mut(&id) {
            match signal.as_str() {
                "mouse_entered" | "mouse_exited" => watched.is_hovered = signal == "mouse_entered",
                "focus_entered" | "focus_exited" => {
                    watched.has_focus_by_key = signal == "focus_entered" && !watched.is_hovered
                }
                _ => {}
            }
        }
        match signal.as_str() {
            "pressed" => {
                let recipe = this.bind().press_recipe.clone();
                play(&recipe, id, false);
            }
            "tree_exiting" => this.bind_mut().watched.remove(&id).into_iter().for_each(|watched| forget(id, watched)),
            _ => Self::follow(this, id),
        }
    }

    /// Plays the deny recipe when a disabled control is pressed, and the press recipe for a Control that is not a
    /// button.
    #[func(gd_self)]
    fn _note_input(this: Gd<Self>, event: Gd<InputEvent>, id: i64) {
        let click = event.clone().try_cast::<InputEventMouseButton>();
        let is_click = click.is_ok_and(|click| click.is_pressed() && click.get_button_index() == MouseButton::LEFT);
        let Some(control) = node_of::<Control>(NodeId(id)).filter(|_| is_click || event.is_action_pressed("ui_accept"))
        else {
            return;
        };
        let recipe = match is_disabled(&control) {
            true => this.bind().deny_recipe.clone(),
            // A button emits `pressed` by its own rules, and `_note_signal` handles that.
            false if control.is_class("BaseButton") => return,
            false => this.bind().press_recipe.clone(),
        };
        play(&recipe, NodeId(id), false);
    }
}

impl ImpactButtons {
    /// Whether this node plays the recipes for `control`. The `ImpactButtons` whose parent is nearest above the control
    /// does, unless the control or a node in between is in the ignore group.
    fn serves(&self, control: &Gd<Control>) -> bool {
        let (own, is_wanted) = (self.base().get_parent(), control.is_class("BaseButton") || control.is_in_group(GROUP));
        let mut above = std::iter::successors(Some(control.clone().upcast::<Node>()), |node| node.get_parent());
        let all = self.base().get_tree().get_nodes_in_group(OWN_GROUP);
        let has_other = |node: &Gd<Node>| all.iter_shared().any(|one| one.get_parent().as_ref() == Some(node));
        let stops = |node: &Gd<Node>| Some(node) == own.as_ref() || node.is_in_group(IGNORE_GROUP) || has_other(node);
        is_wanted && control.is_inside_tree() && above.find(stops) == own
    }

    /// Holds or releases the hover recipe, as the control now needs.
    fn follow(mut this: Gd<Self>, id: NodeId) {
        let is_usable =
            node_of::<Control>(id).is_some_and(|control| control.is_visible_in_tree() && !is_disabled(&control));
        let state =
            this.bind().watched.get(&id).map(|watched| (watched.is_hovered || watched.has_focus_by_key, watched.held));
        let held = match state {
            Some((true, None)) if is_usable => {
                let recipe = this.bind().hover_recipe.clone();
                play(&recipe, id, true)
            }
            Some((is_wanted, Some(held))) if !(is_wanted && is_usable) => {
                release(held);
                None
            }
            _ => return,
        };
        if this.is_instance_valid() {
            this.bind_mut().watched.entry(id).and_modify(|watched| watched.held = held);
        }
    }
}

fn is_disabled(control: &Gd<Control>) -> bool {
    control
        .clone()
        .try_cast::<BaseButton>()
        .map_or_else(|other| other.get("disabled").booleanize(), |button| button.is_disabled())
}

fn play(recipe: &StringName, target: NodeId, is_held: bool) -> Option<PlayId> {
    if recipe.is_empty() {
        return None;
    }
    // A press may have changed the scene already. The recipe then has no target, but its sound still plays.
    let target = node_of::<Node>(target).filter(|target| target.is_inside_tree()).to_variant();
    let (runtime, options) = (Runtime::main_for("ImpactButtons")?, VarDictionary::new().upcast_any_dictionary());
    guarded(&runtime, || plays::play_or_hold(&runtime, &recipe.to_variant(), &target, &options, is_held))
}

fn release(id: PlayId) {
    Runtime::main().into_iter().for_each(|runtime| guarded(&runtime, || plays::release(&runtime, id)));
}

/// Releases the control's hover recipe, and disconnects from its signals.
fn forget(id: NodeId, watched: Watched) {
    watched.held.into_iter().for_each(release);
    if let Some(mut control) = node_of::<Control>(id) {
        watched.links.iter().for_each(|(signal, listener)| control.disconnect(*signal, listener));
    }
}

#[godot_api]
impl INode for ImpactButtons {
    fn on_notification(&mut self, what: NodeNotification) {
        if !matches!(what, NodeNotification::ENTER_TREE | NodeNotification::EXIT_TREE)
            || Engine::singleton().is_editor_hint()
        {
            return;
        }
        let (mut tree, listener) = (self.base().get_tree(), self.base().callable("_note_node"));
        if what == NodeNotification::ENTER_TREE {
            tree.connect("node_added", &listener);
            self.base_mut().add_to_group(OWN_GROUP);
            self.base_mut().call_deferred("_watch_all", &[]);
        } else {
            tree.disconnect("node_added", &listener);
            self.watched.drain().for_each(|(id, watched)| forget(id, watched));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let recipes = [&self.hover_recipe, &self.press_recipe, &self.deny_recipe];
        configuration_warnings(recipes.into_iter().filter_map(|name| names::fault(Kind::Recipe, &name.to_string())))
    }
}

use std::rc::Rc;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use impact_core::effect::{Effect, Spec};
use impact_core::effect::{Order, Plan, PlayOn};
use impact_core::effects::group::Group;
use impact_core::handle::kind;

use super::define::{Describe, effect};
use super::field::offer_styles;
use super::game::find::{name_of, node_at};
use super::list::Effects;
use crate::handles::{self, Kind};

effect! {
    ImpactGroup, "Group", Family::Group, max_per_frame = 0, instant;
    effects: Effects = Effects::default();
    order: i64 = 0, choices("Together", "Sequence", "Random");
    repeat: i64 = 1, range(0.0, 20.0, 1.0).or_greater();
    interval: f64 = 0.0, range(0.0, 2.0, 0.005).or_greater().suffix("s");
    chance: f64 = 1.0, range(0.0, 1.0, 0.01);
    play_on: i64 = 0, choices("Target", "Source");
    node_path: NodePath = NodePath::default();
    style: Variant = "".to_variant();
    const ORDER_TOGETHER = 0;
    const ORDER_SEQUENCE = 1;
    const ORDER_RANDOM = 2;
    const PLAY_ON_TARGET = 0;
    const PLAY_ON_SOURCE = 1;
}

/// The node that a group plays on, as a path from the target or the source.
pub struct GroupPath {
    pub path: NodePath,
    pub is_from_source: bool,
}

impl GroupPath {
    pub fn find(&self, start: Option<&Gd<Node>>) -> Result<Option<Gd<Node>>, String> {
        match node_at(start, &self.path)? {
            Some(node) if !node.is_class("CanvasItem") && !node.is_class("Node3D") => {
                Err(format!("node_path leads to {}. Have it name a CanvasItem or a Node3D", name_of(&node)))
            }
            found => Ok(found),
        }
    }
}

impl ImpactGroup {
    /// Builds the group's spec from its compiled `effects`. `recipes` compiles those, because a group may contain
    /// itself.
    pub fn compile_with(&self, effects: Vec<Rc<Spec>>) -> Rc<Spec> {
        let order = match self.order {
            Self::ORDER_SEQUENCE => Order::Sequence,
            Self::ORDER_RANDOM => Order::Random,
            _ => Order::Together,
        };
        let on = match self.path() {
            path if !path.path.is_empty() => PlayOn::Node(handles::wrap(path)),
            path if path.is_from_source => PlayOn::Source,
            _ => PlayOn::Target,
        };
        let (repeat, interval, chance) = (self.repeat as u32, self.interval as f32, self.chance as f32);
        let style = self.style.booleanize().then(|| handles::wrap(self.style.clone()));
        self.spec(Group(Rc::new(Plan { effects, order, repeat, interval, chance, on, style })))
    }

    pub fn path(&self) -> GroupPath {
        GroupPath { path: self.node_path.clone(), is_from_source: self.play_on == Self::PLAY_ON_SOURCE }
    }
}

impl Kind for kind::NodePath {
    type Content = GroupPath;
}

impl Kind for kind::StyleName {
    type Content = Variant;
}

impl Describe for ImpactGroup {
    fn needs_request(&self) -> bool {
        true
    }

    fn formula(&self) -> Option<impl Effect> {
        None::<Group>
    }

    fn adjust(&self, property: &mut PropertyInfo) {
        offer_styles(property, &self.style);
    }
}

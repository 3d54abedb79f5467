use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::handle::kind;
use impact_core::particles::trails::Trail;

use crate::convert::rgba;
use crate::effects::define::{Describe, effect};
use crate::effects::game::find::{name_of, node_named_by};
use crate::handles::{self, Kind};

effect! {
    ImpactTrail, "Trail", Family::Target, max_per_frame = 0, timed(0.4, SLOWED);
    color: Color = Color::from_rgba(0.35, 0.78, 1.0, 1.0);
    colored;
    width: f64 = 22.0, range(1.0, 128.0, 0.5).or_greater().suffix("px");
    lifetime: f64 = 0.22, range(0.02, 2.0, 0.01).or_greater().suffix("s");
    sweep: bool = false;
    hilt_path: NodePath = NodePath::default();
    tip_path: NodePath = NodePath::default();
}

/// The paths from a target to the two nodes that a trail is swept between. Two empty paths sweep the target's length.
pub struct Blade([NodePath; 2]);

impl Blade {
    pub fn is_whole_target(&self) -> bool {
        self.0.iter().all(NodePath::is_empty)
    }

    /// The hilt and the tip.
    pub fn find(&self, target: &Gd<Node>) -> Result<[Gd<Node>; 2], String> {
        let find = |property, path| {
            let node = node_named_by(property, Some(target), path)?.unwrap_or(target.clone());
            let class = if target.is_class("Node3D") { "Node3D" } else { "CanvasItem" };
            let wrong = || format!("{property} leads to {}. Have it name a {class}", name_of(&node));
            node.is_class(class).then(|| node.clone()).ok_or_else(wrong)
        };
        Ok([find("hilt_path", &self.0[0])?, find("tip_path", &self.0[1])?])
    }
}

impl Kind for kind::Blade {
    type Content = Blade;
}

impl ImpactTrail {
    fn blade(&self) -> Option<Blade> {
        Some(Blade([self.hilt_path.clone(), self.tip_path.clone()]))
            .filter(|blade| self.sweep || !blade.is_whole_target())
    }
}

impl Describe for ImpactTrail {
    fn needs_request(&self) -> bool {
        self.blade().is_some_and(|blade| !blade.is_whole_target())
    }

    fn formula(&self) -> Option<impl Effect> {
        Some(Trail {
            color: rgba(self.color),
            blade: self.blade().map(handles::wrap),
            width: self.width as f32,
            lifetime: self.lifetime as f32,
        })
    }

    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
        self.blade().zip(target).map_or(Ok(()), |(blade, target)| blade.find(target).map(drop))
    }

    fn hides(&self, property: &str) -> bool {
        property == "width" && self.blade().is_some()
    }
}

use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::game::property::Property;
use impact_core::handle::kind;

use super::find::node_at;
use super::property_path::{self, Found};
use super::property_rules;
use super::value::{self, Operation};
use crate::effects::define::{Describe, effect};
use crate::effects::field::setting;
use crate::handles::{self, Kind};

effect! {
    ImpactProperty, "Property", Family::Game, max_per_frame = 0, eased(0.4, OUT, REAL);
    node_path: NodePath = NodePath::default();
    property: GString = GString::new(), hint(PLACEHOLDER_TEXT, "modulate");
    value: Variant = 1.0.to_variant();
    operation: i64 = 0, choices("Set", "Add", "Multiply");
    attack: f64 = 0.0, range(0.0, 1.0, 0.01);
    setting: i64 = setting::FLASHES, choices("None", "Flashes", "Motion", "Shake");
    const OPERATION_SET = 0;
    const OPERATION_ADD = 1;
    const OPERATION_MULTIPLY = 2;
    const SETTING_NONE = setting::NONE;
    const SETTING_FLASHES = setting::FLASHES;
    const SETTING_MOTION = setting::MOTION;
    const SETTING_SHAKE = setting::SHAKE;
}

/// What an `ImpactProperty` changes, and how.
pub struct Change {
    node_path: NodePath,
    pub property: String,
    value: Variant,
    operation: Operation,
}

impl Change {
    pub fn node(&self, target: Option<&Gd<Node>>) -> Option<Gd<Node>> {
        node_at(target, &self.node_path).ok()?
    }

    /// Finds and checks the property. Returns the node, the property, and its value after `amount` of the change.
    pub fn find(&self, target: Option<&Gd<Node>>, amount: f64) -> Result<Option<(Gd<Node>, Found, Variant)>, String> {
        if self.property.is_empty() {
            return Err("it has no property. Name one, such as modulate or material:shader_parameter/glow".into());
        }
        value::check(&self.value)?;
        let Some(node) = node_at(target, &self.node_path)? else { return Ok(None) };
        let found = property_path::find(&node, &self.property)?;
        let changed = self.applied_to(&found.value, amount)?;
        if found.material.is_none() {
            property_rules::check(&node, &self.property, &found.value)?;
        }
        Ok(Some((node, found, changed)))
    }

    /// The value `own` after `amount` of the change: 0 is none, and 1 is all of it.
    pub fn applied_to(&self, own: &Variant, amount: f64) -> Result<Variant, String> {
        value::changed(&self.property, own, self.operation, &self.value, amount)
    }
}

impl ImpactProperty {
    fn plain(&self) -> Change {
        Change {
            node_path: self.node_path.clone(),
            property: self.property.to_string().trim().trim_start_matches(':').replace("transform:origin", "position"),
            value: self.value.clone(),
            operation: match self.operation {
                Self::OPERATION_ADD => Operation::Add,
                Self::OPERATION_MULTIPLY => Operation::Multiply,
                _ => Operation::Set,
            },
        }
    }
}

impl Kind for kind::Property {
    type Content = Change;
}

impl Describe for ImpactProperty {
    fn needs_request(&self) -> bool {
        true
    }

    fn formula(&self) -> Option<impl Effect> {
        let change = self.plain();
        let is_paint = ["modulate", "material"].iter().any(|word| change.property.contains(word));
        let is_below = !self.node_path.is_absolute() && !self.node_path.to_string().starts_with("..");
        Some(Property {
            attack: self.attack as f32,
            obeys: setting::compile(self.setting),
            may_flash: (self.setting == setting::FLASHES || self.value.get_type() == VariantType::COLOR)
                && property_rules::may_change_brightness(&change.property),
            is_on_target: is_paint && is_below,
            property: handles::wrap(change),
        })
    }

    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
        self.plain().find(target, 1.0).map(drop)
    }
}

//! The transforms and tints that `ImpactProperty` effects draw a node with. The node's properties aren't changed.

use godot::classes::{CanvasItem, Control};
use godot::prelude::*;

use super::property_rules::first_name;
use crate::convert::{inverse, inverse_3d};

/// One node's changed values.
pub struct Drawn {
    pub node: Gd<Node>,
    /// Holds each changed value as metadata, so that the engine can resolve a component such as `position:y` in it.
    values: Gd<RefCounted>,
}

impl Drawn {
    pub fn new(node: Gd<Node>) -> Self {
        Self { node, values: RefCounted::new_gd() }
    }

    /// Replaces the value at `path` with what `change` makes of it.
    pub fn change(
        &mut self,
        path: &str,
        change: impl FnOnce(&Variant) -> Result<Variant, String>,
    ) -> Result<(), String> {
        let name = first_name(path);
        if !self.values.has_meta(name) {
            self.values.set_meta(name, &self.node.get(name));
        }
        let path = NodePath::from(&format!(":metadata/{path}"));
        let changed = change(&self.values.get_indexed(&path))?;
        self.values.set_indexed(&path, &changed);
        Ok(())
    }

    /// The changed value of the colour property `name`, or `None` if no effect changes it.
    pub fn tint(&self, name: &str) -> Option<Color> {
        self.changed(name)
    }

    /// The transform that a canvas item is drawn with in place of its own. `None` where that isn't changed.
    pub fn transform_2d(&self, item: &Gd<CanvasItem>) -> Option<Transform2D> {
        let compose = |space: &str| {
            let (position, scale) =
                (self.value(space, "position")?, self.value(space, "scale").unwrap_or(Vector2::ONE));
            let (angle, skew) =
                (self.angles(space, f32::to_radians).unwrap_or(0.0), self.value(space, "skew").unwrap_or(0.0));
            Some(Transform2D::from_angle_scale_skew_origin(angle, scale, skew, position))
        };
        let mut local = self.is_placed("").then(|| compose("")).flatten();
        if let Ok(control) = item.clone().try_cast::<Control>() {
            // Godot 4.6 adds a fraction of the size to the pivot.
            let ratio = control.get("pivot_offset_ratio").try_to().unwrap_or(Vector2::ZERO);
            let pivot = control.get_pivot_offset() + ratio * control.get_size();
            local = local.map(|local| local.translated(pivot).translated_local(-pivot));
            let shift = self.changed::<Vector2>("global_position").map(|place| place - control.get_global_position());
            let shift =
                shift.zip(inverse(item.get_global_transform() * inverse(item.get_transform()).unwrap_or_default()));
            return shift
                .map(|(shift, to_parent)| {
                    local.unwrap_or(item.get_transform()).translated(to_parent.basis_xform(shift))
                })
                .or(local);
        }
        let in_own_space =
            self.is_placed("global_").then(|| Some(inverse(item.get_global_transform())? * compose("global_")?));
        in_own_space.flatten().map(|change| local.unwrap_or(item.get_transform()) * change).or(local)
    }

    /// The transform to apply on top of a Node3D's own, in its local space. `None` if no effect changes it.
    pub fn change_3d(&self, node: &Gd<Node3D>) -> Option<Transform3D> {
        let change = |space: &str, own: Transform3D, order: EulerOrder| {
            let angles = self
                .angles(space, |degrees: Vector3| degrees * 1_f32.to_radians())
                .filter(|_| self.is_placed(space))?;
            let scale = self.value(space, "scale").unwrap_or(own.basis.get_scale());
            let basis = Basis::from_euler(order, angles) * Basis::from_scale(scale);
            Some(inverse_3d(own)? * Transform3D::new(basis, self.value(space, "position")?))
        };
        let local = change("", node.get_transform(), node.get_rotation_order());
        local
            .into_iter()
            .chain(change("global_", node.get_global_transform(), EulerOrder::YXZ))
            .reduce(|one, other| one * other)
    }

    /// Whether any property of the transform in `space`, which is "" or "global_", is changed.
    fn is_placed(&self, space: &str) -> bool {
        let names = self.values.get_meta_list();
        names
            .iter_shared()
            .any(|name| !name.contains("modulate") && name.begins_with("global_") == (space == "global_"))
    }

    /// The rotation in radians, including the changes to both `rotation` and `rotation_degrees`.
    fn angles<T>(&self, space: &str, to_radians: impl Fn(T) -> T) -> Option<T>
    where
        T: FromGodot + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
    {
        let (radians, name) = (self.value(space, "rotation")?, format!("{space}rotation_degrees"));
        Some(match self.changed::<T>(&name) {
            Some(degrees) => radians + to_radians(degrees - self.node.get(&name).try_to().ok()?),
            None => radians,
        })
    }

    /// The changed value of a property, or else the node's own.
    fn value<T: FromGodot>(&self, space: &str, name: &str) -> Option<T> {
        let name = format!("{space}{name}");
        self.changed(&name).or_else(|| self.node.get(&name).try_to().ok())
    }

    fn changed<T: FromGodot>(&self, name: &str) -> Option<T> {
        self.values.has_meta(name).then(|| self.values.get_meta(name).try_to().ok())?
    }
}

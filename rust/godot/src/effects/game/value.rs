//! Blends a number, a vector or a colour toward a value.

use godot::prelude::*;
use impact_core::glam::DVec4;

use crate::convert::rgba;
use crate::report::describe;

#[derive(Clone, Copy)]
pub enum Operation {
    Set,
    Add,
    Multiply,
}

/// The components of `value`, and how many it has. A number fills all four, but counts as one. `None` for other types
/// and for a value that isn't finite.
fn components(value: &Variant) -> Option<(DVec4, usize)> {
    let of = |components: [f32; 4], count| Some((DVec4::from_array(components.map(f64::from)), count));
    match value.get_type() {
        VariantType::FLOAT | VariantType::INT => Some((DVec4::splat(value.try_to_relaxed().ok()?), 1)),
        VariantType::VECTOR2 | VariantType::VECTOR2I => {
            value.try_to_relaxed().ok().and_then(|Vector2 { x, y }| of([x, y, 0.0, 0.0], 2))
        }
        VariantType::VECTOR3 | VariantType::VECTOR3I => {
            value.try_to_relaxed().ok().and_then(|Vector3 { x, y, z }| of([x, y, z, 0.0], 3))
        }
        VariantType::VECTOR4 | VariantType::VECTOR4I => of(value.try_to_relaxed::<Vector4>().ok()?.to_array(), 4),
        VariantType::COLOR => of(rgba(value.try_to().ok()?).to_array(), 4),
        _ => None,
    }
    .filter(|(components, _)| components.is_finite())
}

pub fn check(value: &Variant) -> Result<(), String> {
    let wrong = || format!("its value is {}. Give it a finite number, a vector or a Color", describe(value));
    components(value).map(drop).ok_or_else(wrong)
}

/// Blends `own` by `amount` toward the result of `operation` with `value`, and keeps its type. `name` is for errors.
pub fn changed(
    name: &str,
    own: &Variant,
    operation: Operation,
    value: &Variant,
    amount: f64,
) -> Result<Variant, String> {
    let Some((start, count)) = components(own) else {
        return Err(format!("{name} is {}. Name a property that is a number, a vector or a Color", describe(own)));
    };
    let Some((mut by, by_count)) = components(value).filter(|&(_, own)| own == 1 || own == count) else {
        return Err(format!(
            "{name} is {0}, and its value is {1}. Make the value {0} too",
            describe(own),
            describe(value)
        ));
    };
    // A colour keeps its alpha if the value is a number, or if the operation is Add.
    if own.get_type() == VariantType::COLOR {
        by.w = match operation {
            Operation::Set if by_count == 1 => start.w,
            Operation::Multiply if by_count == 1 => 1.0,
            Operation::Add => 0.0,
            _ => by.w,
        };
    }
    let end = match operation {
        Operation::Set => by,
        Operation::Add => start + by,
        Operation::Multiply => start * by,
    };
    let now = start.lerp(end, amount);
    let [x, y, z, w] = now.as_vec4().to_array();
    Ok(match own.get_type() {
        VariantType::INT => (now.x.round() as i64).to_variant(),
        VariantType::FLOAT => now.x.to_variant(),
        VariantType::VECTOR2 => Vector2::new(x, y).to_variant(),
        VariantType::VECTOR2I => Vector2::new(x, y).round().to_vector2i().to_variant(),
        VariantType::VECTOR3 => Vector3::new(x, y, z).to_variant(),
        VariantType::VECTOR3I => Vector3::new(x, y, z).round().to_vector3i().to_variant(),
        VariantType::VECTOR4 => Vector4::new(x, y, z, w).to_variant(),
        VariantType::VECTOR4I => Vector4::new(x, y, z, w).round().to_vector4i().to_variant(),
        _ => Color::from_rgba(x, y, z, w).to_variant(),
    })
}

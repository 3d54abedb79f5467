//! Finds what a path such as `material:shader_parameter/glow` names on a node.

use godot::classes::{Material, MeshInstance3D, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::names::suggestion;

use super::find::{name_of, names_in};
use crate::convert::object_in;

/// A property that a path has led to, with its present value.
pub struct Found {
    /// Set if the path leads into a material: the node's property that can take a private copy, and the material in
    /// use.
    pub material: Option<(StringName, Gd<Material>)>,
    /// The path from that material, or from the node if there is no material.
    pub path: NodePath,
    pub value: Variant,
}

pub fn find(node: &Gd<Node>, path: &str) -> Result<Found, String> {
    let (first, rest) = path.split_once(':').unwrap_or((path, ""));
    let mesh = node.clone().try_cast::<MeshInstance3D>().ok();
    let of_mesh = path.strip_prefix("mesh:").unwrap_or(path).strip_prefix("material:").zip(mesh);
    let (material, rest) = match of_mesh {
        // The mesh is shared too, so the node's own slot takes the private material.
        Some((rest, mesh)) => {
            let slot = if mesh.get_material_override().is_some() {
                "material_override"
            } else {
                "surface_material_override/0"
            };
            let material =
                (mesh.get_surface_override_material_count() > 0).then(|| mesh.get_active_material(0)).flatten();
            (
                Some((slot.into(), material.ok_or_else(|| format!("{} has no material. Give it one", name_of(node)))?)),
                rest,
            )
        }
        None => {
            (object_in::<Material>(&node.get(first)).filter(|_| !rest.is_empty()).map(|own| (first.into(), own)), rest)
        }
    };
    let (owner, inner) =
        material.as_ref().map_or((node.clone().upcast::<Object>(), path), |(_, own)| (own.clone().upcast(), rest));
    let value =
        Some(owner.get_indexed(inner)).filter(|value| !value.is_nil()).or_else(|| shader_default(&owner, inner));
    let missing = || {
        let (known, name) = (names_in(&owner.get_property_list()), inner.split(':').next().unwrap_or(inner));
        if known.iter().any(|own| own == name) && owner.get(name).is_nil() {
            return format!(
                "{name} of {} is empty, so it has no \"{path}\". Set it, or correct property",
                name_of(node)
            );
        }
        let near = suggestion(name, known.iter().map(String::as_str).filter(|&own| own != name));
        format!("{} has no property \"{path}\".{near} Correct property or node_path", name_of(node))
    };
    Ok(Found { value: value.ok_or_else(missing)?, path: inner.into(), material })
}

/// The default value of a shader uniform. A material returns nothing for a uniform that has never been set.
fn shader_default(owner: &Gd<Object>, path: &str) -> Option<Variant> {
    let (name, shader) =
        (path.strip_prefix("shader_parameter/")?, owner.clone().try_cast::<ShaderMaterial>().ok()?.get_shader()?);
    let mut uniforms = shader
        .get_shader_uniform_list()
        .iter_shared()
        .filter_map(|info| info.try_to::<VarDictionary>().ok())
        .collect::<Vec<_>>();
    uniforms.retain(|info| info.get("name").is_some_and(|own| own.to_string() == name));
    let kind = uniforms.pop()?.get("type")?.try_to().ok()?;
    Some(godot::global::type_convert(
        &RenderingServer::singleton().shader_get_parameter_default(shader.get_rid(), name),
        kind,
    ))
}

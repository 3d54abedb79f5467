//! The materials that a node's surfaces are drawn with.

use godot::classes::{GeometryInstance3D, Material, Mesh, MultiMeshInstance3D, SpriteBase3D};
use godot::prelude::*;

use crate::scene::known::KnownSpatial;
use crate::scene::spatial_kind::SpatialKind;

#[derive(Clone)]
pub enum Surface {
    /// `None` stands for the engine's default material.
    Material(Option<Gd<Material>>),
    Sprite(Gd<SpriteBase3D>),
}

pub struct Surfaces {
    /// The node's surfaces. A node with a `material_override`, or a sprite, has just one entry.
    pub each: Vec<Surface>,
    /// Whether the server can give each surface a material of its own, which it can't for a MultiMesh.
    pub are_separate: bool,
    pub overlay: Option<Gd<Material>>,
}

impl Surfaces {
    /// Reads the surfaces of `known`. `node` must be `known.geometry`.
    pub fn of(node: &Gd<GeometryInstance3D>, known: &KnownSpatial) -> Self {
        let (overlay, kind) = (node.get_material_overlay(), known.kind);
        let one = |surface| Self { each: vec![surface], are_separate: false, overlay: overlay.clone() };
        if let Some(material) = node.get_material_override() {
            return one(Surface::Material(Some(material)));
        }
        if kind == SpatialKind::Sprite {
            return one(Surface::Sprite(node.clone().cast()));
        }
        let each = mesh_of(known).map_or_else(Vec::new, |mesh| {
            let material = |index| own_material(known, index).or_else(|| mesh.surface_get_material(index));
            (0..mesh.get_surface_count()).map(material).map(Surface::Material).collect()
        });
        Self { each, are_separate: kind != SpatialKind::MultiMesh, overlay }
    }
}

impl Surface {
    pub fn priority(&self) -> i32 {
        match self {
            Self::Material(material) => material.as_ref().map_or(0, |material| material.get_render_priority()),
            Self::Sprite(sprite) => sprite.get_render_priority(),
        }
    }

    pub fn material(&self) -> Option<&Gd<Material>> {
        match self {
            Self::Material(material) => material.as_ref(),
            Self::Sprite(_) => None,
        }
    }
}

/// The node's surface override material for `surface`, if it has one.
pub fn own_material(known: &KnownSpatial, surface: i32) -> Option<Gd<Material>> {
    let node = known.mesh.as_ref()?;
    (surface < node.get_surface_override_material_count()).then(|| node.get_surface_override_material(surface))?
}

pub fn mesh_of(known: &KnownSpatial) -> Option<Gd<Mesh>> {
    let node = &known.spatial;
    match known.kind {
        SpatialKind::Mesh => known.mesh.as_ref()?.get_mesh(),
        SpatialKind::MultiMesh => node.clone().cast::<MultiMeshInstance3D>().get_multimesh()?.get_mesh(),
        SpatialKind::Csg => node.clone().call("get_meshes", &[]).try_to::<AnyArray>().ok()?.get(1)?.try_to().ok(),
        _ => None,
    }
}

pub fn rid_of(material: Option<&Gd<Material>>) -> Rid {
    material.map_or(Rid::Invalid, |material| material.get_rid())
}

//! The classes of Node3D that effects treat specially.

use godot::classes::{
    Camera3D, CollisionShape3D, CpuParticles3D, Decal, GeometryInstance3D, GpuParticles3D, Label3D, Light3D,
    MeshInstance3D, MultiMeshInstance3D, SpriteBase3D,
};
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpatialKind {
    Mesh,
    MultiMesh,
    Sprite,
    /// Only the root of a CSG tree draws.
    Csg,
    Label,
    /// Particles move with the target only if they use local coordinates. They neither flash nor blink.
    Particles,
    /// A light or a decal, which moves with the target.
    Attachment,
    /// A GridMap draws through instances that the engine doesn't expose.
    GridMap,
    Camera,
    Shape,
    Other,
}

impl SpatialKind {
    pub fn of(node: &Gd<Node3D>) -> Self {
        // CSG and GridMap are modules, which an engine may lack.
        match_class! { node.clone(),
            _ @ MeshInstance3D => Self::Mesh,
            _ @ MultiMeshInstance3D => Self::MultiMesh,
            _ @ SpriteBase3D => Self::Sprite,
            _ @ Label3D => Self::Label,
            _ @ CpuParticles3D => Self::Particles,
            _ @ GpuParticles3D => Self::Particles,
            other @ GeometryInstance3D => if other.is_class("CSGShape3D") { Self::Csg } else { Self::Other },
            _ @ Light3D => Self::Attachment,
            _ @ Decal => Self::Attachment,
            _ @ Camera3D => Self::Camera,
            _ @ CollisionShape3D => Self::Shape,
            other => if other.is_class("GridMap") { Self::GridMap } else { Self::Other },
        }
    }

    /// Whether this kind has surfaces. Surfaces give a target its size, and are what flashes and what is copied.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Mesh | Self::MultiMesh | Self::Sprite | Self::Csg)
    }
}

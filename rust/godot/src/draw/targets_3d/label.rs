//! Rebuilds a Label3D as a mesh with materials. The label's own mesh and materials are freed with the node.

use godot::classes::base_material_3d::{Flags, Transparency};
use godot::classes::label_3d::AlphaCutMode;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Label3D, RenderingServer};
use godot::prelude::*;

use super::sprite::flat_material;
use super::standard::Standard;
use crate::convert::rgba;

/// The data of a Label3D that is needed to draw a flash on it.
pub struct Glyphs {
    pub mesh: Rid,
    pub look: Standard,
    pub priority: i32,
}

impl Glyphs {
    /// `mesh` is the label's own, or a copy of it.
    pub fn of(label: &Gd<Label3D>, mesh: Rid) -> Self {
        let priority = label.get_render_priority().max(label.get_outline_render_priority());
        Self { mesh, look: Standard::of_sprite_or_label(&label.clone().upcast(), None), priority }
    }
}

/// Copies the label's glyph mesh, with a new material for each surface.
pub fn mesh(label: &Gd<Label3D>) -> Gd<ArrayMesh> {
    let (mut server, own, mut mesh) = (RenderingServer::singleton(), label.get_base(), ArrayMesh::new_gd());
    for index in 0..server.mesh_get_surface_count(own) {
        let (arrays, original) =
            (server.mesh_surface_get_arrays(own, index), server.mesh_surface_get_material(own, index));
        let colors =
            arrays.get(ArrayType::COLOR.ord() as usize).and_then(|colors| colors.try_to::<PackedColorArray>().ok());
        let Some(color) = colors.and_then(|colors| colors.get(0)) else { continue };
        let mut material = flat_material(&label.clone().upcast());
        material.set_transparency(match label.get_alpha_cut_mode() {
            AlphaCutMode::DISCARD => Transparency::ALPHA_SCISSOR,
            AlphaCutMode::OPAQUE_PREPASS => Transparency::ALPHA_DEPTH_PRE_PASS,
            AlphaCutMode::HASH => Transparency::ALPHA_HASH,
            _ => Transparency::ALPHA,
        });
        // The outline's surfaces come first, but only a surface's colour tells whether it is outline or text.
        let distance = |own: Color| (rgba(own) - rgba(color)).length();
        let is_outline =
            label.get_outline_size() > 0 && distance(label.get_outline_modulate()) < distance(label.get_modulate());
        if label.get_alpha_cut_mode() == AlphaCutMode::DISABLED {
            material.set_render_priority(if is_outline {
                label.get_outline_render_priority()
            } else {
                label.get_render_priority()
            });
        }
        material
            .set_flag(Flags::ALBEDO_TEXTURE_MSDF, !server.material_get_param(original, "msdf_pixel_range").is_nil());
        for name in ["texture_albedo", "msdf_pixel_range", "msdf_outline_size"] {
            let value = server.material_get_param(original, name);
            server.material_set_param(material.get_rid(), name, &value);
        }
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        let last = mesh.get_surface_count() - 1;
        mesh.surface_set_material(last, &material);
    }
    // Keep the font alive, because it owns the glyphs' textures.
    mesh.set_meta("font", &label.get_font().to_variant());
    mesh
}

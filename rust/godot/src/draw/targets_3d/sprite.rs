//! Rebuilds a Sprite3D or an AnimatedSprite3D as a mesh and a material. The sprite's own are freed with the node.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, TextureParam, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::sprite_base_3d::{AlphaCutMode, DrawFlags};
use godot::classes::{
    AnimatedSprite3D, ArrayMesh, AtlasTexture, Material, Sprite3D, SpriteBase3D, StandardMaterial3D, Texture2D,
};
use godot::prelude::*;

pub fn texture(sprite: &Gd<SpriteBase3D>) -> Option<Gd<Texture2D>> {
    match_class! { sprite.clone(),
        still @ Sprite3D => still.get_texture(),
        animated @ AnimatedSprite3D => {
            let animation = animated.get_animation();
            let frames = animated.get_sprite_frames().filter(|frames| frames.has_animation(&animation))?;
            frames.get_frame_texture(&animation, animated.get_frame())
        },
        _ => None,
    }
}

/// Builds the quad that shows the sprite's current frame.
pub fn mesh(sprite: &Gd<SpriteBase3D>) -> Option<Gd<ArrayMesh>> {
    let (texture, rect) = (texture(sprite)?, sprite.get_item_rect());
    // The texel at the top left of the frame.
    let corner = sprite.clone().try_cast::<Sprite3D>().map_or(Vector2::ZERO, |sheet| {
        let start = if sheet.is_region_enabled() { sheet.get_region_rect().position } else { Vector2::ZERO };
        start + rect.size * sheet.get_frame_coords().to_vector2()
    });
    let mut shown = Rect2::new(corner, rect.size);
    let (to_sheet, sheet_size) = match texture.clone().try_cast::<AtlasTexture>() {
        Ok(part) => {
            let (region, margin) = (part.get_region(), part.get_margin().position);
            shown = shown.intersect(Rect2::new(margin, region.size)).unwrap_or(shown);
            (region.position - margin, part.get_atlas()?.get_size())
        }
        Err(_) => (Vector2::ZERO, texture.get_size()),
    };
    let place = |unit: Vector2| {
        let from_corner = shown.position + shown.size * unit - corner;
        let flat = (rect.position + Vector2::new(from_corner.x, rect.size.y - from_corner.y)) * sprite.get_pixel_size();
        match sprite.get_axis() {
            Vector3Axis::X => Vector3::new(0.0, flat.y, -flat.x),
            Vector3Axis::Y => Vector3::new(flat.x, 0.0, -flat.y),
            Vector3Axis::Z => Vector3::new(flat.x, flat.y, 0.0),
        }
    };
    let uv = |unit: Vector2| {
        let flip = |is_flipped, part: f32| if is_flipped { 1.0 - part } else { part };
        let unit = Vector2::new(flip(sprite.is_flipped_h(), unit.x), flip(sprite.is_flipped_v(), unit.y));
        (to_sheet + shown.position + shown.size * unit) / sheet_size
    };
    let units = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::ZERO, Vector2::ONE, Vector2::DOWN];
    let mut normal = Vector3::ZERO;
    normal[sprite.get_axis()] = 1.0;
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector3Array::from(units.map(place)).to_variant());
    arrays.set(ArrayType::NORMAL.ord() as usize, &PackedVector3Array::from([normal; 6]).to_variant());
    arrays.set(ArrayType::TEX_UV.ord() as usize, &PackedVector2Array::from(units.map(uv)).to_variant());
    arrays.set(ArrayType::COLOR.ord() as usize, &PackedColorArray::from([color(sprite); 6]).to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    Some(mesh)
}

pub fn material(sprite: &Gd<SpriteBase3D>) -> Gd<Material> {
    let mut material = flat_material(&sprite.clone().upcast());
    material.set_transparency(match sprite.get_alpha_cut_mode() {
        _ if !sprite.get_draw_flag(DrawFlags::TRANSPARENT) => Transparency::DISABLED,
        AlphaCutMode::DISCARD => Transparency::ALPHA_SCISSOR,
        AlphaCutMode::OPAQUE_PREPASS => Transparency::ALPHA_DEPTH_PRE_PASS,
        AlphaCutMode::HASH => Transparency::ALPHA_HASH,
        _ => Transparency::ALPHA,
    });
    material.set_texture(TextureParam::ALBEDO, texture(sprite).as_ref());
    if sprite.get_alpha_cut_mode() == AlphaCutMode::DISABLED {
        material.set_render_priority(sprite.get_render_priority());
    }
    material.upcast()
}

/// Makes a material from the properties that a 3D sprite and a Label3D have in common.
pub fn flat_material(node: &Gd<Node>) -> Gd<StandardMaterial3D> {
    let (mut material, has) = (StandardMaterial3D::new_gd(), |name: &str| node.get(name).booleanize());
    for name in [
        "alpha_scissor_threshold",
        "alpha_hash_scale",
        "alpha_antialiasing_mode",
        "alpha_antialiasing_edge",
        "texture_filter",
        "fixed_size",
        "no_depth_test",
    ] {
        material.set(name, &node.get(name));
    }
    material.set("billboard_mode", &node.get("billboard"));
    material.set_shading_mode(if has("shaded") { ShadingMode::PER_PIXEL } else { ShadingMode::UNSHADED });
    material.set_cull_mode(if has("double_sided") { CullMode::DISABLED } else { CullMode::BACK });
    for flag in [Flags::BILLBOARD_KEEP_SCALE, Flags::ALBEDO_FROM_VERTEX_COLOR, Flags::SRGB_VERTEX_COLOR] {
        material.set_flag(flag, true);
    }
    material.set_flag(Flags::USE_TEXTURE_REPEAT, false);
    material
}

/// The sprite's `modulate`, multiplied by that of each parent sprite, as the engine does.
fn color(sprite: &Gd<SpriteBase3D>) -> Color {
    let line = std::iter::successors(Some(sprite.clone()), |one| one.get_parent()?.try_cast().ok());
    line.fold(Color::WHITE, |color, one| color * one.get_modulate())
}

//! The properties that decide how a BaseMaterial3D or a Sprite3D is lit, for the copy that a mask cuts. The engine
//! doesn't expose such a material's shader, so `standard.gdshaderinc` repeats what most materials use of it.

use godot::classes::base_material_3d::{
    EmissionOperator, Feature, Flags, ShadingMode, TextureChannel, TextureParam, Transparency,
};
use godot::classes::sprite_base_3d::AlphaCutMode;
use godot::classes::{BaseMaterial3D, ShaderMaterial, SpriteBase3D, Texture2D};
use godot::prelude::*;

const BLENDS: [&str; 5] = ["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"];
const DEPTHS: [&str; 3] = ["depth_draw_opaque", "depth_draw_always", "depth_draw_never"];
const DIFFUSES: [&str; 4] = ["diffuse_burley", "diffuse_lambert", "diffuse_lambert_wrap", "diffuse_toon"];
const SPECULARS: [&str; 3] = ["specular_schlick_ggx", "specular_toon", "specular_disabled"];

/// The lines that go before the shader's code. Each different text needs its own shader.
pub fn header_of(material: &Gd<BaseMaterial3D>) -> String {
    let pick = |modes: &[&'static str], index: i32| *modes.get(index as usize).unwrap_or(&modes[0]);
    let (transparency, shading) = (material.get_transparency(), material.get_shading_mode());
    let modes = [
        (true, pick(&BLENDS, material.get_blend_mode().ord())),
        (true, pick(&DEPTHS, material.get_depth_draw_mode().ord())),
        (true, pick(&DIFFUSES, material.get_diffuse_mode().ord())),
        (true, pick(&SPECULARS, material.get_specular_mode().ord())),
        (shading == ShadingMode::UNSHADED, "unshaded"),
        (shading == ShadingMode::PER_VERTEX, "vertex_lighting"),
        (transparency == Transparency::ALPHA_DEPTH_PRE_PASS, "depth_prepass_alpha"),
        (material.get_flag(Flags::DONT_RECEIVE_SHADOWS), "shadows_disabled"),
        (material.get_flag(Flags::DISABLE_AMBIENT_LIGHT), "ambient_light_disabled"),
        (material.get_flag(Flags::DISABLE_FOG), "fog_disabled"),
    ];
    let defines = [
        (transparency != Transparency::ALPHA_SCISSOR, "BLENDED"),
        (material.get_feature(Feature::NORMAL_MAPPING), "BUMPY"),
        (material.get_feature(Feature::RIM), "RIMMED"),
    ];
    header(&modes, &defines)
}

pub fn header_of_sprite(sprite: &Gd<SpriteBase3D>) -> String {
    let cut = sprite.get_alpha_cut_mode();
    let modes = [
        (true, DIFFUSES[0]),
        (!sprite.get("shaded").booleanize(), "unshaded"),
        (cut == AlphaCutMode::OPAQUE_PREPASS, "depth_prepass_alpha"),
    ];
    header(&modes, &[(cut != AlphaCutMode::DISCARD, "BLENDED")])
}

fn header(modes: &[(bool, &str)], defines: &[(bool, &str)]) -> String {
    let modes: Vec<_> = modes.iter().filter(|(is_on, _)| *is_on).map(|(_, mode)| *mode).collect();
    let defines: String =
        defines.iter().filter(|(is_on, _)| *is_on).map(|(_, name)| format!("#define {name}\n")).collect();
    format!("render_mode {};\n#define SHADED\n{defines}", modes.join(", "))
}

/// Gives `to` the lighting values of `from`, or with `None` those of a sprite.
pub fn set_uniforms(from: Option<&Gd<BaseMaterial3D>>, to: &mut Gd<ShaderMaterial>) {
    let is_packed = from.is_some_and(|from| from.is_class("ORMMaterial3D"));
    let map = |param: TextureParam, feature: Option<Feature>| -> Option<Gd<Texture2D>> {
        let is_in_pack = is_packed
            && matches!(param, TextureParam::ROUGHNESS | TextureParam::METALLIC | TextureParam::AMBIENT_OCCLUSION);
        let from = from.filter(|from| feature.is_none_or(|feature| from.get_feature(feature)))?;
        from.get_texture(if is_in_pack { TextureParam::ORM } else { param })
    };
    let channel = |channel: TextureChannel| {
        let weights = [0, 1, 2, 3].map(|index| f32::from(index == channel.ord()));
        if channel == TextureChannel::GRAYSCALE {
            Vector4::new(1.0, 1.0, 1.0, 0.0) / 3.0
        } else {
            Vector4::from_array(weights)
        }
    };
    let [roughness, metallic, occlusion] = match from.filter(|_| !is_packed) {
        Some(from) => {
            [from.get_roughness_texture_channel(), from.get_metallic_texture_channel(), from.get_ao_texture_channel()]
        }
        None => [TextureChannel::GREEN, TextureChannel::BLUE, TextureChannel::RED],
    }
    .map(channel);
    let finish = from.map_or(Vector4::new(1.0, 0.0, 0.5, 1.0), |from| {
        let (roughness, metallic) = if is_packed { (1.0, 1.0) } else { (from.get_roughness(), from.get_metallic()) };
        Vector4::new(roughness, metallic, from.get_specular(), from.get_normal_scale())
    });
    let shine = from.map_or(Vector4::ZERO, |from| {
        let energy = if from.get_feature(Feature::EMISSION) { from.get_emission_energy_multiplier() } else { 0.0 };
        Vector4::new(
            energy,
            f32::from(from.get_emission_operator() == EmissionOperator::MULTIPLY),
            from.get_rim(),
            from.get_rim_tint(),
        )
    });
    let values = [
        ("roughness_map", map(TextureParam::ROUGHNESS, None).to_variant()),
        ("metallic_map", map(TextureParam::METALLIC, None).to_variant()),
        ("occlusion_map", map(TextureParam::AMBIENT_OCCLUSION, Some(Feature::AMBIENT_OCCLUSION)).to_variant()),
        ("emission_map", map(TextureParam::EMISSION, Some(Feature::EMISSION)).to_variant()),
        ("normal_map", map(TextureParam::NORMAL, Some(Feature::NORMAL_MAPPING)).to_variant()),
        ("channels", Projection::new([roughness, metallic, occlusion, Vector4::ZERO]).to_variant()),
        ("finish", finish.to_variant()),
        ("emission", from.map_or(Color::BLACK, |from| from.get_emission()).to_variant()),
        ("shine", shine.to_variant()),
        ("has_srgb_colors", from.is_none_or(|from| from.get_flag(Flags::SRGB_VERTEX_COLOR)).to_variant()),
    ];
    values.iter().for_each(|(name, value)| to.set_shader_parameter(*name, value));
}

//! What decides the silhouette and the colour of a BaseMaterial3D or a Sprite3D, for `standard.gdshaderinc`.

use godot::classes::base_material_3d::{BillboardMode, CullMode, Flags, TextureFilter, TextureParam, Transparency};
use godot::classes::sprite_base_3d::{AlphaCutMode, DrawFlags};
use godot::classes::{BaseMaterial3D, ShaderMaterial, SpriteBase3D, Texture2D};
use godot::prelude::*;

use super::sprite;

const DEFINES: [&str; 10] = [
    "SEE_THROUGH",
    "VERTEX_COLOR",
    "NEAREST",
    "GROW",
    "BILLBOARD",
    "UPRIGHT",
    "KEEP_SCALE",
    "FIXED_SIZE",
    "Z_CLIP",
    "OWN_FOV",
];

/// The part that takes a shader of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// As `CullMode` counts.
    cull: i32,
    ignores_depth: bool,
    /// Whether each of [`DEFINES`] holds.
    defines: [bool; DEFINES.len()],
}

pub struct Standard {
    pub features: Features,
    picture: Option<Gd<Texture2D>>,
    tint: Color,
    uv_placement: Vector4,
    cutoff: f32,
    grow: f32,
    z_clip_scale: f32,
    field_of_view: f32,
}

impl Features {
    pub fn code(self) -> String {
        let cull = ["back", "front", "disabled"].get(self.cull as usize).unwrap_or(&"back");
        let depth = if self.ignores_depth { ", depth_test_disabled" } else { "" };
        let defines = DEFINES.iter().zip(self.defines).filter(|(_, holds)| *holds);
        let defines: String = defines.map(|(name, _)| format!("#define {name}\n")).collect();
        let body = include_str!("../../../shaders/standard.gdshaderinc");
        format!("shader_type spatial;\nrender_mode cull_{cull}{depth};\n{defines}{body}")
    }

    /// For a flash that covers the whole mesh as it is, the features that it needs. It then needs no values.
    pub fn if_plain(self) -> Option<Self> {
        let shapes =
            |(name, holds): (&&str, bool)| holds && !matches!(*name, "VERTEX_COLOR" | "NEAREST" | "KEEP_SCALE");
        (!DEFINES.iter().zip(self.defines).any(shapes)).then_some(Self { defines: Default::default(), ..self })
    }
}

impl Default for Standard {
    fn default() -> Self {
        Self {
            features: Features::default(),
            picture: None,
            tint: Color::WHITE,
            uv_placement: Vector4::new(1.0, 1.0, 0.0, 0.0),
            cutoff: -1.0,
            grow: 0.0,
            z_clip_scale: 1.0,
            field_of_view: 75.0,
        }
    }
}

impl Standard {
    pub fn of_material(material: &Gd<BaseMaterial3D>) -> Self {
        let (transparency, billboard) = (material.get_transparency(), material.get_billboard_mode());
        // Godot 4.4 lacks these properties.
        let optional =
            |switch: &str, value: &str| material.get(switch).booleanize().then(|| material.get(value).try_to().ok())?;
        let (z_clip, field_of_view) =
            (optional("use_z_clip_scale", "z_clip_scale"), optional("use_fov_override", "fov_override"));
        let defines = [
            transparency != Transparency::DISABLED,
            material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR),
            is_nearest(material.get_texture_filter()),
            material.is_grow_enabled(),
            billboard != BillboardMode::DISABLED,
            billboard == BillboardMode::FIXED_Y,
            material.get_flag(Flags::BILLBOARD_KEEP_SCALE),
            material.get_flag(Flags::FIXED_SIZE),
            z_clip.is_some(),
            field_of_view.is_some(),
        ];
        let (cull, ignores_depth) = (material.get_cull_mode().ord(), material.get_flag(Flags::DISABLE_DEPTH_TEST));
        let (scale, offset) = (material.get_uv1_scale(), material.get_uv1_offset());
        Self {
            features: Features { cull, ignores_depth, defines },
            picture: material.get_texture(TextureParam::ALBEDO),
            tint: material.get_albedo(),
            uv_placement: Vector4::new(scale.x, scale.y, offset.x, offset.y),
            cutoff: if transparency == Transparency::ALPHA_SCISSOR {
                material.get_alpha_scissor_threshold()
            } else {
                -1.0
            },
            grow: material.get_grow(),
            z_clip_scale: z_clip.unwrap_or(1.0),
            field_of_view: field_of_view.unwrap_or(75.0),
        }
    }

    pub fn of_sprite(node: &Gd<SpriteBase3D>) -> Self {
        let billboard = node.get_billboard_mode();
        let defines = [
            node.get_draw_flag(DrawFlags::TRANSPARENT),
            true,
            is_nearest(node.get_texture_filter()),
            false,
            billboard != BillboardMode::DISABLED,
            billboard == BillboardMode::FIXED_Y,
            true,
            node.get_draw_flag(DrawFlags::FIXED_SIZE),
            false,
            false,
        ];
        let cull = if node.get_draw_flag(DrawFlags::DOUBLE_SIDED) { CullMode::DISABLED } else { CullMode::BACK };
        let is_cut = node.get_alpha_cut_mode() == AlphaCutMode::DISCARD;
        Self {
            features: Features {
                cull: cull.ord(),
                ignores_depth: node.get_draw_flag(DrawFlags::DISABLE_DEPTH_TEST),
                defines,
            },
            picture: sprite::texture(node),
            cutoff: if is_cut { node.get_alpha_scissor_threshold() } else { -1.0 },
            ..Self::default()
        }
    }

    pub fn set_uniforms(&self, material: &mut Gd<ShaderMaterial>) {
        let values = [
            ("picture", self.picture.to_variant()),
            ("tint", self.tint.to_variant()),
            ("uv_placement", self.uv_placement.to_variant()),
            ("cutoff", self.cutoff.to_variant()),
            ("grow", self.grow.to_variant()),
            ("z_clip_scale", self.z_clip_scale.to_variant()),
            ("field_of_view", self.field_of_view.to_variant()),
        ];
        values.iter().for_each(|(name, value)| material.set_shader_parameter(*name, value));
    }
}

fn is_nearest(filter: TextureFilter) -> bool {
    matches!(
        filter,
        TextureFilter::NEAREST | TextureFilter::NEAREST_WITH_MIPMAPS | TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC
    )
}

//! The properties that decide the silhouette and colour of a BaseMaterial3D or a Sprite3D, as inputs for
//! `standard.gdshaderinc`.

use godot::classes::base_material_3d::{
    BillboardMode, CullMode, DistanceFadeMode, Flags, TextureFilter, TextureParam, Transparency,
};
use godot::classes::sprite_base_3d::AlphaCutMode;
use godot::classes::{BaseMaterial3D, ShaderMaterial, SpriteBase3D, Texture2D};
use godot::prelude::*;

use super::sprite;

const DEFINES: [&str; 19] = [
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
    "FADE_BY_ALPHA",
    "FADE_BY_DITHER",
    "FADE_AS_ONE",
    "PROXIMITY",
    "TRIPLANAR",
    "IN_WORLD",
    "CLAMPED",
    "HASHED",
    "DISTANCE_FIELD",
];

/// The properties that are compiled into the shader. Each combination needs its own shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// The value of the `CullMode`.
    cull: i32,
    ignores_depth: bool,
    /// One bit for each of [`DEFINES`].
    defines: u32,
}

/// A material's shader features and uniform values.
pub struct Standard {
    pub features: Features,
    picture: Option<Gd<Texture2D>>,
    tint: Color,
    /// The x and y of the UV's scale, and then of its offset.
    uv_placement: Vector4,
    /// The alpha scissor threshold, or -1 for none.
    cutoff: f32,
    grow: f32,
    z_clip_scale: f32,
    field_of_view: f32,
    /// The start and end of the distance fade, the proximity fade's distance, and the triplanar sharpness.
    fades: Vector4,
    /// The z of the UV's scale and offset.
    uv_depth: Vector2,
}

impl Features {
    /// The shader's code, with `header` before its body.
    pub fn code(self, header: &str) -> String {
        let cull = ["back", "front", "disabled"].get(self.cull as usize).unwrap_or(&"back");
        let depth = if self.ignores_depth { ", depth_test_disabled" } else { "" };
        let defines: String = self.defines().map(|name| format!("#define {name}\n")).collect();
        let body = include_str!("../../../shaders/standard.gdshaderinc");
        format!("shader_type spatial;\nrender_mode cull_{cull}{depth};\n{header}{defines}{body}")
    }

    /// The same features for a label's glyphs. `is_field` says whether the glyphs are signed distance fields.
    pub fn of_glyphs(mut self, is_field: bool) -> Self {
        self.defines |= u32::from(is_field) << (DEFINES.len() - 1);
        self
    }

    /// The features for a plain flash, which covers the whole mesh and needs none of the material's uniforms.
    /// `None` if a feature changes the silhouette.
    pub fn if_plain(self) -> Option<Self> {
        let keeps_shape =
            |name| matches!(name, "VERTEX_COLOR" | "NEAREST" | "KEEP_SCALE" | "TRIPLANAR" | "IN_WORLD" | "CLAMPED");
        self.defines().all(keeps_shape).then_some(Self { defines: 0, ..self })
    }

    fn defines(self) -> impl Iterator<Item = &'static str> {
        (0..).zip(DEFINES).filter(move |(bit, _)| self.defines >> bit & 1 == 1).map(|(_, name)| name)
    }

    fn new(cull: i32, ignores_depth: bool, defines: [bool; DEFINES.len()]) -> Self {
        Self {
            cull,
            ignores_depth,
            defines: defines.iter().rev().fold(0, |bits, &is_set| bits << 1 | u32::from(is_set)),
        }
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
            fades: Vector4::ZERO,
            uv_depth: Vector2::ZERO,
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
        let fade = material.get_distance_fade();
        // With either of these fades, the engine alpha-blends a material, whatever its transparency mode.
        let is_faded = fade == DistanceFadeMode::PIXEL_ALPHA || material.is_proximity_fade_enabled();
        let defines = [
            transparency != Transparency::DISABLED || is_faded,
            material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR),
            is_nearest(material.get_texture_filter()),
            material.is_grow_enabled(),
            billboard != BillboardMode::DISABLED,
            billboard == BillboardMode::FIXED_Y,
            material.get_flag(Flags::BILLBOARD_KEEP_SCALE),
            material.get_flag(Flags::FIXED_SIZE),
            z_clip.is_some(),
            field_of_view.is_some(),
            fade == DistanceFadeMode::PIXEL_ALPHA,
            matches!(fade, DistanceFadeMode::PIXEL_DITHER | DistanceFadeMode::OBJECT_DITHER),
            fade == DistanceFadeMode::OBJECT_DITHER,
            material.is_proximity_fade_enabled(),
            material.get_flag(Flags::UV1_USE_TRIPLANAR),
            material.get_flag(Flags::UV1_USE_WORLD_TRIPLANAR),
            !material.get_flag(Flags::USE_TEXTURE_REPEAT),
            transparency == Transparency::ALPHA_HASH,
            false,
        ];
        let (cull, ignores_depth) = (material.get_cull_mode().ord(), material.get_flag(Flags::DISABLE_DEPTH_TEST));
        let (scale, offset) = (material.get_uv1_scale(), material.get_uv1_offset());
        Self {
            features: Features::new(cull, ignores_depth, defines),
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
            fades: Vector4::new(
                material.get_distance_fade_min_distance(),
                material.get_distance_fade_max_distance(),
                material.get_proximity_fade_distance(),
                material.get_uv1_triplanar_blend_sharpness(),
            ),
            uv_depth: Vector2::new(scale.z, offset.z),
        }
    }

    pub fn plain(features: Features) -> Self {
        Self { features, ..Self::default() }
    }

    pub fn of_sprite(node: &Gd<SpriteBase3D>) -> Self {
        Self::of_sprite_or_label(&node.clone().upcast(), sprite::texture(node))
    }

    /// Reads a 3D sprite or a Label3D, which have the same properties for this.
    pub fn of_sprite_or_label(node: &Gd<Node>, picture: Option<Gd<Texture2D>>) -> Self {
        let (has, mode) = (|name: &str| node.get(name).booleanize(), |name: &str| node.get(name).try_to().unwrap_or(0));
        let (billboard, cut) = (BillboardMode::from_ord(mode("billboard")), AlphaCutMode::from_ord(mode("alpha_cut")));
        let defines = DEFINES.map(|name| match name {
            "SEE_THROUGH" => node.get("transparent") != false.to_variant(),
            "VERTEX_COLOR" | "KEEP_SCALE" | "CLAMPED" => true,
            "NEAREST" => is_nearest(TextureFilter::from_ord(mode("texture_filter"))),
            "BILLBOARD" => billboard != BillboardMode::DISABLED,
            "UPRIGHT" => billboard == BillboardMode::FIXED_Y,
            "FIXED_SIZE" => has("fixed_size"),
            "HASHED" => cut == AlphaCutMode::HASH,
            _ => false,
        });
        let cull = if has("double_sided") { CullMode::DISABLED } else { CullMode::BACK };
        let cutoff = node.get("alpha_scissor_threshold").try_to().ok().filter(|_| cut == AlphaCutMode::DISCARD);
        Self {
            features: Features::new(cull.ord(), has("no_depth_test"), defines),
            picture,
            cutoff: cutoff.unwrap_or(-1.0),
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
            ("fades", self.fades.to_variant()),
            ("uv_depth", self.uv_depth.to_variant()),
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

//! The shaders of particles and of the screen pass. They are part of the library, so no export filter can leave them out.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::particles::data_texture::tables_are_bytes;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Program {
    ScreenTint,
    ScreenWarp,
    /// With the lens and the grade too.
    ScreenFilter,
    Numbers,
    /// For a layer on which the game may draw too.
    SharedNumbers,
    Sparks,
    /// Sparks with a texture.
    Sprites,
    Rings,
    Sparks3D,
    Sprites3D,
    Rings3D,
}

impl Program {
    pub fn is_3d(self) -> bool {
        matches!(self, Self::Sparks3D | Self::Sprites3D | Self::Rings3D)
    }

    fn code(self) -> String {
        const SCREEN: &str = include_str!("../../shaders/screen.gdshaderinc");
        const PARTICLE: &str = include_str!("../../shaders/particle.gdshaderinc");
        let tables = if tables_are_bytes() { "#define BYTE_TABLES\n" } else { "" };
        let particle = |own: &'static str| ("unshaded, skip_vertex_transform", [tables, PARTICLE, own]);
        let (modes, parts) = match self {
            Self::ScreenTint => ("unshaded, blend_premul_alpha", ["", SCREEN, ""]),
            Self::ScreenWarp => ("unshaded, blend_disabled", ["#define WARP\n", SCREEN, ""]),
            Self::ScreenFilter => ("unshaded, blend_disabled", ["#define WARP\n#define FILTER\n", SCREEN, ""]),
            Self::Numbers => particle(include_str!("../../shaders/numbers.gdshaderinc")),
            Self::SharedNumbers => {
                particle(concat!("#define SHARED\n", include_str!("../../shaders/numbers.gdshaderinc")))
            }
            Self::Sparks | Self::Sparks3D => particle(include_str!("../../shaders/sparks.gdshaderinc")),
            Self::Sprites | Self::Sprites3D => {
                particle(concat!("#define SPRITE\n", include_str!("../../shaders/sparks.gdshaderinc")))
            }
            Self::Rings | Self::Rings3D => particle(include_str!("../../shaders/rings.gdshaderinc")),
        };
        let kind = if self.is_3d() {
            "spatial;\nrender_mode cull_disabled, depth_draw_never, fog_disabled;\n#define WORLD"
        } else {
            "canvas_item;"
        };
        format!("shader_type {kind}\nrender_mode {modes};\n{}", parts.concat())
    }
}

#[derive(Default)]
pub struct Shaders(FxHashMap<Program, Gd<Shader>>);

impl Shaders {
    pub fn shader(&mut self, program: Program) -> &Gd<Shader> {
        self.0.entry(program).or_insert_with(|| {
            let mut shader = Shader::new_gd();
            shader.set_code(&program.code());
            shader
        })
    }

    pub fn material(&mut self, program: Program) -> Gd<ShaderMaterial> {
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(self.shader(program));
        material
    }
}

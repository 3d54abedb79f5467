//! The shaders of particles and of the screen pass. They are part of the library, so no export filter can leave them out.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::particles::data_texture::tables_are_bytes;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Program {
    ScreenTint,
    ScreenWarp,
    Numbers,
    Sparks,
    Rings,
}

impl Program {
    fn code(self) -> String {
        const SCREEN: &str = include_str!("../../shaders/screen.gdshaderinc");
        const PARTICLE: &str = include_str!("../../shaders/particle.gdshaderinc");
        let tables = if tables_are_bytes() { "#define BYTE_TABLES\n" } else { "" };
        let particle = |own: &'static str| ("unshaded, skip_vertex_transform", [tables, PARTICLE, own]);
        let (modes, parts) = match self {
            Self::ScreenTint => ("unshaded, blend_premul_alpha", ["", SCREEN, ""]),
            Self::ScreenWarp => ("unshaded, blend_disabled", ["#define WARP\n", SCREEN, ""]),
            Self::Numbers => particle(include_str!("../../shaders/numbers.gdshaderinc")),
            Self::Sparks => particle(include_str!("../../shaders/sparks.gdshaderinc")),
            Self::Rings => particle(include_str!("../../shaders/rings.gdshaderinc")),
        };
        format!("shader_type canvas_item;\nrender_mode {modes};\n{}", parts.concat())
    }
}

#[derive(Default)]
pub struct Shaders(FxHashMap<Program, Gd<Shader>>);

impl Shaders {
    fn shader(&mut self, program: Program) -> &Gd<Shader> {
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

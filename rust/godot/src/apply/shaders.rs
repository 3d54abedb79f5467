//! The shaders. They are part of the library, so no export filter can leave them out.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Program {
    /// A target's flash, with the blend mode and light mode of its CanvasItemMaterial.
    Flash(i32, i32),
    Afterimage,
    ScreenTint,
    ScreenWarp,
    Numbers,
    Sparks,
    Rings,
}

impl Program {
    pub const PLAIN_FLASH: Self = Self::Flash(0, 0);

    /// A solid flash ignores lights and CanvasModulate, so that it reads at night too.
    pub fn flash_of(amount: f32) -> Self {
        Self::Flash(0, i32::from(amount > 0.999))
    }

    fn code(self) -> String {
        const BLENDS: [&str; 5] = ["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"];
        const LIGHTS: [&str; 3] = ["", ", unshaded", ", light_only"];
        const FLASH: &str = include_str!("../../shaders/flash.gdshaderinc");
        const SCREEN: &str = include_str!("../../shaders/screen.gdshaderinc");
        const PARTICLE: &str = include_str!("../../shaders/particle.gdshaderinc");
        let particle = |own: &'static str| ("unshaded, skip_vertex_transform".into(), [PARTICLE, own]);
        let (modes, parts): (String, _) = match self {
            Self::Flash(blend, light) => {
                let pick = |modes: &[&'static str], index: i32| *modes.get(index as usize).unwrap_or(&modes[0]);
                (format!("{}{}", pick(&BLENDS, blend), pick(&LIGHTS, light)), ["", FLASH])
            }
            Self::Afterimage => ("unshaded, skip_vertex_transform".into(), ["", FLASH]),
            Self::ScreenTint => ("unshaded, blend_premul_alpha".into(), ["", SCREEN]),
            Self::ScreenWarp => ("unshaded, blend_disabled".into(), ["#define WARP\n", SCREEN]),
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

//! The shaders of particles and of the screen pass. They are built into the library, so no export filter can drop them.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use impact_core::numbers::typesetting::{NumberBody, shader_flags};
use impact_core::particles::record::shader_code;
use impact_core::particles::rings::RingBody;
use impact_core::particles::sparks::SparksBody;
use rustc_hash::FxHashMap;

use super::data_texture::tables_are_bytes;

/// One of the shaders that are built into the library.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Program {
    /// The screen pass with only the flash and the vignette.
    ScreenTint,
    /// The screen pass that also has shockwaves and chromatic aberration.
    ScreenWarp,
    /// The screen pass that also has the lens and the colour grade.
    ScreenFilter,
    Numbers,
    /// Numbers, for a layer on which the game may draw too.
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
        let particle = |fields: String, own: &str| {
            let tables = if tables_are_bytes() { "#define BYTE_TABLES\n" } else { "" };
            let records = include_str!("../../shaders/records.gdshaderinc");
            let common = include_str!("../../shaders/particle.gdshaderinc");
            ("unshaded, skip_vertex_transform", [tables, records, &fields, common, own].concat())
        };
        let (modes, code) = match self {
            Self::ScreenTint => ("unshaded, blend_premul_alpha", SCREEN.into()),
            Self::ScreenWarp | Self::ScreenFilter => ("unshaded, blend_disabled", SCREEN.into()),
            Self::Numbers | Self::SharedNumbers => particle(
                shader_code::<NumberBody>() + &shader_flags(),
                include_str!("../../shaders/numbers.gdshaderinc"),
            ),
            Self::Sparks | Self::Sparks3D | Self::Sprites | Self::Sprites3D => {
                particle(shader_code::<SparksBody>(), include_str!("../../shaders/sparks.gdshaderinc"))
            }
            Self::Rings | Self::Rings3D => {
                particle(shader_code::<RingBody>(), include_str!("../../shaders/rings.gdshaderinc"))
            }
        };
        let variant = match self {
            Self::ScreenWarp => "#define WARP\n",
            Self::ScreenFilter => "#define WARP\n#define FILTER\n",
            Self::SharedNumbers => "#define SHARED\n",
            Self::Sprites | Self::Sprites3D => "#define SPRITE\n",
            _ => "",
        };
        let kind = if self.is_3d() {
            "spatial;\nrender_mode cull_disabled, depth_draw_never, fog_disabled;\n#define WORLD"
        } else {
            "canvas_item;"
        };
        format!("shader_type {kind}\nrender_mode {modes};\n{variant}{code}")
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

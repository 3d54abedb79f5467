//! The shaders of particles and of the screen pass. They are built into the library, so no export filter can drop them.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use impact_core::brush::Brush;
use impact_core::numbers::typesetting::{NumberBody, shader_flags};
use impact_core::particles::marks::MarkBody;
use impact_core::particles::record::shader_code;
use impact_core::particles::rings::RingBody;
use impact_core::particles::shapes::ShapeBody;
use impact_core::particles::sparks::SparksBody;
use impact_core::particles::trails::TrailBody;
use impact_formats::shader_patch::GRID;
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
    Shapes,
    /// Shapes that are a strip of frames.
    Strips,
    Trails,
    Marks,
    Shapes3D,
    Strips3D,
    Trails3D,
    Marks3D,
    Sparks3D,
    Sprites3D,
    Rings3D,
}

impl Program {
    /// The particles that exist in 2D and in 3D, in the same order.
    pub const ON_CANVAS: [Self; 7] =
        [Self::Sparks, Self::Sprites, Self::Rings, Self::Shapes, Self::Strips, Self::Trails, Self::Marks];
    pub const IN_WORLD: [Self; 7] =
        [Self::Sparks3D, Self::Sprites3D, Self::Rings3D, Self::Shapes3D, Self::Strips3D, Self::Trails3D, Self::Marks3D];

    pub fn is_3d(self) -> bool {
        Self::IN_WORLD.contains(&self)
    }

    /// This program of a canvas, or its twin for a world.
    pub fn in_space(self, is_3d: bool) -> Self {
        Self::ON_CANVAS.iter().position(|&own| is_3d && own == self).map_or(self, |index| Self::IN_WORLD[index])
    }

    fn code(self) -> String {
        let brush = [GRID, include_str!("../../shaders/brush.gdshaderinc")].concat();
        let screen = || brush.clone() + include_str!("../../shaders/screen.gdshaderinc");
        let particle = |fields: String, own: &str| {
            let tables = if tables_are_bytes() { "#define BYTE_TABLES\n" } else { "" };
            let records = include_str!("../../shaders/records.gdshaderinc");
            let common = include_str!("../../shaders/particle.gdshaderinc");
            ("unshaded, skip_vertex_transform", [tables, records, &fields, &brush, common, own].concat())
        };
        let (modes, code) = match self {
            Self::ScreenTint => ("unshaded, blend_premul_alpha", screen()),
            Self::ScreenWarp | Self::ScreenFilter => ("unshaded, blend_disabled", screen()),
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
            Self::Shapes | Self::Shapes3D | Self::Strips | Self::Strips3D => {
                let own = [
                    include_str!("../../shaders/figures.gdshaderinc"),
                    include_str!("../../shaders/shapes.gdshaderinc"),
                ];
                particle(shader_code::<ShapeBody>(), &own.concat())
            }
            Self::Trails | Self::Trails3D => {
                particle(shader_code::<TrailBody>(), include_str!("../../shaders/trails.gdshaderinc"))
            }
            Self::Marks | Self::Marks3D => {
                let (_, code) = particle(shader_code::<MarkBody>(), include_str!("../../shaders/marks.gdshaderinc"));
                // A mark is a part of the scene, so it is dark where the scene is.
                (if self.is_3d() { "unshaded, skip_vertex_transform" } else { "skip_vertex_transform" }, code)
            }
        };
        let variant = match self {
            Self::ScreenWarp => "#define WARP\n",
            Self::ScreenFilter => "#define WARP\n#define FILTER\n",
            Self::SharedNumbers => "#define SHARED\n",
            Self::Sprites | Self::Sprites3D | Self::Strips | Self::Strips3D => "#define SPRITE\n",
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

/// Sets the uniforms of `brush.gdshaderinc`. One shader has all the drawings, so a change of style compiles nothing.
pub fn set_brush(material: &mut Gd<ShaderMaterial>, brush: Brush) {
    material.set_shader_parameter("drawing", &(brush.drawing as i32).to_variant());
    material.set_shader_parameter("grid", &(if brush.grid > 0.0 { brush.grid } else { 1.0 }).to_variant());
    material.set_shader_parameter("has_palette", &(brush.palette != 0).to_variant());
    if brush.palette != 0 {
        material.set_shader_parameter("palette", &Rid::new(brush.palette).to_variant());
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

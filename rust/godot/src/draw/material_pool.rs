//! One of Impact's shaders, with a pool of materials that use it. The materials are handed out anew on each frame.

use godot::classes::{Material, RenderingServer, Shader, ShaderMaterial};
use godot::prelude::*;
use impact_core::Rgba;
use impact_formats::shader_patch::plain_code;

pub struct MaterialPool {
    shader: Gd<Shader>,
    /// For a copy of a game's shader: the original's code when it was copied, and the names of its uniforms.
    code: GString,
    uniforms: Vec<StringName>,
    materials: Vec<Gd<ShaderMaterial>>,
    used: usize,
}

impl MaterialPool {
    pub fn new(code: &str) -> Self {
        let mut shader = Shader::new_gd();
        shader.set_code(code);
        Self { shader, code: GString::new(), uniforms: Vec::new(), materials: Vec::new(), used: 0 }
    }

    /// A pool for a patched copy of `original`. `patch` gets the preprocessed code, and may refuse it.
    pub fn copying(original: &Gd<Shader>, patch: impl FnOnce(&str) -> Option<String>) -> Option<Self> {
        let code = original.get_code();
        let whole = RenderingServer::singleton().shader_get_code(original.get_rid()).to_string();
        let mut pool = Self::new(&patch(&plain_code(&whole))?);
        let name = |uniform: Variant| uniform.try_to::<VarDictionary>().ok()?.get("name")?.try_to_relaxed().ok();
        (pool.code, pool.uniforms) =
            (code, original.get_shader_uniform_list().iter_shared().filter_map(name).collect());
        for name in &pool.uniforms {
            if let Some(texture) = original.get_default_texture_parameter(name) {
                pool.shader.set_default_texture_parameter(name, &texture);
            }
        }
        Some(pool)
    }

    pub fn is_copy_of(&self, original: &Gd<Shader>) -> bool {
        self.code == original.get_code()
    }

    pub fn begin_frame(&mut self) {
        self.used = 0;
    }

    /// A material from the pool, which the caller may use for this frame only.
    pub fn take(&mut self) -> Gd<ShaderMaterial> {
        if self.used == self.materials.len() {
            self.materials.push(self.make());
        }
        self.used += 1;
        self.materials[self.used - 1].clone()
    }

    /// A new material outside the pool, which the caller may keep.
    pub fn make(&self) -> Gd<ShaderMaterial> {
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&self.shader);
        material
    }

    pub fn copy_uniforms(&self, from: Option<&Gd<Material>>, to: &mut Gd<ShaderMaterial>) {
        if let Some(from) = from.and_then(|from| from.clone().try_cast::<ShaderMaterial>().ok()) {
            self.uniforms.iter().for_each(|name| to.set_shader_parameter(name, &from.get_shader_parameter(name)));
        }
    }
}

/// Packs a colour into a key, in steps of 1/255. Colours with the same key can share a material.
pub fn quantized(color: Rgba) -> u64 {
    (color * 255.0).to_array().into_iter().fold(0, |all, channel| all << 16 | u64::from(channel as u16))
}

//! The materials that turn an item a colour. Items that flash alike share one, so they still batch.

use godot::classes::{
    CanvasGroup, CanvasItem, CanvasItemMaterial, CpuParticles2D, GpuParticles2D, Light2D, Material, Shader,
    ShaderMaterial, Sprite2D,
};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_core::shader_patch::{FLASH_UNIFORM, with_flash};
use rustc_hash::FxHashMap;

use super::Notes;
use crate::apply::items::Item;
use crate::apply::shaders::{Program, Shaders};
use crate::convert::{color, id_of, node_of};

/// What a flash material is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Base {
    BuiltIn(Program),
    /// A game's own shader.
    Own(NodeId),
}

/// Materials with one shader. They are handed out anew on each frame.
struct Shelf {
    shader: Gd<Shader>,
    /// For a game's shader: its code when it was copied, and its uniforms.
    code: GString,
    uniforms: Vec<StringName>,
    materials: Vec<Gd<ShaderMaterial>>,
    used: usize,
}

#[derive(Default)]
pub struct Flashes {
    shelves: FxHashMap<Base, Shelf>,
    handed_out: FxHashMap<(Base, Option<NodeId>, [i16; 4]), Rid>,
}

impl Flashes {
    pub fn begin_frame(&mut self) {
        self.handed_out.clear();
        self.shelves.retain(|base, shelf| {
            shelf.used = 0;
            !matches!(*base, Base::Own(shader) if node_of::<Shader>(shader).is_none())
        });
    }

    pub fn paint(&mut self, item: &mut Item<Notes>, flash: Rgba, shaders: &mut Shaders) {
        if *item.notes.can_flash.get_or_insert_with(|| can_flash(&item.node)) {
            let Some(material) = material_in_use(&item.node) else {
                item.look.material = Some(self.built_in(Program::flash_of(flash.w), flash, shaders));
                return;
            };
            item.look.material = Some(match_class! { material,
                own @ ShaderMaterial => self.patched(&own, flash).unwrap_or_else(|| self.built_in(Program::PLAIN_FLASH, flash, shaders)),
                modes @ CanvasItemMaterial => {
                    self.built_in(Program::Flash(modes.get_blend_mode().ord(), modes.get_light_mode().ord()), flash, shaders)
                },
                _ => self.built_in(Program::PLAIN_FLASH, flash, shaders),
            });
        }
    }

    pub fn built_in(&mut self, program: Program, flash: Rgba, shaders: &mut Shaders) -> Rid {
        let base = Base::BuiltIn(program);
        *self.handed_out.entry((base, None, rounded(flash))).or_insert_with(|| {
            let shelf = self.shelves.entry(base).or_insert_with(|| Shelf::new(shaders.shader(program).clone()));
            shelf.take(flash, None)
        })
    }

    /// A copy of the game's material, with its present uniforms, that also flashes.
    fn patched(&mut self, own: &Gd<ShaderMaterial>, flash: Rgba) -> Option<Rid> {
        let shader = own.get_shader()?;
        let base = Base::Own(id_of(&shader));
        let key = (base, Some(id_of(own)), rounded(flash));
        if let Some(&rid) = self.handed_out.get(&key) {
            return Some(rid);
        }
        if self.shelves.get(&base).is_none_or(|shelf| shelf.code != shader.get_code()) {
            self.shelves.insert(base, Shelf::copying(shader)?);
        }
        let rid = self.shelves.get_mut(&base)?.take(flash, Some(own));
        self.handed_out.insert(key, rid);
        Some(rid)
    }
}

impl Shelf {
    fn new(shader: Gd<Shader>) -> Self {
        Self { shader, code: GString::new(), uniforms: Vec::new(), materials: Vec::new(), used: 0 }
    }

    fn copying(original: Gd<Shader>) -> Option<Self> {
        let code = original.get_code();
        let mut shader = Shader::new_gd();
        // A relative `#include` is found from the shader's path.
        shader.set_path_cache(&original.get_path());
        shader.set_code(&with_flash(&code.to_string())?);
        shader.set_path_cache("");
        let name = |uniform: Variant| uniform.try_to::<VarDictionary>().ok()?.get("name")?.try_to_relaxed().ok();
        let uniforms: Vec<StringName> = original.get_shader_uniform_list().iter_shared().filter_map(name).collect();
        for name in &uniforms {
            if let Some(texture) = original.get_default_texture_parameter(name) {
                shader.set_default_texture_parameter(name, &texture);
            }
        }
        Some(Self { code, uniforms, ..Self::new(shader) })
    }

    fn take(&mut self, flash: Rgba, own: Option<&Gd<ShaderMaterial>>) -> Rid {
        if self.used == self.materials.len() {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(&self.shader);
            self.materials.push(material);
        }
        let material = &mut self.materials[self.used];
        self.used += 1;
        if let Some(own) = own {
            self.uniforms.iter().for_each(|name| material.set_shader_parameter(name, &own.get_shader_parameter(name)));
        }
        material.set_shader_parameter(FLASH_UNIFORM, &color(flash).to_variant());
        material.get_rid()
    }
}

fn rounded(flash: Rgba) -> [i16; 4] {
    (flash * 255.0).to_array().map(|channel| channel as i16)
}

/// Groups and particles need their own material to be drawn at all, and a light has no silhouette.
fn can_flash(node: &Gd<CanvasItem>) -> bool {
    match_class! { node.clone(),
        _ @ Sprite2D => true,
        _ @ CanvasGroup => false,
        _ @ CpuParticles2D => false,
        _ @ GpuParticles2D => false,
        _ @ Light2D => false,
        // An item that clips its children does so with a material of the engine's.
        _ => node.get_clip_children_mode().ord() == 0,
    }
}

/// Keeps an ignored item that uses its parent's material from flashing with it.
pub fn spare(item: &mut Item<Notes>) {
    if item.node.get_use_parent_material() {
        item.look.material = Some(material_in_use(&item.node).map_or(Rid::Invalid, |material| material.get_rid()));
    }
}

fn material_in_use(node: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    if node.get_use_parent_material() {
        return material_in_use(&node.get_parent()?.try_cast().ok()?);
    }
    node.get_material()
}

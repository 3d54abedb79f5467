//! The materials of 2D flashes, burns and outlines. Each is a copy of the item's own material, with that added to its shader.

use godot::classes::{CanvasItem, CanvasItemMaterial, Material, RenderingServer, Shader, ShaderMaterial};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_formats::shader_patch::{FLASH_UNIFORM, Lattice, Patch, with_flash};
use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::convert::{color, id_of};
use crate::direct::is_alive;
use crate::draw::mask::Mask;
use crate::draw::material_pool::{MaterialPool, quantized};
use crate::draw::owned::Owned;

/// What a flash shader is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Base {
    /// The blend mode and the light mode of a CanvasItemMaterial.
    Modes(i32, i32),
    /// A game's own shader.
    Own(NodeId),
    /// Nothing but the flash, whatever the item draws.
    Cover,
}

type GridKey = Option<(u32, Lattice)>;
type Key = (Option<NodeId>, u64, Patch, GridKey);

const PLAIN: Base = Base::Modes(0, 0);

pub struct FlashMaterials {
    pools: FxHashMap<(Base, Patch), MaterialPool>,
    /// This frame's materials, by the game's material, the colour, the patch and the grid. Items that flash alike share one, and batch.
    handed_out: FxHashMap<Key, Rid>,
    /// This frame's results of [`Self::plain`], by the colour's bits and the grid. This key is quicker to look up.
    plain: FxHashMap<(u128, GridKey), Rid>,
    flash_uniform: StringName,
}

impl Default for FlashMaterials {
    fn default() -> Self {
        Self {
            pools: FxHashMap::default(),
            handed_out: FxHashMap::default(),
            plain: FxHashMap::default(),
            flash_uniform: FLASH_UNIFORM.into(),
        }
    }
}

impl FlashMaterials {
    pub fn begin_frame(&mut self) {
        self.handed_out.clear();
        self.plain.clear();
        self.pools.retain(|(base, _), pool| {
            pool.begin_frame();
            !matches!(*base, Base::Own(shader) if !is_alive(shader))
        });
    }

    /// [`Self::flash`] for an item with no material.
    #[inline]
    pub fn plain(&mut self, flash: Rgba, grid: Option<Grid>) -> Rid {
        let key = (bytemuck::cast(flash.to_array()), grid.map(Grid::key));
        self.plain.get(&key).copied().unwrap_or_else(|| {
            let material = self.flash(None, flash, None, grid);
            *self.plain.entry(key).or_insert(material)
        })
    }

    /// For this frame, a material that draws as `own` does, with `flash` over it, and without what `mask` cuts away.
    pub fn flash(&mut self, own: Option<Gd<Material>>, flash: Rgba, mask: Option<&Mask>, grid: Option<Grid>) -> Rid {
        self.patched(own, flash, patch_of(flash), mask, grid)
    }

    /// For this frame, a material that draws the solid part of what `own` draws, in `color`.
    pub fn outline(&mut self, own: Option<Gd<Material>>, color: Rgba, mask: Option<&Mask>, grid: Option<Grid>) -> Rid {
        self.patched(own, color, Patch { unshaded: true, solid: true, ..Patch::default() }, mask, grid)
    }

    fn patched(
        &mut self,
        own: Option<Gd<Material>>,
        flash: Rgba,
        patch: Patch,
        mask: Option<&Mask>,
        grid: Option<Grid>,
    ) -> Rid {
        let patch = Patch { masked: mask.is_some(), on_grid: grid.is_some(), ..patch };
        let key = (own.as_ref().map(id_of), quantized(flash), patch, grid.map(Grid::key));
        // Only masks that leave nothing are all alike.
        let can_be_shared = mask.is_none_or(|mask| mask.amount() >= 1.0);
        if let Some(&material) = self.handed_out.get(&key).filter(|_| can_be_shared) {
            return material;
        }
        let uniform = self.flash_uniform.clone();
        let pool = self.pool(own.as_ref(), patch);
        let mut material = pool.take();
        pool.copy_uniforms(own.as_ref(), &mut material);
        material.set_shader_parameter(&uniform, &color(flash).to_variant());
        mask.inspect(|mask| mask.set_uniforms(&mut material));
        grid.inspect(|grid| grid.set_uniform(&mut material));
        self.handed_out.extend(can_be_shared.then(|| (key, material.get_rid())));
        material.get_rid()
    }

    /// A new material for the caller to keep, which draws as `own` does now, in the given patch.
    pub fn copy(&mut self, own: Option<&Gd<Material>>, patch: Patch) -> Gd<ShaderMaterial> {
        let pool = self.pool(own, patch);
        let mut material = pool.make();
        pool.copy_uniforms(own, &mut material);
        material
    }

    /// For this frame, a material that draws only `flash`.
    pub fn cover(&mut self, flash: Rgba) -> Rid {
        let mut material = self.built_in(Base::Cover, patch_of(flash)).take();
        material.set_shader_parameter(&self.flash_uniform, &color(flash).to_variant());
        material.get_rid()
    }

    fn pool(&mut self, own: Option<&Gd<Material>>, patch: Patch) -> &mut MaterialPool {
        let base = own.map_or(PLAIN, |own| {
            match_class! { own.clone(),
                own @ ShaderMaterial => own.get_shader().and_then(|shader| self.copy_shader(shader, patch)).unwrap_or(PLAIN),
                modes @ CanvasItemMaterial => Base::Modes(modes.get_blend_mode().ord(), modes.get_light_mode().ord()),
                _ => PLAIN,
            }
        });
        self.built_in(base, patch)
    }

    /// Makes a pool for the shader, unless there is one for its present code. `None` if the code can't be patched.
    fn copy_shader(&mut self, shader: Gd<Shader>, patch: Patch) -> Option<Base> {
        let base = Base::Own(id_of(&shader));
        if self.pools.get(&(base, patch)).is_none_or(|pool| !pool.is_copy_of(&shader)) {
            self.pools.insert((base, patch), MaterialPool::copying(&shader, |code| with_flash(code, patch))?);
        }
        Some(base)
    }

    fn built_in(&mut self, base: Base, patch: Patch) -> &mut MaterialPool {
        self.pools
            .entry((base, patch))
            .or_insert_with(|| MaterialPool::new(&with_flash(&base.code(), patch).unwrap_or_default()))
    }
}

/// A solid flash ignores lights and CanvasModulate, so that it reads at night too.
pub fn patch_of(flash: Rgba) -> Patch {
    Patch { unshaded: flash.w > 0.999, ..Patch::default() }
}

impl Base {
    fn code(self) -> String {
        const BLENDS: [&str; 5] = ["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"];
        const LIGHTS: [&str; 3] = ["", ", unshaded", ", light_only"];
        let pick = |modes: &[&'static str], index: i32| *modes.get(index as usize).unwrap_or(&modes[0]);
        let body = match self {
            Self::Modes(blend, light) => format!("render_mode {}{};", pick(&BLENDS, blend), pick(&LIGHTS, light)),
            Self::Cover | Self::Own(_) => format!("void fragment() {{ COLOR = {FLASH_UNIFORM}; }}"),
        };
        format!("shader_type canvas_item;\n{body}\n")
    }
}

/// The material that `node` is drawn with, which may be an ancestor's.
pub fn material_in_use(node: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    let item: &CanvasItem = node;
    if item.get_use_parent_material() {
        return material_in_use(&item.get_parent()?.try_cast().ok()?);
    }
    item.get_material()
}

/// Flashes an item that clips its children: adds a rectangle as its first child, which is clipped to its silhouette.
pub fn cover(item: Rid, rect: Rect2, material: Rid) -> Owned {
    let (mut server, cover) = (RenderingServer::singleton(), Owned::item(item));
    server.canvas_item_set_draw_index(cover.0, i32::MIN);
    server.canvas_item_set_material(cover.0, material);
    server.canvas_item_add_rect(cover.0, rect, Color::WHITE);
    cover
}

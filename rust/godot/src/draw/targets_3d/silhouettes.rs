//! The materials that draw a surface's silhouette: as a flash over it, or as its afterimage. `skins.rs` adds masks
//! and outlines.

use std::cell::OnceCell;

use godot::classes::base_material_3d::BlendMode;
use godot::classes::{BaseMaterial3D, Material, RenderingServer, Shader, ShaderMaterial, StandardMaterial3D};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::ids::NodeId;
use impact_formats::shader_patch::{FLASH_UNIFORM, OPACITY_UNIFORM, plain_code};
use impact_formats::spatial_patch::{Purpose, is_glow, patched};
use rustc_hash::FxHashMap;

use super::label::Glyphs;
use super::standard::{Features, Standard};
use super::surfaces::{Surface, Surfaces, rid_of};
use crate::convert::{color, id_of};
use crate::direct::{self, MeshLook, is_alive};
use crate::draw::material_pool::{MaterialPool, quantized};

/// The depth passes of all afterimages come first, then their colours. Only sparks and rings are drawn later.
const AFTERIMAGE_PRIORITY: i32 = 124;

/// What a silhouette's shader is made from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Base {
    /// With the header of `shading.rs`, which is empty for a silhouette.
    Standard(Features, String),
    /// A game's own shader.
    Own(NodeId),
}

/// Where a silhouette's uniforms come from.
pub(super) enum Source {
    Standard(Standard),
    Own(Gd<Material>, Gd<Shader>),
}

/// Where a flash has been put on an instance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Painted {
    /// One overlay suits every surface, and needs nothing of their materials.
    Plain(Features),
    /// One overlay, which is made from the first surface's material or from the sprite.
    Overlay,
    /// Each of this many surfaces has its own flash material, with the surface's material as the next pass.
    Surfaces(i32),
    /// An overlay, and a material that overrides those of all surfaces.
    Override,
}

/// What a flash material is made for: the features of a plain flash, or one material or sprite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wearer {
    Plain(Features),
    Other(NodeId),
}

/// The features of the surfaces, the colours and the rounded measures of the outline, and the game's own overlay.
type OutlineKey = (Features, [u64; 2], [i32; 3], Rid);

#[derive(Default)]
pub struct Silhouettes {
    /// By what the shader is made from, its purpose, and whether it is masked. `None` for a shader that has no silhouette.
    pools: FxHashMap<(Base, Purpose, bool), Option<MaterialPool>>,
    /// This frame's materials, by wearer, colour and next pass. Meshes that flash alike share one, so they still batch.
    handed_out: FxHashMap<(Wearer, u64, Rid), Rid>,
    /// This frame's results of `if_plain`, by material.
    plain: FxHashMap<NodeId, Option<Features>>,
    /// For this frame, the meshes that have been found to take a plain flash.
    pub plain_meshes: FxHashMap<MeshLook, Features>,
    latest_plain: Option<((Features, Rgba), Rid)>,
    /// This frame's outlines of opaque surfaces. See `skins.rs`.
    pub(super) plain_outlines: FxHashMap<OutlineKey, Rid>,
    stand_in: OnceCell<Gd<Material>>,
}

impl Source {
    /// `None` for a material with a blend mode such as additive, which is a glow and has no silhouette.
    pub(super) fn of(surface: &Surface) -> Option<Self> {
        let material = match surface {
            Surface::Sprite(sprite) => return Some(Self::Standard(Standard::of_sprite(sprite))),
            Surface::Material(None) => return Some(Self::Standard(Standard::default())),
            Surface::Material(Some(material)) => material,
        };
        match_class! { material.clone(),
            standard @ BaseMaterial3D => {
                let is_solid = matches!(standard.get_blend_mode(), BlendMode::MIX | BlendMode::PREMULT_ALPHA);
                is_solid.then(|| Self::Standard(Standard::of_material(&standard)))
            },
            own @ ShaderMaterial => {
                Some(own.get_shader().map_or(Self::Standard(Standard::default()), |shader| Self::Own(material.clone(), shader)))
            },
            _ => Some(Self::Standard(Standard::default())),
        }
    }

    pub(super) fn set_uniforms(&self, pool: &MaterialPool, material: &mut Gd<ShaderMaterial>) {
        match self {
            Self::Standard(standard) => standard.set_uniforms(material),
            Self::Own(own, _) => pool.copy_uniforms(Some(own), material),
        }
    }
}

impl Silhouettes {
    pub fn begin_frame(&mut self) {
        self.handed_out.clear();
        self.plain.clear();
        self.plain_outlines.clear();
        self.plain_meshes.clear();
        self.latest_plain = None;
        self.pools.retain(|(base, ..), pool| {
            pool.iter_mut().for_each(MaterialPool::begin_frame);
            !matches!(*base, Base::Own(shader) if !is_alive(shader))
        });
    }

    /// Lays `flash` over an instance for this frame.
    pub fn paint(&mut self, instance: Rid, surfaces: &Surfaces, flash: Rgba) -> Painted {
        let (overlay, first) = (surfaces.overlay.as_ref(), surfaces.each.first());
        match (self.if_all_plain(surfaces), first) {
            (Some(features), _) => {
                direct::set_instance_overlay(instance, self.plain_flash(features, flash, overlay));
                Painted::Plain(features)
            }
            (None, Some(first)) if surfaces.each.len() == 1 || !surfaces.are_separate => {
                direct::set_instance_overlay(instance, self.flash(first, flash, overlay));
                Painted::Overlay
            }
            _ => {
                // The passes of a material are sorted each by itself, so a flash that comes first is still drawn last.
                for (index, surface) in (0..).zip(&surfaces.each) {
                    let own = self.or_stand_in(surface.material());
                    let material = self.flash(surface, flash, Some(&own));
                    RenderingServer::singleton().instance_set_surface_override_material(instance, index, material);
                }
                Painted::Surfaces(surfaces.each.len() as i32)
            }
        }
    }

    /// Lays `flash` over the glyphs of `label` for this frame, on an instance with its mesh or a copy of that.
    pub fn paint_label(&mut self, instance: Rid, label: &Glyphs, flash: Rgba) -> Painted {
        let mut server = RenderingServer::singleton();
        let count = server.mesh_get_surface_count(label.mesh);
        for index in 0..count {
            let own = server.mesh_surface_get_material(label.mesh, index);
            let is_field = !server.material_get_param(own, "msdf_pixel_range").is_nil();
            let Some(pool) = self.standard_pool(label.look.features.of_glyphs(is_field), Purpose::Flash) else {
                continue;
            };
            let mut material = pool.take();
            label.look.set_uniforms(&mut material);
            let material = finish(material, flash, label.priority + 1, own);
            for (from, to) in [
                ("texture_albedo", "picture"),
                ("msdf_pixel_range", "field_range"),
                ("msdf_outline_size", "field_outline"),
            ] {
                let value = server.material_get_param(own, from);
                server.material_set_param(material, to, &value);
            }
            server.instance_set_surface_override_material(instance, index, material);
        }
        Painted::Surfaces(count)
    }

    pub(super) fn or_stand_in(&self, material: Option<&Gd<Material>>) -> Gd<Material> {
        material.unwrap_or_else(|| self.stand_in.get_or_init(stand_in)).clone()
    }

    /// The features of a plain flash that suits all `surfaces`, if there is one.
    pub(super) fn if_all_plain(&mut self, surfaces: &Surfaces) -> Option<Features> {
        let each = surfaces.each.iter().map(|surface| self.if_plain(surface));
        each.reduce(|all, one| all.filter(|_| all == one)).unwrap_or(Some(Features::default()))
    }

    /// The features of a plain flash for `surface`. `None` if the surface needs a flash that is made from its material.
    fn if_plain(&mut self, surface: &Surface) -> Option<Features> {
        let look_up = || match Source::of(surface)? {
            Source::Standard(standard) => standard.features.if_plain(),
            Source::Own(..) => None,
        };
        surface.material().map_or_else(look_up, |material| *self.plain.entry(id_of(material)).or_insert_with(look_up))
    }

    /// A flash material for opaque surfaces, with `next` as its next pass. It is valid for this frame.
    pub fn plain_flash(&mut self, features: Features, flash: Rgba, next: Option<&Gd<Material>>) -> Rid {
        let key = (Wearer::Plain(features), quantized(flash), rid_of(next));
        self.handed_out.get(&key).copied().unwrap_or_else(|| {
            let Some(pool) = self.standard_pool(features, Purpose::Flash) else { return key.2 };
            // The flash is sorted by depth among transparent things, unless it must follow a pass of its own
            // mesh.
            let material = finish(pool.take(), flash, next.map_or(0, |next| next.get_render_priority() + 1), key.2);
            *self.handed_out.entry(key).or_insert(material)
        })
    }

    /// [`Self::plain_flash`] with no next pass. It keeps the last result, because a crowd's hits often repeat it.
    pub fn lone_plain_flash(&mut self, features: Features, flash: Rgba) -> Rid {
        let latest = self.latest_plain.filter(|(key, _)| *key == (features, flash));
        let material = latest.map_or_else(|| self.plain_flash(features, flash, None), |(_, material)| material);
        self.latest_plain = Some(((features, flash), material));
        material
    }

    /// The flash material of one surface, with `next` as its next pass. It is valid for this frame.
    fn flash(&mut self, surface: &Surface, flash: Rgba, next: Option<&Gd<Material>>) -> Rid {
        let wearer = match surface {
            Surface::Material(None) => return self.plain_flash(Features::default(), flash, next),
            Surface::Material(Some(material)) => id_of(material),
            Surface::Sprite(sprite) => id_of(sprite),
        };
        let key = (Wearer::Other(wearer), quantized(flash), rid_of(next));
        self.handed_out.get(&key).copied().unwrap_or_else(|| {
            let Some(source) = Source::of(surface) else { return key.2 };
            let Some(pool) = self.pool(&source, Purpose::Flash, false) else { return key.2 };
            let mut material = pool.take();
            source.set_uniforms(pool, &mut material);
            let priority = surface.priority().max(next.map_or(i32::MIN, |next| next.get_render_priority()));
            *self.handed_out.entry(key).or_insert(finish(material, flash, priority + 1, key.2))
        })
    }

    /// A material that writes only the surface's depth, and its next pass, which has the colour and the opacity.
    pub fn afterimage(&mut self, surface: &Surface, color_and_solid: Rgba) -> Option<[Gd<ShaderMaterial>; 2]> {
        let source = Source::of(surface)?;
        let pool = self.pool(&source, Purpose::Afterimage, false)?;
        let [mut depth, colored] = [0, 1].map(|pass| {
            let mut material = pool.make();
            source.set_uniforms(pool, &mut material);
            material.set_shader_parameter(FLASH_UNIFORM, &color(color_and_solid).to_variant());
            material.set_shader_parameter(OPACITY_UNIFORM, &0.0.to_variant());
            material.set_render_priority(AFTERIMAGE_PRIORITY + pass);
            material
        });
        depth.set_next_pass(&colored);
        Some([depth, colored])
    }

    pub(super) fn pool(&mut self, source: &Source, purpose: Purpose, masked: bool) -> Option<&mut MaterialPool> {
        let shader = match source {
            Source::Standard(standard) => return self.pool_with(standard.features, String::new(), purpose, masked),
            Source::Own(_, shader) => shader,
        };
        let copy = || {
            MaterialPool::copying(shader, |code| {
                patched(code, purpose, masked).filter(|_| purpose == Purpose::Surface || !is_glow(code))
            })
        };
        let pool = self.pools.entry((Base::Own(id_of(shader)), purpose, masked)).or_insert_with(copy);
        if pool.as_ref().is_some_and(|pool| !pool.is_copy_of(shader)) {
            *pool = copy();
        }
        pool.as_mut()
    }

    pub(super) fn standard_pool(&mut self, features: Features, purpose: Purpose) -> Option<&mut MaterialPool> {
        self.pool_with(features, String::new(), purpose, false)
    }

    /// The pool for `standard.gdshaderinc` with these features and this `header`.
    pub(super) fn pool_with(
        &mut self,
        features: Features,
        header: String,
        purpose: Purpose,
        masked: bool,
    ) -> Option<&mut MaterialPool> {
        let make = || Some(MaterialPool::new(&patched(&plain_code(&features.code(&header)), purpose, masked)?));
        self.pools.entry((Base::Standard(features, header.clone()), purpose, masked)).or_insert_with(make).as_mut()
    }
}

/// A material for a surface that has none. The engine's own default material can't be set as a next pass.
fn stand_in() -> Gd<Material> {
    let mut material = StandardMaterial3D::new_gd();
    // The engine's albedo is 0.6, which only Compatibility takes as an sRGB value.
    let grey =
        if RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility" { 0.6 } else { 0.798 };
    material.set_albedo(Color::from_rgb(grey, grey, grey));
    material.set_roughness(0.8);
    material.set_metallic(0.2);
    material.upcast()
}

/// Sets a flash material's colour, render priority and next pass, and returns its RID.
pub(super) fn finish(mut material: Gd<ShaderMaterial>, flash: Rgba, priority: i32, next: Rid) -> Rid {
    material.set_shader_parameter(FLASH_UNIFORM, &color(flash).to_variant());
    let (mut server, material) = (RenderingServer::singleton(), material.get_rid());
    server.material_set_render_priority(material, priority.min(Material::RENDER_PRIORITY_MAX));
    server.material_set_next_pass(material, next);
    material
}

//! Draws an instance with a mask, an outline or both, and its flash over them.

use std::f32::consts::TAU;

use godot::classes::{BaseMaterial3D, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::glam::{Affine3A, Vec2, Vec3};
use impact_core::hit::RECIPE_HEIGHT;
use impact_core::ids::NodeId;
use impact_core::totals::{NodeTotals, Outline, Totals};
use impact_formats::spatial_patch::{OUTLINE_UNIFORM, Purpose};

use super::shading;
use super::silhouettes::{Painted, Silhouettes, Source, finish};
use super::standard::Standard;
use super::surfaces::{Surface, Surfaces, rid_of};
use crate::convert::transform_3d;
use crate::direct;
use crate::draw::mask::Mask;
use crate::draw::material_pool::quantized;

/// An outline is this many copies of the silhouette, each moved in another direction.
const OUTLINE_COPIES: u32 = 8;

/// How many of a material's next passes are masked too.
const MOST_PASSES: u32 = 4;

/// A Label3D can't be masked, so it is hidden once this much of its target has burnt.
pub const LABEL_BURNS_AT: f32 = 0.5;

/// What changes a target's own picture, beyond a flash.
#[derive(Clone, Copy, Default)]
pub struct Skin {
    pub mask: Option<Mask>,
    /// The outline. Then how far back it is drawn, and the height of the feet.
    pub outline: Option<(Outline, Vec2)>,
}

impl Skin {
    /// The skin of the target `id`, which has the transform `global` and these `bounds` in its own space.
    pub fn of(id: NodeId, node: &NodeTotals, totals: &Totals, (global, bounds): (Affine3A, Aabb)) -> Option<Self> {
        let mask =
            totals.burns.get(id).filter(|_| node.is_burning).map(|burn| Mask::of_burn(burn, global.translation.into()));
        let outline = totals.outlines.get(id).filter(|_| node.is_outlined).map(|outline| {
            // Behind the whole body, no part's copy can show over another part.
            let bounds = transform_3d(global) * bounds;
            (*outline, Vec2::new(bounds.size.x.max(bounds.size.z).max(bounds.size.y / 2.0), bounds.position.y))
        });
        (mask.is_some() || outline.is_some()).then_some(Self { mask, outline })
    }

    /// The skin for a part with this global transform.
    pub fn for_part(self, global: Affine3A, is_multimesh: bool) -> Self {
        let fit =
            |mask: Mask| if is_multimesh { mask.for_multimesh(Affine3A::IDENTITY) } else { mask.for_part(global) };
        Self { mask: self.mask.map(fit), ..self }
    }
}

impl Silhouettes {
    /// Draws an instance with `skin` and `flash` for this frame.
    pub fn paint_skin(&mut self, instance: Rid, surfaces: &Surfaces, skin: &Skin, flash: Rgba) -> Painted {
        let mut server = RenderingServer::singleton();
        let own_overlay =
            surfaces.overlay.clone().map_or(Rid::Invalid, |own| self.surface(&Surface::Material(Some(own)), skin, 0));
        if let Some(features) = self.if_all_plain(surfaces).filter(|_| skin.mask.is_none()) {
            // A crowd with one status shares its materials.
            let (outline, values) = skin.outline.unwrap_or_default();
            let steps = Vec3::new(outline.line.width * 4.0, values.x * 5.0, values.y * 20.0);
            let colors = [outline.line.color, outline.rim.color].map(quantized);
            let key = (features, colors, steps.round().as_ivec3().to_array(), own_overlay);
            let source = Source::Standard(Standard::plain(features));
            let outline = self
                .plain_outlines
                .get(&key)
                .copied()
                .unwrap_or_else(|| self.passes(&source, skin, (Rgba::ZERO, 0), own_overlay));
            self.plain_outlines.insert(key, outline);
            direct::set_instance_overlay(instance, self.passes(&source, &Skin::default(), (flash, 0), outline));
            return Painted::Overlay;
        }
        let over = |silhouettes: &mut Self, surface: &Surface, next| {
            // A sprite is flat. Moving its corners back by different lengths would bend its picture.
            let flat = skin.outline.map(|(outline, values)| (outline, values.with_x(0.0)));
            let skin = if matches!(surface, Surface::Sprite(_)) { &Skin { outline: flat, ..*skin } } else { skin };
            Source::of(surface)
                .map_or(next, |source| silhouettes.passes(&source, skin, (flash, surface.priority()), next))
        };
        if surfaces.are_separate {
            for (index, surface) in (0..).zip(&surfaces.each) {
                let own = self.surface(surface, skin, 0);
                server.instance_set_surface_override_material(instance, index, over(self, surface, own));
            }
            direct::set_instance_overlay(instance, own_overlay);
            return Painted::Surfaces(surfaces.each.len() as i32);
        }
        let Some(first) = surfaces.each.first() else { return Painted::Overlay };
        direct::set_instance_overlay(instance, over(self, first, own_overlay));
        if skin.mask.is_some() {
            server.instance_geometry_set_material_override(instance, self.surface(first, skin, 0));
        }
        Painted::Override
    }

    /// The chain of the flash and the outline's copies, with `next` as its last pass. `priority` is the surface's.
    fn passes(&mut self, source: &Source, skin: &Skin, (flash, priority): (Rgba, i32), mut next: Rid) -> Rid {
        let (outline, values) = skin.outline.unwrap_or_default();
        let copies = (1..).zip(outline.strokes()).flat_map(|(layer, stroke)| {
            (0..OUTLINE_COPIES).map(move |index| {
                let shift =
                    Vector2::from_angle(TAU * index as f32 / OUTLINE_COPIES as f32) * stroke.width / RECIPE_HEIGHT;
                (
                    Purpose::Outline,
                    stroke.color,
                    Material::RENDER_PRIORITY_MIN + layer,
                    Vector4::new(shift.x, shift.y, values.x, values.y),
                )
            })
        });
        let flash = (flash.w > 0.0).then_some((Purpose::Flash, flash, priority + 1, Vector4::ZERO));
        for (purpose, color, priority, outline) in copies.chain(flash) {
            let Some(pool) = self.pool(source, purpose, skin.mask.is_some()) else { continue };
            let mut material = pool.take();
            source.set_uniforms(pool, &mut material);
            material.set_shader_parameter(OUTLINE_UNIFORM, &outline.to_variant());
            skin.mask.inspect(|mask| mask.set_uniforms(&mut material));
            next = finish(material, color, priority, next);
        }
        next
    }

    /// A material that draws as `surface` does, with what the skin's mask cuts away. `depth` counts the passes before.
    pub fn surface(&mut self, surface: &Surface, skin: &Skin, depth: u32) -> Rid {
        let own = self.or_stand_in(surface.material());
        let masked = skin.mask.and_then(|mask| {
            let mut material = self.shaded_copy(surface, &own)?;
            mask.set_uniforms(&mut material);
            let next = own.get_next_pass().filter(|_| depth < MOST_PASSES);
            let next = next.map_or(Rid::Invalid, |next| self.surface(&Surface::Material(Some(next)), skin, depth + 1));
            Some(finish(material, Rgba::ZERO, surface.priority(), next))
        });
        masked.unwrap_or(rid_of(Some(&own)))
    }

    /// For this frame, a material that can be masked, and has the look of `surface`. `own` is its material.
    fn shaded_copy(&mut self, surface: &Surface, own: &Gd<Material>) -> Option<Gd<ShaderMaterial>> {
        let base = own.clone().try_cast::<BaseMaterial3D>().ok();
        let (standard, header, base) = match (surface, base) {
            (Surface::Sprite(sprite), _) => (Standard::of_sprite(sprite), shading::header_of_sprite(sprite), None),
            (_, Some(base)) => (Standard::of_material(&base), shading::header_of(&base), Some(base)),
            _ => {
                let source = Source::of(surface)?;
                let pool = self.pool(&source, Purpose::Surface, true)?;
                let mut material = pool.take();
                source.set_uniforms(pool, &mut material);
                return Some(material);
            }
        };
        let mut material = self.pool_with(standard.features, header, Purpose::Surface, true)?.take();
        standard.set_uniforms(&mut material);
        shading::set_uniforms(base.as_ref(), &mut material);
        Some(material)
    }
}

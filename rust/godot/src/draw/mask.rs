//! The uniforms of `mask.gdshaderinc`, which cuts away what has burnt, or all but one piece of a target.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use impact_core::glam::{Affine3A, Mat4, Vec3};
use impact_core::shards::{NO_CUT, Shard};
use impact_core::totals::{Burn, Shattering};

use crate::convert::{color, transform_3d};

/// The widest bright edge of a piece, in body radii.
const CRACK: f32 = 0.09;

#[derive(Clone, Copy)]
pub struct Mask {
    burn: Burn,
    faces: Option<Mat4>,
    /// The middle of what is left, in body space.
    middle: Vec3,
    /// Whether what is drawn is in the space of the world, and not in its own.
    is_in_world: bool,
    /// From the space of what is drawn to body space.
    to_body: Affine3A,
}

impl Mask {
    /// The mask of a burn, for what is drawn in the space of the canvas or the world. `origin` is the target's.
    pub fn of_burn(burn: &Burn, origin: Vec3) -> Self {
        let to_middle = Affine3A::from_translation(-origin - burn.origin_to_middle);
        Self {
            burn: *burn,
            faces: None,
            middle: Vec3::ZERO,
            is_in_world: false,
            to_body: Affine3A::from_scale(Vec3::splat(1.0 / burn.radius)) * to_middle,
        }
    }

    /// The mask of one piece, for what was drawn on the canvas or in the world when the target was at `origin`.
    pub fn of_shard(shard: &Shard, Shattering { burst, edge, .. }: &Shattering, origin: Vec3) -> Self {
        let (origin_to_middle, radius) = (burst.contact.origin_to_middle, burst.contact.radius());
        // An amount far below 0 keeps the burn's own edge off the piece.
        let burn = Burn {
            amount: -10.0,
            // A crack is too thin for three bands.
            bands: [edge.with_w(1.0); 3],
            edge: CRACK * edge.w,
            origin_to_middle,
            radius,
            ..Burn::all()
        };
        Self { faces: Some(shard.faces), middle: shard.middle, ..Self::of_burn(&burn, origin) }
    }

    /// The same mask for a part with this global transform.
    pub fn for_part(self, global: Affine3A) -> Self {
        Self { to_body: self.to_body * global, ..self }
    }

    /// The same mask for a MultiMesh that has been moved by `motion`. Each of its instances has a space of its own.
    pub fn for_multimesh(self, motion: Affine3A) -> Self {
        Self { is_in_world: true, ..self.for_part(motion.inverse()) }
    }

    /// The middle of what is left, in the space of what is drawn.
    pub fn middle(&self) -> Vec3 {
        self.to_body.inverse().transform_point3(self.middle)
    }

    /// How much has burnt, from 0 to 1.
    pub fn amount(&self) -> f32 {
        self.burn.amount.max(0.0)
    }

    pub fn set_uniforms(&self, material: &mut Gd<ShaderMaterial>) {
        let (burn, four) = (&self.burn, |values: [f32; 4]| Vector4::from_array(values));
        let faces = self.faces.map_or([NO_CUT.to_array(); 4], |faces| faces.to_cols_array_2d());
        let values = [
            ("impact_to_body", transform_3d(self.to_body).to_variant()),
            ("impact_start", four(burn.start.extend(burn.seed).to_array()).to_variant()),
            ("impact_front", four([burn.reach[0], burn.reach[1], burn.amount, burn.grain]).to_variant()),
            ("impact_faces", Projection::new(faces.map(four)).to_variant()),
            ("impact_is_in_world", self.is_in_world.to_variant()),
            ("impact_edge", burn.edge.to_variant()),
            ("impact_has_inside", self.faces.is_some().to_variant()),
            ("impact_core", color(burn.bands[0]).to_variant()),
            ("impact_glow", color(burn.bands[1]).to_variant()),
            ("impact_char", color(burn.bands[2]).to_variant()),
            ("impact_is_soft", burn.is_soft.to_variant()),
        ];
        values.iter().for_each(|(name, value)| material.set_shader_parameter(*name, value));
    }
}

//! The result of aiming a hit, in 2D and in 3D.

use godot::prelude::*;
use impact_core::contact::Contact;
use impact_core::glam::Vec3;
use impact_core::hit::{HitInView, Place};
use smallvec::SmallVec;

use crate::convert::vec2;

pub struct Aim {
    pub place: Option<Place>,
    /// A unit vector on the canvas or in the world. It is zero where the blow has no direction.
    pub direction: Vec3,
    pub contact: Contact,
    pub nearness: f32,
    pub in_views: SmallVec<[HitInView; 4]>,
}

impl Aim {
    /// An aim with a 2D direction and a nearness of 1.
    pub(super) fn flat(place: Option<Place>, direction: Vector2, in_views: SmallVec<[HitInView; 4]>) -> Self {
        Self {
            place,
            direction: vec2(direction).normalize_or_zero().extend(0.0),
            contact: Contact::default(),
            nearness: 1.0,
            in_views,
        }
    }
}

//! A hit: the target, the place and the options of one call to `play`, as plain data.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::contact::{Anchor, Contact};
use crate::handle::{Handle, kind};
use crate::ids::{NodeId, SpaceId, ViewId};
use crate::style::Styled;

/// The view height that a recipe's pixels are meant for: that of Godot's default window.
pub const RECIPE_HEIGHT: f32 = 648.0;

/// How many characters of a text are shown.
pub const MAX_TEXT: usize = 256;

/// A play's weight for an amount that is `ratio` times its recipe's usual one: 0.4 for none, 1 for the usual amount,
/// and never above 2.
pub fn weight_of(ratio: f64) -> f32 {
    (2.0 - 1.6 / (1.0 + 0.6 * ratio.abs())) as f32
}

/// What a damage number shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Caption {
    Amount(f64),
    Text(Rc<str>),
}

/// Where a hit lands. `z` is 0 on a canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Place {
    /// `None` on a canvas.
    pub in_world: Option<InWorld>,
    pub position: Vec3,
    pub space: SpaceId,
}

/// What effects need to know of a place in a 3D world. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct InWorld {
    /// Whether a sound at this place would be heard.
    pub has_listener: bool,
    /// The length of a recipe's pixel at this place.
    pub recipe_pixel: f32,
    /// `recipe_pixel` as it would be further from the camera, where effects have their full size.
    pub full_pixel: f32,
    /// How far above the position a number starts, to clear the target.
    pub above: f32,
    /// How far toward the camera a particle must be drawn, to clear the target.
    pub radius: f32,
    /// The direction from the camera to the position.
    pub ahead: Vec3,
    /// Whether the target is the body of a first-person camera.
    pub is_own_body: bool,
    /// The horizontal direction in the world that points right on the screen.
    pub right: Vec3,
    /// The render layers for the hit's sparks and rings.
    pub layers: u32,
}

/// A hit as one viewport sees it. Lengths are in view heights.
#[derive(Clone, Copy, Debug)]
pub struct HitInView {
    pub view: ViewId,
    /// Where the hit is, from the view's centre.
    pub focus: Vec2,
    /// The way that the blow travels on the screen, or zero.
    pub direction: Vec2,
    /// Where the middle of the target is, from the view's centre.
    pub middle: Vec2,
    /// The direction to the attacker, or zero. In 3D it reads like a map: up is ahead, and down is behind.
    pub to_source: Vec2,
    /// How far the hit is from the camera.
    pub distance: f32,
    /// How large things at the hit look: 1 on a canvas or close by, less further off, and 0 behind the camera.
    pub scale: f32,
    /// The length of a recipe's pixel at the hit.
    pub pixel: f32,
    /// The view's width divided by its height.
    pub aspect: f32,
}

impl Default for HitInView {
    fn default() -> Self {
        Self {
            view: ViewId::default(),
            focus: Vec2::ZERO,
            direction: Vec2::ZERO,
            middle: Vec2::ZERO,
            to_source: Vec2::ZERO,
            distance: 0.0,
            scale: 1.0,
            pixel: 1.0 / RECIPE_HEIGHT,
            aspect: 16.0 / 9.0,
        }
    }
}

/// The target and options of one play.
#[derive(Clone)]
#[repr(C)]
pub struct Hit {
    pub target: Option<NodeId>,
    /// A unit vector on the canvas or in the world, or zero where the blow has no direction.
    pub direction: Vec3,
    pub strength: f32,
    /// 1, or less for a hit that is far out of view.
    pub nearness: f32,
    /// The real seconds before the play starts.
    pub delay: f32,
    pub ignore_pause: bool,
    /// Whether the effects stay at their peaks until the play is released.
    pub is_held: bool,
    /// Whether the target is a Control. Panels and text look broken when they are sheared.
    pub is_control: bool,
    /// Whether a copy of `target` shows the effects if the game frees or hides the target.
    pub lingers: bool,
    pub place: Option<Place>,
    pub styled: Styled,
    pub source: Option<NodeId>,
    pub options: EffectOptions,
    pub request: Option<Handle<kind::Request>>,
    pub contact: Contact,
}

/// The options of a call that only effects read. The runner passes them on unchanged.
#[derive(Clone, Default)]
pub struct EffectOptions {
    pub caption: Option<Caption>,
    /// The number of the option `key`. It seeds all of the play's randomness.
    pub key: Option<u64>,
    /// The gamepad that rumbles.
    pub device: i32,
    /// A factor on the pitch of the sounds.
    pub pitch: Option<f32>,
    /// The factor on the length of a hit-stop, from the recipe's `usual_amount`.
    pub weight: Option<f32>,
    /// The point that an entrance comes from.
    pub from: Option<Vec3>,
    /// Whether the call was one such as `hit_stop()`, with no recipe. The mixer never shortens such a call.
    pub is_direct: bool,
}

impl Default for Hit {
    fn default() -> Self {
        Self {
            target: None,
            lingers: false,
            source: None,
            place: None,
            styled: Styled::default(),
            direction: Vec3::ZERO,
            strength: 1.0,
            nearness: 1.0,
            ignore_pause: false,
            is_held: false,
            is_control: false,
            delay: 0.0,
            options: EffectOptions::default(),
            request: None,
            contact: Contact::default(),
        }
    }
}

impl Hit {
    pub fn in_world(&self) -> Option<&InWorld> {
        self.place.as_ref()?.in_world.as_ref()
    }

    pub fn is_3d(&self) -> bool {
        self.in_world().is_some()
    }

    /// Converts a recipe's 2D vector to the canvas or the world. In `vector`, x is right on the screen and y is down.
    pub fn lift(&self, vector: Vec2) -> Vec3 {
        self.in_world().map_or(vector.extend(0.0), |world| world.right * vector.x + Vec3::NEG_Y * vector.y)
    }

    pub fn up(&self) -> Vec3 {
        self.lift(Vec2::NEG_Y)
    }

    /// The hit's place, moved to `anchor`. `seed` chooses the point for `Anchor::Surface`.
    #[inline]
    pub fn place_at(&self, anchor: Anchor, seed: u64) -> Place {
        let mut place = self.place.unwrap_or_default();
        if anchor != Anchor::Hit {
            let offset = self.contact.offset(anchor, self.up(), self.direction, &mut fastrand::Rng::with_seed(seed));
            place.position += offset;
            if let Some(world) = &mut place.in_world {
                let depth = self.contact.half_size.x.min(self.contact.half_size.z);
                (world.above, world.radius) =
                    (0.0, depth + (offset - self.contact.to_middle).dot(world.ahead).max(0.0));
            }
        }
        place
    }

    /// A hit with no target, on the point where the middle of this hit's target was.
    pub fn at_middle(&self) -> Self {
        let to_source = Some(self.contact.to_source).filter(|way| *way != Vec3::ZERO);
        let contact = Contact {
            to_source: to_source.map_or(Vec3::ZERO, |way| way - self.contact.to_middle),
            ..Contact::default()
        };
        Self { target: None, place: self.place.map(|_| self.place_at(Anchor::Middle, 0)), contact, ..self.clone() }
    }

    /// How far the target's feet are below `point`.
    pub fn height_of(&self, point: Vec3) -> f32 {
        (point - self.place_at(Anchor::Feet, 0).position).dot(self.up())
    }

    /// The blow's direction, or the effect's `own` if the blow has none. The result is a unit vector or zero.
    pub fn direction_or(&self, own: Vec2) -> Vec3 {
        if self.direction == Vec3::ZERO { self.lift(own).normalize_or_zero() } else { self.direction }
    }

    /// The axis about which a turn is clockwise on the screen.
    pub fn clockwise(&self) -> Vec3 {
        self.lift(Vec2::X).cross(self.lift(Vec2::Y))
    }
}

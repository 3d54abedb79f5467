//! What the game asks for when it plays something.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::Rgba;
use crate::ids::{NodeId, SpaceId, ViewId};

/// What a damage number shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Caption {
    Amount(f64),
    Text(Rc<str>),
}

/// Where a hit lands. `z` is 0 on a canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub space: SpaceId,
    pub position: Vec3,
}

/// A hit as one viewport sees it. Lengths are in view heights.
#[derive(Clone, Copy, Debug, Default)]
pub struct HitInView {
    pub view: ViewId,
    /// Where the hit is, from the view's centre.
    pub focus: Vec2,
    /// The way that the blow travels on the screen, or zero.
    pub direction: Vec2,
    /// How far the hit is from the camera.
    pub distance: f32,
}

/// The target and options of one play.
#[derive(Clone, Debug)]
pub struct Hit {
    pub target: Option<NodeId>,
    /// Whether effects can be laid over `target`.
    pub drawable: bool,
    /// Whether a copy of `target` stays for its effects, if it goes.
    pub lingers: bool,
    pub source: Option<NodeId>,
    pub place: Option<Place>,
    /// A unit vector, or zero where the blow has no direction.
    pub direction: Vec2,
    pub strength: f32,
    pub caption: Option<Caption>,
    pub color: Option<Rgba>,
    pub device: i32,
    pub ignore_pause: bool,
}

impl Default for Hit {
    fn default() -> Self {
        Self {
            target: None,
            drawable: false,
            lingers: false,
            source: None,
            place: None,
            direction: Vec2::ZERO,
            strength: 1.0,
            caption: None,
            color: None,
            device: 0,
            ignore_pause: false,
        }
    }
}

impl Hit {
    /// `own` in the play's colour, where it has one. The effect keeps its transparency.
    pub fn tint(&self, own: Rgba) -> Rgba {
        self.color.map_or(own, |color| color.with_w(color.w * own.w))
    }
}

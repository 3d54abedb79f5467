//! Shapes, from the frame's totals to the records of `shapes.gdshaderinc`.
//!
//! A record is one figure on one quad. A blast, a puff or a fire is several figures, which gives it depth in 3D.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

use super::launch::{Landing, Launch};
use super::record::record;
use crate::Rgba;
use crate::contact::in_ball;
use crate::handle::{Handle, kind};
pub use crate::kinds::ShapeKind;

/// The layers of a blast, from the back. Each has its count of balls, their distance from the middle, their size, and
/// the fraction of their life for which they burn.
const BLAST_LAYERS: [(u32, f32, f32, f32); 3] = [(6, 0.68, 0.27, 0.24), (4, 0.46, 0.35, 0.38), (3, 0.24, 0.33, 0.5)];

/// A blast under this many recipe pixels has fewer balls, which could not be told apart anyway.
const SMALL_BLAST: f32 = 160.0;
const SMALL_LAYERS: [(u32, f32, f32, f32); 2] = [(5, 0.56, 0.36, 0.3), (1, 0.0, 0.48, 0.48)];

/// What one record draws. The shader has a constant for each, in this order.
#[derive(Clone, Copy)]
enum Figure {
    Star,
    Slash,
    Cut,
    Cone,
    /// One ball of a cloud. Its accent is the fraction of its life for which it burns.
    Billow,
    Flame,
    Tracer,
    Bolt,
    Shield,
    Bubble,
    Crystal,
}

#[derive(Clone)]
pub struct Shape {
    pub kind: ShapeKind,
    pub color: Rgba,
    pub smoke_color: Rgba,
    /// The shape's length, or for a tracer and a bolt the width of its path, in a recipe's pixels.
    pub size: f32,
    /// A turn from the blow's direction, clockwise.
    pub angle: f32,
    /// How much plays differ in size and angle, from 0 to 1.
    pub variation: f32,
    /// A strip of frames that replaces the figure.
    pub texture: Option<Handle<kind::Texture>>,
    pub frames: u32,
    /// Whether the strip's brightness chooses among the shades of `color`.
    pub recolor: bool,
}

pub struct ShapeSpawn {
    pub launch: Launch,
    pub shape: Shape,
    /// The blow's direction, or zero.
    pub direction: Vec3,
    /// From the launch to the source, or zero.
    pub to_source: Vec3,
    /// Half the size of the target's body.
    pub half_size: Vec3,
}

record! {
    /// Lengths are in the units of the canvas or the world.
    ShapeBody {
        color: Rgba,
        smoke: Vec3,
        /// A `Figure`. For a strip of frames, their count, which is negative if the strip is recoloured.
        figure: f32,
        /// Where the figure's x points, or zero for the right of the screen. A tracer or a bolt ends there.
        axis: Vec3,
        /// One unit of the figure's own space.
        radius: f32,
        /// How far the figure moves in its life.
        drift: Vec3,
        /// A random whole number.
        luck: f32,
        turn: f32,
        /// 1, or -1 to mirror the figure across its x.
        flip: f32,
        /// A value that each figure uses in its own way.
        accent: f32,
        /// In a world, how far toward the camera the figure is drawn, so that it cuts into nothing.
        clearance: f32,
    }
}

impl Shape {
    /// The colour that the flash guard counts the shape as.
    pub fn brightest(&self) -> Rgba {
        if self.kind == ShapeKind::Puff { self.smoke_color } else { self.color.lerp(Rgba::ONE, 0.5).with_w(1.0) }
    }

    /// Reduces the shape's screen coverage to `fraction`.
    pub(crate) fn lessen(&mut self, fraction: f32) {
        self.size *= if self.is_line() { fraction } else { fraction.sqrt() };
    }

    /// Whether the shape goes from the source to the hit.
    pub fn is_line(&self) -> bool {
        matches!(self.kind, ShapeKind::Tracer | ShapeKind::Bolt) && self.texture.is_none()
    }
}

/// Lays out the figures of one shape.
struct Painter<'a, Add> {
    spawn: &'a ShapeSpawn,
    rng: fastrand::Rng,
    /// What the shape's figures have in common.
    base: ShapeBody,
    up: Vec3,
    right: Vec3,
    /// The direction from the camera. It is zero on a canvas.
    ahead: Vec3,
    add: Add,
}

impl ShapeSpawn {
    /// A higher rank is drawn in front: dust is behind fire, and fire behind the flash of a hit.
    pub fn rank(&self) -> f32 {
        match self.shape.kind {
            ShapeKind::Puff => 0.0,
            ShapeKind::Blast | ShapeKind::Flame | ShapeKind::Bubbles | ShapeKind::Crystals => 1.0,
            _ => 2.0,
        }
    }

    /// Calls `add` for each figure, from the back to the front, with its offset from the landing, the fraction of the
    /// launch's life that it lasts, and its record.
    pub fn figures(&self, landing: &Landing, add: impl FnMut(Vec3, f32, ShapeBody)) {
        let (shape, world, mut rng) =
            (&self.shape, self.launch.place.in_world, fastrand::Rng::with_seed(self.launch.tag));
        let mut stray = |most: f32| (rng.f32() * 2.0 - 1.0) * most * shape.variation;
        let (radius, turn) = (shape.size * landing.scale / 2.0 * (1.0 + stray(0.25)), shape.angle + stray(0.5));
        let ahead = world.map_or(Vec3::ZERO, |world| world.ahead);
        let base = ShapeBody {
            color: shape.color,
            smoke: shape.smoke_color.truncate(),
            // A blow along the camera's axis has no direction on the screen.
            axis: if self.direction.dot(ahead).abs() < 0.85 { self.direction } else { Vec3::ZERO },
            radius,
            turn,
            flip: if shape.variation > 0.0 && rng.bool() { -1.0 } else { 1.0 },
            clearance: world.map_or(0.0, |world| world.radius + radius),
            ..ShapeBody::default()
        };
        let (up, right) = world.map_or((Vec3::NEG_Y, Vec3::X), |world| (Vec3::Y, world.right));
        Painter { spawn: self, rng, base, up, right, ahead, add }.paint();
    }
}

impl<Add: FnMut(Vec3, f32, ShapeBody)> Painter<'_, Add> {
    fn paint(&mut self) {
        let (spawn, base) = (self.spawn, self.base);
        let (shape, has_axis) = (&spawn.shape, base.axis != Vec3::ZERO);
        if shape.texture.is_some() {
            let figure = shape.frames as f32 * if shape.recolor { -1.0 } else { 1.0 };
            // A picture stays upright when it points left.
            return (self.add)(
                Vec3::ZERO,
                1.0,
                ShapeBody { figure, flip: 1_f32.copysign(base.axis.dot(self.right) + 1e-3), ..base },
            );
        }
        let upright = ShapeBody { axis: Vec3::ZERO, turn: shape.angle, flip: 1.0, ..base };
        match shape.kind {
            ShapeKind::Star => self.one(Figure::Star, ShapeBody { accent: f32::from(has_axis), ..base }),
            ShapeKind::Slash => self.one(Figure::Slash, base),
            ShapeKind::Cut => {
                let radius = (spawn.half_size.max_element() * 1.3).clamp(base.radius, base.radius * 2.0);
                self.one(Figure::Cut, ShapeBody { radius, turn: base.turn + 0.6 * base.flip, ..base });
            }
            ShapeKind::Cone if has_axis => {
                self.one(Figure::Cone, ShapeBody { radius: base.radius * 2.0, turn: shape.angle, ..base })
            }
            // From behind, a muzzle flash is a star.
            ShapeKind::Cone => {
                let turn = self.rng.f32() * TAU;
                self.one(Figure::Star, ShapeBody { turn, clearance: 0.0, ..base })
            }
            ShapeKind::Blast => self.blast(upright),
            ShapeKind::Puff => self.puff(upright),
            ShapeKind::Flame => self.flames(upright),
            ShapeKind::Bubbles => self.bubbles(upright),
            ShapeKind::Crystals => self.crystals(upright),
            ShapeKind::Arcs => self.arcs(upright),
            ShapeKind::Tracer | ShapeKind::Bolt => self.line(),
            ShapeKind::Shield => {
                let (drift, lean) = (base.axis * base.radius * 0.2, base.axis.dot(self.right));
                // From the front a shield has no rim, and its outer tiles are small, so it needs more room.
                let radius = base.radius * (1.45 - 0.45 * lean.abs());
                self.one(Figure::Shield, ShapeBody { accent: lean, drift, radius, ..upright })
            }
        }
    }

    fn one(&mut self, figure: Figure, body: ShapeBody) {
        self.put(figure, Vec3::ZERO, 1.0, body);
    }

    fn put(&mut self, figure: Figure, offset: Vec3, life: f32, body: ShapeBody) {
        (self.add)(offset, life, ShapeBody { figure: f32::from(figure as u8), luck: self.rng.u16(..).into(), ..body });
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    /// A unit vector in the plane of the screen, `angle` from straight up.
    fn spoke(&self, angle: f32) -> Vec3 {
        let (sin, cos) = libm::sincosf(angle);
        self.up * cos + self.right * sin
    }

    /// A bolt with no source strikes from above.
    fn line(&mut self) {
        let (spawn, base) = (self.spawn, self.base);
        let is_bolt = spawn.shape.kind == ShapeKind::Bolt;
        let axis = if is_bolt && spawn.to_source == Vec3::ZERO {
            self.spoke(base.turn * 0.5) * base.radius * 8.0
        } else {
            spawn.to_source
        };
        if axis != Vec3::ZERO {
            self.one(
                if is_bolt { Figure::Bolt } else { Figure::Tracer },
                ShapeBody { axis, clearance: base.radius * 0.2, ..base },
            );
        }
    }

    /// Balls of fire that burst out, roll upward and turn to smoke. They stay above the hit, which may be on the floor.
    fn blast(&mut self, base: ShapeBody) {
        let (radius, up) = (base.radius, self.up);
        let layers = if self.spawn.shape.size < SMALL_BLAST { &SMALL_LAYERS[..] } else { &BLAST_LAYERS };
        for &(count, distance, size, burn) in layers {
            let first = self.between(0.0, TAU);
            for index in 0..count {
                let angle = first + (index as f32 + self.between(-0.25, 0.25)) * TAU / count as f32;
                let (size, spoke) = (radius * size * self.between(0.8, 1.2), self.spoke(angle));
                // In a world the layers stand one behind the other, so the cloud has a volume.
                let depth = self.ahead.with_y(0.0) * radius * (distance - 0.4) * self.between(0.3, 1.0);
                let out = spoke * radius * distance * self.between(0.85, 1.15);
                let end = out - up * out.dot(up) * 0.25 + up * radius * 0.5 + depth;
                let end = end + up * (size * 0.8 - end.dot(up)).max(0.0);
                let start = end * 0.6 + up * (size * 0.6 - end.dot(up) * 0.6).max(0.0);
                let drift = end - start + up * radius * (0.1 + 0.14 * spoke.dot(up) + 0.2 * (0.66 - distance));
                let accent = burn * self.between(0.85, 1.15);
                let life = self.between(0.8, 1.0) - distance * 0.3;
                self.put(
                    Figure::Billow,
                    start,
                    life,
                    ShapeBody { radius: size, drift, accent, clearance: size + base.clearance - radius, ..base },
                );
            }
        }
    }

    /// A few balls of smoke. With a direction they roll along it, and with none they spread to both sides.
    fn puff(&mut self, base: ShapeBody) {
        let (radius, up) = (base.radius, self.up);
        let (sin, cos) = libm::sincosf(self.spawn.shape.angle);
        let direction = self.spawn.direction * cos + self.spawn.direction.cross(up.cross(self.right)) * sin;
        for index in 0..6 {
            let (far, side) = (1.0 - (index / 2) as f32 * 0.33, if index % 2 == 0 { 1.0 } else { -1.0 });
            let size = radius * (0.36 - 0.17 * far) * self.between(0.8, 1.2);
            let sideways = self.spoke(side * (FRAC_PI_2 - 0.12));
            let stray = in_ball(&mut self.rng)
                * if self.ahead == Vec3::ZERO { Vec3::new(0.3, 0.2, 0.0) } else { Vec3::new(0.4, 0.1, 0.4) };
            let way = if direction == Vec3::ZERO { sideways } else { direction * (1.2 + 0.2 * side) } + stray;
            // In a world the dust must clear the floor. On a canvas it stays low, to leave its target readable.
            let lift = up * size * if self.ahead == Vec3::ZERO { 0.15 } else { 0.6 };
            let (start, drift) =
                (way * radius * (far * 0.35 + 0.1) + lift, way * radius * far * 0.65 + up * size * 0.6);
            let life = self.between(0.8, 1.0) - far * 0.25;
            self.put(
                Figure::Billow,
                start,
                life,
                ShapeBody { radius: size, drift, clearance: size + base.clearance - radius, ..base },
            );
        }
    }

    /// Bubbles that rise, swell and pop.
    fn bubbles(&mut self, base: ShapeBody) {
        for size in [0.3, 0.2, 0.42] {
            let (side, rise) = (self.between(-0.6, 0.6), self.between(0.9, 1.7));
            let (radius, drift) = (base.radius * size, (self.up * rise + self.right * side * 0.4) * base.radius);
            self.put(
                Figure::Bubble,
                self.right * side * base.radius,
                0.4 + size * 1.4,
                ShapeBody { radius, drift, ..base },
            );
        }
    }

    /// A fan of spikes that grow from one point.
    fn crystals(&mut self, base: ShapeBody) {
        let lean = self.between(-0.6, 0.6);
        for (angle, size) in [(-0.85, 0.7), (0.75, 0.8), (0.0, 1.15)] {
            let (radius, turn) = (base.radius * size * self.between(0.85, 1.1), base.turn + lean + angle - FRAC_PI_2);
            self.put(Figure::Crystal, Vec3::ZERO, 0.55 + 0.39 * size, ShapeBody { radius, turn, ..base });
        }
    }

    /// Short bolts that cross near one point.
    fn arcs(&mut self, base: ShapeBody) {
        let first = self.between(0.0, TAU);
        for (angle, life) in [(0.0, 0.5), (2.0, 0.8)] {
            let axis = self.spoke(first + angle) * base.radius * 2.2;
            self.put(Figure::Bolt, axis * -0.4, life, ShapeBody { axis, radius: base.radius * 0.7, ..base });
        }
    }

    /// One tall tongue of fire between two small ones.
    fn flames(&mut self, base: ShapeBody) {
        for (side, size) in [(-1.0, 0.6), (1.0, 0.65), (0.0, 1.0)] {
            let radius = base.radius * size * self.between(0.85, 1.1);
            let offset = self.right * side * base.radius * 0.36 + self.up * radius * 0.5;
            let drift = self.up * base.radius * self.between(0.5, 0.9);
            self.put(
                Figure::Flame,
                offset,
                0.4 + 0.6 * size,
                ShapeBody { radius, drift, turn: base.turn + side * 0.2, ..base },
            );
        }
    }
}

//! The camera and screen totals of one viewport. Lengths are in view heights, and angles in radians.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::filters::{GradeTotals, HurtArc, LensTotals, LinesTotals, MAX_ARCS};
use crate::Rgba;
use crate::brush::Brush;
use crate::inputs::CameraTuning;
use crate::shake_layer::Offsets;

/// How many shockwaves a view shows at once. The weakest gives way.
pub const MAX_SHOCKWAVES: usize = 4;

/// A mix of overlapping colours. The strongest sets the amount, and the colour is their average, weighted by amount.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tint {
    weighted: Vec3,
    weight: f32,
    amount: f32,
}

impl Tint {
    pub fn add(&mut self, color: Rgba, amount: f32) {
        let amount = (amount * color.w).min(1.0);
        if amount > 0.0 {
            self.weighted += color.truncate() * amount;
            self.weight += amount;
            self.amount = self.amount.max(amount);
        }
    }

    pub fn amount(&self) -> f32 {
        self.amount
    }

    /// The mixed colour, with the amount as its alpha.
    pub fn color(&self) -> Rgba {
        if self.weight > 0.0 { (self.weighted / self.weight).extend(self.amount) } else { Rgba::ZERO }
    }

    /// Multiplies the amount by `fraction`.
    pub fn lessen(&mut self, fraction: f32) {
        self.amount *= fraction;
    }

    pub fn set(&mut self, color: Rgba) {
        *self = Self::default();
        self.add(color, 1.0);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shockwave {
    pub center: Vec2,
    pub radius: f32,
    pub width: f32,
    pub push: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScreenTotals {
    pub flash: Tint,
    pub vignette: Tint,
    /// How far the vignette reaches in from the edges, from 0 to 1.
    pub vignette_reach: f32,
    pub chromatic: f32,
    pub shockwaves: ArrayVec<Shockwave, MAX_SHOCKWAVES>,
    pub lens: LensTotals,
    pub grade: GradeTotals,
    pub lines: LinesTotals,
    pub arcs: ArrayVec<HurtArc, MAX_ARCS>,
    /// The height of each of the two black bars, in view heights.
    pub bars: f32,
}

impl ScreenTotals {
    /// Adds a shockwave. If the list is full, the new wave replaces the weakest, provided that it is stronger.
    pub fn ripple(&mut self, wave: Shockwave) {
        if wave.push == 0.0 || self.shockwaves.try_push(wave).is_ok() {
            return;
        }
        let weakest = self.shockwaves.iter_mut().min_by(|a, b| a.push.total_cmp(&b.push));
        if let Some(weakest) = weakest.filter(|weakest| weakest.push < wave.push) {
            *weakest = wave;
        }
    }

    /// Whether the screen pass has to read the picture under it.
    pub fn distorts(&self) -> bool {
        // Each field is named, so that a new one can't be left out.
        let Self {
            chromatic,
            shockwaves,
            lens: _,
            grade: _,
            flash: _,
            vignette: _,
            vignette_reach: _,
            lines: _,
            arcs: _,
            bars: _,
        } = self;
        *chromatic > 0.0 || !shockwaves.is_empty() || self.filters()
    }

    pub fn filters(&self) -> bool {
        self.lens.size() > 0.0 || self.grade != GradeTotals::default()
    }

    /// Adds an arc. If the list is full, the oldest goes.
    pub fn point(&mut self, arc: HurtArc) {
        if self.arcs.is_full() {
            self.arcs.remove(0);
        }
        self.arcs.push(arc);
    }

    /// Whether the screen pass draws lines, arcs or bars.
    pub fn has_figures(&self) -> bool {
        self.lines.reach > 0.0 || !self.arcs.is_empty() || self.bars > 0.0
    }

    pub fn is_visible(&self) -> bool {
        self.distorts() || self.has_figures() || self.flash.amount() > 0.0 || self.vignette.amount() > 0.0
    }
}

#[derive(Clone, Debug, Default)]
pub struct ViewTotals {
    /// How far the camera moves, with y down the screen.
    pub offset: Vec2,
    /// How far the camera turns, clockwise.
    pub roll: f32,
    /// The sum of the shake layer's events, before its limits.
    pub pattern: Offsets,
    /// The strongest zoom punch, as a logarithm, and the point that it holds still.
    pub zoom: f32,
    pub zoom_focus: Vec2,
    pub tilt: f32,
    /// The point that the view is brought to, from its centre, and its magnification as a logarithm. The shake and
    /// the zoom punch come on top.
    pub framing: Vec2,
    pub framing_zoom: f32,
    /// An estimate of how far the shake may move a corner of the view. Unlike the shake itself, it changes smoothly.
    pub shake_reach: f32,
    /// The brush of the screen effects. Its grid is in view heights.
    pub brush: Brush,
    pub screen: ScreenTotals,
}

impl ViewTotals {
    pub fn punch_zoom(&mut self, zoom: f32, focus: Vec2) {
        if zoom.abs() > self.zoom.abs() {
            (self.zoom, self.zoom_focus) = (zoom.clamp(-1.5, 1.5), focus);
        }
    }

    /// Brings the view toward `point` by the fraction `weight`. Each focus starts from what the earlier ones have made,
    /// so a new one takes over smoothly.
    pub fn frame(&mut self, point: Vec2, zoom: f32, weight: f32) {
        self.framing = self.framing.lerp(point, weight);
        self.framing_zoom += (zoom - self.framing_zoom) * weight;
    }

    pub fn is_framed(&self) -> bool {
        self.framing != Vec2::ZERO || self.framing_zoom != 0.0
    }

    /// The strongest tilt wins.
    pub fn lean(&mut self, radians: f32) {
        if radians.abs() > self.tilt.abs() {
            self.tilt = radians;
        }
    }

    /// Adds the trauma's shake, the shake layer's pattern and the tilt to `offset` and `roll`. `size` is the amplitude
    /// of the trauma's shake.
    pub(crate) fn settle(&mut self, (offset, roll): (Vec2, f32), size: f32, camera: &CameraTuning, shake_setting: f32) {
        let (pattern, strength) = (self.pattern.clamped(&camera.patterns), camera.shake.strength);
        self.offset += (offset + pattern.location.truncate().as_vec2() * strength) * shake_setting;
        self.roll += (roll + pattern.rotation.z as f32 * strength) * shake_setting + self.tilt;
        let noise = size * (camera.shake.max_offset.max_element() + camera.shake.max_roll) * shake_setting;
        self.shake_reach = noise.max(self.offset.abs().max_element() + self.roll.abs());
    }

    pub fn moves_camera(&self) -> bool {
        self.offset != Vec2::ZERO || self.roll != 0.0 || self.zoom != 0.0 || self.is_framed()
    }
}

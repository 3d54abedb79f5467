//! The size of each target, and how the views see it. The size is measured once, when an effect on the target begins.

use godot::classes::{Control, Window};
use godot::prelude::*;
use impact_core::hit::RECIPE_HEIGHT;
use impact_core::ids::NodeId;
use impact_core::node_map::NodeMap;

use super::item_kind::{ItemKind, control_rect};
use super::known::KnownItem;
use super::parts;
use super::spaces::Spaces;
use super::views::{embedder, size_of};
use crate::direct;

#[derive(Clone, Copy)]
pub struct Measures {
    /// The rectangle that the target draws on, in its own space.
    pub bounds: Rect2,
    /// The length of a recipe's pixel on the target's canvas.
    pub recipe_pixel: f32,
    /// The largest fraction of any view that the target covers. `None` if it draws something of unknown size.
    pub coverage: Option<f32>,
    /// `bounds`, grown to cover lines and custom drawing. `None` if that size is unknown.
    extent: Option<Rect2>,
    /// Whether the target is a Control, whose text and borders are spoilt if they are scaled by a fraction.
    pub is_control: bool,
}

impl Default for Measures {
    fn default() -> Self {
        Self { bounds: Rect2::default(), recipe_pixel: 0.0, coverage: Some(0.0), extent: None, is_control: false }
    }
}

impl Measures {
    pub fn of(target: &KnownItem, spaces: &mut Spaces) -> Option<Self> {
        let has_children = direct::item_has_children(&target.item)?;
        let (bounds, extent) = match &target.sprite {
            Some(sprite) if !has_children => {
                let rect = sprite.get_rect();
                (rect, Some(rect))
            }
            _ => {
                let mut parts = Vec::new();
                parts::collect(&target.item, &mut parts);
                let bounds = parts::bounds(&target.item, &parts);
                let own = target.item.clone().try_cast::<Control>().ok().map(|control| control_rect(&control));
                (own.unwrap_or(bounds), parts::extent(&target.item, &parts, bounds))
            }
        };
        let unseen = Self { bounds, extent, is_control: target.kind == ItemKind::Control, ..Self::default() };
        Some(unseen.seen_now(target, spaces).unwrap_or(unseen))
    }

    /// The measures of an embedded window, in the space of the viewport that it is embedded in.
    pub fn of_window(window: &Gd<Window>) -> Self {
        let height = embedder(window).map_or(RECIPE_HEIGHT, |viewport| size_of(&viewport).y);
        let bounds = Rect2i::new(window.get_position(), window.get_size()).to_rect2();
        Self { bounds, recipe_pixel: height / RECIPE_HEIGHT, is_control: true, ..Self::default() }
    }

    /// Keeps the bounds, and updates the coverage and the recipe's pixel for where the target and the camera are now.
    pub fn seen_now(self, target: &KnownItem, spaces: &mut Spaces) -> Option<Self> {
        let (global, canvas) = direct::place_of_item(&target.item)?;
        let canvas = spaces.canvas_of_item(&target.item, canvas)?;
        let most = |extent| canvas.views.iter().map(|view| view.coverage(global, extent)).fold(0.0, f32::max);
        Some(Self { recipe_pixel: canvas.units.recipe_pixel, coverage: self.extent.map(most), ..self })
    }
}

/// After this many frames, how the views see a target is measured again. A new hit on the target has the same result.
const FRESH_FOR: u64 = 16;

#[derive(Default)]
struct Cached<M> {
    measures: M,
    /// The frame from which how the views see the target must be measured again.
    old_from: u64,
    /// The frame from which the bounds must be measured again too, because nothing has asked for them.
    lost_from: u64,
}

impl<M: Copy + Default> Cached<M> {
    /// Measures the target again. It is never inlined, so that the usual look-up stays small.
    #[inline(never)]
    fn refresh(&mut self, frame: u64, measure: impl FnOnce(Option<M>) -> Option<M>) {
        let old = (frame < self.lost_from).then_some(self.measures);
        (self.measures, self.old_from) = (measure(old).or(old).unwrap_or_default(), frame + FRESH_FOR);
    }
}

#[derive(Default)]
pub struct MeasureCache<M> {
    by_target: NodeMap<Cached<M>>,
    frame: u64,
}

impl<M: Copy + Default> MeasureCache<M> {
    /// The target's measures. Calls `measure` if they are missing or stale, with the old ones if the bounds are valid.
    #[inline(always)]
    pub(super) fn get(&mut self, target: NodeId, measure: impl FnOnce(Option<M>) -> Option<M>) -> &M {
        let (cached, frame) = (self.by_target.get_or_insert_with(target, Cached::default), self.frame);
        if frame >= cached.old_from.min(cached.lost_from) {
            cached.refresh(frame, measure);
        }
        cached.lost_from = frame + 2;
        &cached.measures
    }

    pub(super) fn expire(&mut self, target: NodeId) {
        self.by_target.get_mut(target).into_iter().for_each(|cached| cached.old_from = 0);
    }

    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(4 * FRESH_FOR) {
            self.by_target.retain(|_, cached| self.frame < cached.lost_from);
        }
    }
}

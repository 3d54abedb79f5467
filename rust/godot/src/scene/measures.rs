//! The size of each target, which is found out once, when an effect on it begins, and how its view sees it.

use std::collections::hash_map::Entry;

use godot::classes::Control;
use godot::prelude::*;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::item_kind::control_rect;
use super::known::KnownItem;
use super::parts;
use super::spaces::Spaces;
use crate::direct;

#[derive(Clone, Copy)]
pub struct Measures {
    /// What it draws, in its own space.
    pub bounds: Rect2,
    /// The length of a recipe's pixel on its canvas.
    pub recipe_pixel: f32,
    /// The most that it covers of any view. `None` where it draws something of an unknown size.
    pub coverage: Option<f32>,
    /// Its bounds with the lines that it draws, if that is all.
    extent: Option<Rect2>,
}

impl Default for Measures {
    fn default() -> Self {
        Self { bounds: Rect2::default(), recipe_pixel: 0.0, coverage: Some(0.0), extent: None }
    }
}

impl Measures {
    pub fn of(target: &KnownItem, spaces: &mut Spaces) -> Option<Self> {
        let has_children = direct::read_item(&target.item, false)?.has_children;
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
        let unseen = Self { bounds, extent, ..Self::default() };
        Some(unseen.seen_now(target, spaces).unwrap_or(unseen))
    }

    /// With the same bounds, from where the target and the camera are now.
    pub fn seen_now(self, target: &KnownItem, spaces: &mut Spaces) -> Option<Self> {
        let (global, canvas) = direct::place_of_item(&target.item)?;
        let canvas = spaces.canvas_of_item(&target.item, canvas)?;
        let most = |extent| canvas.views.iter().map(|view| view.coverage(global, extent)).fold(0.0, f32::max);
        Some(Self { recipe_pixel: canvas.units.recipe_pixel, coverage: self.extent.map(most), ..self })
    }
}

/// After this many frames, how a target is seen is found out again. A hit on it does that too.
const FRESH_FOR: u8 = 16;

struct Cached<M> {
    measures: M,
    /// Whether it has been asked for since the last sweep.
    is_used: bool,
    age: u8,
}

#[derive(Default)]
pub struct MeasureCache<M>(FxHashMap<NodeId, Cached<M>>);

impl<M: Copy + Default> MeasureCache<M> {
    /// `measure` gets the measures that have grown old, if there are any.
    pub(super) fn get(&mut self, target: NodeId, measure: impl FnOnce(Option<M>) -> Option<M>) -> M {
        let cached = match self.0.entry(target) {
            Entry::Vacant(entry) => {
                entry.insert(Cached { measures: measure(None).unwrap_or_default(), is_used: true, age: 0 })
            }
            Entry::Occupied(entry) => {
                let cached = entry.into_mut();
                if cached.age >= FRESH_FOR {
                    (cached.measures, cached.age) = (measure(Some(cached.measures)).unwrap_or(cached.measures), 0);
                }
                cached
            }
        };
        cached.is_used = true;
        cached.measures
    }

    pub(super) fn expire(&mut self, target: NodeId) {
        self.0.entry(target).and_modify(|cached| cached.age = FRESH_FOR);
    }

    pub(super) fn sweep(&mut self) {
        self.0.retain(|_, cached| {
            cached.age = cached.age.saturating_add(1);
            std::mem::take(&mut cached.is_used)
        });
    }
}

//! Chooses the plays that the debugger hears of.

use std::cell::RefCell;

use godot::classes::Time;
use godot::prelude::*;
use impact_core::ids::PlayId;
use rustc_hash::FxHashMap;

use crate::recipes::Compiled;

/// The most plays that are reported per second: of one recipe, so that a crowd leaves room for rare plays, and in all.
const MAX_OF_A_RECIPE: u32 = 10;
const MAX_OF_ALL: u32 = 80;

#[derive(Default)]
pub struct Watcher(RefCell<Option<Watch>>);

struct Watch {
    listener: Callable,
    second: u64,
    /// How many plays were reported in `second`, for each recipe. A recipe's first effect identifies it.
    reported: FxHashMap<Option<InstanceId>, u32>,
    unreported: i64,
    /// By play: how many calls have repeated its key since the last report.
    repeats: FxHashMap<PlayId, i64>,
}

impl Watcher {
    pub fn is_on(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// `None` ends the watch.
    pub fn set_listener(&self, listener: Option<Callable>) {
        self.0.replace(listener.map(|listener| Watch {
            listener,
            second: 0,
            reported: FxHashMap::default(),
            unreported: 0,
            repeats: FxHashMap::default(),
        }));
    }

    pub fn listener(&self) -> Option<Callable> {
        self.0.borrow().as_ref().map(|watch| watch.listener.clone())
    }

    /// How many plays have been left out since this was last asked. `None` with no watch.
    pub fn take_unreported(&self) -> Option<i64> {
        Some(std::mem::take(&mut self.0.borrow_mut().as_mut()?.unreported))
    }

    pub fn note_repeat(&self, play: PlayId) {
        self.0.borrow_mut().iter_mut().for_each(|watch| *watch.repeats.entry(play).or_default() += 1);
    }

    pub fn take_repeats(&self) -> FxHashMap<PlayId, i64> {
        self.0.borrow_mut().as_mut().map(|watch| std::mem::take(&mut watch.repeats)).unwrap_or_default()
    }

    /// Whether the debugger hears of this play of `recipe`.
    pub fn admits(&self, recipe: &Compiled) -> bool {
        let Some(watch) = &mut *self.0.borrow_mut() else { return false };
        let second = Time::singleton().get_ticks_msec() / 1000;
        if std::mem::replace(&mut watch.second, second) != second {
            watch.reported.clear();
        }
        let key = recipe.effects.first().map(|compiled| compiled.resource.instance_id());
        let has_room = watch.reported.values().sum::<u32>() < MAX_OF_ALL
            && watch.reported.get(&key).is_none_or(|&count| count < MAX_OF_A_RECIPE);
        if has_room {
            *watch.reported.entry(key).or_default() += 1;
        } else {
            watch.unreported += 1;
        }
        has_room
    }
}

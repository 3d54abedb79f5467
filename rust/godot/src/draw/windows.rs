//! Applies a target's totals to an embedded window, such as a dialog, including its border and its title.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::window::Flags;
use godot::classes::{RenderingServer, StyleBox, Window};
use godot::prelude::*;
use impact_core::ids::NodeId;
use impact_core::totals::Totals;
use rustc_hash::FxHashMap;

use super::node_overlay;
use super::targets_2d::materials::FlashMaterials;
use crate::convert::{id_of, object_in, script_from};
use crate::scene::Scene;
use crate::scene::known::Known;
use crate::scene::measures::Measures;

const BORDERS: [&str; 2] = ["embedded_border", "embedded_unfocused_border"];

/// The canvas item that the engine draws a window on. The engine frees it when the window is hidden.
struct Item {
    window: Gd<Window>,
    rid: Rid,
    is_gone: Rc<Cell<bool>>,
    listener: Callable,
    is_in_use: bool,
}

#[derive(Default)]
pub struct Windows(FxHashMap<NodeId, Item>);

impl Windows {
    pub fn draw(&mut self, totals: &Totals, scene: &mut Scene, materials: &mut FlashMaterials) {
        self.0.retain(|_, item| item.is_alive());
        let burns = &totals.burns;
        for window in scene.known.windows() {
            let id = id_of(&window);
            let Some(totals) = totals.nodes.get(id).filter(|_| Known::Window(window.clone()).is_visible()) else {
                continue;
            };
            if !self.0.contains_key(&id) {
                self.0.extend(Item::of(Gd::clone(&window)).map(|item| (id, item)));
            }
            let Some(item) = self.0.get_mut(&id) else { continue };
            let overlay = node_overlay(totals, &Measures::of_window(&window), || Transform2D::IDENTITY);
            let material = (totals.flash.amount() > 0.0).then(|| materials.plain(totals.flash.color(), None));
            let burnt = burns.get(id).filter(|_| totals.is_burning).map_or(0.0, |burn| burn.amount);
            item.set(overlay, (1.0 - totals.hidden) * (1.0 - burnt), material.unwrap_or(Rid::Invalid));
            item.is_in_use = true;
        }
        self.0.retain(|_, item| std::mem::take(&mut item.is_in_use));
    }
}

impl Item {
    /// Finds the window's canvas item, which the engine doesn't expose.
    /// The window is redrawn once with a border style box that records the item it is drawn on.
    fn of(mut window: Gd<Window>) -> Option<Self> {
        let probe = script_from(include_str!("../../scripts/window_probe.gd")).instantiate(&[]);
        let (probe, was_blocking) = (object_in::<StyleBox>(&probe)?, window.is_blocking_signals());
        let own = BORDERS
            .map(|name| window.has_theme_stylebox_override(name).then(|| window.get_theme_stylebox(name)).flatten());
        let is_borderless = window.get_flag(Flags::BORDERLESS);
        window.set_block_signals(true);
        BORDERS.iter().for_each(|&name| window.add_theme_stylebox_override(name, &probe));
        window.set_flag(Flags::BORDERLESS, false);
        for (name, own) in BORDERS.into_iter().zip(own) {
            match own {
                Some(own) => window.add_theme_stylebox_override(name, &own),
                None => window.remove_theme_stylebox_override(name),
            }
        }
        window.set_flag(Flags::BORDERLESS, is_borderless);
        window.set_block_signals(was_blocking);
        let (rid, is_gone) = (probe.get("item").try_to::<Rid>().ok().filter(Rid::is_valid)?, Rc::new(Cell::new(false)));
        let flag = is_gone.clone();
        let listener = Callable::from_fn("Impact's window", move |_| flag.set(true));
        for signal in ["visibility_changed", "tree_exiting"] {
            window.connect_flags(signal, &listener, ConnectFlags::ONE_SHOT);
        }
        Some(Self { window, rid, is_gone, listener, is_in_use: false })
    }

    fn is_alive(&self) -> bool {
        !self.is_gone.get() && self.window.is_instance_valid()
    }

    fn set(&self, transform: Transform2D, alpha: f32, material: Rid) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_interpolated(self.rid, false);
        server.canvas_item_set_transform(self.rid, transform);
        server.canvas_item_set_modulate(self.rid, Color::WHITE.with_alpha(alpha));
        server.canvas_item_set_material(self.rid, material);
    }
}

impl Drop for Item {
    fn drop(&mut self) {
        if self.is_alive() {
            self.set(Transform2D::IDENTITY, 1.0, Rid::Invalid);
        }
        for signal in ["visibility_changed", "tree_exiting"] {
            if self.window.is_instance_valid() && self.window.is_connected(signal, &self.listener) {
                self.window.disconnect(signal, &self.listener);
            }
        }
    }
}

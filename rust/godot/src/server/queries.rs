//! What is drawn, as values that a game or a headless test can read.

use godot::classes::{CanvasItem, Viewport};
use godot::prelude::*;
use impact_core::totals::ViewTotals;

use super::stage::Stage;
use crate::apply::camera::flat;
use crate::apply::target::Measures;
use crate::convert::{color, id_of};
use crate::report::{describe, warn};
use crate::scene::views::size_of;

impl Stage {
    pub fn stats(&self) -> VarDictionary {
        let [numbers, sparks, rings] = self.particles.counts().map(|count| count as i64);
        vdict! {
            "plays" => self.runner.play_count() as i64,
            "nodes" => self.runner.totals.nodes.rows().len() as i64,
            "numbers" => numbers,
            "sparks" => sparks,
            "rings" => rings,
            "dropped" => self.dropped as i64,
        }
    }

    pub fn view_overlay(&self, viewport: Option<Gd<Viewport>>) -> VarDictionary {
        let viewport = viewport.or(self.views.root());
        let slot = viewport.as_ref().and_then(|viewport| self.views.find(viewport));
        let still = ViewTotals::default();
        let view = slot.and_then(|slot| self.runner.totals.views.get(usize::from(slot.0))).unwrap_or(&still);
        let moved = viewport.filter(|viewport| view.moves_camera() && viewport.is_inside_tree());
        let (transform, center) = moved.map_or((Transform2D::IDENTITY, Vector2::ZERO), |viewport| {
            (flat::overlay(&viewport, view, &self.project), size_of(&viewport) / 2.0)
        });
        vdict! {
            "trauma" => view.trauma.total(),
            "transform" => transform,
            "offset" => transform * center - center,
            "roll" => transform.a.angle(),
            "zoom" => transform.a.length(),
            "flash" => color(view.screen.flash.color()),
            "vignette" => color(view.screen.vignette.color()),
            "chromatic" => view.screen.chromatic,
            "shockwaves" => view.screen.shockwaves.len() as i64,
        }
    }

    pub fn node_overlay(&mut self, node: &Variant) -> VarDictionary {
        let item = node.try_to::<Gd<CanvasItem>>().ok();
        if item.is_none() {
            warn!("get_node_overlay() takes a CanvasItem, not {}.", describe(node));
        }
        let item = item.filter(|item| item.is_inside_tree());
        let totals =
            item.as_ref().and_then(|item| self.runner.totals.nodes.get(id_of(item))).copied().unwrap_or_default();
        let transform = item.filter(|_| totals.moves()).map_or(Transform2D::IDENTITY, |item| {
            Measures::of(&item, &mut self.views).overlay(&totals, || item.get_global_transform())
        });
        let restraint = self.targets.restraint;
        vdict! { "transform" => transform, "flash" => color(restraint.flash(&totals)), "alpha" => restraint.alpha(&totals) }
    }
}

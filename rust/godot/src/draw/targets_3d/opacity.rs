//! How a blink shows on a mesh. Only the Forward+ renderer can fade a mesh.

use std::sync::LazyLock;

use godot::classes::RenderingServer;
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::totals::NodeTotals;

/// The dark colour that replaces transparency in a renderer that can't fade a mesh.
const SHADE: Rgba = Rgba::new(0.1, 0.1, 0.16, 1.0);

static CAN_FADE: LazyLock<bool> =
    LazyLock::new(|| RenderingServer::singleton().get_current_rendering_method() == "forward_plus");

/// A node's flash and blink, as this renderer can draw them.
#[derive(Clone, Copy, Default)]
pub struct Appearance {
    pub flash: Rgba,
    pub transparency: f32,
    pub is_off: bool,
    /// Whether the node has burnt away, so that it has no shadow either.
    pub is_gone: bool,
}

impl Appearance {
    pub fn of(totals: &NodeTotals) -> Self {
        if totals.hidden == 0.0 || *CAN_FADE {
            let mut flash = totals.flash.color();
            flash.w *= 1.0 - totals.hidden;
            return Self { flash, transparency: totals.hidden, ..Self::default() };
        }
        let mut flash = totals.flash;
        flash.add(SHADE, totals.hidden);
        Self { flash: flash.color(), is_off: totals.blinks_off, ..Self::default() }
    }

    /// Combines two appearances for a part that two targets share. For each field, the stronger value wins.
    pub fn strongest(self, other: Self) -> Self {
        Self {
            flash: if other.flash.w > self.flash.w { other.flash } else { self.flash },
            transparency: self.transparency.max(other.transparency),
            is_off: self.is_off || other.is_off,
            is_gone: self.is_gone || other.is_gone,
        }
    }
}

//! The classes of canvas item that effects treat specially.

use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    AnimatedSprite2D, CanvasGroup, CanvasItem, Control, CpuParticles2D, GpuParticles2D, Label, Light2D, Polygon2D,
    Sprite2D, VisibleOnScreenNotifier2D,
};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    /// A Sprite2D or an AnimatedSprite2D.
    Sprite,
    Control,
    /// A Polygon2D, which a skeleton may bend.
    Polygon,
    /// A VisibleOnScreenNotifier2D, which tells the game whether it is on the screen.
    Notifier,
    /// Groups, particles and numbers need their own material to be drawn at all, and a light has no silhouette.
    Unflashable,
    Other,
}

impl ItemKind {
    pub fn of(item: &Gd<CanvasItem>) -> Self {
        match_class! { item.clone(),
            _ @ Sprite2D => Self::Sprite,
            _ @ AnimatedSprite2D => Self::Sprite,
            _ @ Control => Self::Control,
            _ @ Polygon2D => Self::Polygon,
            _ @ VisibleOnScreenNotifier2D => Self::Notifier,
            _ @ CanvasGroup => Self::Unflashable,
            _ @ CpuParticles2D => Self::Unflashable,
            _ @ GpuParticles2D => Self::Unflashable,
            _ @ Light2D => Self::Unflashable,
            other => if other.is_class("DamageNumberLayer") { Self::Unflashable } else { Self::Other },
        }
    }
}

/// The rectangle that a Control draws on. For a Label with no panel, this is only its text, which may be much smaller.
pub fn control_rect(control: &Gd<Control>) -> Rect2 {
    let whole = Rect2::new(Vector2::ZERO, control.get_size());
    let is_bare = |label: &Gd<Label>| {
        let has_no_panel = label.get_theme_stylebox("normal").is_none_or(|style| style.is_class("StyleBoxEmpty"));
        has_no_panel && label.get_autowrap_mode() == AutowrapMode::OFF && label.get_minimum_size().x > 1.0
    };
    let Some(label) = control.clone().try_cast::<Label>().ok().filter(is_bare) else { return whole };
    let across = match label.get_horizontal_alignment() {
        HorizontalAlignment::LEFT => 0.0,
        HorizontalAlignment::RIGHT => 1.0,
        _ => 0.5,
    };
    let down = match label.get_vertical_alignment() {
        VerticalAlignment::TOP => 0.0,
        VerticalAlignment::BOTTOM => 1.0,
        _ => 0.5,
    };
    let share = Vector2::new(if label.is_layout_rtl() { 1.0 - across } else { across }, down);
    let size = label.get_minimum_size().coord_min(whole.size);
    Rect2::new((whole.size - size) * share, size)
}

/// The transform that a Control sends to the RenderingServer: `get_transform()` plus pixel snapping and a visual
/// offset.
pub fn control_transform(control: &Gd<Control>) -> Transform2D {
    let mut transform = control.get_transform();
    if (control.get_rotation() * 4.0).sin().abs() < 1e-5
        && control.get_viewport().is_some_and(|viewport| viewport.is_snap_controls_to_pixels_enabled())
    {
        transform.origin = (transform.origin + Vector2::splat(0.5)).floor();
    }
    visual_offset(control).map_or(transform, |offset| transform * offset)
}

/// The Control's offset transform (Godot 4.7), if that is enabled and visual only. Earlier engines lack its properties.
fn visual_offset(control: &Gd<Control>) -> Option<Transform2D> {
    let read = |name: &str| control.get(&format!("offset_transform_{name}"));
    if !control.get("offset_transform_enabled").booleanize() || !read("visual_only").booleanize() {
        return None;
    }
    let vector = |name: &str| read(name).try_to::<Vector2>().ok();
    let pivot = vector("pivot")? + vector("pivot_ratio")? * control.get_size();
    let position = vector("position")? + vector("position_ratio")? * control.get_size();
    let about_origin = Transform2D::from_angle_scale_skew_origin(
        read("rotation").try_to().ok()?,
        vector("scale")?,
        0.0,
        pivot + position,
    );
    Some(about_origin.translated_local(-pivot))
}

//! Redraws the common Control classes on a copy's canvas item.

use godot::builtin::Side;
use godot::classes::rendering_server::NinePatchAxisMode;
use godot::classes::text_server::{AutowrapMode, LineBreakFlag};
use godot::classes::texture_rect::StretchMode;
use godot::classes::{
    Button, ColorRect, Control, Font, Label, NinePatchRect, Panel, PanelContainer, ProgressBar, RenderingServer,
    RichTextLabel, TextParagraph, TextureButton, TextureProgressBar, TextureRect,
};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;

use super::{Picture, flipped};
use crate::scene::textures::TextureRegion;

/// A text and its style, as a Label or a Button shows it.
struct Text {
    words: GString,
    font: Gd<Font>,
    size: i32,
    color: Color,
    outline_size: i32,
    outline_color: Color,
    line_spacing: f32,
    wraps: bool,
    across: HorizontalAlignment,
    down: VerticalAlignment,
}

impl Picture {
    pub(super) fn control(&mut self, control: Gd<Control>) -> Option<()> {
        let whole = Rect2::new(Vector2::ZERO, control.get_size());
        match_class! { control.clone(),
            picture @ TextureRect => self.texture_rect(&picture, whole),
            fill @ ColorRect => {
                RenderingServer::singleton().canvas_item_add_rect(self.item, whole, fill.get_color());
                Some(())
            },
            label @ Label => self.label(&label, whole),
            label @ RichTextLabel => self.rich_label(label, whole),
            _ @ Panel => self.style_box(&control, "panel", whole).map(drop),
            _ @ PanelContainer => self.style_box(&control, "panel", whole).map(drop),
            patch @ NinePatchRect => self.nine_patch(&patch, whole),
            button @ Button => self.button(&button, whole),
            button @ TextureButton => {
                let texture = button.get_texture_normal()?;
                let size = if button.get_ignore_texture_size() { whole.size } else { texture.get_size() };
                self.texture(texture, None, flipped(Rect2::new(Vector2::ZERO, size), button.is_flipped_h(), button.is_flipped_v()))
            },
            bar @ ProgressBar => Some(_ = self.bar(&bar, whole)),
            bar @ TextureProgressBar => Some(_ = self.texture_bar(&bar, whole)),
            _ => None,
        }
    }

    /// Draws the theme's style box `name` on `rect`. Returns the rectangle inside its margins.
    pub(super) fn style_box(&mut self, control: &Gd<Control>, name: &str, rect: Rect2) -> Option<Rect2> {
        let style = control.get_theme_stylebox(name)?;
        style.draw(self.item, rect);
        let inside = Rect2::new(rect.position + style.get_offset(), rect.size - style.get_minimum_size());
        self.held.push(style.upcast());
        Some(inside)
    }

    fn texture_rect(&mut self, control: &Gd<TextureRect>, whole: Rect2) -> Option<()> {
        let (texture, mode) = (control.get_texture()?, control.get_stretch_mode());
        let own = texture.get_size();
        let fit = whole.size / own;
        let size = match mode {
            StretchMode::KEEP | StretchMode::KEEP_CENTERED => own,
            StretchMode::KEEP_ASPECT | StretchMode::KEEP_ASPECT_CENTERED => own * fit.x.min(fit.y),
            _ => whole.size,
        };
        let is_centered = matches!(mode, StretchMode::KEEP_CENTERED | StretchMode::KEEP_ASPECT_CENTERED);
        let rect = Rect2::new(if is_centered { (whole.size - size) / 2.0 } else { Vector2::ZERO }, size);
        let rect = flipped(rect, control.is_flipped_h(), control.is_flipped_v());
        if mode == StretchMode::TILE {
            texture.draw_rect(self.item, rect, true);
            self.held.push(texture.upcast());
            return Some(());
        }
        let shown = whole.size / fit.x.max(fit.y);
        self.texture(
            texture,
            (mode == StretchMode::KEEP_ASPECT_COVERED).then(|| Rect2::new((own - shown) / 2.0, shown)),
            rect,
        )
    }

    fn nine_patch(&mut self, patch: &Gd<NinePatchRect>, whole: Rect2) -> Option<()> {
        let TextureRegion { texture, region, rect } =
            TextureRegion::new(patch.get_texture()?, patch.get_region_rect(), whole).resolve_atlas()?;
        let texture = self.keep_alive(Some(texture));
        let margin = |x, y| Vector2i::new(patch.get_patch_margin(x), patch.get_patch_margin(y)).to_vector2();
        let (near, far) = (margin(Side::LEFT, Side::TOP), margin(Side::RIGHT, Side::BOTTOM));
        RenderingServer::singleton()
            .canvas_item_add_nine_patch_ex(self.item, rect, region, texture, near, far)
            .x_axis_mode(NinePatchAxisMode::from_ord(patch.get_h_axis_stretch_mode().ord()))
            .y_axis_mode(NinePatchAxisMode::from_ord(patch.get_v_axis_stretch_mode().ord()))
            .draw_center(patch.is_draw_center_enabled())
            .done();
        Some(())
    }

    fn label(&mut self, label: &Gd<Label>, whole: Rect2) -> Option<()> {
        let control = label.clone().upcast();
        let room = self.style_box(&control, "normal", whole)?;
        let mut text = Text::themed(&control, &label.get_text())?;
        if let Some(own) = label.get_label_settings() {
            (text.font, text.size, text.color) =
                (own.get_font().unwrap_or(text.font), own.get_font_size(), own.get_font_color());
            (text.outline_size, text.outline_color) = (own.get_outline_size(), own.get_outline_color());
            text.line_spacing = own.get_line_spacing();
        }
        if label.is_uppercase() {
            text.words = text.words.to_upper();
        }
        let wraps = label.get_autowrap_mode() != AutowrapMode::OFF;
        self.text(
            Text { wraps, across: label.get_horizontal_alignment(), down: label.get_vertical_alignment(), ..text },
            room,
        );
        Some(())
    }

    /// Draws only the label's plain text, in its default font and colour.
    fn rich_label(&mut self, label: Gd<RichTextLabel>, whole: Rect2) -> Option<()> {
        let control = label.clone().upcast();
        let (room, is_centered) = (self.style_box(&control, "normal", whole)?, label.get_text().contains("[center]"));
        let text = Text {
            font: label.get_theme_font("normal_font")?,
            size: label.get_theme_font_size("normal_font_size"),
            color: label.get_theme_color("default_color"),
            wraps: label.get_autowrap_mode() != AutowrapMode::OFF,
            across: if is_centered { HorizontalAlignment::CENTER } else { label.get_horizontal_alignment() },
            ..Text::themed(&control, &label.get_parsed_text())?
        };
        self.text(text, room);
        Some(())
    }

    fn button(&mut self, button: &Gd<Button>, whole: Rect2) -> Option<()> {
        let control = button.clone().upcast();
        let state =
            ["normal", "pressed", "hover", "disabled"].get(button.get_draw_mode().ord() as usize).unwrap_or(&"pressed");
        let mut room = if button.is_flat() { whole } else { self.style_box(&control, state, whole)? };
        if let Some(icon) = button.get_button_icon() {
            let size = icon.get_size() * (room.size.y / icon.get_size().y).min(1.0);
            self.texture(
                icon,
                None,
                Rect2::new(room.position + Vector2::new(0.0, (room.size.y - size.y) / 2.0).floor(), size),
            );
            room = room.grow_side(Side::LEFT, -size.x - button.get_theme_constant("h_separation") as f32);
        }
        let text = Text::themed(&control, &button.get_text())?;
        self.text(Text { across: button.get_text_alignment(), down: VerticalAlignment::CENTER, ..text }, room);
        Some(())
    }

    fn text(&mut self, text: Text, room: Rect2) {
        let mut lines = TextParagraph::new_gd();
        lines.add_string(&text.words, &text.font, text.size);
        lines.set_width(room.size.x);
        lines.set_alignment(text.across);
        lines.set_line_spacing(text.line_spacing);
        if !text.wraps {
            lines.set_break_flags(LineBreakFlag::MANDATORY);
        }
        let share = match text.down {
            VerticalAlignment::CENTER => 0.5,
            VerticalAlignment::BOTTOM => 1.0,
            _ => 0.0,
        };
        let corner = room.position + Vector2::new(0.0, (room.size.y - lines.get_size().y) * share).floor();
        if text.outline_size > 0 {
            lines.draw_outline_ex(self.item, corner).outline_size(text.outline_size).color(text.outline_color).done();
        }
        lines.draw_ex(self.item, corner).color(text.color).done();
        self.held.push(text.font.upcast());
    }
}

impl Text {
    fn themed(control: &Gd<Control>, words: &GString) -> Option<Self> {
        Some(Self {
            words: control.atr(words),
            font: control.get_theme_font("font")?,
            size: control.get_theme_font_size("font_size"),
            color: control.get_theme_color("font_color"),
            outline_size: control.get_theme_constant("outline_size"),
            outline_color: control.get_theme_color("font_outline_color"),
            line_spacing: control.get_theme_constant("line_spacing") as f32,
            wraps: false,
            across: HorizontalAlignment::LEFT,
            down: VerticalAlignment::TOP,
        })
    }
}

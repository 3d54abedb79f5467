//! A ready-made options page, built from plain controls so that the game's Theme styles it.

use godot::classes::box_container::AlignmentMode;
use godot::classes::control::SizeFlags;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::ContainerNotification;
use godot::classes::{
    Button, CheckButton, Control, GridContainer, HBoxContainer, HSlider, IVBoxContainer, Label, Texture2D,
    VBoxContainer,
};
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use impact_core::settings::{LEVELS, names};

use super::settings_preview::Preview;
use crate::convert::{id_of, node_of};
use crate::project::configuration_warnings;
use crate::report;
use crate::server::Runtime;

/// The label of each setting, in the order of `names()`. Each text is also its translation key.
const LABELS: [&str; 7] = [
    "Screen shake",
    "Flashes",
    "Hit-stop and slow motion",
    "Motion effects",
    "Controller rumble",
    "Damage numbers",
    "Limit rapid flashing",
];

#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct ImpactSettingsPanel {
    #[export]
    #[var(set)]
    #[init(val = true)]
    show_preview: bool,
    #[export]
    #[var(set)]
    preview_texture: Option<Gd<Texture2D>>,
    preview: Option<Preview>,
    first_control: Option<impact_core::ids::NodeId>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl ImpactSettingsPanel {
    #[func(gd_self)]
    fn focus_first(this: Gd<Self>) {
        let first = this.bind().first_control.and_then(node_of::<Control>);
        first.filter(|first| first.is_inside_tree()).into_iter().for_each(|mut first| first.grab_focus());
    }

    #[func]
    fn set_show_preview(&mut self, shown: bool) {
        self.show_preview = shown;
        if let Some(mut frame) = self.preview.as_ref().and_then(Preview::frame) {
            let _reentrant = self.base_mut();
            frame.set_visible(shown);
        }
    }

    #[func]
    fn set_preview_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.preview_texture = texture;
        self.preview.iter_mut().for_each(|preview| preview.show(self.preview_texture.as_ref()));
    }

    #[func]
    fn _preview(&mut self) {
        if self.base().is_visible_in_tree() && self.show_preview {
            report::with_warnings_deferred(|| self.preview.iter_mut().for_each(Preview::play));
        }
    }

    fn build(&mut self) {
        let mut settings = Runtime::main_for("ImpactSettingsPanel").map(|runtime| runtime.settings.clone());
        let (mut grid, mut reset) = (GridContainer::new_alloc(), Button::new_alloc());
        grid.set_columns(3);
        grid.add_theme_constant_override("h_separation", 12);
        for (name, text) in names().zip(LABELS) {
            let (mut label, mut control) = (Label::new_alloc(), control_for(name));
            label.set_text(text);
            control.set_name(name);
            // Screen readers came with Godot 4.5. An earlier engine ignores the property.
            control.set("accessibility_name", &text.to_variant());
            grid.add_child(&label);
            let (middle, last) = match control.clone().try_cast::<HSlider>() {
                Ok(slider) => (control.clone(), value_of(slider)),
                Err(switch) => (Control::new_alloc(), switch),
            };
            grid.add_child(&middle);
            grid.add_child(&last);
            self.first_control.get_or_insert(id_of(&control));
            let _reentrant = self.base_mut();
            settings.iter_mut().for_each(|settings| settings.bind_mut().bind(control.to_variant(), name.into()));
        }
        reset.set_name("reset");
        reset.set_text("Reset to defaults");
        reset.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        if let Some(settings) = &mut settings {
            reset.connect("pressed", &settings.callable("reset"));
            settings.connect("changed", &self.base().callable("_preview"));
        }
        let (preview, mut frame) = Preview::new(self.preview_texture.as_ref());
        frame.set_visible(self.show_preview);
        self.preview = Some(preview);
        let mut foot = HBoxContainer::new_alloc();
        foot.set_alignment(AlignmentMode::END);
        foot.add_child(&frame);
        foot.add_child(&reset);
        for mut control in [grid.upcast::<Control>(), foot.upcast()] {
            control.set_process_mode(ProcessMode::ALWAYS);
            self.base_mut().add_child_ex(&control).internal(InternalMode::FRONT).done();
        }
    }
}

/// Makes a label that shows the value of `slider` as a percentage.
fn value_of(mut slider: Gd<HSlider>) -> Gd<Control> {
    let mut label = Label::new_alloc();
    label.set_name(&format!("{}_value", slider.get_name()));
    label.set_horizontal_alignment(HorizontalAlignment::RIGHT);
    label.set_text("100%");
    let id = id_of(&label);
    let show = Callable::from_linked_fn("show_value", &label, move |value| {
        if let Some((mut label, value)) = node_of::<Label>(id).zip(value[0].try_to::<f64>().ok()) {
            label.set_text(&format!("{value:.0}%"));
        }
    });
    slider.connect("value_changed", &show);
    label.upcast()
}

/// Makes a slider for a setting that is a level, and a switch for any other setting.
fn control_for(name: &str) -> Gd<Control> {
    if !LEVELS.contains(&name) {
        let mut switch = CheckButton::new_alloc();
        switch.set_h_size_flags(SizeFlags::SHRINK_END);
        switch.set_pressed(true);
        return switch.upcast();
    }
    let mut slider = HSlider::new_alloc();
    slider.set_max(100.0);
    slider.set_step(5.0);
    slider.set_value(100.0);
    slider.set_custom_minimum_size(Vector2::new(120.0, 0.0));
    slider.set_h_size_flags(SizeFlags::EXPAND_FILL);
    slider.set_v_size_flags(SizeFlags::SHRINK_CENTER);
    slider.upcast()
}

#[godot_api]
impl IVBoxContainer for ImpactSettingsPanel {
    fn on_notification(&mut self, what: ContainerNotification) {
        if what == ContainerNotification::READY && self.preview.is_none() {
            report::with_warnings_deferred(|| self.build());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        configuration_warnings(None)
    }
}
